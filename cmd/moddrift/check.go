package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"moddrift/drift"
	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func checkCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "find what breaks in every mod and doc under PATH",
		ArgsUsage: "[PATH...]",
		Description: buildHelp + `

Examples:
  moddrift check                            this folder, against the newest release
  moddrift check --to 2.1.323 --to latest   against two releases at once
  moddrift check --installed --to latest    is it safe to update?
  moddrift check --report sarif=out.sarif   print text, and also write SARIF to a file`,
		Flags: append(buildFlags(),
			&cli.BoolFlag{Name: "installed", Usage: "check the plugins installed on this machine, in place of PATH"},
			&cli.BoolFlag{Name: "coverage", Usage: "also list the events and methods that no doc mentions, newest first"},
			&cli.BoolFlag{Name: "all", Usage: "list every notice in text, unfolded"},
			excludeFlag(), formatFlag(report.CheckFormats.Names()), reportFlag(), failOnFlag(),
		),
		Action: s.check,
	}
}

func buildFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "to", Usage: "check against `BUILD` (repeatable; default: latest, and what a mod's engines admits)"},
		&cli.StringFlag{Name: "from", Usage: "count notices from `BUILD` (default: what each mod or doc says it was tested on)"},
	}
}

func (s streams) check(c *cli.Context) error {
	outputs, formatErr := checkOutputsOf(c)
	threshold, thresholdErr := failOn(c)
	if err := errors.Join(formatErr, thresholdErr); err != nil {
		return err
	}
	options, err := s.checkOptions(c)
	if err != nil {
		return err
	}
	w, err := s.findToCheck(c)
	if err != nil {
		return err
	}
	defer w.Close()
	checked, err := jobs.Check(c.Context, w, options)
	if err != nil {
		return err
	}
	checked.ShowsAll = c.Bool("all") || threshold == drift.Notice
	if err := outputs.write(s, checked); err != nil {
		return err
	}
	return s.outcome(c, checked.Problems, report.TallyOf(checked.Findings).Worst() >= threshold)
}

func (s streams) findToCheck(c *cli.Context) (*workspace.Workspace, error) {
	if !c.Bool("installed") {
		return findWorkspace(c)
	}
	if c.Args().Present() {
		return nil, errors.New("--installed takes no PATH: give one or the other")
	}
	folders, cache, err := workspace.InstalledPlugins()
	if err != nil {
		return nil, err
	}
	if len(folders) == 0 {
		s.warn("there are no plugins in " + cache)
	}
	return workspace.FindInstalled(folders, c.StringSlice("exclude"))
}

// checkOptions resolves --to and --from.
func (s streams) checkOptions(c *cli.Context) (options jobs.Options, err error) {
	builds, err := s.catalog(c)
	if err != nil {
		return options, err
	}
	add := func(build releases.Build, err error) error {
		if err == nil && !slices.ContainsFunc(options.Targets, func(known report.Build) bool { return known.Release == build.Release }) {
			options.Targets = append(options.Targets, reported(build))
		}
		return err
	}
	if !c.IsSet("to") {
		err = add(builds.Default(c.Context))
	}
	for _, name := range c.StringSlice("to") {
		err = errors.Join(err, add(builds.Resolve(c.Context, name)))
	}
	if err == nil && c.IsSet("from") {
		var from releases.Build
		from, err = builds.Resolve(c.Context, c.String("from"))
		options.From = new(reported(from))
	}
	options.Published, options.IsInstalled = builds.History(), c.Bool("installed")
	options.FindsGaps = c.Bool("coverage")
	options.HoldsToEngines = !c.IsSet("to") && !options.IsInstalled
	return options, err
}
