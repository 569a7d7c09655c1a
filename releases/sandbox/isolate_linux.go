package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"moddrift/internal/files"
)

// runIsolated runs a command in namespaces of its own. The network namespace has
// no interface that is up. The user namespace lets anyone make the others; it maps
// no user, since the build needs no privilege in it. When the first process of the
// process namespace ends, the kernel ends the rest, so no child outlives the command.
func runIsolated(command *exec.Cmd) error {
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID,
		Setsid:     true, // no way to the user's terminal
		Pdeathsig:  syscall.SIGKILL,
	}
	// Pdeathsig is sent when the thread that started the command ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	return command.Run()
}

// CheckIsolation fails, with the remedy, where the network cannot be cut off.
func CheckIsolation() error {
	// No program has this path. To get as far as looking for it, the namespaces must have been made.
	err := runIsolated(exec.Command(os.DevNull + "/none"))
	if errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return fmt.Errorf("%w: this system refuses a new user and network namespace (%w). "+
		"On Ubuntu 24.04 and later, GitHub's runners too, allow them with: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0. "+
		"Elsewhere, user.max_user_namespaces must be above 0, and a container's seccomp profile must allow them",
		ErrNoIsolation, files.Cause(err))
}
