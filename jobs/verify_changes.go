package jobs

import (
	"context"
	"slices"
	"strings"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/drift/judge"
	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/releases"
	"moddrift/surface"
)

// A usedMember is a member's name, and where a mod first uses it.
type usedMember struct {
	name string
	at   files.Position
}

func usedMembers(j *judge.Judge, uses []*surface.Use) (members []usedMember) {
	for _, use := range named(j, uses, false) {
		members = append(members, usedMember{withoutArms(use.Member), use.At})
	}
	slices.SortFunc(members, func(a, b usedMember) int { return a.at.Compare(b.at) })
	seen := map[string]bool{}
	return slices.DeleteFunc(members, func(member usedMember) bool {
		isRepeat := seen[member.name]
		seen[member.name] = true
		return isRepeat
	})
}

// explain lists what changed, in the API and in behaviour, at a turn.
func (v *verifier) explain(ctx context.Context, c *candidate, turn *Turn) error {
	var sides [2]*surface.Release
	for i, version := range []string{turn.After, turn.Version} {
		var err error
		if sides[i], err = v.executables.Release(ctx, releases.Executable{Version: version, Path: c.paths[version]}); err != nil {
			return err
		}
	}
	history := v.history.With(sides[0]).With(sides[1])
	turn.Advisories = reviewsBetween(history, sides[0], sides[1]).Advisories
	var others []TurnChange
	for _, change := range compare.Diff(history, sides[0], sides[1]) {
		if at := firstUseTouched(change, c.uses); at != nil {
			turn.Changes = append(turn.Changes, TurnChange{change, at})
		} else {
			others = append(others, TurnChange{Change: change})
		}
	}
	turn.Changes, turn.HasDiff = append(turn.Changes, others...), true
	return nil
}

// firstUseTouched finds a use of what changed, or of a part of it. Failing that, a
// change that can break a mod also touches a use of what holds it: a call of
// $.ui.toast is touched by a new option that it requires.
func firstUseTouched(change *compare.Change, uses []usedMember) *files.Position {
	var holder *files.Position
	for _, path := range append([]*surface.Path{change.Path}, change.Also...) {
		changed := withoutArms(path.String())
		for _, use := range uses {
			if isWithin(use.name, changed) {
				return &use.at
			}
			if holder == nil && change.Severity >= drift.Warning && isWithin(changed, use.name) {
				holder = &use.at
			}
		}
	}
	return holder
}

// isWithin is true of "tool.check:e.tool" and "tool.check".
func isWithin(part, whole string) bool {
	rest, hasPrefix := strings.CutPrefix(part, whole)
	return hasPrefix && (rest == "" || strings.ContainsAny(rest[:1], ".:(["))
}

var armSelector = lazy.Regexp(`\[\w+=[^\]]*\]`)

// withoutArms drops a selector such as [component=Pane], which a mod's use need not have.
func withoutArms(name string) string { return armSelector().ReplaceAllString(name, "") }
