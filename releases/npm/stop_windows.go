package npm

import (
	"os/exec"
	"strconv"
)

// stopWithChildren makes cancelling end Node too, since npm is a script there.
func stopWithChildren(command *exec.Cmd) (release func()) {
	command.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(command.Process.Pid)).Run()
	}
	return func() {}
}
