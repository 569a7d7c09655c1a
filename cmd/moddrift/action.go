package main

import (
	"errors"
	"fmt"
	"moddrift/internal/workspace"
	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
	"strings"

	"github.com/urfave/cli/v2"
)

// anyCount is for a command that takes as many arguments as it is given.
const anyCount = -1

// reporting makes the action of a command: it reads the flags that most share,
// runs the job, prints the result, and gives the exit status.
func reporting[Result interface{ Ending() jobs.Outcome }](s streams, arguments int, formats report.Formats[Result],
	job func(*cli.Context, *releases.Catalog) (Result, error)) cli.ActionFunc {
	return func(c *cli.Context) error {
		format, formatErr := formats.Find(c.String("format"))
		threshold, thresholdErr := failOn(c)
		if err := errors.Join(needArguments(c, arguments), formatErr, thresholdErr); err != nil {
			return err
		}
		catalog, err := s.catalog(c)
		if err != nil {
			return err
		}
		result, err := job(c, catalog)
		if _, isDone := errors.AsType[afterJob](err); err != nil && !isDone {
			return err
		}
		if err := errors.Join(errors.Unwrap(err), format.Write(s.out, s.inColour, result)); err != nil {
			return err
		}
		return s.outcome(c, result.Ending().Problems, result.Ending().Worst >= threshold)
	}
}

// afterJob is a failure that leaves the result whole, so that it is still printed.
type afterJob struct{ error }

func (a afterJob) Unwrap() error { return a.error }

// outcome is the exit status of a job whose report is out. Problems also go to
// standard error, unless the report that shows them is the text on the screen.
func (s streams) outcome(c *cli.Context, problems []workspace.Problem, fails bool) error {
	for _, problem := range problems {
		if !s.showsProgress || !strings.EqualFold(c.String("format"), "text") {
			s.warn(problem.Path + ": " + problem.Message)
		}
	}
	switch {
	case len(problems) > 0:
		return status(incomplete)
	case fails:
		return status(hasFinding)
	}
	return nil
}

func needArguments(c *cli.Context, count int) error {
	if c.NArg() == count || count == anyCount {
		return nil
	}
	return fmt.Errorf("usage: %s", strings.TrimSpace(c.Command.HelpName+" "+c.Command.ArgsUsage))
}
