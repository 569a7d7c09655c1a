package drift

import (
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"moddrift/surface"
)

// replacement is the likely name, on the other release, of the member at a
// path that only the first release has. It is empty if there is none.
func replacement(has, lacks *view, path *surface.Path) string {
	path = path.Unnarrowed()
	name, before := siblings(has, lacks, path)
	_, after := siblings(lacks, has, path)
	if before[name] == nil {
		return ""
	}
	went, came := maps.Clone(before), maps.Clone(after)
	maps.DeleteFunc(went, func(name string, _ *surface.Member) bool { return after[name] != nil })
	maps.DeleteFunc(came, func(name string, _ *surface.Member) bool { return before[name] != nil })
	// Having the same type is evidence only for a member that went alone.
	peers := 0
	for _, other := range went {
		if other.Optional == before[name].Optional {
			peers++
		}
	}
	likeness := func(old, new string) int {
		if points := likeness(has, lacks, old, new, went[old], came[new]); points != sameTypePoints || peers == 1 {
			return points
		}
		return 0
	}
	best := bestOf(came, func(new string) int { return likeness(name, new) })
	if best == "" {
		return movedUp(has, lacks, path, before[name])
	}
	// Two members that went cannot both have become the same one.
	if bestOf(went, func(old string) int { return likeness(old, best) }) != name {
		return ""
	}
	return strings.TrimPrefix(best, surface.Module+":")
}

// movedUp finds a field that is now beside the object that it was in.
func movedUp(has, lacks *view, path *surface.Path, old *surface.Member) string {
	if path.Op != surface.Field || path.Parent.Unnarrowed().Op != surface.Field || path.Depth() < 3 {
		return ""
	}
	holder := path.Parent.Unnarrowed()
	_, before := siblings(has, lacks, holder)
	_, came := siblings(lacks, has, holder)
	maps.DeleteFunc(came, func(name string, _ *surface.Member) bool { return before[name] != nil })
	const sameNameOrDoc = 3
	if best := bestOf(came, func(name string) int { return likeness(has, lacks, path.Name, name, old, came[name]) / sameNameOrDoc }); best != "" {
		return best + ", beside " + holder.Name
	}
	return ""
}

var unchanged = &surface.Member{Type: opaque}

// siblings returns the last name of a path, and every member beside it.
func siblings(v, other *view, path *surface.Path) (string, map[string]*surface.Member) {
	members := map[string]*surface.Member{}
	if root := path.Start(); path == root || path.IsMethod() {
		for _, name := range v.names(root.Section) {
			// Only those that came or went are looked into.
			if _, isInBoth := slices.BinarySearch(other.names(root.Section), name); isInBoth {
				members[name] = unchanged
			} else {
				members[name] = v.get(root.Section, name)
			}
		}
		if path == root {
			return root.Name, members
		}
		return path.String(), members
	}
	for _, arm := range v.resolve(path.Parent).arms {
		maps.Copy(members, arm.Fields)
	}
	return path.Name, members
}

// bestOf is the one candidate with the highest score above zero, or empty.
func bestOf(candidates map[string]*surface.Member, score func(string) int) string {
	best, top := "", 0
	for name := range candidates {
		switch points := score(name); {
		case points > top:
			best, top = name, points
		case points == top:
			best = ""
		}
	}
	return best
}

const sameTypePoints = 2

func likeness(has, lacks *view, oldName, newName string, old, new *surface.Member) int {
	points := 0
	if old.Doc != "" && old.Doc == new.Doc {
		points += 4
	}
	oldOwner, oldWord := splitLast(oldName)
	newOwner, newWord := splitLast(newName)
	oldArms, newArms := has.arms(nil, old.Type), lacks.arms(nil, new.Type)
	isAlike := slices.EqualFunc(oldArms, newArms, sameKind)
	if a, b := strings.ToLower(oldWord), strings.ToLower(newWord); isAlike && (oldOwner == newOwner || a == b) && (strings.Contains(a, b) || strings.Contains(b, a)) {
		points += 3
	}
	if oldOwner == newOwner && old.Optional == new.Optional && slices.EqualFunc(oldArms, newArms, (*surface.Type).Equal) && !slices.ContainsFunc(oldArms, isOpaque) {
		points += sameTypePoints
	}
	// A method, or its event, may have become an argument of a new one.
	if newOwner == "" {
		return points
	}
	arguments := lacks.call(place{arms: newArms}, surface.Step{Op: surface.Argument, Count: surface.AnyCount}).arms
	for _, argument := range append(arguments, lacks.field(place{arms: newArms}, surface.EventInput).arms...) {
		if argument.Fields[oldWord] != nil {
			return points + 1
		}
	}
	return points
}

func splitLast(name string) (owner, word string) {
	at := strings.LastIndexAny(name, ".:")
	return name[:at+1], name[at+1:]
}

// Nearest is the candidate that a name is most likely a slip for, or empty.
func Nearest(name string, candidates []string) string {
	lower := strings.ToLower(name)
	owner, word := splitLast(lower)
	best, least := "", min(4, 2+len(word)/4)
	for _, candidate := range candidates {
		other := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(lower, other)
		if otherOwner, otherWord := splitLast(other); owner == otherOwner && len(otherWord) > 2 && strings.HasPrefix(word, otherWord) {
			distance = min(distance, 2)
		}
		if distance < least {
			best, least = candidate, distance
		}
	}
	return best
}
