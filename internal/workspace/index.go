package workspace

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"strings"

	"moddrift/internal/files"
)

// readIndex lists the files that git tracks. go-git's reader will not do: it
// refuses a split, sparse or SHA-256 index. The format is in gitformat-index(5).
func readIndex(gitFolder, objectFormat string) (names []string, err error) {
	hashSize := 20 // SHA-1
	if strings.EqualFold(objectFormat, "sha256") {
		hashSize = 32
	}
	// A split index keeps most entries in a shared one. Some may since have been
	// removed, and those are then checked too.
	folder := os.DirFS(gitFolder)
	shared, _ := fs.Glob(folder, "sharedindex.*")
	for _, name := range append(shared, "index") {
		data, err := files.ReadBytes(folder, name, 1<<30)
		if err == nil {
			names, err = appendEntries(names, data, hashSize)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return names, nil
}

var errIndex = errors.New("the index is damaged, or of an unknown version")

func appendEntries(names []string, data []byte, hashSize int) ([]string, error) {
	const headerSize, statSize, hasMoreFlags, maxName = 12, 40, 0x40, 1 << 15
	if len(data) < headerSize || string(data[:7]) != "DIRC\x00\x00\x00" || data[7] < 2 || data[7] > 4 {
		return nil, errIndex
	}
	isCompressed, count, name := data[7] == 4, binary.BigEndian.Uint32(data[8:]), ""
	data = data[headerSize:]
	for range count {
		// An entry is the file's stat, its hash, two or four bytes of flags, and its name.
		at, dropped := statSize+hashSize+2, len(name)
		if at < len(data) && data[at-2]&hasMoreFlags != 0 {
			at += 2
		}
		if isCompressed { // a number says how much to drop from the end of the name before
			dropped = -1
			for more := true; more && at < len(data) && dropped < maxName; at++ {
				dropped, more = (dropped+1)<<7|int(data[at]&0x7f), data[at]&0x80 != 0
			}
		}
		length := bytes.IndexByte(data[min(at, len(data)):], 0)
		if length < 0 || dropped > len(name) || len(name)-dropped+length > maxName {
			return nil, errIndex
		}
		name = name[:len(name)-dropped] + string(data[at:at+length])
		names = append(names, name)
		if at += length + 1; !isCompressed {
			at = (at + 7) &^ 7
		}
		data = data[min(at, len(data)):]
	}
	return names, nil
}
