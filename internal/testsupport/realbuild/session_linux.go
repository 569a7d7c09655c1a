package realbuild

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"moddrift/releases/builds"
)

// Executable unpacks a build for the length of a test.
func Executable(t testing.TB, version string) string {
	t.Helper()
	tarball, err := os.Open(Tarball(t, version))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tarball.Close() }()
	path := filepath.Join(t.TempDir(), "claude")
	if _, err := builds.Unpack(t.Context(), tarball, path); err != nil {
		t.Fatal(err)
	}
	return path
}

// A Session is where a build runs for a test of its own commands. It has no network,
// only the environment that is given, and none of the system's managed settings.
type Session struct {
	Executable, Folder string
	// Env must name a scratch HOME.
	Env []string
	// Managed is a folder that the build sees as the managed settings, if it exists.
	Managed string
}

// Run returns what the build printed, and whether it succeeded.
func (s Session) Run(t testing.TB, args ...string) (output string, succeeded bool) {
	t.Helper()
	const withOwnEtc = `mount -t tmpfs none /etc && { [ ! -d "$0" ] || ln -s "$0" /etc/claude-code; } && exec "$@"`
	command := exec.CommandContext(t.Context(), "/bin/sh", append([]string{"-c", withOwnEtc, cmp.Or(s.Managed, os.DevNull), s.Executable}, args...)...)
	var printed bytes.Buffer
	command.Dir, command.Env, command.Stdout, command.Stderr = s.Folder, append([]string{"PATH=/usr/bin:/bin"}, s.Env...), &printed, &printed
	command.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	err := command.Run()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return printed.String(), err == nil
}
