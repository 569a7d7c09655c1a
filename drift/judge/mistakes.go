package judge

import (
	"slices"
	"strings"
	"unicode"

	"moddrift/drift"
	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A use that fits no release is either the author's mistake or the analysis's.
// This file tells them apart. The analysis errs by joining values that the
// program keeps apart, so a mistake is sure where nothing was joined.

// isMistake reports whether a use that fits no release surely runs as the analysis has it.
func (t *trial) isMistake(f fault) bool {
	if t.Role != Mod || f.isExcused() || !t.isDeclared(f.use) {
		return false
	}
	v := t.view(f.target)
	if !f.isWrongForEveryArm(v) {
		return false
	}
	// const name = (x) => x.name, given both a session and an agent. Nothing has a use for a Promise's fields.
	isOfPromise := f.Action == surface.Read && f.Path.Op == surface.Field && v.Resolve(f.Path.Parent).Arms.Has(surface.Promise)
	if !isOfPromise && !t.allMisfit(f, f.use.At, func(*surface.Use) bool { return true }) {
		return false
	}
	switch isInPlace := f.use.Origin.Source == f.use.At.Source && f.use.Origin.Offset <= f.use.At.Offset; {
	case isInPlace || f.use.Origin.Source == nil:
	case f.Action == surface.Write:
		// $.ui.open(pane), where pane also holds fields that the mod keeps for itself.
		_, isTypo := typo.Nearest(f.Path.Name, v.Resolve(f.Path.Parent).Arms.FieldNames())
		effect, _ := f.unguardedEffect()
		return isTypo || isRefusal(effect)
	case f.Action == surface.Build && f.Value.Fields == nil && f.Value.Spreads == nil:
		return false // (e = {}) => ..., where {} stands in for what is not there
	case f.Action == surface.Build || f.Action == surface.Give && f.Value.Literal != "":
		// let mode = null, which is set before $.x({ mode }) is reached.
		return t.allMisfit(f, f.use.Origin, func(other *surface.Use) bool { return other.Path.SameMember(f.Path) })
	}
	return true
}

// isExcused is true where the mod may know of a field that no release declares.
func (f fault) isExcused() bool { return f.hasFallback || f.is(surface.Probed|surface.Annotated) }

// isMisspelt reports whether a read is a slip that no test or fallback excuses, as in
// "if (e.isAbortted)". In "u.inputTokens ?? u.input_tokens" the author is guessing, which is no slip.
func (t *trial) isMisspelt(f fault) bool {
	if t.Role != Mod || f.Action != surface.Read || f.Path.Op != surface.Field || f.rule != drift.Removed || !t.isDeclared(f.use) {
		return false
	}
	stem := func(name string) string {
		return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(name, "_", "")), "s")
	}
	owner, name := t.view(f.target).Resolve(f.Path.Parent).Arms, stem(f.Path.Name)
	meant, isSure := typo.Nearest(f.Path.Name, owner.FieldNames())
	isSlip := isSure && stem(meant) != name && len(name) <= len(meant)+1
	return (isSlip || owner.Has(surface.Promise)) && t.allMisfit(f, f.use.At, func(*surface.Use) bool { return true })
}

// isDeclared is false where more can exist than a release declares.
func (t *trial) isDeclared(use *surface.Use) bool {
	isPluginSite := func(field string, name surface.Literal) bool { // Claude Code's own begin with a capital
		return field == surface.SiteField && name.Text() != "" && unicode.IsLower(rune(name.Text()[0]))
	}
	switch path := use.Path; {
	case path.IsUnder(surface.Globals): // the declarations list only some, and only some of what those take
		return use.Action == surface.Give && !slices.ContainsFunc(path.Prefixes(), func(p *surface.Path) bool { return p.Op == surface.Argument })
	case path.IsRootOf(surface.Exports), use.Action == surface.Handle: // these are among the loader's rules
		return false
	case namesEvent(use): // any plugin may raise events of its own
		return false
	case use.Action == surface.Match && path.Unnarrowed().Name == surface.PluginField, isPluginSite(path.Unnarrowed().Name, use.Value.Literal):
		return false
	}
	return !slices.ContainsFunc(use.Path.Prefixes(), func(prefix *surface.Path) bool {
		return t.provides(prefix) || prefix.Op == surface.Narrow && prefix.Test.Selects() && isPluginSite(prefix.Test.Field, prefix.Test.Values[0])
	})
}

