// Package notes checks Markdown, in four stages:
//
//   - blocks divides the text, and finds the code in it;
//   - mentions finds the names of the API, each with its evidence;
//   - claims reads what else the doc asserts: lists, counts, denials, limits, behaviour;
//   - judging.go holds both against the targets.
//
// All wording that they go by is in cues, and all that they know of the API comes through known.
package notes

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/notes/blocks"
	"moddrift/notes/claims"
	"moddrift/notes/known"
	"moddrift/notes/mentions"
	"moddrift/notes/stated"
	"moddrift/surface"
)

// A Checker checks docs against some targets. What it looks up for one doc it
// keeps for the next, and it may be used from several goroutines.
type Checker struct {
	*known.Index
	labels []string
	finder mentions.Finder
	reader claims.Reader
}

// NewChecker takes at least one target, each of them in the judge's history.
func NewChecker(j *judge.Judge, targets []*surface.Release) *Checker {
	c := &Checker{Index: known.NewIndex(j, targets), labels: lists.Map(targets, func(r *surface.Release) string { return r.Label() })}
	c.finder.Index, c.reader.Index = c.Index, c.Index
	return c
}

// A Doc is what one file says.
type Doc struct {
	// Statements are the versions that it says it was tested on or needs.
	Statements []stated.Statement
	// Minimums are those of them that are not about one member.
	Minimums []stated.Statement
	// OnlyVersion is set where it has no statement, and names one release.
	OnlyVersion files.Position
	Ignores     []drift.Ignore
	// Problems are the parts that could not be checked.
	Problems []string

	checker *Checker
	// read is empty for a doc that was not parsed.
	read *mentions.Doc
}

// Read parses a doc, unless it is a changelog or a quick scan finds nothing of mods in it.
func (c *Checker) Read(source *files.Source) *Doc {
	doc := &Doc{checker: c, read: &mentions.Doc{}}
	if mentions.IsChangelog(source.Path) {
		return doc
	}
	statements := stated.Find(source)
	relevance := c.finder.RelevanceOf(source, len(statements) > 0)
	if relevance == mentions.Unrelated && !strings.Contains(source.Text, drift.IgnoreMarker) {
		return doc
	}
	page := blocks.Parse(source)
	doc.read = c.finder.Find(source, page, relevance, statements)
	doc.Statements, doc.Problems = ownStatements(source, page, statements), doc.read.Problems
	doc.Minimums = minimums(doc.read, doc.Statements)
	if len(doc.Statements) == 0 {
		doc.OnlyVersion = c.onlyVersion(doc.read)
	}
	// The comments of Markdown count, and those of the code that is checked.
	doc.Ignores = drift.FindIgnores(source, func(offset int) bool {
		if p := doc.read.PlaceAt(offset).Passage; p != nil && p.Kind == blocks.Code {
			return p.IsModCode || len(p.Scripts) > 0 && p.Scripts[0].IsLabelled
		}
		return blocks.AnyHolds(page.Comments, offset)
	})
	return doc
}

// Mentioned lists the events and methods that the doc names.
func (d *Doc) Mentioned() (keys []surface.Key) {
	for _, m := range d.read.Members {
		if m.Section == surface.Events || m.Section == surface.Methods {
			keys = append(keys, surface.Key{Section: m.Section, Name: m.Name})
		}
	}
	return keys
}

// NamesAPI reports whether the doc surely refers to some member.
func (d *Doc) NamesAPI() bool {
	return slices.ContainsFunc(d.read.Mentions, func(m *mentions.Mention) bool { return !m.IsDoubtful })
}
