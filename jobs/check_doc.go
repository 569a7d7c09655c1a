package jobs

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/workspace"
	"moddrift/notes"
	"moddrift/notes/stated"
	"moddrift/surface"
)

// Freshness is how far a doc has fallen behind.
type Freshness struct {
	TestedOn string `json:"testedOn,omitzero"`
	// Behind counts the releases after TestedOn, up to the target.
	Behind int `json:"releasesBehind"`
	// StaleLines have an error or a warning.
	StaleLines []int `json:"staleLines"`
	// Reread are the members that it names and that have an advisory since its version.
	Reread []string `json:"reread"`
	// IsRelevant is unset for a doc that says nothing of Claude Code.
	IsRelevant bool `json:"-"`
}

// freshnessOf sums up a doc's findings.
func freshnessOf(findings []drift.Finding, isRelevant bool) *Freshness {
	f := &Freshness{IsRelevant: isRelevant || len(findings) > 0}
	for _, finding := range findings {
		if finding.Severity > drift.Notice {
			f.StaleLines = append(f.StaleLines, finding.At.Line())
		} else if finding.Advisory != "" && !slices.Contains(f.Reread, finding.Member) {
			f.Reread = append(f.Reread, finding.Member)
		}
	}
	slices.Sort(f.StaleLines)
	f.StaleLines = slices.Compact(f.StaleLines)
	return f
}

func isReadme(file workspace.File) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(file.Name)), "readme.") && !workspace.IsSource(file.Name)
}

func (c *checker) checkDoc(reader *notes.Checker, file workspace.File, beside judge.Span) result {
	r := result{subject: Subject{Kind: DocKind, Path: file.Shown()}, file: file}
	source, err := file.Read()
	if err == nil && strings.ContainsRune(source.Text, 0) {
		err = errNotText
	}
	if err != nil {
		r.problems = append(r.problems, file.Problem(err))
		return r
	}
	doc := reader.Read(source)
	for _, problem := range doc.Problems {
		r.problems = append(r.problems, workspace.Problem{Path: source.Path, Message: problem})
	}
	best, isStated := stated.Best(doc.Statements)
	from, reason := c.from(best, isStated)
	if only := doc.OnlyVersion; only.Source != nil && c.namedFrom == nil {
		from, reason = c.published.AtOrBefore(only.Text()), fmt.Sprintf("the one version that it names, %s:%d", source.Path, only.Line())
	}
	r.subject.From, r.subject.FromReason = from.Label(), reason
	r.findings = doc.Findings(from)
	if isReadme(file) {
		r.findings = append(r.findings, c.tooLow(doc.Minimums, beside)...)
	}
	r.findings, r.subject.Accepted = drift.Accept(r.findings, doc.Ignores, c.labels)
	c.setAsideReviewed(&r)
	r.findings, r.reviewed = slices.Clone(r.findings), slices.Clone(r.reviewed) // without their spare room, which thousands of docs add up
	for _, statement := range doc.Statements {
		r.versions = append(r.versions, fileStatement{Statement: statement, File: file})
	}
	mentioned := doc.Mentioned()
	if r.namesAPI = doc.NamesAPI(); c.FindsGaps {
		r.mentioned = mentioned
	}
	r.subject.Doc = freshnessOf(r.findings, len(mentioned) > 0 || isStated)
	if isStated && best.Kind == stated.Tested {
		r.subject.Doc.TestedOn, r.subject.Doc.Behind = strings.Clone(best.Version), c.releasesSince(best.Version)
	}
	return r
}

var errNotText = errors.New("it is not text in UTF-8, or in UTF-16 with a byte order mark")

// releasesSince counts the known releases after a version, up to the newest target.
func (c *checker) releasesSince(version string) int {
	newest := slices.MaxFunc(c.labels, surface.CompareVersions)
	upTo := func(version string) int { return slices.Index(c.published, c.published.AtOrBefore(version)) }
	count := upTo(newest) - upTo(version)
	if c.published.Find(newest) == nil && surface.CompareVersions(newest, version) > 0 {
		count++
	}
	return max(0, count)
}

// tooLow holds a README's minimums to its mod's range. One that is high enough
// clears the rest, as in "Mods need A or later, and this one B".
func (c *checker) tooLow(minimums []stated.Statement, span judge.Span) []drift.Finding {
	if span.Below == nil || slices.ContainsFunc(minimums, func(s stated.Statement) bool { return surface.CompareVersions(s.Version, span.Min.Version) >= 0 }) {
		return nil
	}
	var findings []drift.Finding
	for _, minimum := range minimums {
		findings = append(findings, drift.Finding{
			At: minimum.At, Origin: span.Below.At, Severity: drift.Error, Rule: drift.MinimumTooLow, Member: span.Below.Member,
			Dating: drift.Dating{Version: span.Min.Label()}, Targets: c.labels,
			Replacement: span.Min.Label(),
			Cause:       fmt.Sprintf("The mod needs %s or later, not %s, because of %s", span.Min.Label(), minimum.Version, span.Below.Member),
		})
	}
	return findings
}
