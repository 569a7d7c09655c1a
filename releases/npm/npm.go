// Package npm reaches the registry through the user's own npm, which brings
// their mirror, proxy, login and integrity check.
package npm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"moddrift/internal/files"
)

const (
	listedPackage = "@anthropic-ai/claude-code"
	// Every platform's build embeds the same declarations. Always taking one
	// platform's gives every machine the same history.
	declarationsPlatform = "linux-x64"

	viewTimeout = time.Minute
	packTimeout = 15 * time.Minute
	// TimeoutVariable names a duration, such as 30s, that replaces both timeouts.
	TimeoutVariable = "MODDRIFT_NPM_TIMEOUT"
)

// cacheFolder is in the scratch folder. npm's own cache would keep every tarball,
// and would answer with an old listing when the registry is down. The path is
// relative because Windows cannot start npm.cmd if its path and an argument both hold a space.
const cacheFolder = "cache"

// settings outrank an .npmrc that would keep npm from the registry, put the
// tarball elsewhere or nowhere, or hide why it failed.
var settings = []string{
	"--cache=" + cacheFolder, "--offline=false", "--pack-destination=.", "--dry-run=false",
	"--update-notifier=false", "--loglevel=error", "--color=false",
}

// A minimum age is the user's guard against a poisoned release, so only they may lift it.
var (
	errTooNew = errors.New("it is newer than min-release-age or before in your npm configuration allows; " +
		"name an older release, or set npm_config_min_release_age=0 for this run")
	errNoBuild = errors.New("your npm registry lists it, but does not have its package")
)

// ErrMissing says that there is no npm to ask.
var ErrMissing = errors.New("there is no npm on PATH")

// A Listing is what the registry says of Claude Code's releases.
type Listing struct {
	Versions []string          `json:"versions"`
	Tags     map[string]string `json:"dist-tags"`
	Time     map[string]string `json:"time"`
}

// List asks for the listing.
func List(ctx context.Context) (listing Listing, err error) {
	err = inScratchFolder(func(folder string) error {
		output, err := run(ctx, folder, viewTimeout, "view", listedPackage, "--json", "--tag=latest")
		if err != nil {
			return err
		}
		// From version 12, npm wraps the answer in an array.
		output = bytes.TrimSuffix(bytes.TrimPrefix(bytes.TrimSpace(output), []byte("[")), []byte("]"))
		if err := json.Unmarshal(output, &listing); err != nil || len(listing.Versions) == 0 {
			return fmt.Errorf("npm view %s gave no list of versions; run it yourself to see why", listedPackage)
		}
		return nil
	})
	return listing, err
}

// Download passes a build's tarball to use, and then removes it. While npm
// works, progress is told how many bytes have come.
func Download(ctx context.Context, version string, progress func(bytes int64), use func(tarball io.Reader) error) error {
	return DownloadFor(ctx, declarationsPlatform, version, progress, use)
}

// DownloadFor is Download of one platform's build, such as ThisPlatform.
func DownloadFor(ctx context.Context, platform, version string, progress func(bytes int64), use func(tarball io.Reader) error) error {
	return inScratchFolder(func(folder string) error {
		stop := watchSize(filepath.Join(folder, cacheFolder), progress)
		_, err := run(ctx, folder, packTimeout, "pack", listedPackage+"-"+platform+"@"+version, "--ignore-scripts")
		stop()
		if errors.Is(err, errNoBuild) {
			return fmt.Errorf("%w %s-%s; try again later, or name an older release", err, listedPackage, platform)
		}
		if err != nil {
			return err
		}
		names, _ := fs.Glob(os.DirFS(folder), "*.tgz")
		if len(names) != 1 {
			return errors.New("npm pack wrote no tarball")
		}
		tarball, err := os.Open(filepath.Join(folder, names[0]))
		if err != nil {
			return err
		}
		defer func() { _ = tarball.Close() }()
		return use(tarball)
	})
}

// inScratchFolder keeps npm away from the checked repository and its .npmrc.
func inScratchFolder(work func(folder string) error) error {
	files.Sweep(os.TempDir())
	folder, err := os.MkdirTemp("", files.ScratchPattern())
	if err != nil {
		return noScratchFolder(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	// Without a manifest here, npm would look for a project in the folders above.
	if err := os.WriteFile(filepath.Join(folder, "package.json"), []byte("{}\n"), 0o600); err != nil {
		return noScratchFolder(err)
	}
	return work(folder)
}

func noScratchFolder(err error) error {
	return fmt.Errorf("cannot write in %s: %w; point TMPDIR at a writable folder with room", os.TempDir(), files.Cause(err))
}

func run(ctx context.Context, folder string, timeout time.Duration, args ...string) ([]byte, error) {
	program, err := exec.LookPath("npm")
	if err != nil {
		return nil, ErrMissing
	}
	if setting := os.Getenv(TimeoutVariable); setting != "" {
		if timeout, err = time.ParseDuration(setting); err != nil {
			return nil, fmt.Errorf("%s must be a duration such as 90s, not %q", TimeoutVariable, setting)
		}
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(limited, program, append(args, settings...)...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = folder, &stdout, &stderr, time.Second
	release := stopWithChildren(command)
	defer release()
	switch err := command.Run(); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay): // a wrapper's child may hold the output open
		return stdout.Bytes(), nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("npm %s did not answer in %s (%s sets that)", args[0], timeout, TimeoutVariable)
	case strings.Contains(stderr.String(), "with a date before"):
		return nil, errTooNew
	case strings.Contains(stderr.String(), "code ETARGET"):
		return nil, errNoBuild
	default:
		return nil, fmt.Errorf("npm %s failed (%w): %s", args[0], err, firstErrors(stderr.String()))
	}
}

func firstErrors(output string) string {
	var lines []string
	for line := range strings.Lines(output) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "npm warn") && len(lines) < 2 {
			lines = append(lines, strings.TrimPrefix(line, "npm error "))
		}
	}
	return strings.Join(lines, "; ")
}

func watchSize(folder string, report func(bytes int64)) (stop func()) {
	ticker, done := time.NewTicker(100*time.Millisecond), make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				report(sizeOf(folder))
			}
		}
	}()
	return func() {
		ticker.Stop()
		done <- struct{}{}
	}
}

func sizeOf(folder string) (size int64) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
