package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/snapshots"
)

// releaseVersion is set by the linker in a release build.
var releaseVersion string

func ownVersion() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}

func versionFlag() cli.Flag {
	return &cli.BoolFlag{Name: "version", Aliases: []string{"v"}, DisableDefaultText: true, Usage: "print the version, and the newest release in the history"}
}

func (s streams) version(c *cli.Context) error {
	shipped, err := snapshots.Shipped()
	if err != nil {
		return err
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	history := shipped.History()
	text := fmt.Sprintf("moddrift %s\nBuilt-in history: %d releases of Claude Code, from %s to %s\n",
		ownVersion(), len(history), history[0].Version, history.Newest().Version)
	if known := builds.History(); len(known) > len(history) {
		text += fmt.Sprintf("With your cache: %d releases, to %s\n", len(known), known.Newest().Version)
	}
	_, err = fmt.Fprint(s.out, text)
	return err
}
