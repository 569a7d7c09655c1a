package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/report"
)

// The exit statuses.
const (
	clean      = 0
	hasFinding = 1
	incomplete = 2
)

// status ends a command that has already said all that it has to.
type status int

func (s status) Error() string { return fmt.Sprint("exit status ", int(s)) }

type streams struct {
	out, err                io.Writer
	inColour, showsProgress bool
}

func (s streams) warn(message string) { _, _ = fmt.Fprintln(s.err, "moddrift:", report.Plain(message)) }

func run(ctx context.Context, args []string, s streams) int {
	app := newApp(s)
	err := app.RunContext(ctx, flagsFirst(app, args))
	if code, isStatus := errors.AsType[status](err); isStatus {
		return int(code)
	}
	switch {
	case err == nil:
		return clean
	case ctx.Err() != nil:
		s.warn("stopped before the job was done")
	default:
		for _, cause := range causes(err) {
			s.warn(cause.Error())
		}
	}
	return incomplete
}

// causes takes errors.Join apart, so that each error gets a line.
func causes(err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && slices.Contains([]byte(err.Error()), '\n') {
		return slices.Concat(lists.Map(joined.Unwrap(), causes)...)
	}
	return []error{err}
}

const appExamples = `Examples:
  moddrift check                   what breaks here on the newest release
  moddrift diff 2.1.322 2.1.323    what one release changed
  moddrift check --help            a command's flags, and more examples`

func newApp(s streams) *cli.App {
	app := &cli.App{
		Name:  "moddrift",
		Usage: "find where Claude Code's mod API has moved under your mods and docs",
		Commands: []*cli.Command{
			checkCommand(s), verifyCommand(s), diffCommand(s), rangeCommand(s), usesCommand(s), auditCommand(s), showCommand(s), logCommand(s),
			snapshotCommand(s), syncCommand(s), siteCommand(s), stampCommand(s),
			typesCommand(s), hookCommand(s), completionCommand(s), completeCommand(s),
		},
		Description: appExamples, Flags: []cli.Flag{versionFlag()},
		Writer: s.out, ErrWriter: s.err,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              usageError,
	}
	app.Action = func(c *cli.Context) error {
		if c.Bool("version") {
			return s.version(c)
		}
		if !c.Args().Present() {
			return cli.ShowAppHelp(c)
		}
		if near, _ := typo.Nearest(c.Args().First(), commandNames(app)); near != "" {
			return fmt.Errorf("%q is not a command: did you mean %s?", c.Args().First(), near)
		}
		return fmt.Errorf("%q is not a command: see moddrift --help", c.Args().First())
	}
	for _, command := range app.Commands {
		command.Flags = append(command.Flags, &cli.BoolFlag{Name: "offline", Usage: "never run npm; use only the releases known here"})
		command.OnUsageError, command.HideHelpCommand = usageError, true
	}
	return app
}

func usageError(c *cli.Context, err error, _ bool) error {
	if name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); isUnknown {
		if near, _ := typo.Nearest("--"+name, flagNames(c.Command)); near != "" {
			return fmt.Errorf("--%s is not a flag of %s: did you mean %s?", name, c.Command.HelpName, near)
		}
	}
	return fmt.Errorf("%w: see %s --help", err, c.Command.HelpName)
}
