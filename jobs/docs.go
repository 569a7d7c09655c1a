package jobs

import (
	"context"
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
	"moddrift/report"
	"moddrift/surface"
)

// said is what a mod or a doc states, for the checks that span several files.
type said struct {
	// file is the doc, or the mod's folder.
	file     workspace.File
	versions []fileStatement
	// mentioned are the events and methods that a doc names.
	mentioned []surface.Key
	// namesAPI is set for a doc in which there was something to check.
	namesAPI bool
	// span is a mod's range. It is worked out only if its README promises too much.
	span judge.Span
}

// checkAll checks the mods, then the docs, since a README is held to its mod.
func (c *checker) checkAll(ctx context.Context, w *workspace.Workspace) ([]result, error) {
	results, err := eachMod(ctx, w, !c.IsInstalled, func(m analysed) result {
		r := c.checkMod(m)
		if !c.IsInstalled {
			r.said = c.saidBy(m)
		}
		return r
	})
	if err != nil || c.IsInstalled {
		return results, err
	}
	spans := map[workspace.File]judge.Span{}
	for _, r := range results {
		spans[r.file] = r.span
	}
	reader := notes.NewChecker(c.judge, c.targets)
	docs, err := inParallel(ctx, w.Docs, func(file workspace.File) result { return c.checkDoc(reader, file, spans[file.Folder()]) })
	return append(results, docs...), err
}

func isReadme(file workspace.File) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(file.Name)), "readme.") && !workspace.IsSource(file.Name)
}

func (c *checker) saidBy(m analysed) said {
	s := said{file: m.Folder, versions: m.statements()}
	var promised []*surface.Release
	for _, statement := range s.versions {
		if statement.Kind == stated.Minimum && isReadme(statement.File) {
			promised = append(promised, c.Published.AtOrBefore(statement.Version))
		}
	}
	if subject := m.subject(m.Uses, judge.Mod); len(promised) > 0 && len(m.Problems) == 0 &&
		report.TallyOf(c.judge.Check(subject, judge.Scope{From: promised[0], Promised: promised})).Errors > 0 {
		s.span = c.judge.Range(subject)
	}
	return s
}

func (c *checker) checkDoc(reader *notes.Checker, file workspace.File, beside judge.Span) result {
	r := result{subject: report.Subject{Kind: report.DocKind, Path: file.Shown()}, said: said{file: file}}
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
	r.subject.From, r.subject.FromReason = from.Label(), reason
	r.findings = doc.Findings(from)
	if isReadme(file) {
		r.findings = append(r.findings, c.tooLow(doc.Minimums, beside)...)
	}
	r.findings, r.subject.Accepted = drift.Accept(r.findings, doc.Ignores, c.labels)
	for _, statement := range doc.Statements {
		r.versions = append(r.versions, fileStatement{Statement: statement, File: file})
	}
	r.mentioned, r.namesAPI = doc.Mentioned(), doc.NamesAPI()
	r.subject.Doc = report.FreshnessOf(r.findings, len(r.mentioned) > 0 || isStated)
	if isStated && best.Kind == stated.Tested {
		r.subject.Doc.TestedOn, r.subject.Doc.Behind = best.Version, c.releasesSince(best.Version)
	}
	return r
}

var errNotText = errors.New("it is not text in UTF-8, or in UTF-16 with a byte order mark")

// releasesSince counts the known releases after a version, up to the newest target.
func (c *checker) releasesSince(version string) int {
	newest := slices.MaxFunc(c.labels, surface.CompareVersions)
	upTo := func(version string) int { return slices.Index(c.Published, c.Published.AtOrBefore(version)) }
	count := upTo(newest) - upTo(version)
	if c.Published.Find(newest) == nil && surface.CompareVersions(newest, version) > 0 {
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
