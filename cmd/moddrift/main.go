// Command moddrift finds where Claude Code's mod API has moved under mods and docs.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/fatih/color"
	"golang.org/x/term"
)

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector()
	}
	// After the first signal, which lets work clean up, a second one kills.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args, streams{
		out: color.Output, err: color.Error,
		inColour: !color.NoColor, showsProgress: term.IsTerminal(int(os.Stderr.Fd())),
	}))
}
