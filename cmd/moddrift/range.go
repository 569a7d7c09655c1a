package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func rangeCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "range",
		Usage:     "find the releases that each mod works on, the use that sets each bound, and those that suit them all",
		ArgsUsage: "[PATH...]",
		Description: `Examples:
  moddrift range               the true minimum version of each mod here
  moddrift range --write       and put it in plugin.json, as engines["claude-code"]
  moddrift range --installed   which release to pin: those that suit all the installed mods`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "write", Usage: "raise the minimum in each mod's plugin.json; never widens a range"},
			&cli.BoolFlag{Name: "upper", Usage: "with --write, also set the maximum of a mod that a later release breaks"},
			installedFlag(), excludeFlag(), formatFlag(report.RangeFormats.Names()),
		},
		Action: reporting(s, anyCount, report.RangeFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.RangeResult, error) {
			if c.Bool("upper") && !c.Bool("write") {
				return nil, errors.New("--upper needs --write")
			}
			return jobs.Range(c.Context, catalog, jobs.RangeRequest{Places: placesOf(c), Writes: c.Bool("write"), WritesUpper: c.Bool("upper")})
		}),
	}
}
