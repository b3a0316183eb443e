package git

// Reading any number of files through one process.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

// objectReader is a `git cat-file --batch`, which starts when it is first needed. It is safe for concurrent use.
type objectReader struct {
	repository *Repository

	mutex   sync.Mutex
	process *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Reader
	stderr  bytes.Buffer
	// err is the first failure, after which nothing more is read.
	err error
}

// read returns a blob, or walk.ErrTooLarge if it has more than most bytes.
func (o *objectReader) read(ctx context.Context, id string, most int64) ([]byte, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.process == nil && o.err == nil {
		o.err = o.start(ctx)
	}
	if o.err != nil {
		return nil, o.err
	}
	data, err := o.request(id, most)
	if err != nil && !errors.Is(err, walk.ErrTooLarge) {
		o.stop()
		o.err = &failure{subcommand: "cat-file", message: strings.TrimSpace(o.stderr.String()), err: err}
		return nil, o.err
	}
	return data, err
}

func (o *objectReader) start(ctx context.Context) error {
	process := o.repository.command(ctx, "cat-file", "--batch")
	process.Stderr = &o.stderr
	input, err := process.StdinPipe()
	if err != nil {
		return err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	o.process = process
	o.input = input
	o.output = bufio.NewReader(output)
	return nil
}

// request reads one reply, which is "ID blob SIZE", the content and a line break.
func (o *objectReader) request(id string, most int64) ([]byte, error) {
	if _, err := io.WriteString(o.input, id+"\n"); err != nil {
		return nil, err
	}
	header, err := o.output.ReadString('\n')
	if err != nil {
		return nil, err
	}
	var size int64
	if _, err := fmt.Sscanf(header, id+" blob %d\n", &size); err != nil {
		return nil, errors.New(strings.TrimSpace(header))
	}
	if size > most {
		if _, err := io.CopyN(io.Discard, o.output, size+1); err != nil {
			return nil, err
		}
		return nil, walk.ErrTooLarge
	}
	data := make([]byte, size+1)
	if _, err := io.ReadFull(o.output, data); err != nil {
		return nil, err
	}
	return data[:size], nil
}

func (o *objectReader) close() {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.stop()
}

// stop ends the process. Its exit code says nothing that a reply has not shown.
func (o *objectReader) stop() {
	if o.process == nil {
		return
	}
	_ = o.input.Close()
	_, _ = io.Copy(io.Discard, o.output)
	_ = o.process.Wait()
	o.process = nil
}
