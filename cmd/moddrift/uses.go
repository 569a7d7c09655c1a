package main

import (
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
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
		Flags:  []cli.Flag{excludeFlag(), formatFlag(report.UsesFormats.Names())},
		Action: s.uses,
	}
}

func (s streams) uses(c *cli.Context) error {
	format, err := report.UsesFormats.Find(c.String("format"))
	if err != nil {
		return err
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	w, err := findWorkspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	uses, err := jobs.Uses(c.Context, w, builds.History())
	if err != nil {
		return err
	}
	if err := format.Write(s.out, s.inColour, uses); err != nil {
		return err
	}
	return s.outcome(c, uses.Problems, false)
}
