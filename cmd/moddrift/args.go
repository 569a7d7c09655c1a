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
	if at == 0 {
		// Scripts add it to every call, --help and --version too.
		return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--offline" })
	}
	if app.Command(args[at]) == nil {
		return args
	}
	command, rest := app.Command(args[at]), slices.Concat(args[1:at], args[at+1:])
	flags, operands := []string{args[0], args[at]}, []string{"--"}
	for i := 0; i < len(rest); i++ {
		switch arg := rest[i]; {
		case arg == "--":
			return slices.Concat(flags, operands, rest[i+1:])
		case arg == "--help" || arg == "-help" || arg == "-h":
			return []string{args[0], args[at], arg} // urfave/cli would take an argument for a topic
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		case valueFlag(command, strings.TrimLeft(arg, "-")) == nil:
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

// valueFlag is the command's flag of that name, if it has one that takes a value.
func valueFlag(command *cli.Command, name string) cli.DocGenerationFlag {
	for _, flag := range command.Flags {
		if described, ok := flag.(cli.DocGenerationFlag); ok && described.TakesValue() && slices.Contains(flag.Names(), name) {
			return described
		}
	}
	return nil
}
