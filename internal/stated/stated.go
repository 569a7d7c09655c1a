// Package stated finds what a text says of the Claude Code version that it was
// tested on, or needs.
package stated

import (
	"regexp"
	"slices"
	"strings"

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
	At surface.Position
}

var (
	version      = regexp.MustCompile(`\d+\.\d+\.\d+`)
	testedBefore = regexp.MustCompile(`(?i)(?:tested|verified|written)[ _-]*(?:on|with|against)\W*(?:(?:claude[ -]code|cc)\W*)?v?$`)
	needsBefore  = regexp.MustCompile(`(?i)(?:(?:needs|requires)\W*(?:(?:claude[ -]code|cc)\W*)?|>= ?)v?$`)
	needsAfter   = regexp.MustCompile(`(?i)^\W{0,3}(?:\+|or (?:later|newer))`)
)

// Find lists the statements in a source, in order.
func Find(source *surface.Source) []Statement {
	var statements []Statement
	text := source.Text
	if !strings.Contains(text, "2.") {
		return nil
	}
	for _, span := range version.FindAllStringIndex(text, -1) {
		before, after := text[max(0, span[0]-60):span[0]], text[span[1]:min(len(text), span[1]+20)]
		statement := Statement{Version: text[span[0]:span[1]], At: surface.Position{Source: source, Offset: span[0]}}
		switch {
		case surface.CompareVersions(statement.Version, "2.1.0") < 0 || surface.CompareVersions(statement.Version, "3.0.0") >= 0:
			continue
		case testedBefore.MatchString(before):
		case needsBefore.MatchString(before) || needsAfter.MatchString(after):
			statement.Kind = Minimum
		default:
			continue
		}
		statements = append(statements, statement)
	}
	return statements
}

// Best is the first statement of a tested version, else the first of a minimum.
func Best(statements []Statement) (Statement, bool) {
	if len(statements) == 0 {
		return Statement{}, false
	}
	return statements[max(0, slices.IndexFunc(statements, func(s Statement) bool { return s.Kind == Tested }))], true
}
