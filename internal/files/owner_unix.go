//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

func hasOtherNames(_ string, info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink > 1 }

func copyOwner(to *os.File, from fs.FileInfo) error {
	info, err := to.Stat()
	if err != nil {
		return err
	}
	has, wants := info.Sys().(*syscall.Stat_t), from.Sys().(*syscall.Stat_t)
	if has.Uid == wants.Uid && has.Gid == wants.Gid {
		return nil // some file systems refuse any chown
	}
	return to.Chown(int(wants.Uid), int(wants.Gid))
}
