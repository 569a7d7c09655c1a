package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/urfave/cli/v2"

	"moddrift/drift"
	"moddrift/jobs"
	"moddrift/releases"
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

func installedFlag() cli.Flag {
	return &cli.BoolFlag{Name: "installed", Usage: "take the plugins that Claude Code loads here, in place of PATH"}
}

// failOn is the lowest severity that gives exit status 1.
func failOn(c *cli.Context) (drift.Severity, error) {
	name := strings.ToLower(c.String("fail-on"))
	if !c.IsSet("fail-on") || name == "critical" { // as audit calls it
		return drift.Error, nil
	}
	if name == "never" {
		return drift.Error + 1, nil
	}
	severity, err := drift.ParseSeverity(name)
	if err != nil {
		return 0, fmt.Errorf("--fail-on: %w, or never", err)
	}
	return severity, nil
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
	const clearLine = "\r\x1b[K"
	var shown atomic.Int64
	_, _ = fmt.Fprint(s.err, clearLine, label)
	update = func(bytes int64) {
		if megabytes := bytes / 1e6; shown.Swap(megabytes) != megabytes {
			_, _ = fmt.Fprintf(s.err, "%s%s: %d MB", clearLine, label, megabytes)
		}
	}
	return update, func() { _, _ = fmt.Fprint(s.err, clearLine) }
}

func placesOf(c *cli.Context) jobs.Places {
	return jobs.Places{Paths: c.Args().Slice(), Exclude: c.StringSlice("exclude"), IsInstalled: c.Bool("installed"), Warn: streams{err: c.App.ErrWriter}.warn}
}
