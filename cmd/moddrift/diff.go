package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func diffCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "list what changed between two builds, and the release that made each change",
		ArgsUsage: "BUILD BUILD",
		Description: buildHelp + `

Examples:
  moddrift diff 2.1.306 latest                      what breaks, first
  moddrift diff installed latest --docs             with reworded comments as word diffs
  moddrift diff 2.1.322 2.1.323 --format markdown   as release notes`,
		Flags: []cli.Flag{
			docsFlag(), &cli.BoolFlag{Name: "all", Usage: "list every change, unfolded, with the comments that reviewed releases reworded"},
			formatFlag(report.DiffFormats.Names()), failOnFlag(),
		},
		Action: reporting(s, 2, report.DiffFormats, func(c *cli.Context, catalog *releases.Catalog) (*report.Diff, error) {
			result, err := jobs.Diff(c.Context, catalog, c.Args().Get(0), c.Args().Get(1), c.Bool("docs"))
			return &report.Diff{DiffResult: result, ShowsAll: c.Bool("all")}, err
		}),
	}
}

func docsFlag() cli.Flag {
	return &cli.BoolFlag{Name: "docs", Usage: "show reworded comments as word diffs, fetching the builds that have their text"}
}
