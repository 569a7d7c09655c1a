package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/internal/files"
	"moddrift/report"
	"moddrift/report/site"
)

func siteCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "site",
		Usage:     "write the history as one static page",
		ArgsUsage: "--out DIR",
		Description: `The page, DIR/index.html, has a timeline of releases, a search over members and a
comparison of any two releases. It needs no server and no other file. Nothing else
in DIR is touched, and an index.html of your own is never replaced.

Examples:
  moddrift site --out public                    the releases known here
  moddrift sync && moddrift site --out public   with the newest ones`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "out", Usage: "write index.html into `DIR`", TakesFile: true}},
		Action: s.site,
	}
}

func (s streams) site(c *cli.Context) error {
	if err := needArguments(c, 0); err != nil {
		return err
	}
	if c.String("out") == "" {
		return errors.New("site needs a folder to write to: add --out DIR")
	}
	path := filepath.Join(c.String("out"), "index.html")
	if err := files.CheckOutput(path, isPage); err != nil { // before the seconds that the page takes
		return err
	}
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	history := builds.History()
	page, err := site.Render(history)
	if err != nil {
		return err
	}
	if err := files.WriteOutput(path, page, isPage); err != nil {
		return err
	}
	_, err = fmt.Fprintf(s.out, "Wrote %s: releases %s to %s.\n", report.Plain(path), history[0].Label(), history.Newest().Label())
	return err
}

// isPage knows the page of every moddrift so far by its head.
func isPage(text string) bool {
	head, _, _ := strings.Cut(text, "<style>")
	return strings.Contains(head, "img-src data:; style-src 'sha256-") && strings.Contains(head, "<title>Claude Code mod API history</title>")
}
