//go:build unix

package npm

import (
	"os/exec"
	"syscall"
)

// stopWithChildren makes cancelling end whatever npm started, too.
func stopWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
