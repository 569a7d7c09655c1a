package builds

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"

	"moddrift/internal/lazy"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

// A build is a Bun executable, which ends with its payload, 32 bytes that say
// where the payload's table of files is, and a trailer.
const (
	trailer    = "\n---- Bun! ----\n"
	offsetsLen = 32
	rowLen     = 52
	// A signature or section headers may follow the trailer.
	tailLen    = 8 << 20
	maxAssets  = 50_000
	maxNameLen = 1024
)

var errLayout = errors.New("it is not a Claude Code executable with a layout that this moddrift knows, or it is cut short; fetch it again, or update moddrift")

// An Executable is read in place, a few small pieces at a time.
type Executable struct {
	payload *io.SectionReader
	assets  []asset
}

type asset struct {
	name           string
	offset, length int64
}

// OpenExecutable finds the table of embedded files.
func OpenExecutable(file io.ReaderAt, size int64) (*Executable, error) {
	start := max(0, size-tailLen)
	tail := make([]byte, size-start)
	if _, err := file.ReadAt(tail, start); err != nil {
		return nil, err
	}
	at := bytes.LastIndex(tail, []byte(trailer)) - offsetsLen
	if at < 0 {
		return nil, errLayout
	}
	end, payloadLen := start+int64(at), binary.LittleEndian.Uint64(tail[at:])
	if payloadLen > uint64(end) {
		return nil, errLayout
	}
	e := &Executable{payload: io.NewSectionReader(file, end-int64(payloadLen), int64(payloadLen))}
	table, err := e.read(u32(tail[at+8:]), u32(tail[at+12:]), maxAssets*rowLen)
	if err != nil || len(table) == 0 || len(table)%rowLen != 0 {
		return nil, errLayout
	}
	for ; len(table) > 0; table = table[rowLen:] {
		name, err := e.read(u32(table), u32(table[4:]), maxNameLen)
		if err != nil {
			return nil, err
		}
		e.assets = append(e.assets, asset{path.Base(string(name)), u32(table[8:]), u32(table[12:])})
	}
	return e, nil
}

func u32(data []byte) int64 { return int64(binary.LittleEndian.Uint32(data)) }

func (e *Executable) read(offset, length, limit int64) ([]byte, error) {
	if length > limit || offset+length > e.payload.Size() {
		return nil, errLayout
	}
	data := make([]byte, length)
	if n, _ := e.payload.ReadAt(data, offset); n != len(data) {
		return nil, errLayout
	}
	return data, nil
}

// Assets returns the text of the embedded files whose names match a pattern.
func (e *Executable) Assets(pattern string) (map[string]string, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxText), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	texts, total := map[string]string{}, 0
	for _, asset := range e.assets {
		if matches, _ := path.Match(pattern, asset.name); !matches {
			continue
		}
		data, err := e.read(asset.offset, asset.length, maxText)
		if err == nil && strings.HasSuffix(asset.name, ".zst") {
			data, err = decoder.DecodeAll(data, nil)
		}
		if total += len(data); err == nil && total > maxText {
			err = zstd.ErrDecoderSizeExceeded
		}
		if err != nil {
			return nil, fmt.Errorf("its embedded %s is damaged, or larger than the limit of %d MiB (%w); fetch it again", asset.name, maxText>>20, err)
		}
		texts[asset.name] = string(data)
	}
	return texts, nil
}

func (e *Executable) asset(pattern string) (string, error) {
	texts, err := e.Assets(pattern)
	if len(texts) > 1 {
		return "", fmt.Errorf("it embeds several files named %s, a layout that this moddrift does not know; update moddrift", pattern)
	}
	for _, text := range texts {
		return text, nil
	}
	return "", err
}

// Declarations returns the text of the API, with no version.
func (e *Executable) Declarations() (declarations.Text, error) {
	main, mainErr := e.asset("claude-code.d.ts-*")
	tools, toolsErr := e.asset("tools-external.d.ts-*")
	err := cmp.Or(mainErr, toolsErr)
	if err == nil && main == "" {
		err = fmt.Errorf("it embeds no mod declarations (builds have them from %s on); name a later build", surface.FirstDeclared)
	}
	return declarations.Text{Main: main, Tools: tools, ToolList: surface.CompleteTools}, err
}

// A build states its version at the top of each module or, where it ships no
// source, in what --version prints.
var (
	versionBanner = lazy.Regexp(`\n// Version: (\d+\.\d+\.\d+)\n`)
	versionOutput = lazy.Regexp(`(\d+\.\d+\.\d+)$`)
)

// version returns the empty string if the build does not say.
func (e *Executable) version() string {
	for _, asset := range e.assets[:min(len(e.assets), 8)] {
		head, _ := e.read(asset.offset, min(asset.length, 2048), maxText)
		if match := versionBanner().FindSubmatch(head); match != nil {
			return string(match[1])
		}
	}
	const overlap = 64
	window := make([]byte, 256<<10)
	for offset := int64(0); offset < e.payload.Size(); offset += int64(len(window) - overlap) {
		n, _ := e.payload.ReadAt(window, offset)
		for before := range bytes.SplitAfterSeq(window[:n], []byte("(Claude Code)")) {
			before, found := bytes.CutSuffix(before, []byte(" (Claude Code)"))
			if !found || len(before) < overlap/4 {
				continue
			}
			if match := versionOutput().FindSubmatch(before[len(before)-overlap/4:]); match != nil {
				return string(match[1])
			}
		}
	}
	return ""
}
