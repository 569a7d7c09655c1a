package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func showCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "write out what a member is, as TypeScript; with no member, list what can be used",
		ArgsUsage: "[MEMBER]",
		Description: `MEMBER is a name as check and diff print it, or a short form of one. It may also be
a noun, a module, or one of events, methods, sites, elements, tools, imports, globals
and types. Only --docs runs npm: "latest" is otherwise the newest release known here.

` + buildHelp + `

Examples:
  moddrift show --range '>=2.1.287'             all that a mod for those releases can use
  moddrift show tool.check                      an event: what e holds, and each result
  moddrift show '$.ui.open' --range '>=2.1.287' a method, without what only some releases take
  moddrift show Pane --at 2.1.300               a render site, as it was
  moddrift show claude-code/testing:test --docs an import, with its comments`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "at", Usage: "describe this `BUILD` (default: the newest release known here)", TakesFile: true},
			&cli.StringFlag{Name: "range", Usage: "keep only what can be used on every release in `RANGE`, written as in engines"},
			&cli.BoolFlag{Name: "docs", Usage: "add the doc comments, fetching the build that has their text"},
			formatFlag(report.ShowFormats.Names()),
		},
		Action: reporting(s, anyCount, report.ShowFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.ShowResult, error) {
			if c.NArg() > 1 {
				return nil, needArguments(c, 1)
			}
			return jobs.Show(c.Context, catalog, jobs.ShowRequest{Member: c.Args().First(), At: c.String("at"), Range: c.String("range"), WithDocs: c.Bool("docs")})
		}),
	}
}
