package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/releases"
	"moddrift/report"
)

func diffCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "list what changed between two builds, and the release that made each change",
		ArgsUsage: "BUILD BUILD",
		Description: buildHelp + `

Examples:
  moddrift diff 2.1.306 latest                      what breaks, first
  moddrift diff installed latest --docs             with reworded comments as word diffs
  moddrift diff 2.1.322 2.1.323 --format markdown   as release notes`,
		Flags: []cli.Flag{
			docsFlag(), &cli.BoolFlag{Name: "all", Usage: "list every addition and rewording in text, unfolded"},
			formatFlag(report.DiffFormats.Names()), failOnFlag(),
		},
		Action: s.diff,
	}
}

func docsFlag() cli.Flag {
	return &cli.BoolFlag{Name: "docs", Usage: "show reworded comments as word diffs, fetching the builds that have their text"}
}

func (s streams) diff(c *cli.Context) error {
	format, formatErr := report.DiffFormats.Find(c.String("format"))
	threshold, thresholdErr := failOn(c)
	if err := errors.Join(needArguments(c, 2), formatErr, thresholdErr); err != nil {
		return err
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	from, err := builds.Resolve(c.Context, c.Args().Get(0))
	if err != nil {
		return err
	}
	to, err := builds.Resolve(c.Context, c.Args().Get(1))
	if err != nil {
		return err
	}
	d := &report.Diff{From: reported(from), To: reported(to), ShowsAll: c.Bool("all")}
	d.Changes = compare.Diff(builds.History().With(from.Release).With(to.Release), from.Release, to.Release)
	if c.Bool("docs") {
		d.Docs, err = wordDiffs(c, builds, d.Changes, func(*compare.Change) [2]releases.Build { return [2]releases.Build{from, to} })
		if err != nil {
			return err
		}
	}
	if err := format.Write(s.out, s.inColour, d); err != nil {
		return err
	}
	return s.outcome(c, nil, d.Worst() >= threshold)
}

// wordDiffs reads only the builds that have a comment's text which is not yet at hand.
func wordDiffs(c *cli.Context, builds *releases.Catalog, changes []*compare.Change, sides func(*compare.Change) [2]releases.Build) (report.WordDiffs, error) {
	diffs, texts := report.WordDiffs{}, map[string]string{"": ""}
	for _, change := range changes {
		if change.Rule != drift.DocChanged {
			continue
		}
		for side, doc := range []string{change.Old.Doc, change.New.Doc} {
			if _, isKnown := texts[doc]; isKnown {
				continue
			}
			comments, err := builds.Comments(c.Context, sides(change)[side])
			if err != nil {
				return nil, err
			}
			if _, isKnown := comments[doc]; !isKnown {
				return nil, errors.New(sides(change)[side].Origin + " has comments that its release does not: name the build itself for --docs")
			}
			for doc, text := range comments {
				texts[doc] = text
			}
		}
		diffs[change] = compare.DiffWords(texts[change.Old.Doc], texts[change.New.Doc])
		change.Words = compare.ChangedWords(diffs[change])
	}
	return diffs, nil
}
