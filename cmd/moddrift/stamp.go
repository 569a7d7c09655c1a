package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func stampCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "stamp",
		Usage:     `move "tested on" versions forward in the mods and docs where check is clean`,
		ArgsUsage: "[PATH...]",
		Description: buildHelp + `

Examples:
  moddrift stamp --dry-run           show what would change
  moddrift stamp docs --to 2.1.358   stamp the clean docs with that release`,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "to", Usage: "check against `BUILD`, and write its version (default: latest)"},
			&cli.BoolFlag{Name: "dry-run", Usage: "print the diff, and write nothing"},
			&cli.BoolFlag{Name: "advisories-read", Usage: "you have read the behaviour-changed warnings on a mod's code: stamp its files too"},
			excludeFlag(), formatFlag(report.StampFormats.Names()), failOnFlag(),
		},
		Action: reporting(s, anyCount, report.StampFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.StampResult, error) {
			return jobs.Stamp(c.Context, catalog, jobs.StampRequest{
				CheckRequest: jobs.CheckRequest{Places: placesOf(c), To: c.StringSlice("to")},
				IsDryRun:     c.Bool("dry-run"), HasReadAdvisories: c.Bool("advisories-read"),
			})
		}),
	}
}
