package main

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"moddrift/surface"
)

// The scripts only hand the words so far to the hidden command, complete.
//
//go:embed completions
var completionScripts embed.FS

func shells() []string {
	var names []string
	entries, _ := fs.ReadDir(completionScripts, "completions")
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func completionCommand(s streams) *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print the script that completes commands, flags, versions and members in a shell",
		ArgsUsage: "SHELL",
		Description: `Examples:
  eval "$(moddrift completion bash)"   in ~/.bashrc
  eval "$(moddrift completion zsh)"    in ~/.zshrc, after compinit
  moddrift completion fish | source    in ~/.config/fish/config.fish`,
		Action: func(c *cli.Context) error {
			if err := needArguments(c, 1); err != nil {
				return err
			}
			script, err := completionScripts.ReadFile("completions/" + strings.ToLower(c.Args().First()))
			if err != nil {
				return fmt.Errorf("there is no completion for %q: use %s", c.Args().First(), strings.Join(shells(), ", "))
			}
			_, err = s.out.Write(script)
			return err
		},
	}
}

// completeCommand prints what the last word may be. With nothing to offer it
// exits with 1, and the shell offers files.
func completeCommand(s streams) *cli.Command {
	return &cli.Command{Name: "complete", Hidden: true, Action: func(c *cli.Context) error {
		// Bash makes three words of --format=json.
		words := slices.DeleteFunc(append([]string{""}, c.Args().Slice()...), func(word string) bool { return word == "=" })
		last := len(words) - 1
		typed := strings.NewReplacer(`\`, "", `'`, "", `"`, "").Replace(words[last])
		offered := slices.DeleteFunc(s.candidates(c, words[:last], typed), func(word string) bool { return !strings.HasPrefix(word, typed) })
		if len(offered) == 0 {
			return status(1)
		}
		_, err := fmt.Fprintln(s.out, strings.Join(offered, "\n"))
		return err
	}}
}

// A choiceFlag is a flag that can list its values.
type choiceFlag struct {
	*cli.StringFlag
	choices []string
}

func (s streams) candidates(c *cli.Context, before []string, typed string) []string {
	at := slices.IndexFunc(before, func(word string) bool { return c.App.Command(word) != nil })
	if at < 0 || before[at] == "help" {
		return append(commandNames(c.App), "--help", "--version")
	}
	command := c.App.Command(before[at])
	wanted := command.ArgsUsage
	name, isFlag := strings.CutPrefix(before[len(before)-1], "--")
	switch flag := valueFlag(command, name); {
	case isFlag && flag != nil:
		if choice, hasChoices := flag.(choiceFlag); hasChoices {
			return slices.Clone(choice.choices)
		}
		wanted = flag.GetUsage()
	case strings.HasPrefix(typed, "-"):
		return flagNames(command)
	}
	if wanted == "SHELL" {
		return shells()
	}
	builds, err := s.catalog(c)
	switch {
	case err != nil:
	case strings.Contains(wanted, "BUILD"):
		return buildNames(builds.History())
	case strings.Contains(wanted, "MEMBER"):
		return memberNames(builds.History())
	}
	return nil
}

func commandNames(app *cli.App) (names []string) {
	for _, command := range app.VisibleCommands() {
		names = append(names, command.Name)
	}
	return names
}

func flagNames(command *cli.Command) (names []string) {
	for _, flag := range command.VisibleFlags() {
		names = append(names, "--"+flag.Names()[0])
	}
	return names
}

func buildNames(history surface.History) []string {
	names := []string{"latest", "installed"}
	for _, release := range history {
		names = append(names, release.Version)
	}
	return names
}

// memberNames are the events and methods that any release has had.
func memberNames(history surface.History) []string {
	names := map[string]bool{}
	for _, release := range history {
		for _, name := range slices.Concat(release.Names(surface.Events), release.Names(surface.Methods)) {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
