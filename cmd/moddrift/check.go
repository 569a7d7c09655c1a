package main

import (
	"errors"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/drift"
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
  moddrift check --fix --dry-run            show the edits that --fix would make
  moddrift check --installed --to latest    is it safe to update?
  moddrift check --report sarif=out.sarif   print text, and also write SARIF to a file`,
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "to", Usage: "check against `BUILD` (repeatable; default: latest, and what a mod's engines admits)"},
			&cli.StringFlag{Name: "from", Usage: "count notices and changes of behaviour from `BUILD` (default: what each mod or doc says it was tested on)"},
			&cli.BoolFlag{Name: "fix", Usage: "make the edits that are certain, then report what is left"},
			&cli.BoolFlag{Name: "dry-run", Usage: "with --fix, print the diff and write nothing"},
			installedFlag(),
			&cli.BoolFlag{Name: "coverage", Usage: "also list the events and methods that no doc mentions, newest first"},
			&cli.BoolFlag{Name: "all", Usage: "list every notice, unfolded, with the comments that reviewed releases reworded"},
			&cli.BoolFlag{Name: "docs", Usage: "show the sentences that changed in the comments of the members in use, fetching the builds that have their text"},
			excludeFlag(), formatFlag(report.CheckFormats.Names()), reportFlag(), failOnFlag(),
		},
		Action: reporting(s, anyCount, report.CheckFormats, s.check),
	}
}

func (s streams) check(c *cli.Context, catalog *releases.Catalog) (*report.Check, error) {
	byFile, err := reportFiles(c)
	if err != nil {
		return nil, err
	}
	if c.IsSet("from") && c.String("from") == "" {
		return nil, errors.New("--from is empty: name a build, or leave the flag out")
	}
	fix, err := fixMode(c)
	if err != nil {
		return nil, err
	}
	result, err := jobs.Check(c.Context, catalog, jobs.CheckRequest{
		Places: placesOf(c), To: c.StringSlice("to"), From: c.String("from"), FindsGaps: c.Bool("coverage"),
		CountsRewordings: c.Bool("all"), ShowsDocs: c.Bool("docs"), Fix: fix, ListsReviewed: writesFormat(c, "json"), KeepsFiles: writesFormat(c, "sarif"),
	})
	if err != nil {
		return nil, err
	}
	checked := &report.Check{
		CheckResult: result, ShowsAll: c.Bool("all"), FailsOnNotices: strings.EqualFold(c.String("fail-on"), drift.Notice.String()),
		FromRoot: fromRoot(), ToolVersion: ownVersion(),
	}
	if summary := os.Getenv("GITHUB_STEP_SUMMARY"); summary != "" && strings.EqualFold(c.String("format"), "github") {
		// Only a warning, since the exit status is the same in every format.
		if err := addToJobSummary(summary, checked); err != nil {
			s.warn("cannot add to the job summary: " + err.Error())
		}
	}
	if err := writeReports(byFile, checked); err != nil {
		return checked, afterJob{err}
	}
	return checked, nil
}
