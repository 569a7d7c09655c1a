//go:build unix

package npm

import (
	"os/exec"
	"syscall"
)

// stopWithChildren makes npm, and whatever it starts, end when it is cancelled,
// when release is called, and when moddrift is killed.
func stopWithChildren(command *exec.Cmd) (release func()) {
	// A killed process cannot clean up, but its pipes close. The guard waits for
	// that, and then ends its process group, which npm joins.
	guard := exec.Command("/bin/sh", "-c", "read _; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return func() {} // cancelling still ends npm itself
	}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	command.Cancel = func() error { return syscall.Kill(-guard.Process.Pid, syscall.SIGKILL) }
	return func() {
		_ = lifeline.Close()
		_ = guard.Wait()
	}
}
