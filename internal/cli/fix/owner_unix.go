//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a new file the owner and group of the original. Only root may give a file away.
func copyOwner(file *os.File, original fs.FileInfo) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	has := info.Sys().(*syscall.Stat_t)
	wanted := original.Sys().(*syscall.Stat_t)
	if has.Uid == wanted.Uid && has.Gid == wanted.Gid {
		return nil // some file systems refuse even a call that changes nothing
	}
	return file.Chown(int(wanted.Uid), int(wanted.Gid))
}
