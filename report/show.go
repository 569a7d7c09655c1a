package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"moddrift/drift"
	"moddrift/drift/reference"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface"
)

// ShowFormats are the formats of show.
var ShowFormats = Formats[*jobs.ShowResult]{"text": showText, "json": showJSON, "markdown": showMarkdown}

// scopeOf is such as "2.1.358 (built-in history)".
func scopeOf(s *jobs.ShowResult) string {
	if s.Range == "" {
		return s.Build.String()
	}
	return fmt.Sprintf("%s (%s to %s, %s)", s.Range, s.InRange[0].Label(), s.InRange.Newest().Label(), drift.Count(len(s.InRange), "release"))
}

func titleOf(shown jobs.Shown) string {
	if shown.Kind == reference.Part || shown.Kind == "" {
		return ""
	}
	return " (" + string(shown.Kind) + ")"
}

// leadOf is the sentences above an entry's code.
func leadOf(s *jobs.ShowResult, shown jobs.Shown) string {
	sentences := shown.Sentences(s.Build.Label())
	for _, other := range shown.SeeAlso {
		sentences = append(sentences, "See also "+other.String()+".")
	}
	return strings.Join(sentences, " ")
}

// closingOf says what was described, and how to read it.
func closingOf(s *jobs.ShowResult) string {
	sentences := []string{"Shown for " + scopeOf(s) + "."}
	leftOut, hasShape := 0, false
	for _, shown := range s.Entries {
		leftOut, hasShape = leftOut+shown.LeftOut, hasShape || shown.Shape != nil
	}
	switch {
	case len(s.Entries) == 0:
		sentences = append(sentences, "moddrift show NAME spells a member out, and moddrift show types lists the types.")
	case leftOut > 0:
		sentences = append(sentences, "Left out: "+drift.Count(leftOut, "part")+" that only some of these releases have.")
	case hasShape && s.Range == "":
		sentences = append(sentences, "A part with no date is as old as what holds it.")
	}
	if len(s.Unreviewed) > 0 && len(s.Entries) > 0 {
		sentences = append(sentences, unreviewedText(s.Unreviewed))
	}
	return strings.Join(sentences, " ")
}

// commentColumn is the furthest that notes are moved right to line up.
const commentColumn = 48

// codeOf joins each line's code and notes, which it hands to paint.
func codeOf(lines []reference.Line, paint func(string) string) []string {
	column := 0
	for _, line := range lines {
		if width := uniseg.StringWidth(line.Code); line.Comment() != "" && width <= commentColumn {
			column = max(column, width)
		}
	}
	return lists.Map(lines, func(line reference.Line) string {
		code := Plain(line.Code)
		if line.Comment() == "" {
			return code
		}
		return code + strings.Repeat(" ", max(0, column-uniseg.StringWidth(code))+2) + paint("// "+Plain(line.Comment()))
	})
}

func unpainted(text string) string { return text }

// mostNotices is how many advisories that ask for no edit the text lists for one member.
const mostNotices = 8

func showText(out *Writer, s *jobs.ShowResult) error {
	for _, shown := range s.Entries {
		out.line(out.bold(Plain(shown.Path.String())), titleOf(shown))
		out.line(Plain(leadOf(s, shown)), "\n")
		if comment := shown.Facts.Comment; comment != "" {
			out.line(Plain(comment), "\n")
		}
		for _, part := range [][]reference.Line{shown.TypeScript(), shown.Example()} {
			if part != nil {
				out.line(strings.Join(codeOf(part, out.faint), "\n"), "\n")
			}
		}
		out.shownAdvisories(shown)
	}
	for _, part := range indexParts(s) {
		out.line(out.bold(part.title))
		for _, row := range part.rows {
			out.line("  ", Plain(strings.TrimPrefix(row.group+": "+strings.Join(row.names, ", "), ": ")))
		}
		out.line()
	}
	out.line(out.faint(Plain(closingOf(s))))
	return nil
}

func (out *Writer) shownAdvisories(shown jobs.Shown) {
	if len(shown.Advisories) == 0 {
		return
	}
	out.line(out.bold(fmt.Sprintf("Advisories (%d)", len(shown.Advisories))))
	notices := 0
	for _, advisory := range worstAdvisoryFirst(shown.Advisories) {
		if advisory.Level() == drift.Notice {
			notices++
		}
		if notices <= mostNotices {
			out.line("  ", out.bySeverity(advisory.Level(), fmt.Sprintf("%-7s", advisory.Level())), " ", Plain(advisory.Version+": "+advisoryText(advisory, false)))
		}
	}
	if notices > mostNotices {
		out.line(out.faint(Plain(fmt.Sprintf("  and %d older, which moddrift log %s lists", notices-mostNotices, reference.ShellWord(shown.Path.String())))))
	}
	out.line()
}

