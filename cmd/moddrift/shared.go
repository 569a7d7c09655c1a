package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/urfave/cli/v2"

	"moddrift/drift"
	"moddrift/internal/workspace"
	"moddrift/releases"
	"moddrift/report"
)

const buildHelp = `BUILD is a version, an npm tag, "installed", or a path: a types folder, a mod that
has one, a .d.ts, an executable, an npm tarball or a snapshot.`

func formatFlag(names []string) cli.Flag {
	return choiceFlag{&cli.StringFlag{Name: "format", Value: names[0], Usage: "write the report as `FORMAT`: " + strings.Join(names, ", ")}, names}
}

func failOnFlag() cli.Flag {
	return choiceFlag{
		&cli.StringFlag{Name: "fail-on", Value: "error", Usage: "exit with 1 at this `SEVERITY` or above: error, warning, notice or never"},
		[]string{"error", "warning", "notice", "never"},
	}
}

func excludeFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "exclude", Usage: "pass over what a `PATTERN` in .gitignore syntax names (repeatable)"}
}

// failOn is the lowest severity that gives exit status 1.
func failOn(c *cli.Context) (drift.Severity, error) {
	name := strings.ToLower(c.String("fail-on"))
	if name == "never" {
		return drift.Error + 1, nil
	}
	severity, err := drift.ParseSeverity(name)
	if err != nil {
		return 0, fmt.Errorf("--fail-on: %w, or never", err)
	}
	return severity, nil
}

// outcome is the exit status of a job whose report is out. Problems also go to
// standard error, unless the report that shows them is the text on the screen.
func (s streams) outcome(c *cli.Context, problems []workspace.Problem, fails bool) error {
	for _, problem := range problems {
		if !s.showsProgress || c.String("format") != "text" {
			s.warn(problem.Path + ": " + problem.Message)
		}
	}
	switch {
	case len(problems) > 0:
		return status(incomplete)
	case fails:
		return status(hasFinding)
	}
	return nil
}

func (s streams) catalog(c *cli.Context) (*releases.Catalog, error) {
	return releases.Open(releases.Options{Offline: c.Bool("offline"), CacheFolder: cacheFolder(), Progress: s.progress, Warn: s.warn})
}

func cacheFolder() string {
	if folder := os.Getenv("MODDRIFT_CACHE"); folder != "" {
		return folder
	}
	if folder, err := os.UserCacheDir(); err == nil {
		return filepath.Join(folder, "moddrift")
	}
	return ""
}

func (s streams) progress(label string) (update func(int64), finish func()) {
	if !s.showsProgress {
		return func(int64) {}, func() {}
	}
	bar := progressbar.NewOptions64(-1, progressbar.OptionSetWriter(s.err), progressbar.OptionSetDescription(label),
		progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionShowTotalBytes(false),
		progressbar.OptionSpinnerType(14), progressbar.OptionClearOnFinish())
	return func(bytes int64) { _ = bar.Set64(bytes) }, func() { _ = bar.Finish() }
}

func reported(build releases.Build) report.Build {
	return report.Build{Release: build.Release, Origin: build.Origin}
}

func findWorkspace(c *cli.Context) (*workspace.Workspace, error) {
	paths := c.Args().Slice()
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return workspace.Find(paths, c.StringSlice("exclude"))
}

func needArguments(c *cli.Context, count int) error {
	if c.NArg() == count {
		return nil
	}
	return fmt.Errorf("usage: %s", strings.TrimSpace(c.Command.HelpName+" "+c.Command.ArgsUsage))
}
