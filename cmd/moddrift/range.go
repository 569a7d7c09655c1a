package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/report"
)

func rangeCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "range",
		Usage:     "find the releases that each mod works on, and the use that sets each bound",
		ArgsUsage: "[PATH...]",
		Description: `Examples:
  moddrift range           the true minimum version of each mod here
  moddrift range --write   and put it in plugin.json, as engines["claude-code"]`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "write", Usage: "raise the minimum in each mod's plugin.json; never widens a range"},
			&cli.BoolFlag{Name: "upper", Usage: "with --write, also set the maximum of a mod that a later release breaks"},
			excludeFlag(), formatFlag(report.RangeFormats.Names()),
		},
		Action: s.ranges,
	}
}

func (s streams) ranges(c *cli.Context) error {
	format, err := report.RangeFormats.Find(c.String("format"))
	if err != nil {
		return err
	}
	if c.Bool("upper") && !c.Bool("write") {
		return errors.New("--upper needs --write")
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	// "Or later" is about the newest release, so it must be known.
	newest, err := builds.Default(c.Context)
	history := builds.History()
	switch {
	case c.Err() != nil:
		return err
	case err != nil:
		s.warn("could not learn which release is the newest, so ranges end at " + history.Newest().Version)
	case history.Find(newest.Version) == nil && newest.Version != "":
		history = history.With(newest.Release)
	}
	w, err := findWorkspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	ranges, err := jobs.Ranges(c.Context, w, history, jobs.RangeOptions{Writes: c.Bool("write"), WritesUpper: c.Bool("upper")})
	if err != nil {
		return err
	}
	if err := format.Write(s.out, s.inColour, ranges); err != nil {
		return err
	}
	return s.outcome(c, ranges.Problems, slices.ContainsFunc(ranges.Mods, func(r report.Range) bool { return r.Min == nil }))
}
