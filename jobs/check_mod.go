package jobs

import (
	"moddrift/drift"
	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/workspace"
	"moddrift/mods"
	"moddrift/notes/stated"
	"moddrift/surface"
	"slices"
	"unique"
)

func (c *checker) checkMod(m analysed) result {
	r := result{subject: Subject{Kind: ModKind, Path: m.Path(), Name: m.Name, Version: m.Version, Lost: len(m.Lost)}, problems: m.Problems, file: m.Folder}
	if !c.IsInstalled || c.namedFrom == nil {
		r.versions = m.statements()
	}
	r.mod, r.sources = m.Mod, lists.Map(m.Sources, func(source mods.Source) workspace.File { return source.File })
	scope := judge.Scope{}
	scope.From, r.subject.FromReason = c.modFrom(m, r.versions)
	r.subject.From = scope.From.Label()
	var turnedOff []*surface.Release
	for _, target := range c.targets {
		if !m.IsOffOn(target.Version) {
			scope.Targets = append(scope.Targets, target)
		} else {
			turnedOff = append(turnedOff, target)
		}
	}
	if m.Promise() != nil {
		scope.Admitted = slices.DeleteFunc(slices.Clone(c.published), func(release *surface.Release) bool { return !m.Admits(release.Version) })
	}
	if len(m.TestUses) > 0 {
		r.findings = c.judge.Check(m.subject(m.TestUses, judge.Test), scope)
	}
	if c.holdsToEngines && m.Promise() != nil {
		scope.Promised = scope.Admitted
		r.subject.Engines, r.subject.Promised = m.Promise().Text, len(scope.Promised)
	}
	r.findings = append(r.findings, c.judge.Check(m.subject(m.Uses, judge.Mod), scope)...)
	// Where an installed copy is turned off, a break reaches only those who load the mod from a folder.
	if len(turnedOff) > 0 {
		for _, f := range c.judge.Check(m.subject(m.Uses, judge.Mod), judge.Scope{From: scope.From, Targets: turnedOff}) {
			isKnown := func(known drift.Finding) bool { return known.At == f.At && known.Rule == f.Rule }
			if f.Severity > drift.Notice && !slices.ContainsFunc(r.findings, isKnown) {
				f.Severity, f.Repairs = drift.Notice, nil
				r.findings = append(r.findings, f)
			}
		}
	}
	r.findings, r.subject.Accepted = drift.Accept(r.findings, lists.Keep(m.Ignores, isForCheck), c.labels)
	r.findings = append(r.findings, c.enginesFindings(m)...)
	if c.IsInstalled {
		r.subject.ID, r.subject.Updates = m.Install.ID, c.updatesOf(m, scope.From)
	} else {
		r.span = c.spanIfOverstated(m, r.versions)
	}
	c.setAsideReviewed(&r)
	return r
}

// withEngines puts the lowest release that engines admits before any minimum in prose.
func (c *checker) withEngines(engines *mods.Engines, versions []fileStatement) (statements []stated.Statement) {
	if !engines.Admits("0.0.1") {
		if i := slices.IndexFunc(c.published, func(release *surface.Release) bool { return engines.Admits(release.Version) }); i >= 0 {
			statements = append(statements, stated.Statement{Kind: stated.Minimum, Version: c.published[i].Version, At: engines.At})
		}
	}
	for _, statement := range versions {
		statements = append(statements, statement.Statement)
	}
	return statements
}

// spanIfOverstated is the mod's range if it has an error on a release that its README gives as the minimum.
func (c *checker) spanIfOverstated(m analysed, versions []fileStatement) judge.Span {
	var promised []*surface.Release
	for _, statement := range versions {
		if statement.Kind == stated.Minimum && isReadme(statement.File) {
			promised = append(promised, c.published.AtOrBefore(statement.Version))
		}
	}
	if subject := m.subject(m.Uses, judge.Mod); len(promised) > 0 && len(m.Problems) == 0 &&
		drift.TallyOf(c.judge.Check(subject, judge.Scope{From: promised[0], Promised: promised})).Errors > 0 {
		return c.judge.Range(subject)
	}
	return judge.Span{}
}

// letGo keeps, of a mod's or a doc's text, only the lines that a report shows. Edits need the whole.
func (c *checker) letGo(r result) result {
	if c.Fix == NoEdits {
		r.mod, r.sources = nil, nil
	}
	if c.KeepsFiles || c.Fix != NoEdits && r.isRepairable() {
		return r
	}
	var places []*files.Position
	for i := range r.findings {
		f := &r.findings[i]
		// A name may point into the file's text, and most causes are those of many mods.
		f.Related, f.Member, f.Cause = slices.Clone(f.Related), unique.Make(f.Member).Value(), unique.Make(f.Cause).Value()
		places = append(places, &f.At, &f.Origin)
		for j := range f.Related {
			places = append(places, &f.Related[j])
		}
	}
	for i := range r.reviewed {
		places = append(places, &r.reviewed[i].At)
	}
	files.Excerpt(places)
	r.versions = nil
	return r
}
