package host

import (
	"os"
	"syscall"
)

// HasHardLinks reports whether the file at a path has another name, anywhere on its disk.
func HasHardLinks(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var info syscall.ByHandleFileInformation
	err = syscall.GetFileInformationByHandle(syscall.Handle(file.Fd()), &info)
	return err == nil && info.NumberOfLinks > 1
}
