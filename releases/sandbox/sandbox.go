// Package sandbox runs a real build of Claude Code on a mod: its validator, a
// load test, and the mod's own tests.
//
// Each run is on a copy of the mod, with a scratch home, an empty environment, no
// network and a time limit. Files are not walled off: the build can read and
// write whatever the user can.
//
// A Result is the build's verdict on the mod. Whatever keeps the build from
// giving one is an error, and says nothing about the mod.
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"moddrift/internal/files"
)

// An Outcome is what a build made of a mod in one step.
type Outcome string

// None is for a step with nothing to run: the mod has no tests, or the build lacks the command.
const (
	Pass Outcome = "pass"
	Fail Outcome = "fail"
	None Outcome = "none"
)

// A Result is an outcome, and what the build said with it. The message is not
// to be trusted: a mod can put any text in it.
type Result struct {
	Outcome Outcome
	Message string
}

// DefaultTimeLimit is for one step. Most take under a second.
const DefaultTimeLimit = 2 * time.Minute

var (
	// ErrNoIsolation says that no build can be run on this machine.
	ErrNoIsolation = errors.New("cannot cut the network off, so no build is run")
	// ErrTimeLimit says that a step was stopped.
	ErrTimeLimit = errors.New("it was stopped at the time limit")
)

// A Build is an executable of Claude Code. Several goroutines may use it at once.
type Build struct {
	TimeLimit time.Duration
	// Version is known for a build that came out of a tarball or a Store.
	Version    string
	executable string
	// scratch holds the executable, unless that is the user's own file.
	scratch string

	control     sync.Mutex
	canLoadMods bool
}

// An answer is what a command printed.
type answer struct {
	stdout, stderr string
	succeeded      bool
}

func (a answer) text() string { return strings.TrimSpace(a.stdout + "\n" + a.stderr) }

// lacksCommand is true of an old build that has no such command or option.
func (a answer) lacksCommand() bool {
	return !a.succeeded && (strings.HasPrefix(a.stderr, "error: unknown command") || strings.HasPrefix(a.stderr, "error: unknown option"))
}

func (a answer) notUnderstood() error {
	return fmt.Errorf("the build's answer is not one that moddrift knows; check that it is Claude Code, or update moddrift. It said: %.500q", a.text())
}

// run gives the build one command, in a copy of a mod.
func (b *Build) run(ctx context.Context, in modCopy, args ...string) (answer, error) {
	home, err := newScratchFolder()
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = os.RemoveAll(home) }()
	limited, cancel := context.WithTimeout(ctx, b.TimeLimit)
	defer cancel()
	stdout, stderr := &limitedBuffer{stop: cancel}, &limitedBuffer{stop: cancel}
	start := func() error {
		command := exec.CommandContext(limited, b.executable, args...)
		command.Dir, command.Stdout, command.Stderr, command.WaitDelay = in.folder, stdout, stderr, time.Second
		// Builds from before mods were launched keep them behind this switch.
		command.Env = []string{"HOME=" + home, "TMPDIR=" + home, "CLAUDE_CODE_ENABLE_FUNCTION_HOOKS=1"}
		return runIsolated(command)
	}
	// A process that was forked while the executable was being unpacked holds it open for a moment.
	for err = start(); errors.Is(err, syscall.ETXTBSY) && limited.Err() == nil; err = start() {
		time.Sleep(10 * time.Millisecond)
	}
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	reply := answer{stdout.kept.String(), stderr.kept.String(), err == nil}
	switch {
	case ctx.Err() != nil:
		return answer{}, ctx.Err()
	case stdout.isFull || stderr.isFull:
		return answer{}, fmt.Errorf("it was stopped for printing more than the limit of %d MiB", maxOutput>>20)
	case limited.Err() != nil:
		return answer{}, fmt.Errorf("%w of %s", ErrTimeLimit, b.TimeLimit)
	case err == nil || hasExited && exit.ExitCode() == 1:
		return reply, nil
	case hasExited:
		return answer{}, fmt.Errorf("the build crashed (%w): %.500q", err, reply.text())
	}
	if err := CheckIsolation(); err != nil {
		return answer{}, err
	}
	return answer{}, fmt.Errorf("cannot start %s: %w; it must be a build for this system, in a place where programs may run", b.executable, files.Cause(err))
}

const maxOutput = 16 << 20

// A limitedBuffer stops a command that prints without end.
type limitedBuffer struct {
	kept   bytes.Buffer
	stop   func()
	isFull bool
}

func (l *limitedBuffer) Write(data []byte) (int, error) {
	if l.kept.Len()+len(data) > maxOutput {
		l.isFull = true
		l.stop()
		return len(data), nil
	}
	return l.kept.Write(data)
}

func newScratchFolder() (string, error) { return newScratchFolderIn(os.TempDir()) }

// newScratchFolderIn returns a path with no link in it, which is how a build prints it.
func newScratchFolderIn(parent string) (string, error) {
	folder, err := os.MkdirTemp(parent, files.ScratchPattern())
	if err != nil {
		return "", fmt.Errorf("cannot write in %s: %w; point TMPDIR at a writable folder with room", parent, files.Cause(err))
	}
	return realPath(folder)
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
