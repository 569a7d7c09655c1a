package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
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
		Action: reporting(s, 0, report.SyncFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.SyncResult, error) {
			if c.IsSet("out") && c.String("out") == "" {
				return nil, errors.New("--out is empty: name the folder of a history")
			}
			return jobs.Sync(c.Context, catalog, c.String("out"), func(version string) {
				if strings.EqualFold(c.String("format"), "text") {
					_, _ = fmt.Fprintln(s.out, "added", version)
				}
			})
		}),
	}
}
