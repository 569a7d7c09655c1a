package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/releases/builds"
	"moddrift/report"
)

func typesCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "types",
		Usage:     "write a build's declarations and a tsconfig.json, so that tsc and editors work with no login",
		ArgsUsage: "BUILD",
		Description: buildHelp + `

It replaces only what moddrift or Claude Code wrote.

Examples:
  moddrift types latest && tsc                              in a mod's folder
  moddrift types 2.1.288 --out my-mod/.claude-plugin/types`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Value: builds.TypesFolder, Usage: "write into `FOLDER`", TakesFile: true},
			formatFlag(report.TypesFormats.Names()),
		},
		Action: reporting(s, 1, report.TypesFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.TypesResult, error) {
			return jobs.Types(c.Context, catalog, c.Args().First(), c.String("out"))
		}),
	}
}
