package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/report"
	"moddrift/surface"
)

func syncCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:  "sync",
		Usage: "add the releases that the history lacks",
		Description: `Each release is downloaded once and kept as it comes, so a run that is stopped
goes on where it left off.

Examples:
  moddrift sync                           into your cache
  moddrift sync --out snapshots/history   into the history that moddrift ships`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "extend the history in `FOLDER`, in place of your cache", TakesFile: true},
			formatFlag(report.SyncFormats.Names()),
		},
		Action: s.sync,
	}
}

func (s streams) sync(c *cli.Context) error {
	format, formatErr := report.SyncFormats.Find(c.String("format"))
	if err := errors.Join(needArguments(c, 0), formatErr); err != nil {
		return err
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	synced := &report.Sync{}
	added := func(release *surface.Release) {
		if synced.Added = append(synced.Added, release.Version); strings.EqualFold(c.String("format"), "text") {
			_, _ = fmt.Fprintln(s.out, "added", release.Version)
		}
	}
	if c.IsSet("out") {
		err = builds.SyncFolder(c.Context, c.String("out"), added)
	} else {
		err = builds.Sync(c.Context, added)
	}
	if err != nil {
		return err
	}
	return format.Write(s.out, s.inColour, synced)
}
