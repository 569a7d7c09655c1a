// Package notes checks Markdown: it turns prose and code samples into uses of
// the API, and holds what a doc claims against the history.
package notes

import (
	"slices"
	"strings"
	"sync"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/notes/stated"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Checker checks docs against some targets. What it looks up for one doc it
// keeps for the next, and it may be used from several goroutines.
type Checker struct {
	judge   *judge.Judge
	targets []*surface.Release
	labels  []string

	members    parallel.Memo[surface.Key, *member]
	keys       parallel.Memo[surface.Key, bool]
	capitals   parallel.Memo[string, *member]
	snippets   parallel.Memo[fragmentKey, analysis]
	typos      parallel.Memo[string, string]
	indexes    parallel.Memo[string, int]
	elements   func() []string
	plainWords func() map[string]bool
}

// NewChecker takes at least one target, each of them in the judge's history.
func NewChecker(j *judge.Judge, targets []*surface.Release) *Checker {
	c := &Checker{judge: j, targets: targets}
	for _, target := range targets {
		c.labels = append(c.labels, target.Label())
	}
	c.elements = sync.OnceValue(func() []string {
		return lists.Union(lookup.Across(j.History, func(v *lookup.View) []string { return v.Resolve(surface.ElementsPath).Arms.FieldNames() })...)
	})
	c.plainWords = sync.OnceValue(func() map[string]bool { return plainWords(j.History.Newest()) })
	return c
}

// A Doc is what one file says.
type Doc struct {
	// Statements are the versions that it says it was tested on or needs.
	Statements []stated.Statement
	// Minimums are those of them that are not about one member.
	Minimums []stated.Statement
	Ignores  []drift.Ignore
	// Problems are the parts that could not be checked.
	Problems []string

	source  *files.Source
	reading *reading
	places  []place
	forms   []surface.Form
	// refuted are the findings on its claims.
	refuted []drift.Finding
}

// Read parses a doc. A changelog says nothing about the present.
func (c *Checker) Read(source *files.Source) *Doc {
	// Lines and columns stay the same, and wording is then read alike on every system.
	source = &files.Source{Path: source.Path, Text: strings.ReplaceAll(source.Text, "\r\n", "\n")}
	doc := &Doc{source: source}
	if IsChangelog(source.Path) {
		return doc
	}
	r := &reading{Checker: c, page: parsePage(source), Doc: doc, isTestedAt: map[int]bool{}}
	statements := stated.Find(source)
	for _, statement := range statements {
		if statement.Kind == stated.Tested {
			r.isTestedAt[statement.At.Offset] = true
		}
	}
	r.isAboutMods, doc.reading = len(statements) > 0 || r.looksAboutMods(), r
	r.read()
	doc.Statements = r.own(statements)
	doc.Minimums = r.minimums()
	doc.Ignores = drift.FindIgnores(source, r.isInComment)
	return doc
}

// minimums takes one that gives a member as its reason only if there is no plainer
// one, since the member may be optional.
func (r *reading) minimums() []stated.Statement {
	var plain, reasoned []stated.Statement
	for _, statement := range r.Statements {
		switch _, isReasoned := slices.BinarySearch(r.reasoned, statement.At.Offset); {
		case statement.Kind != stated.Minimum:
		case !anyHolds(r.dating, statement.At.Offset):
			plain = append(plain, statement)
		case isReasoned:
			reasoned = append(reasoned, statement)
		}
	}
	if len(plain) == 0 {
		return reasoned
	}
	return plain
}

// Statements lists the versions that a doc states, without checking it.
func Statements(source *files.Source) []stated.Statement {
	statements := stated.Find(source)
	if len(statements) == 0 {
		return nil
	}
	return parsePage(source).own(statements)
}

// own drops the statements in samples and changelogs, which say nothing of the doc.
func (p *page) own(statements []stated.Statement) []stated.Statement {
	var unread []span
	present := p.present()
	for _, b := range p.blocks {
		isPresent := len(present) > 0 && present[0] == b
		if isPresent {
			present = present[1:]
		}
		if !isPresent || b.kind == codeBlock {
			unread = append(unread, b.span)
		}
	}
	return slices.DeleteFunc(statements, func(s stated.Statement) bool { return anyHolds(unread, s.At.Offset) })
}

// anyHolds takes spans that are in order and do not overlap.
func anyHolds(spans []span, offset int) bool {
	at := firstEndingAfter(spans, offset)
	return at < len(spans) && spans[at].holds(offset)
}

func firstEndingAfter(spans []span, offset int) int {
	at, _ := slices.BinarySearchFunc(spans, offset, func(s span, offset int) int { return s.end - offset - 1 })
	return at
}

// isInComment takes the comments of Markdown, and those of the code that is checked.
func (r *reading) isInComment(offset int) bool {
	at, _ := slices.BinarySearchFunc(r.blocks, offset, func(b *block, offset int) int { return b.end - offset - 1 })
	if at < len(r.blocks) && r.blocks[at].holds(offset) && r.blocks[at].kind == codeBlock {
		return r.isScript(r.blocks[at])
	}
	return anyHolds(r.comments, offset)
}

// Mentioned lists the events and methods that the doc names.
func (d *Doc) Mentioned() []surface.Key {
	var keys []surface.Key
	seen := map[*member]bool{}
	for _, at := range d.places {
		if m := at.member; m != nil && !seen[m] && (m.section == surface.Events || m.section == surface.Methods) {
			seen[m], keys = true, append(keys, surface.Key{Section: m.section, Name: m.name})
		}
	}
	return keys
}

// NamesAPI reports whether the doc surely refers to some member.
func (d *Doc) NamesAPI() bool {
	return slices.ContainsFunc(d.places, func(at place) bool { return !at.isDoubtful })
}

// Findings judges the doc, with notices counted from a release. A line gets one
// finding for each member, however often it names it.
func (d *Doc) Findings(from *surface.Release) []drift.Finding {
	r := d.reading
	if r == nil {
		return nil
	}
	subject := judge.Subject{Role: judge.Doc, Forms: d.forms}
	for _, at := range d.places {
		if !at.isDoubtful {
			subject.Uses = append(subject.Uses, &at.use)
		}
	}
	slices.SortStableFunc(d.places, func(a, b place) int { return a.use.At.Offset - b.use.At.Offset })
	var findings []drift.Finding
	for _, f := range r.judge.Check(subject, judge.Scope{From: from, Targets: r.targets}) {
		first, _ := slices.BinarySearchFunc(d.places, f.At.Offset, func(at place, offset int) int { return at.use.At.Offset - offset })
		last, _ := slices.BinarySearchFunc(d.places, f.At.Offset+1, func(at place, offset int) int { return at.use.At.Offset - offset })
		here := d.places[first:last]
		if f.Severity == drift.Notice && !r.isAboutMods || f.Severity > drift.Notice && len(here) > 0 && !slices.ContainsFunc(here, func(at place) bool { return !r.isPast(at) }) {
			continue
		}
		if len(here) > 0 && here[0].sentence != nil {
			f.Effect, f.Consequence = "", "" // prose does not run
		}
		findings = append(findings, f)
	}
	return oncePerLine(append(findings, d.refuted...))
}

func oncePerLine(findings []drift.Finding) []drift.Finding {
	type key struct {
		line            int
		member, targets string
		rule            *drift.Rule
	}
	seen := map[key]bool{}
	slices.SortStableFunc(findings, func(a, b drift.Finding) int { return a.At.Offset - b.At.Offset })
	return slices.DeleteFunc(findings, func(f drift.Finding) bool {
		if f.Severity == drift.Notice {
			return false // the judge gives one for each member
		}
		k := key{f.At.Line(), f.Member, strings.Join(f.Targets, " "), f.Rule}
		isRepeat := seen[k]
		seen[k] = true
		return isRepeat
	})
}
