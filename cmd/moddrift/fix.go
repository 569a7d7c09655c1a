package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"moddrift/jobs"
)

// fixMode reads --fix and --dry-run. Without them, edits are worked out only for a format that holds them.
func fixMode(c *cli.Context) (jobs.FixMode, error) {
	switch {
	case c.Bool("fix") && c.Bool("dry-run"):
		return jobs.PreviewEdits, nil
	case c.Bool("fix"):
		return jobs.WriteEdits, nil
	case c.Bool("dry-run"):
		return 0, errors.New("--dry-run goes with --fix: without that, check writes nothing")
	case writesFormat(c, "json") || writesFormat(c, "sarif"):
		return jobs.ListEdits, nil
	}
	return jobs.NoEdits, nil
}
