package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"moddrift/jobs/typesfolder"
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
		Action: s.types,
	}
}

func (s streams) types(c *cli.Context) error {
	format, formatErr := report.TypesFormats.Find(c.String("format"))
	if err := errors.Join(needArguments(c, 1), formatErr); err != nil {
		return err
	}
	if c.String("out") == "" {
		return fmt.Errorf("--out is empty: name a folder, such as %s", builds.TypesFolder)
	}
	known, err := s.catalog(c)
	if err != nil {
		return err
	}
	build, err := known.Resolve(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	text, err := known.Declarations(c.Context, build)
	if err != nil {
		return err
	}
	laid, err := typesfolder.Write(c.String("out"), text)
	if err != nil {
		return err
	}
	return format.Write(s.out, s.inColour, &report.Types{Build: reported(build), Written: laid.Written, Kept: laid.Kept, HasTools: text.Tools != "", IsJavaScript: laid.IsJavaScript})
}
