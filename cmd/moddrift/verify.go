package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/releases/sandbox"
	"moddrift/report"
)

func verifyCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "run the real validator, a load test and each mod's own tests on real builds",
		ArgsUsage: "[PATH...]",
		Description: fmt.Sprintf(`This runs Claude Code and the mod's code: on a copy, with a scratch home, an empty
environment and no network. Files are not walled off, so verify only mods that you trust.

BUILD is a version, an npm tag, "installed", an executable or an npm tarball. A release
is a download of 100 to 170 MB. The cache keeps %d MiB of executables, or as many
MiB as %s says.

Examples:
  moddrift verify                                on each mod's minimum, and on latest
  moddrift verify --to 2.1.323 --to installed    on these two builds
  moddrift verify --to latest --bisect           and find the release that broke it`, releases.DefaultStoreLimit, releases.StoreLimitVariable),
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "to", Usage: "run on `BUILD` (repeatable; default: each mod's minimum, and latest)"},
			&cli.BoolFlag{Name: "bisect", Usage: "find the release at which a failing result turns, and say what changed there"},
			&cli.DurationFlag{Name: "timeout", Value: sandbox.DefaultTimeLimit, Usage: "stop a step after `DURATION`, such as 30s"},
			excludeFlag(), formatFlag(report.VerifyFormats.Names()),
		},
		Action: reporting(s, anyCount, report.VerifyFormats, func(c *cli.Context, catalog *releases.Catalog) (*jobs.VerifyResult, error) {
			if c.Duration("timeout") <= 0 {
				return nil, fmt.Errorf("--timeout must be above zero, such as 30s, not %s", c.Duration("timeout"))
			}
			return jobs.Verify(c.Context, catalog, jobs.VerifyRequest{
				Places: placesOf(c), To: c.StringSlice("to"), Bisects: c.Bool("bisect"), TimeLimit: c.Duration("timeout"), Progress: s.warn,
			})
		}),
	}
}
