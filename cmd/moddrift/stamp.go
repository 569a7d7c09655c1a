package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"moddrift/jobs"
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
			excludeFlag(), formatFlag(report.StampFormats.Names()), failOnFlag(),
		},
		Action: s.stamp,
	}
}

func (s streams) stamp(c *cli.Context) error {
	format, formatErr := report.StampFormats.Find(c.String("format"))
	threshold, thresholdErr := failOn(c)
	if err := errors.Join(formatErr, thresholdErr); err != nil {
		return err
	}
	options, err := s.checkOptions(c)
	if err != nil {
		return err
	}
	options.HoldsToEngines = false // a stamp speaks of one release
	w, err := findWorkspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	stamps, err := jobs.Stamp(c.Context, w, options, c.Bool("dry-run"))
	if err != nil {
		return err
	}
	if err := format.Write(s.out, s.inColour, stamps); err != nil {
		return err
	}
	return s.outcome(c, stamps.Problems, stamps.Worst() >= threshold)
}
