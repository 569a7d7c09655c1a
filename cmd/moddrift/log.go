package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func logCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "log",
		Usage:     "show one member's history",
		ArgsUsage: "MEMBER",
		Description: `MEMBER is a name as check and diff print it, or a short form of one.

Examples:
  moddrift log '$.ui.backdrop'      a method that came and went
  moddrift log tool.check           an event, and everything under it
  moddrift log decider              every field of that name
  moddrift log AbovePrompt --docs   a render site, with its comments as word diffs`,
		Flags: []cli.Flag{
			docsFlag(), &cli.BoolFlag{Name: "all", Usage: "also list the comments that reviewed releases reworded"},
			formatFlag(report.LogFormats.Names()),
		},
		Action: reporting(s, 1, report.LogFormats, func(c *cli.Context, catalog *releases.Catalog) (*report.Log, error) {
			result, err := jobs.Log(c.Context, catalog, c.Args().First(), c.Bool("docs"))
			return &report.Log{LogResult: result, ShowsAll: c.Bool("all")}, err
		}),
	}
}
