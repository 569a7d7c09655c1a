package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/lists"
	"moddrift/jobs"
	"moddrift/surface"
)

// byAdvisory gathers the findings that one advisory words alike, where the first of
// them stands, so that people read it once. Any other finding is a group of one.
func byAdvisory(findings []drift.Finding) (groups [][]*drift.Finding) {
	indexes := map[string]int{}
	for i := range findings {
		f := &findings[i]
		if f.Advisory != "" {
			key := fmt.Sprint(f.Advisory, f.Severity, f.Targets, f.Message())
			if i, isKnown := indexes[key]; isKnown {
				groups[i] = append(groups[i], f)
				continue
			}
			indexes[key] = len(groups)
		}
		groups = append(groups, []*drift.Finding{f})
	}
	return groups
}

// eachSentence lists what went from a comment, and what came, in order.
func eachSentence(rewrites []compare.Rewrite, went, came func(sentence string) string) (lines []string) {
	for _, rewrite := range rewrites {
		lines = slices.Concat(lines, lists.Map(rewrite.Old, went), lists.Map(rewrite.New, came))
	}
	return lines
}

func (out *Writer) sentences(rewrites []compare.Rewrite) {
	for _, line := range eachSentence(rewrites,
		func(text string) string { return out.paint("- "+Plain(text), color.FgRed) },
		func(text string) string { return out.paint("+ "+Plain(text), color.FgGreen) }) {
		out.line("       ", line)
	}
}

func markdownSentences(rewrites []compare.Rewrite) string {
	return strings.Join(eachSentence(rewrites,
		func(text string) string { return "\\\n  <del>" + markdownText(text) + "</del>" },
		func(text string) string { return "\\\n  <ins>" + markdownText(text) + "</ins>" }), "")
}

// maxInlineSentences keeps an annotation, which is one line, readable. It is in bytes.
const maxInlineSentences = 1500

func inlineSentences(rewrites []compare.Rewrite) string {
	text := strings.Join(eachSentence(rewrites,
		func(text string) string { return ` Was: "` + text + `"` }, func(text string) string { return ` Now: "` + text + `"` }), "")
	if len(text) > maxInlineSentences {
		return strings.ToValidUTF8(text[:maxInlineSentences], "") + "…"
	}
	return text
}

type jsonRewrite struct {
	Old []string `json:"old"`
	New []string `json:"new"`
}

// findingsJSON ends with the rewordings that the other formats leave out.
func (c *Check) findingsJSON(yield func(jsonFinding) bool) {
	write := func(f drift.Finding) bool {
		converted := findingJSON(f)
		converted.IsReviewed = f.IsReviewedRewording()
		converted.Sentences = lists.Map(c.Sentences[f.Comment], func(r compare.Rewrite) jsonRewrite { return jsonRewrite(r) })
		return yield(converted)
	}
	_ = lists.All(c.Findings, write) && lists.All(c.Reviewed, func(r jobs.Rewording) bool { return write(r.Finding()) })
}

// unreviewedUpTo lists the releases, up to a target, whose changes of behaviour no advisory covers.
func (c *Check) unreviewedUpTo(target string) []string {
	return lists.Keep(c.Unreviewed, func(version string) bool { return surface.CompareVersions(version, target) <= 0 })
}

// reviewText is the summary's word on behaviour.
func (c *Check) reviewText() string {
	var reviewed, sentences []string
	for _, target := range c.Targets {
		if len(c.unreviewedUpTo(target.Version)) == 0 {
			reviewed = append(reviewed, target.Label())
		}
	}
	if reviewed != nil {
		sentences = append(sentences, "Behaviour is reviewed up to "+slices.MaxFunc(reviewed, surface.CompareVersions)+".")
	}
	if len(c.Unreviewed) > 0 {
		sentences = append(sentences, unreviewedText(c.Unreviewed))
	}
	if c.Unread > 0 {
		remedy := "a run that can reach npm shows the sentences"
		sentences = append(sentences, "Could not read "+drift.Count(c.Unread, "reworded comment")+" on members in use: "+remedy+".")
	}
	return strings.Join(sentences, " ")
}

func unreviewedText(versions []string) string {
	which := versions[0] + " is"
	if len(versions) > 1 {
		which = fmt.Sprintf("%d releases, %s to %s, are", len(versions), versions[0], versions[len(versions)-1])
	}
	return which + " unreviewed, so a change of behaviour there shows only if a doc comment tells of it."
}
