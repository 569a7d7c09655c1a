package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
)

// flagsFirst moves a command's flags in front of its arguments, since urfave/cli
// stops reading flags at the first argument.
func flagsFirst(app *cli.App, args []string) []string {
	at := slices.IndexFunc(args[1:], func(arg string) bool { return app.Command(arg) != nil || arg == "help" }) + 1
	if at == 0 || app.Command(args[at]) == nil || slices.Contains(args, "--generate-bash-completion") {
		return args
	}
	command, rest := app.Command(args[at]), slices.Concat(args[1:at], args[at+1:])
	flags, operands := []string{args[0], args[at]}, []string{"--"}
	for i := 0; i < len(rest); i++ {
		switch arg := rest[i]; {
		case arg == "--":
			return slices.Concat(flags, operands, rest[i+1:])
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case i+1 == len(rest):
			return append(flags, arg) // which urfave/cli reports as lacking its value
		default:
			flags = append(flags, arg, rest[i+1])
			i++
		}
	}
	return append(flags, operands...)
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		described, ok := flag.(cli.DocGenerationFlag)
		return ok && described.TakesValue() && slices.Contains(flag.Names(), name)
	})
}