var streamParts = map[[2]string]bool{{surface.EventChunk, surface.EventResult}: true, {surface.EventResult, surface.EventChunk}: true}

// isWrongForEveryArm allows for tests that the analysis does not understand, and for what JavaScript converts.
func (f fault) isWrongForEveryArm(v *lookup.View) bool {
	at := v.Resolve(f.Path)
	switch {
	case f.rule == drift.ToolGone: // a tool of another build or machine, unless it is nearly one of this one's
		meant, _ := typo.Nearest(f.Value.Literal.Text(), v.Names(surface.Tools))
		return meant != ""
	case f.Action == surface.Treat: // '2' * 3 and `${list}` are as meant
		return f.As != surface.AsCase && lists.All(at.Arms.NonNullish(), func(arm *surface.Type) bool {
			isOpaqueObject := arm.Kind == surface.Object && !arm.Declares("toString") && !arm.Declares("entries")
			return arm.Kind == surface.Promise || f.As != surface.AsSettled && isOpaqueObject
		}) && at.Arms.NonNullish() != nil
	case f.Action == surface.Compare: // x === false, of what is true or absent
		return f.Value.Kind == surface.String || f.Value.Kind == surface.Number || f.Value.Literal == "true" || at.Arms.Has(surface.Promise)
	case f.Value.From != nil && streamParts[[2]string{partOfEvent(f.Value.From), partOfEvent(f.Path)}]:
		return false // (await stream.next()).value is a chunk or the result, and step.done tells which
	case f.Value.From != nil:
		return drift.FitOf(v, v.Resolve(f.Value.From).Arms.NonNullish(), at.Arms, true).Outcome == drift.Misfits
	}
	return at.Status != lookup.WrongKind
}

// allMisfit reports whether every use like the fault's, at or from a place, fails on its target.
func (t *trial) allMisfit(f fault, place files.Position, isAlike func(*surface.Use) bool) bool {
	isValue := func(action surface.Action) bool { return action == surface.Give || action == surface.Build }
	return lists.All(t.usesAt(place), func(other *surface.Use) bool {
		isSameAction := other.Action == f.Action && (other.Value.Kind == "") == (f.Value.Kind == "") || isValue(other.Action) && isValue(f.Action)
		if !isSameAction || !isAlike(other) || place == f.use.At && other.At != place {
			return true
		}
		return t.claimOf(other).on(f.target).outcome == drift.Misfits
	})
}

// usesAt lists the uses that stand at a place, or whose value is handed over there.
func (t *trial) usesAt(place files.Position) []*surface.Use {
	if t.byPlace == nil {
		t.byPlace = map[files.Position][]*surface.Use{}
		for _, use := range t.Uses {
			if t.byPlace[use.At] = append(t.byPlace[use.At], use); use.Origin != use.At {
				t.byPlace[use.Origin] = append(t.byPlace[use.Origin], use)
			}
		}
	}
	return t.byPlace[place]
}

func (t *trial) isUsedAtOnce(use *surface.Use) bool {
	if use.Action != surface.Read || use.Guards&surface.Defaulted != 0 {
		return false
	}
	isMethod := surface.IsBuiltin(use.Path.Name) && use.Path.Name != "length" // their calls are not recorded
	return isMethod || slices.ContainsFunc(t.Uses, func(other *surface.Use) bool {
		return (other.Action == surface.Invoke || other.Action == surface.Read) && other.Path.Parent != nil && other.Path.Parent.Key() == use.Path.Key()
	})
}
