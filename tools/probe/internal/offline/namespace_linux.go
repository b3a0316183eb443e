package offline

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// insideVariable is set for the copy of this program that runs in the namespace.
const insideVariable = "PLUMBLINE_PROBE_OFFLINE"

// Run does the work in a network namespace that has only loopback. A running Go program cannot move all its threads
// into one, so Run starts the program again, with the same arguments, and that copy's call of Run does the work.
// If the copy fails it has said why, and the error is an ExitError.
func Run(ctx context.Context, work func() error) error {
	if os.Getenv(insideVariable) == "" {
		return restartInNamespace(ctx)
	}
	err := requireNoNetwork()
	if err != nil {
		return err
	}
	err = raiseLoopback()
	if err != nil {
		return fmt.Errorf("bringing up loopback: %w", err)
	}
	return work()
}

func restartInNamespace(ctx context.Context) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, program, os.Args[1:]...)
	command.Env = append(os.Environ(), insideVariable+"=1")
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	// An interrupt lets the copy remove its workspace.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		// Only root may make a network namespace, but anyone is root in a user namespace of their own.
		command.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		command.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		command.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	err = command.Start()
	if err != nil {
		return fmt.Errorf("making a network namespace, which needs root or user namespaces: %w", err)
	}
	err = command.Wait()
	code := command.ProcessState.ExitCode()
	if code > 0 {
		return ExitError{Code: code}
	}
	return err
}

// requireNoNetwork fails if any interface is up. None is in a new namespace, so a stray insideVariable is noticed.
func requireNoNetwork() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, device := range interfaces {
		if device.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is set, but the network interface %s is up", insideVariable, device.Name)
		}
	}
	return nil
}

// raiseLoopback does what `ip link set lo up` does.
func raiseLoopback() error {
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
	return errors.Join(err, unix.Close(socket))
}
