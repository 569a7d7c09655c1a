package main

import (
	"errors"
	"moddrift/jobs"
	"strings"

	"github.com/urfave/cli/v2"
)

func snapshotCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "snapshot",
		Usage:     "write a build's surface as JSON",
		ArgsUsage: "BUILD",
		Description: buildHelp + `

Examples:
  moddrift snapshot 2.1.358                        on standard output
  moddrift snapshot installed --out before.json    keep it, to diff after an update`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Usage: "write to `PATH`; in a folder, the file is named after the version", TakesFile: true},
			formatFlag([]string{"json"}),
		},
		Action: s.snapshot,
	}
}

func (s streams) snapshot(c *cli.Context) error {
	if err := needArguments(c, 1); err != nil {
		return err
	}
	if !strings.EqualFold(c.String("format"), "json") {
		return errors.New("a snapshot's only format is json")
	}
	catalog, err := s.catalog(c)
	if err != nil {
		return err
	}
	data, err := jobs.Snapshot(c.Context, catalog, c.Args().First(), c.String("out"))
	if err == nil && data != nil {
		_, err = s.out.Write(data)
	}
	return err
}
