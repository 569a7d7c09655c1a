package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func usesCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "uses",
		Usage:     "list each mod's uses of the API, its hooks and calls, and how far it reaches",
		ArgsUsage: "[PATH...]",
		Description: `Reach is L0 (draws and remembers), L1 (reads), L2 (writes, runs programs or drives
Claude) or L3 (reaches the network).

Examples:
  moddrift uses                         every mod here
  moddrift uses my-mod --format json`,
		Flags: []cli.Flag{excludeFlag(), formatFlag(report.UsesFormats.Names())},
		Action: reporting(s, anyCount, report.UsesFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.UsesResult, error) {
			return jobs.Uses(c.Context, catalog, placesOf(c))
		}),
	}
}
