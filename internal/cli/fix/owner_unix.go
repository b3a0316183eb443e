//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// restoreOwner keeps a run as root, as in a container, from taking the user's files.
func restoreOwner(path string, was fs.FileInfo) {
	if stat, ok := was.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(stat.Uid), int(stat.Gid)) // only root may give a file away
		_ = os.Chmod(path, was.Mode())                   // that clears setuid and setgid; the other bits are set already
	}
}
