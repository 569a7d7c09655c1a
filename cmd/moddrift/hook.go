package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/urfave/cli/v2"

	"moddrift/jobs"
	"moddrift/releases"
	"moddrift/report"
)

func hookCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:  "hook",
		Usage: "check the mod that Claude Code has just edited; moddrift's plugin runs this",
		Description: `It reads a PostToolUse hook's JSON on standard input, and prints nothing unless the
file is part of a mod that has errors. It is always offline.

Examples:
  echo '{"tool_input": {"file_path": "hooks/register.ts"}}' | moddrift hook`,
		Action: func(c *cli.Context) error {
			if err := cmp.Or(needArguments(c, 0), c.Set("offline", "true")); err != nil {
				return err
			}
			if err := s.hook(c); err != nil {
				// Claude Code shows status 1 to the user. It would hand status 2 to Claude, as a fault of the edit.
				s.warn(err.Error())
				return status(1)
			}
			return nil
		},
	}
}

func (s streams) hook(c *cli.Context) error {
	file, err := editedFile(os.Stdin)
	if err != nil || file == "" {
		return err
	}
	result, err := jobs.CheckEdit(c.Context, func() (*releases.Catalog, error) { return s.catalog(c) }, file)
	if err != nil {
		return err
	}
	return report.Format[*jobs.EditResult](report.HookAnswer).Write(s.out, false, result)
}

// editedFile is absolute, or empty for a tool that names no file.
func editedFile(in io.Reader) (string, error) {
	var input struct {
		Folder string `json:"cwd"`
		Tool   struct {
			File string `json:"file_path"`
		} `json:"tool_input"`
	}
	// The edit's text may hold half of a surrogate pair.
	if err := json.UnmarshalRead(in, &input, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)); err != nil {
		return "", fmt.Errorf("standard input is not the JSON of a PostToolUse hook (%w): see moddrift hook --help", err)
	}
	if file := input.Tool.File; file == "" || filepath.IsAbs(file) {
		return file, nil
	}
	return filepath.Abs(filepath.Join(input.Folder, input.Tool.File))
}
