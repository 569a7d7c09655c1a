package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"moddrift/drift/compare"
	"moddrift/releases"
	"moddrift/report"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

func logCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "log",
		Usage:     "show one member's history",
		ArgsUsage: "MEMBER",
		Description: `MEMBER is a name as check and diff print it, or a short form of one.

Examples:
  moddrift log '$.ui.backdrop'      a method that came and went
  moddrift log tool.check           an event, and everything under it
  moddrift log decider              every field of that name
  moddrift log AbovePrompt --docs   a render site, with its comments as word diffs`,
		Flags:  []cli.Flag{docsFlag(), formatFlag(report.LogFormats.Names())},
		Action: s.log,
	}
}

func (s streams) log(c *cli.Context) error {
	format, formatErr := report.LogFormats.Find(c.String("format"))
	if err := errors.Join(needArguments(c, 1), formatErr); err != nil {
		return err
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	history := builds.History()
	paths := lookup.Find(history, c.Args().First())
	if len(paths) == 0 {
		return unknownMember(history, c.Args().First())
	}
	l := &report.Log{History: history}
	var changes []*compare.Change
	for _, path := range paths {
		life := report.Life{Path: path, Presence: lookup.Life(history, path), Changes: compare.Log(history, path)}
		l.Lives, changes = append(l.Lives, life), append(changes, life.Changes...)
	}
	if c.Bool("docs") {
		l.Docs, err = wordDiffs(c, builds, changes, func(change *compare.Change) [2]releases.Build {
			at := slices.Index(history, history.Find(change.Version))
			return [2]releases.Build{{Release: history[at-1]}, {Release: history[at]}}
		})
		if err != nil {
			return err
		}
	}
	return format.Write(s.out, s.inColour, l)
}

func unknownMember(history surface.History, name string) error {
	hint := "put it in single quotes if it has a $, and run moddrift sync if it is new"
	if near := lookup.Suggest(history, name); near != "" {
		hint = "did you mean " + near + "?"
	}
	return fmt.Errorf("no known release has a member %q: %s", name, hint)
}
