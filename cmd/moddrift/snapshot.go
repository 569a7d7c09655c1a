package main

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/internal/files"
	"moddrift/snapshots"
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
	builds, err := s.catalog(c)
	if err != nil {
		return err
	}
	build, err := builds.Resolve(c.Context, c.Args().First())
	if err != nil {
		return err
	}
	data, err := snapshots.Encode(build.Surface)
	if err != nil {
		return err
	}
	out := c.String("out")
	if out == "" || out == "-" {
		_, err = s.out.Write(data)
		return err
	}
	if info, err := os.Stat(out); err == nil && info.IsDir() || os.IsPathSeparator(out[len(out)-1]) {
		out = filepath.Join(out, filepath.Base(build.Label())+".json")
	}
	return files.WriteOutput(out, data, isSnapshot)
}

// isSnapshot goes by the first fields too, since a damaged snapshot is mended by making it again.
func isSnapshot(text string) bool {
	if regexp.MustCompile(`^\{\s*"schema": *\d+,\s*"version":[^,]*,\s*"toolList"`).MatchString(text) {
		return true
	}
	_, err := snapshots.Decode([]byte(text))
	return err == nil
}
