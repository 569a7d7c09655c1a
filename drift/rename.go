package drift

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Rename is what probably became of a member. The zero Rename is none.
type Rename struct {
	Name string
	// Beside is set where a field has moved out of an object, and names that object.
	Beside string
	// IsCertain is set where code can take the new name with no other change.
	IsCertain bool
	// HasNoHeir is set where there is no Name, and nothing that came could be one.
	HasNoHeir bool
}

func (r Rename) String() string {
	if r.Beside != "" {
		return r.Name + ", beside " + r.Beside
	}
	return r.Name
}

// How much each sign counts towards two members being one.
const (
	becameArgument = 1
	sameType       = 2
	similarName    = 3
	sameComment    = 4
)

// A renaming is the two releases on either side of a member's removal.
type renaming struct{ has, lacks *lookup.View }

// RenameOf looks on the second release for the member at a path that only the first has.
func RenameOf(has, lacks *lookup.View, path *surface.Path) Rename {
	r := renaming{has, lacks}
	if successor := SuccessorOf(has, lacks, path); successor != nil {
		return Rename{Name: cmp.Or(successor.MethodName(), successor.Name), IsCertain: true}
	}
	name, went, came := r.siblings(path.Unnarrowed())
	old := went[name]
	if old == nil {
		return Rename{}
	}
	// Having the same type is evidence only for a member that went alone.
	peers := 0
	for _, other := range went {
		if other.Optional == old.Optional {
			peers++
		}
	}
	likeness := func(old, new string) int {
		if points := r.likeness(old, new, went[old], came[new]); points != sameType || peers == 1 {
			return points
		}
		return 0
	}
	best := bestOf(came, func(new string) int { return likeness(name, new) })
	switch {
	case best == "":
		moved := r.movedUp(path.Unnarrowed(), old)
		moved.HasNoHeir = moved.Name == "" && !r.mayHaveHeir(name, old, came)
		return moved
	case bestOf(went, func(old string) int { return likeness(old, best) }) != name:
		return Rename{} // two members that went cannot both have become the same one
	}
	return Rename{Name: strings.TrimPrefix(best, surface.Module+":"), IsCertain: r.isCertain(name, best, old, came[best])}
}

// movedUp finds { backdrop: { colorScheme } } in { backdrop, overrideColorScheme }.
func (r renaming) movedUp(path *surface.Path, old *surface.Member) Rename {
	if path.Op != surface.Field || path.Parent.Unnarrowed().Op != surface.Field || path.Depth() < 3 {
		return Rename{}
	}
	holder, _, came := r.siblings(path.Parent.Unnarrowed())
	if best := bestOf(came, func(name string) int { return r.likeness(path.Name, name, old, came[name]) / similarName }); best != "" {
		return Rename{Name: best, Beside: holder}
	}
	return Rename{}
}

// siblings returns the last name of a path, and the members beside it that went and came.
func (r renaming) siblings(path *surface.Path) (name string, went, came map[string]*surface.Member) {
	isTopLevel := path.Op == surface.Root || path.IsMethod()
	onlyIn := func(v, other *lookup.View) map[string]*surface.Member {
		members, section := map[string]*surface.Member{}, path.Start().Section
		if isTopLevel {
			for _, name := range v.Names(section) {
				if _, isInBoth := slices.BinarySearch(other.Names(section), name); !isInBoth {
					members[name] = v.Member(section, name)
				}
			}
			return members
		}
		for _, arm := range v.Resolve(path.Parent).Arms {
			maps.Copy(members, arm.Fields)
		}
		for _, name := range other.Resolve(path.Parent).Arms.FieldNames() {
			delete(members, name)
		}
		return members
	}
	if name = path.Name; path.IsMethod() {
		name = path.String()
	}
	return name, onlyIn(r.has, r.lacks), onlyIn(r.lacks, r.has)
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

func (r renaming) haveSameType(old, new *surface.Member) bool {
	oldArms := r.has.Arms(old.Type)
	return old.Optional == new.Optional && slices.EqualFunc(oldArms, r.lacks.Arms(new.Type), (*surface.Type).Equal) && !oldArms.IsOpaque()
}

func (r renaming) likeness(oldName, newName string, old, new *surface.Member) (points int) {
	if old.Doc != "" && old.Doc == new.Doc {
		points += sameComment
	}
	oldOwner, oldWord := typo.SplitLast(oldName)
	newOwner, newWord := typo.SplitLast(newName)
	newArms := r.lacks.Arms(new.Type)
	isAlike := slices.EqualFunc(r.has.Arms(old.Type), newArms, func(a, b *surface.Type) bool { return a.Kind == b.Kind })
	if a, b := strings.ToLower(oldWord), strings.ToLower(newWord); isAlike && (oldOwner == newOwner || a == b) && (strings.Contains(a, b) || strings.Contains(b, a)) {
		points += similarName // $.fs.readFile, $.fs.read
	}
	if oldOwner == newOwner && r.haveSameType(old, new) {
		points += sameType
	}
	// $.ui.backdrop(x) became $.theme.set({ backdrop: x }), and its event likewise.
	var inputs []*surface.Type
	for _, call := range newArms.Overloads() {
		if first := call.At(0); first != nil {
			inputs = append(inputs, first.Type)
		}
	}
	for _, input := range newArms.Fields(surface.EventInput) {
		inputs = append(inputs, input.Type)
	}
	if newOwner != "" && r.lacks.Arms(inputs...).Fields(oldWord) != nil {
		points += becameArgument
	}
	return points
}
