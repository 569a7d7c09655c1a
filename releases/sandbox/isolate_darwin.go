package sandbox

import (
	"fmt"
	"os/exec"
	"syscall"
)

const (
	sandboxExec = "/usr/bin/sandbox-exec"
	noNetwork   = "(version 1) (allow default) (deny network*)"
)

// runIsolated runs a command under sandbox-exec, in a process group that ends with it.
func runIsolated(command *exec.Cmd) error {
	command.Path, command.Args = sandboxExec, append([]string{sandboxExec, "-p", noNetwork}, command.Args...)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := command.Start(); err != nil {
		return err
	}
	defer func() { _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }()
	return command.Wait()
}

// CheckIsolation fails, with the remedy, where the network cannot be cut off.
func CheckIsolation() error {
	if err := runIsolated(exec.Command("/usr/bin/true")); err != nil {
		return fmt.Errorf("%w: %s failed (%w). It does not work inside another sandbox: run moddrift outside that, or on Linux", ErrNoIsolation, sandboxExec, err)
	}
	return nil
}