// markdownBlock fences TypeScript so that nothing in it can end the block.
func markdownBlock(lines []string) []string {
	fence := "```"
	for slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, fence) }) {
		fence += "`"
	}
	return slices.Concat([]string{fence + "ts"}, lines, []string{fence})
}

func showMarkdown(out *Writer, s *jobs.ShowResult) error {
	for _, shown := range s.Entries {
		out.line("# ", markdownCode(shown.Path.String()), titleOf(shown), "\n\n", markdownProse(leadOf(s, shown)), "\n")
		if comment := shown.Facts.Comment; comment != "" {
			out.line(markdownProse(comment), "\n")
		}
		for _, part := range [][]reference.Line{shown.TypeScript(), shown.Example()} {
			if part != nil {
				out.line(strings.Join(markdownBlock(codeOf(part, unpainted)), "\n"), "\n")
			}
		}
		if len(shown.Advisories) > 0 {
			out.line("## Advisories\n")
			for _, advisory := range worstAdvisoryFirst(shown.Advisories) {
				out.line("- **", advisory.Severity, "**, ", markdownProse(advisory.Version+": "+advisoryText(advisory, false)))
			}
			out.line()
		}
	}
	for _, part := range indexParts(s) {
		out.line("## ", part.title, "\n")
		for _, row := range part.rows {
			out.line("- ", markdownProse(strings.TrimPrefix(row.group+": "+strings.Join(row.names, ", "), ": ")))
		}
		out.line()
	}
	out.line(markdownText(closingOf(s)))
	return nil
}

type indexPart struct {
	title string
	rows  []indexRow
}

type indexRow struct {
	group string
	names []string
}

// indexParts has a part for each kind, and in it a row for each noun, module or element.
func indexParts(s *jobs.ShowResult) (parts []indexPart) {
	floor := reference.Lifetime{Since: surface.Launch}
	if s.Range != "" {
		floor.Since = s.InRange[0].Label()
	}
	for i, listed := range s.Index {
		isNewKind := i == 0 || s.Index[i-1].Kind != listed.Kind
		if isNewKind {
			parts = append(parts, indexPart{title: strings.ToUpper(string(listed.Kind[:1])) + string(listed.Kind[1:]) + "s"})
		}
		part := &parts[len(parts)-1]
		if isNewKind || s.Index[i-1].Group != listed.Group || listed.Kind == reference.Element {
			part.rows = append(part.rows, indexRow{})
		}
		row, name := &part.rows[len(part.rows)-1], listed.Name
		// An event or a method is listed by the whole name that a mod writes.
		if listed.Kind == reference.Event || listed.Kind == reference.Method {
			name = listed.Path.String()
		} else {
			row.group = listed.Group
		}
		if notes := listed.Notes(floor); notes != "" {
			name += " (" + notes + ")"
		}
		row.names = append(row.names, name)
	}
	return parts
}

func showJSON(out *Writer, s *jobs.ShowResult) error {
	type jsonEntry struct {
		Member     string                 `json:"member"`
		Kind       reference.Kind         `json:"kind"`
		Status     reference.Status       `json:"status"`
		Optional   bool                   `json:"optional,omitzero"`
		Facts      reference.Facts        `json:",embed"`
		Spans      []reference.Lifetime   `json:"spans"`
		TypeScript string                 `json:"typescript"`
		Example    string                 `json:"example,omitzero"`
		Shape      *reference.Shape       `json:"type,omitzero"`
		Types      []reference.Definition `json:"types"`
		LeftOut    int                    `json:"leftOut"`
		Advisories []jsonAdvisory         `json:"advisories"`
	}
	type jsonListed struct {
		Member string          `json:"member"`
		Kind   reference.Kind  `json:"kind"`
		Facts  reference.Facts `json:",embed"`
	}
	code := func(lines []reference.Line) string { return strings.Join(codeOf(lines, unpainted), "\n") }
	return writeJSON(out, struct {
		Schema     int          `json:"schema"`
		Version    string       `json:"version"`
		Origin     string       `json:"origin"`
		Range      string       `json:"range,omitzero"`
		Releases   []string     `json:"releases"`
		Members    []jsonEntry  `json:"members"`
		Index      []jsonListed `json:"index"`
		Unreviewed []string     `json:"unreviewed"`
	}{
		schema, s.Build.Label(), s.Build.Origin, s.Range, lists.Map(s.InRange, (*surface.Release).Label),
		lists.Map(s.Entries, func(e jobs.Shown) jsonEntry {
			facts := e.Facts
			facts.Replacement = e.ReplacementName()
			return jsonEntry{
				e.Path.String(), e.Kind, e.Status, e.IsOptional, facts, e.Lifetimes,
				code(e.TypeScript()), code(e.Example()), e.Shape, e.Definitions, e.LeftOut, advisoriesJSON(e.Advisories),
			}
		}),
		lists.Map(s.Index, func(l reference.Listed) jsonListed { return jsonListed{l.Path.String(), l.Kind, l.Facts} }), s.Unreviewed,
	})
}
