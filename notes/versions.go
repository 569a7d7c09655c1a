package notes

import (
	"slices"

	"moddrift/internal/files"
	"moddrift/notes/blocks"
	"moddrift/notes/cues"
	"moddrift/notes/mentions"
	"moddrift/notes/stated"
)

// Statements lists the versions that a doc states, without checking it.
func Statements(source *files.Source) []stated.Statement {
	statements := stated.Find(source)
	if len(statements) == 0 {
		return nil
	}
	return ownStatements(source, blocks.Parse(source), statements)
}

// ownStatements leaves out those in samples and changelogs, which say nothing of the doc.
func ownStatements(source *files.Source, page *blocks.Page, statements []stated.Statement) (own []stated.Statement) {
	if len(statements) == 0 {
		return nil
	}
	present := mentions.Present(source.Path, page)
	for _, statement := range statements {
		b := page.BlockAt(statement.At.Offset)
		if b != nil {
			_, isPresent := slices.BinarySearchFunc(present, b.Start, func(other *blocks.Block, start int) int { return other.Start - start })
			if !isPresent || b.Kind == blocks.Code {
				continue
			}
		}
		own = append(own, statement)
	}
	return own
}

// minimums leaves out those in a sentence with a member, which are that member's. It takes one that gives
// a member as its reason ("Needs N, for X") only if there is no plainer one, since the member may be optional.
func minimums(doc *mentions.Doc, statements []stated.Statement) []stated.Statement {
	var plain, reasoned []stated.Statement
	for _, statement := range statements {
		offset := statement.At.Offset
		switch s := doc.PlaceAt(offset).Sentence; {
		case statement.Kind != stated.Minimum:
		case s == nil || len(s.Mentions) == 0:
			plain = append(plain, statement)
		case s.MentionAt(offset) == 0 && cues.Needs.In(s.Before(offset)):
			reasoned = append(reasoned, statement)
		}
	}
	if len(plain) == 0 {
		return reasoned
	}
	return plain
}

// onlyVersion needs no wording, so it works in any language. It is nowhere if the prose names two releases, or none.
func (c *Checker) onlyVersion(doc *mentions.Doc) (only files.Position) {
	for _, number := range stated.Numbers(doc.Text) {
		s := doc.PlaceAt(number.Start).Sentence
		switch {
		case s == nil || !stated.CouldBeRelease(number.Version):
		case c.History.Find(number.Version) == nil && (!blocks.ContainsAny(s.Around(blocks.Between(number.Start, number.End())), "claude") || stated.IsAnotherProducts(doc.Text, number)):
		case only.Source == nil:
			only = doc.Position(blocks.Between(number.Start, number.End()))
		case only.Text() != number.Version:
			return files.Position{}
		}
	}
	return only
}
