package judge

import (
	"cmp"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/typo"
	"moddrift/snapshots/advisories"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// This file says what would surely mend a finding. A likely replacement is not enough for that.

// A mender works out the repairs for one subject.
type mender struct {
	*trial
	Scope
	links links
}

// mend is nil unless repairs are wanted and one is known for the fault.
func (m *mender) mend(f fault, finding drift.Finding) []drift.Repair {
	if !m.mayMend(finding) {
		return nil
	}
	switch problem := f.on(f.target).problem; {
	case f.isTooNew():
		return m.raiseEngines(finding, f.target, f.fit)
	case finding.Remedy == awaitIt:
		return m.addAwait(f)
	case f.fit < 0:
		return nil
	case f.rule == drift.Removed || f.rule == drift.TypeMissing:
		return m.replaceRemoved(f)
	case problem == drift.MissingRequired && f.Action == surface.Build:
		return m.renameInForm(f)
	case problem == drift.ValueRejected || problem == drift.ValueGone || problem == drift.ToolGone:
		return m.renameValue(f)
	}
	return nil
}

// mayMend spares a line that a comment accepts, and a doc's notices, whose text may be about the change itself.
func (m *mender) mayMend(finding drift.Finding) bool {
	return m.PlansRepairs && (m.Role != Doc || finding.Severity > drift.Notice) &&
		!slices.ContainsFunc(m.Ignores, func(ignore drift.Ignore) bool { return ignore.Accepts(finding) })
}

// raiseEngines is for an error on an admitted release that is older than the mod needs.
func (m *mender) raiseEngines(finding drift.Finding, target, needed int) []drift.Repair {
	version := m.History[needed].Version
	if finding.Severity != drift.Error || version == "" || !slices.Contains(m.Admitted, m.History[target]) {
		return nil
	}
	return []drift.Repair{{Kind: drift.RaiseEngines, At: finding.At, New: version}}
}

// mendRefusal is for a form that the loader takes only from some release on.
func (m *mender) mendRefusal(r refusal, finding drift.Finding) []drift.Repair {
	if !m.mayMend(finding) {
		return nil
	}
	first, after := m.runOfRefusal(r)
	if first > 0 || after == len(m.History) {
		return nil
	}
	return m.raiseEngines(finding, r.target, after)
}

// addAwait is for the result of a call. A promise in a field may have been meant as one.
func (m *mender) addAwait(f fault) []drift.Repair {
	if f.use.Origin.Source == nil || !m.isOfWholeResult(f) || f.is(surface.Annotated) {
		return nil
	}
	r := drift.Repair{Kind: drift.AddAwait, At: f.use.Origin}
	// const pending = $.fs.read(path); if (pending) show((await pending).trim())
	if slices.ContainsFunc(m.usesAt(r.At), func(use *surface.Use) bool {
		path := cmp.Or(use.Value.From, use.Path)
		return use.Origin == r.At && slices.ContainsFunc(path.Prefixes(), func(p *surface.Path) bool { return p.Op == surface.Await && p.Depth() > depthOfCall(path) })
	}) {
		r.Obstacle = "the promise is also awaited further on, so it may be meant as one"
	}
	return []drift.Repair{r}
}

// depthOfCall is that of the last call on a path.
func depthOfCall(path *surface.Path) int {
	for path.Op != surface.Call && path.Parent != nil {
		path = path.Parent
	}
	return path.Depth()
}

func (m *mender) replaceRemoved(f fault) []drift.Repair {
	broken, rename := f.brokenNear(f.fit, f.target), m.renameOf(f.claim, f.target, f.fit)
	r := renameAt(f.use)
	if r.Recipe = recipeFor(f.Path, m.History[broken].Version); r.Recipe.Becomes != "" {
		r.New = r.Recipe.Becomes
	} else if rename.IsCertain {
		r.New = spelled(r.Kind, rename.Name)
	}
	switch effect, _ := f.unguardedEffect(); {
	case r.New != "":
		// e.props.scene ?? e.props.id is as its author wants it. Without the first half, it is just out of date.
		if (f.hasFallback || f.is(surface.Probed)) && m.knowsOfChange(f, r.New) {
			return nil
		}
		if r.Kind == drift.RenameField && m.Role != Doc {
			r.Types = m.typesRenaming(typeRename{r.Old, r.New, f.fit, broken})
		}
	case f.Action == surface.Write && effect == drift.Ignored && !f.hasFallback && rename.HasNoHeir:
		r.Kind = drift.DropField
	default:
		return nil
	}
	return m.finish(r, f.use, f.target, broken)
}

// renameInForm edits the field, where the fault is the whole object's.
func (m *mender) renameInForm(f fault) []drift.Repair {
	broken := f.brokenNear(f.fit, f.target)
	old, renamed := drift.RenameInForm(m.view(f.fit), m.view(broken), f.Path, f.Value.Fields)
	for _, write := range m.usesAt(f.use.Origin) {
		if write.Action == surface.Write && write.Object == f.use.Object && write.Path.Name == old {
			return m.finish(drift.Repair{Kind: drift.RenameField, At: write.At, Old: old, New: renamed}, write, f.target, broken)
		}
	}
	return nil
}

// renameAt is a rename of the member that a use names, with the new name left open.
func renameAt(use *surface.Use) drift.Repair {
	switch path := use.Path.Unnarrowed(); {
	case path.IsMethod():
		return drift.Repair{Kind: drift.RenameMethod, At: use.At, Old: spelled(drift.RenameMethod, path.MethodName())}
	case path.IsRootOf(surface.Events):
		return drift.Repair{Kind: drift.RenameValue, At: use.At, Old: path.Name, IsName: true}
	case path.Op == surface.Root:
		return drift.Repair{Kind: drift.RenameField, At: use.At, Old: spelled(drift.RenameField, path.Name)}
	default:
		return drift.Repair{Kind: drift.RenameField, At: use.At, Old: path.Name}
	}
}

// spelled is the part of a member's name that a mod writes at the place of its use.
func spelled(kind drift.RepairKind, name string) string {
	if _, word, isExport := strings.Cut(name, ":"); isExport && strings.HasPrefix(name, surface.Module) {
		return word
	} else if kind == drift.RenameMethod {
		return strings.TrimPrefix(name, "$.")
	}
	return name
}

func recipeFor(path *surface.Path, version string) advisories.Recipe {
	for _, recipe := range advisories.RecipesOf(version) {
		if leadsTo(path, patternPath(recipe.Member)) {
			return recipe
		}
	}
	return advisories.Recipe{}
}

type typeRename struct {
	old, new    string
	fit, broken int
}

// typesRenaming lists the exported types that have a field's new name in place of its old one.
func (j *Judge) typesRenaming(r typeRename) []string {
	return j.renamedTypes.Get(r, func() (names []string) {
		then, now := j.view(r.fit), j.view(r.broken)
		for _, name := range now.Names(surface.Exports) {
			if t := surface.NewPath(surface.Exports, name); now.Has(t.Dot(r.new)) && !now.Has(t.Dot(r.old)) && then.Has(t.Dot(r.old)) {
				names = append(names, spelled(drift.RenameField, name))
			}
		}
		return names
	})
}

// knowsOfChange reports whether the mod uses the new name somewhere.
func (m *mender) knowsOfChange(f fault, name string) bool {
	_, word := typo.SplitLast(name)
	return slices.ContainsFunc(m.Uses, func(use *surface.Use) bool {
		return use.Path.Name == word && m.claimOf(use).on(f.fit).outcome != drift.Fits
	})
}

func (m *mender) renameValue(f fault) []drift.Repair {
	if f.Value.Literal.Kind() != surface.String || f.Value.From != nil {
		return nil
	}
	broken, old := f.brokenNear(f.fit, f.target), f.Value.Literal.Text()
	value, isName := drift.RenameOfValue(m.view(f.fit), m.view(broken), f.Path, old)
	isKnown := func(use *surface.Use) bool {
		return use.Value.Literal == surface.Quote(value) && use.Path.SameMember(f.Path)
	}
	if value == "" || f.Action != surface.Give && slices.ContainsFunc(m.Uses, isKnown) { // case 'old': case 'new':
		return nil
	}
	return m.finish(drift.Repair{Kind: drift.RenameValue, At: f.use.At, Old: old, New: value, IsName: isName}, f.use, f.target, broken)
}

// mendDeprecated is for a member whose successor has a recipe, or the same type.
func (m *mender) mendDeprecated(use *surface.Use, notice drift.Finding, target int) []drift.Repair {
	if notice.Rule != drift.Deprecated || !m.mayMend(notice) || use.Named() != use.Path || use.Or != nil || m.openingFor(use, target) == shut {
		return nil
	}
	r, since := renameAt(use), slices.Index(m.History, m.History.Find(notice.Version))
	if r.Recipe = recipeFor(use.Path, notice.Version); r.Recipe.Becomes != "" {
		r.New = r.Recipe.Becomes
	} else if successor := drift.SuccessorOf(m.view(target), m.view(target), use.Path); successor != nil {
		r.New = renameAt(&surface.Use{Path: successor}).Old
		since = lookup.Since(m.History[:target+1], func(v *lookup.View) bool { return v.Has(successor) })
	}
	if r.New == "" || since < 0 {
		return nil
	}
	repairs := m.finish(r, use, target, since)
	if repairs[0].KeepsOld { // the old form is the one that works on both sides
		repairs[0].Obstacle = m.bothSides(since)
	}
	return repairs
}

// finish notes what stands in the way of a repair whose code works from a release on.
func (m *mender) finish(r drift.Repair, use *surface.Use, target, since int) []drift.Repair {
	c := m.claimOf(use)
	r.Since = m.History[since].Label()
	r.KeepsOld = slices.ContainsFunc(slices.Concat(m.Targets, m.Admitted), func(held *surface.Release) bool {
		release := slices.Index(m.History, held)
		return release < since && c.on(release).outcome == drift.Fits && m.openingFor(use, release) != shut
	})
	// null ?? undefined is not null.
	canSpan := r.Kind == drift.RenameField && r.Recipe.IsPlainRename() && m.Role == Mod &&
		(use.Action == surface.Write || use.Action == surface.Read && !m.view(since-1).Resolve(use.Path).Arms.Has(surface.Null))
	switch {
	case r.KeepsOld && !canSpan:
		r.Obstacle = m.bothSides(since)
	case use.Path.IsRootOf(surface.Events) && m.needsUnknownResult(r, target):
		r.Obstacle = "the declarations do not say what " + r.New + " gives, and the mod uses that"
	case r.Kind == drift.RenameMethod && m.libraryNeedsOldNoun(r, target):
		r.Obstacle = "a function that the mod imports still needs the old noun"
	case use.Guards&surface.Annotated != 0:
	case m.servesAnother(use.At, use, target):
		r.Obstacle = "the same code also serves a member that has not changed"
	case use.Action == surface.Write && slices.ContainsFunc(m.usesAt(use.Origin), func(other *surface.Use) bool {
		return other.Action == surface.Write && other.Path.SameMember(use.Path.Parent.Dot(r.New))
	}):
		r.Obstacle = r.New + " is given too"
	case !r.KeepsOld && (r.Kind == drift.RenameField || r.Kind == drift.DropField):
		r.With, r.Obstacle = m.ownPlaces(r, use, target)
	}
	return []drift.Repair{r}
}

func (m *mender) bothSides(since int) string {
	return "it must work on releases before and after " + m.History[since].Label()
}

// needsUnknownResult reports whether an event's new name has no result that can be resolved, and the mod
// does more with the result than return it. No second check could tell whether this still works:
//
//	const { text } = await next(e)
func (m *mender) needsUnknownResult(r drift.Repair, target int) bool {
	before, after := surface.NewPath(surface.Events, r.Old).Dot(surface.EventResult), surface.NewPath(surface.Events, r.New).Dot(surface.EventResult)
	then := m.view(max(0, m.History.Nearest(target, func(release int) bool { return m.view(release).Has(before) })))
	now := m.view(target)
	hasLostItsType := func(field string) bool {
		return then.Resolve(before.Dot(field)).IsTyped() && now.Resolve(after.Dot(field)).Arms.IsOpaque()
	}
	if arms := now.Resolve(after).Arms; !arms.Has(surface.Unmodelled) && !slices.ContainsFunc(arms.FieldNames(), hasLostItsType) {
		return false
	}
	isOfResult := func(path *surface.Path) bool {
		return path != nil && path.Start().Name == r.Old && partOfEvent(path) == surface.EventResult
	}
	return slices.ContainsFunc(m.Lost, func(loss surface.Loss) bool { return isOfResult(loss.Path) }) ||
		slices.ContainsFunc(m.Uses, func(use *surface.Use) bool {
			if isOfResult(use.Value.From) {
				return !use.Path.SameMember(use.Value.From)
			}
			return slices.ContainsFunc(use.Value.Spreads, isOfResult) || isOfResult(use.Path) && !m.claimOf(use).isHandedOver()
		})
}

// libraryNeedsOldNoun reports whether a noun has gone from $ while an import still asks for it, as read($, atom)
// does for $.state. The release has then made only half of the rename.
func (m *mender) libraryNeedsOldNoun(r drift.Repair, target int) bool {
	v := m.view(target)
	noun, _, _ := strings.Cut(r.Old, ".")
	return v.Member(surface.Nouns, "$."+noun) == nil && slices.ContainsFunc(m.Uses, func(use *surface.Use) bool {
		return use.Path.IsRootOf(surface.Exports) && v.Resolve(use.Path.Argument(0)).Arms.Any(
			func(arm *surface.Type) bool { return len(arm.Fields) == 1 && arm.Requires(noun) })
	})
}

// servesAnother reports whether a place has a use that needs the old name, beside the one that is being mended:
//
//	const label = (x) => x.id // given both a backdrop and a pane
//	$.ui.open(pane); $.store.set('pane', pane)
func (m *mender) servesAnother(at files.Position, mended *surface.Use, target int) bool {
	v := m.view(target)
	return slices.ContainsFunc(m.usesAt(at), func(use *surface.Use) bool {
		// The field that is mended may still fit another form of its object.
		isSameField := use.Action == surface.Write && use.Object == mended.Object && use.Path.Key() == mended.Path.Key()
		if use.At != at || isSameField || use.Value.Literal != mended.Value.Literal || (use.Named() == use.Path) != (mended.Named() == mended.Path) {
			return false
		}
		switch outcome := m.claimOf(use).on(target).outcome; {
		case outcome == drift.Fits:
			return !v.Resolve(use.Path).IsDeprecated()
		case outcome == drift.Undecided && use.Action == surface.Write: // the object is kept as plain data
			return !use.Path.SameMember(mended.Path) && v.Resolve(use.Path.Parent).Arms.IsOpaque()
		}
		return false
	})
}
