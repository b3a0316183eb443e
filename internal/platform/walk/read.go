package walk

import (
	"errors"
	"fmt"
	"io"
	"os"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// ErrTooLarge is the error for content past the size that the caller allows.
var ErrTooLarge = errors.New("the file is too large")

// Read returns the file as an input, unless it is larger than most.
func (f File) Read(most int64) (*pb.InputFile, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	if f.SkipReason != "" {
		// As discovered, it is skipped even by a server that does not know the reason's field.
		return &pb.InputFile{Name: Name(f.Path), Content: &pb.InputFile_SkipReason{SkipReason: f.SkipReason}, Discovered: true}, nil
	}
	if f.IsWithheld { // without it, the rest of its root would be judged wrongly
		failure := &pb.OpenFailure{
			Problem: "it belongs with a file that was named, but may hold secrets and was not sent",
			Remedy:  "To send it, give the Terraform mode strict or lenient (--terraform-mode).",
		}
		return &pb.InputFile{Name: Name(f.Path), Content: &pb.InputFile_OpenFailure{OpenFailure: failure}, Discovered: true}, nil
	}
	opened, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }() // nothing was written
	data, err := ReadAll(opened, most)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return &pb.InputFile{Name: Name(f.Path), Content: &pb.InputFile_Data{Data: data}, Discovered: f.Discovered}, nil
}

// ReadAll reads a file or a pipe to its end, unless that is more than most bytes away.
func ReadAll(r io.Reader, most int64) ([]byte, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			if info.Size() > most {
				return nil, ErrTooLarge
			}
			// In one piece: a plan is too large to grow a buffer for.
			data := make([]byte, info.Size())
			n, err := io.ReadFull(file, data)
			if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
				err = nil // standard input may have been read from already
			}
			return data[:n], err
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, most+1))
	if int64(len(data)) > most {
		return nil, ErrTooLarge
	}
	return data, err
}
