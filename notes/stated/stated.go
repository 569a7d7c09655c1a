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
	// IsStanding is set where it speaks for the whole file, and not of one occasion.
	IsStanding bool
	// IsKey is set on a standing statement in frontmatter or a manifest.
	IsKey bool
	// repeats are the other offsets at which a badge spells the version.
	repeats []int
}

// Find lists the statements in a source, in order.
func Find(source *files.Source) []Statement {
	var statements []Statement
	listEnd, newest := -1, 0 // of the tested versions that were listed last
	for _, number := range Numbers(source.Text) {
		statement := Statement{Version: number.Version, At: files.Position{Source: source, Offset: number.Start, Length: len(number.Version)}}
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
	markStanding(source, statements)
	return statements
}

// Best is the version that the author last saw: the first standing statement, else a tested
// version that opens its line, else the first minimum, else an aside. Of several records the
// oldest counts, since a later one says nothing of the rest of the file.
func Best(statements []Statement) (Statement, bool) {
	if len(statements) == 0 {
		return Statement{}, false
	}
	rank := func(s Statement) int {
		return slices.Index([]bool{s.IsStanding, isCurrent(s) && s.IsLabel, s.Kind == Minimum, isCurrent(s), true}, true)
	}
	return slices.MinFunc(statements, func(a, b Statement) int {
		if rank(a) != rank(b) || a.IsStanding || a.Kind == Minimum {
			return rank(a) - rank(b)
		}
		return surface.CompareVersions(a.Version, b.Version)
	}), true
}

func isCurrent(s Statement) bool { return s.Kind == Tested && !s.IsSuperseded }
