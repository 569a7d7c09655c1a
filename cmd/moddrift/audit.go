package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func auditCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "audit",
		Usage:     "say what each mod can do and flag what to review, without running it",
		ArgsUsage: "[PATH...]",
		Description: `The exit status is 1 on a critical flag or, with --against, on anything added.

Examples:
  moddrift audit their-mod                   before installing it
  moddrift audit --installed                 everything that Claude Code loads here
  moddrift audit new/ --against old/         what an update adds
  moddrift audit --against origin/main --format markdown`,
		Flags: []cli.Flag{
			installedFlag(),
			&cli.StringFlag{Name: "against", Usage: "list what each mod can do that it could not in `OLD`, a folder or a git revision"},
			&cli.BoolFlag{Name: "trust-ignores", Usage: "leave out the flags that a mod's own moddrift-ignore comments accept"},
			excludeFlag(), formatFlag(report.AuditFormats.Names()),
			choiceFlag{
				&cli.StringFlag{Name: "fail-on", Value: "critical", Usage: "exit with 1 at this `SEVERITY` or above: critical, warning, notice or never"},
				[]string{"critical", "warning", "notice", "never"},
			},
		},
		Action: reporting(s, anyCount, report.AuditFormats, func(c *cli.Context, _ *releases.Catalog) (*report.Audit, error) {
			if c.IsSet("against") && c.String("against") == "" {
				return nil, errors.New("--against is empty: name a folder or a git revision, or leave the flag out")
			}
			result, err := jobs.Audit(c.Context, jobs.AuditRequest{
				Places: placesOf(c), Against: c.String("against"), TrustsIgnores: c.Bool("trust-ignores"), KeepsFiles: writesFormat(c, "sarif"),
			})
			return &report.Audit{AuditResult: result, FromRoot: fromRoot(), ToolVersion: ownVersion()}, err
		}),
	}
}

// fromRoot names paths as a CI service does.
func fromRoot() func(shown string) string {
	return workspace.FromRoot(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR")))
}
