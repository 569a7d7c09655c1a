// Package stated finds what a text says of the Claude Code version that it was
// tested on, or needs.
package stated

import (
	"slices"

	"moddrift/internal/files"
	"moddrift/surface"
)

// A Kind is what a statement claims.
type Kind uint8

// The kinds.
const (
	Tested Kind = iota
	Minimum
)

// A Statement is one version in a text.
type Statement struct {
	Kind    Kind
	Version string
	// At is the version's first digit.
	At files.Position
	// IsSuperseded is set on all but the newest of "tested on A, B and C".
	IsSuperseded bool
	// IsLabel is set where the statement opens its line, so it is not an aside.
	IsLabel bool
}

// Find lists the statements in a source, in order.
func Find(source *files.Source) []Statement {
	var statements []Statement
	listEnd, newest := -1, 0 // of the tested versions that were listed last
	for _, number := range Numbers(source.Text) {
		statement := Statement{Version: number.Version, At: files.Position{Source: source, Offset: number.Start}}
		switch {
		case listEnd >= 0 && continuesList(source.Text[listEnd:number.Start]) && !isOpenEnded(source.Text[number.End():]):
			statement.IsLabel = statements[newest].IsLabel
			if statement.IsSuperseded = surface.CompareVersions(number.Version, statements[newest].Version) < 0; !statement.IsSuperseded {
				statements[newest].IsSuperseded, newest = true, len(statements)
			}
		case classify(source.Text, number, &statement):
			newest = len(statements)
		default:
			continue
		}
		if statements, listEnd = append(statements, statement), -1; statement.Kind == Tested {
			listEnd = number.End()
		}
	}
	return statements
}

// Best is the first statement of a tested version, else the first of a minimum.
func Best(statements []Statement) (Statement, bool) {
	if len(statements) == 0 {
		return Statement{}, false
	}
	return statements[max(0, slices.IndexFunc(statements, isCurrent))], true
}

func isCurrent(s Statement) bool { return s.Kind == Tested && !s.IsSuperseded }

// ToStamp picks, from one file's statements, those that say what the whole file
// was tested on. An aside that names another version records one observation.
func ToStamp(statements []Statement) []Statement {
	best, _ := Best(statements)
	return slices.DeleteFunc(slices.Clone(statements), func(s Statement) bool {
		return !isCurrent(s) || !s.IsLabel && s.Version != best.Version
	})
}
