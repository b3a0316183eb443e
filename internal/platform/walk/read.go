package walk

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
)

// ErrTooLarge is the error for content past the size that the caller allows.
var ErrTooLarge = errors.New("the file is too large")

// ReadFile reads a file, unless it has more than most bytes.
func ReadFile(path string, most int64) ([]byte, error) { return readFile(path, os.O_RDONLY, most) }

// readRegularFile is ReadFile for a file that can't block. Go would otherwise set and clear that flag itself, which
// takes as many system calls as all the rest.
func readRegularFile(path string, most int64) ([]byte, error) {
	return readFile(path, os.O_RDONLY|syscall.O_NONBLOCK, most)
}

func readFile(path string, flag int, most int64) ([]byte, error) {
	opened, err := os.OpenFile(path, flag, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }() // nothing was written
	data, err := ReadAll(opened, most)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// ReadAll reads a file or a pipe to its end, unless that is more than most bytes away.
func ReadAll(r io.Reader, most int64) ([]byte, error) {
	size := knownSize(r)
	if size > most {
		return nil, ErrTooLarge
	}
	if size > 0 {
		data := make([]byte, size) // in one piece: a plan is too large to grow a buffer for
		n, err := io.ReadFull(r, data)
		if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
			err = nil // standard input may have been read from already
		}
		return data[:n], err
	}
	data, err := io.ReadAll(io.LimitReader(r, most+1))
	if int64(len(data)) > most {
		return nil, ErrTooLarge
	}
	return data, err
}

// knownSize returns the size of a regular file, and 0 for anything else.
func knownSize(r io.Reader) int64 {
	file, isFile := r.(*os.File)
	if !isFile {
		return 0
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return 0
	}
	return info.Size()
}
