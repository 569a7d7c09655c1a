package report

import (
	"slices"
	"strings"

	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface/lookup"
)

// LogFormats are the formats of log.
var LogFormats = Formats[*jobs.LogResult]{"text": logText, "json": logJSON, "markdown": logMarkdown}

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

// eachRelease calls heading before the first change of each release.
func eachRelease(l *jobs.LogResult, life jobs.Life, heading func(string), item func(*compare.Change)) {
	last := ""
	for _, change := range life.Changes {
		if change.Version != last {
			last = change.Version
			title := strings.TrimPrefix(change.Dating.String(), "in ")
			if date := l.History.Find(last).Published; date != "" {
				title += " (" + date + ")"
			}
			heading(title)
		}
		item(change)
	}
}

func logText(out *Writer, l *jobs.LogResult) error {
	for i, life := range l.Lives {
		if i > 0 {
			out.line()
		}
		out.line(out.bold(Plain(life.Path.String())))
		out.line(describePresence(l, life))
		eachRelease(l, life, func(title string) { out.line("\n", Plain(title)) }, func(change *compare.Change) { out.change(change, "", l.Docs) })
	}
	return nil
}

func logMarkdown(out *Writer, l *jobs.LogResult) error {
	for _, life := range l.Lives {
		out.line("# ", markdownCode(life.Path.String()), "\n\n", describePresence(l, life))
		eachRelease(l, life, func(title string) { out.line("\n## ", markdownText(title), "\n") }, func(change *compare.Change) { out.changeItem(change, "", l.Docs) })
		out.line()
	}
	return nil
}

func logJSON(out *Writer, l *jobs.LogResult) error {
	type jsonMember struct {
		Member string `json:"member"`
		Spans  []span `json:"spans"`
	}
	return writeJSON(out, struct {
		Schema  int          `json:"schema"`
		Members []jsonMember `json:"members"`
		Changes []jsonChange `json:"changes"`
	}{schema, lists.Map(l.Lives, func(life jobs.Life) jsonMember { return jsonMember{life.Path.String(), spansOf(l, life)} }), changesJSON(l.Changes(), l.Docs)})
}
