package builds

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
)

// ErrNotInstalled says that there is no Claude Code on this machine.
var ErrNotInstalled = errors.New("there is no claude on PATH or in ~/.local/bin")

// ReadInstalled reads the Claude Code on this machine, and says where it is.
func ReadInstalled(ctx context.Context) (Build, string, error) {
	path := InstalledPath()
	if path == "" {
		return Build{}, "", ErrNotInstalled
	}
	build, err := Read(ctx, path)
	if err != nil {
		for _, executable := range platformExecutables(path) {
			if build, err := Read(ctx, executable); err == nil {
				return build, executable, nil
			}
		}
		err = fmt.Errorf("%w; if that is a wrapper or an unfinished install, name the real executable or a version", err)
	}
	return build, path, err
}

// platformExecutables are where npm has put the build that a placeholder script
// stands for, if the postinstall that links them has not run.
func platformExecutables(placeholder string) []string {
	root := filepath.Dir(filepath.Dir(placeholder))
	if filepath.Base(root) != "claude-code" {
		return nil
	}
	var paths []string
	for _, scope := range []string{filepath.Join(root, "node_modules", "@anthropic-ai"), filepath.Dir(root)} {
		names, _ := fs.Glob(os.DirFS(scope), "claude-code-*/claude*")
		for _, name := range names {
			paths = append(paths, filepath.Join(scope, name))
		}
	}
	return paths
}

// InstalledPath is the executable that "claude" runs, or empty.
func InstalledPath() string {
	path, err := exec.LookPath("claude")
	if home, homeErr := os.UserHomeDir(); err != nil && homeErr == nil {
		path, err = exec.LookPath(filepath.Join(home, ".local", "bin", "claude"))
	}
	if err != nil {
		return ""
	}
	// On Windows npm puts a script on PATH, beside its packages, in place of a link.
	packaged := filepath.Join(filepath.Dir(path), "node_modules", "@anthropic-ai", "claude-code", "bin", "claude.exe")
	if _, err := os.Stat(packaged); err == nil && filepath.Ext(path) != ".exe" {
		return packaged
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

var versionName = lazy.Regexp(`^\d+\.\d+\.\d+$`)

// InstalledVersion is a quick look that reads no executable. The version is
// empty unless the installer has put it in a file's name or beside the file.
func InstalledVersion() (version string, isInstalled bool) {
	path := InstalledPath()
	if path == "" {
		return "", false
	}
	if name := filepath.Base(path); versionName().MatchString(name) {
		return name, true
	}
	var manifest struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	}
	text, err := files.ReadPath(filepath.Join(filepath.Dir(path), "..", "package.json"), maxText)
	if err != nil || json.Unmarshal([]byte(text), &manifest) != nil || manifest.Name != "@anthropic-ai/claude-code" {
		return "", true
	}
	return manifest.Version, true
}

// RunningVersion is that of the Claude Code which started this process, as it does a hook, or else
// InstalledVersion. The two differ after an update, and where an editor brings its own Claude Code.
func RunningVersion() string {
	var major, minor, patch int
	if _, err := fmt.Sscanf(os.Getenv("AI_AGENT"), "claude-code_%d-%d-%d", &major, &minor, &patch); err == nil {
		return fmt.Sprintf("%d.%d.%d", major, minor, patch)
	}
	version, _ := InstalledVersion()
	return version
}
