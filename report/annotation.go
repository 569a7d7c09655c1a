package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
)

// notChecked stands where a rule would, for a file that could not be checked.
const notChecked = "not-checked"

// worstFirst matters where a service shows only the first few findings.
func (c *Check) worstFirst() []drift.Finding {
	return slices.SortedStableFunc(slices.Values(c.Findings), func(a, b drift.Finding) int { return int(b.Severity) - int(a.Severity) })
}

// explain is all that a finding says, for a service that shows the source itself.
func (c *Check) explain(f drift.Finding) string {
	return Plain(c.describe(f) + inlineSentences(c.Sentences[f.Comment]))
}

// describe leaves out the sentences of a reworded comment.
func (c *Check) describe(f drift.Finding) string {
	message := f.Message() + c.onTargets(f)
	if others := otherPlaces(f); others != nil {
		message += " See " + drift.List(lists.Map(others, where), "and") + "."
	}
	return message
}

func otherPlaces(f drift.Finding) []files.Position {
	if f.Origin.Source == nil {
		return f.Related
	}
	return append([]files.Position{f.Origin}, f.Related...)
}

// fingerprints name findings across runs, and count the ones that look alike.
type fingerprints map[string]int

func (seen fingerprints) of(parts ...string) string {
	key := fmt.Sprintf("%q", parts)
	seen[key]++
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, key, seen[key])))
}

// ofFinding leaves out the line number, the spacing, the wording and the target,
// which all change while the fault stays.
func (seen fingerprints) ofFinding(file string, f drift.Finding) string {
	before, after := clip(f.At)
	return seen.of(f.Rule.ID, file, f.Member, strings.Join(strings.Fields(before+after), ""))
}
