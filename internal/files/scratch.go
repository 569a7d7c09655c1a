package files

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Scratch files and folders carry their machine and process in their name, so
// that a later run can tell which ones a killed run left.
func scratchPrefix() string {
	host, _ := os.Hostname()
	return fmt.Sprintf(".moddrift-%08x-", crc32.ChecksumIEEE([]byte(host)))
}

// ScratchPattern is the pattern for os.CreateTemp and os.MkdirTemp.
func ScratchPattern() string { return scratchPrefix() + strconv.Itoa(os.Getpid()) + "-*" }

// Sweep removes the scratch files of processes that have ended.
func Sweep(folder string) {
	prefix := scratchPrefix()
	names, _ := fs.Glob(os.DirFS(folder), prefix+"*")
	for _, name := range names {
		owner, _, _ := strings.Cut(name[len(prefix):], "-")
		if pid, err := strconv.Atoi(owner); err == nil && hasEnded(pid) {
			_ = os.RemoveAll(filepath.Join(folder, name))
		}
	}
}

func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
