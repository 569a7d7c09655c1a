// Package jobs has one function for each command: a request goes in, and a result
// comes out for the package report to write. Start reading at Check.
package jobs

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/parallel"
	"moddrift/internal/workspace"
)

// An Outcome is the part of every result that decides the exit status.
type Outcome struct {
	// Problems are what could not be done.
	Problems []workspace.Problem
	// Worst is the highest severity that was found, or zero.
	Worst drift.Severity
}

// Ending returns the outcome of whichever result it is in.
func (o Outcome) Ending() Outcome { return o }

// Places say where to look for mods and docs.
type Places struct {
	// Paths are files and folders. With none, it is the working directory.
	Paths []string
	// Exclude has patterns in .gitignore syntax.
	Exclude []string
	// IsInstalled takes the plugins that Claude Code loads on this machine in place of Paths, and of each only what runs.
	IsInstalled bool
	// Warn is told of installed plugins that were passed over.
	Warn func(message string)
	// showsIgnored also finds what git ignores.
	showsIgnored bool
}

func (p Places) find() (*workspace.Workspace, error) {
	switch {
	case p.IsInstalled && len(p.Paths) > 0:
		return nil, errors.New("--installed takes no PATH: give one or the other")
	case p.IsInstalled:
		return workspace.FindInstalled(p.Exclude, p.Warn)
	case len(p.Paths) == 0:
		p.Paths = []string{"."}
	}
	if p.showsIgnored {
		return workspace.FindIgnoredToo(p.Paths, p.Exclude)
	}
	return workspace.Find(p.Paths, p.Exclude)
}

// inParallel maps items to results, in order, until the user interrupts.
func inParallel[Item, Result any](ctx context.Context, items []Item, work func(Item) Result) ([]Result, error) {
	return parallel.Map(items, func(item Item) (result Result) {
		if ctx.Err() == nil {
			result = work(item)
		}
		return result
	}), ctx.Err()
}

// nothingUnder reports each path that holds none of the things found, since a
// mistyped path must not pass as clean.
func nothingUnder(w *workspace.Workspace, found []string, what string) []workspace.Problem {
	var problems []workspace.Problem
	for _, named := range w.Named {
		folder := named.Shown()
		isRelated := func(path string) bool {
			return path == folder || folder == "." && !strings.HasPrefix(path, "../") || strings.HasPrefix(path, folder+"/") ||
				path == named.Plugin || strings.HasSuffix(folder, "..") && !strings.HasPrefix(path, folder+"/..")
		}
		if !slices.ContainsFunc(found, isRelated) && !slices.ContainsFunc(w.Problems, func(p workspace.Problem) bool { return isRelated(p.Path) }) {
			problems = append(problems, named.Problem(fmt.Errorf("there is no %s here (a mod has a %s with \"modules\"); name another path", what, workspace.HooksFile)))
		}
	}
	return problems
}
