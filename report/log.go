package report

import (
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface/lookup"
)

// LogFormats are the formats of log.
var LogFormats = Formats[*Log]{"text": logText, "json": logJSON, "markdown": logMarkdown}

// Log is what log found, and how to show it.
type Log struct {
	*jobs.LogResult
	// ShowsAll adds the comments that reviewed releases reworded.
	ShowsAll bool
}

type span struct {
	First string `json:"first"`
	// Last is nil if the newest release has the member.
	Last *string `json:"last"`
}

func spansOf(l *jobs.LogResult, life jobs.Life) []span {
	var spans []span
	for i, presence := range life.Presence {
		switch exists, wasThere := presence == lookup.Present, i > 0 && life.Presence[i-1] == lookup.Present; {
		case exists && !wasThere:
			spans = append(spans, span{First: l.History[i].Version})
		case !exists && wasThere:
			spans[len(spans)-1].Last = &l.History[i-1].Version
		}
	}
	return spans
}

func describePresence(l *jobs.LogResult, life jobs.Life) string {
	phrases := lists.Map(spansOf(l, life), func(s span) string {
		first := s.First
		if at := slices.Index(l.History, l.History.Find(first)); at == 0 || life.Presence[at-1] == lookup.Unknown {
			first += " or earlier"
		}
		if s.Last == nil {
			return "from " + first + " to the newest known release, " + l.History.Newest().Version
		}
		return "from " + first + " to " + *s.Last
	})
	return "Present " + strings.Join(phrases, ", and ") + "."
}

func (l *Log) notesOf(life jobs.Life) *releaseNotes {
	n := &releaseNotes{history: l.History, docs: l.Docs, date: func([]*compare.Change) {}} // a log finds its changes release by release
	return n.add(life.Changes, jobs.Reviews{Advisories: life.Advisories}, l.ShowsAll)
}

// closing says what the notes leave out.
func (l *Log) closing(n *releaseNotes) string {
	var sentences []string
	if n.tally() == "" {
		sentences = append(sentences, "No changes to its declared names, types or limits, and no advisory on its behaviour.")
	}
	if n.leftOut > 0 {
		sentences = append(sentences, "--all adds "+drift.Count(n.leftOut, "reworded comment")+".")
	}
	if len(l.Unreviewed) > 0 {
		sentences = append(sentences, unreviewedText(l.Unreviewed))
	}
	return strings.Join(sentences, " ")
}

func logText(out *Writer, l *Log) error {
	for _, life := range l.Lives {
		n := l.notesOf(life)
		out.line(out.bold(Plain(life.Path.String())))
		out.line(describePresence(l.LogResult, life), "\n")
		n.writeText(out, false, false)
		if closing := l.closing(n); closing != "" {
			out.line(out.faint(Plain(closing)), "\n")
		}
	}
	return nil
}

func logMarkdown(out *Writer, l *Log) error {
	for _, life := range l.Lives {
		n := l.notesOf(life)
		out.line("# ", markdownCode(life.Path.String()), "\n\n", describePresence(l.LogResult, life))
		n.writeMarkdown(out, false)
		n.leftOut = 0 // a published page has no flags
		if closing := l.closing(n); closing != "" {
			out.line("\n", markdownText(closing))
		}
		out.line()
	}
	return nil
}

func logJSON(out *Writer, l *Log) error {
	type jsonMember struct {
		Member string `json:"member"`
		Spans  []span `json:"spans"`
	}
	return writeJSON(out, struct {
		Schema     int            `json:"schema"`
		Members    []jsonMember   `json:"members"`
		Changes    []jsonChange   `json:"changes"`
		Advisories []jsonAdvisory `json:"advisories"`
		Unreviewed []string       `json:"unreviewed"`
	}{
		schema, lists.Map(l.Lives, func(life jobs.Life) jsonMember { return jsonMember{life.Path.String(), spansOf(l.LogResult, life)} }),
		changesJSON(l.Changes(), l.Docs), advisoriesJSON(l.Advisories), l.Unreviewed,
	})
}
