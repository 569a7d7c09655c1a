package files

import (
	"io/fs"
	"os"
	"syscall"
)

func hasOtherNames(path string, _ fs.FileInfo) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info) == nil && info.NumberOfLinks > 1
}

// copyOwner has nothing to do, since a new file takes its folder's permissions.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
