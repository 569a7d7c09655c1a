package drift

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"moddrift/internal/lists"
	"moddrift/internal/typo"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// This file tells the renames that are certain enough to edit code by from those that are only likely.

// isCertain needs two signs that agree: the comment or the name, and the type. A type alone is
// not enough, since a release may drop one string and add another.
func (r renaming) isCertain(oldName, newName string, old, new *surface.Member) bool {
	isSameType := r.isSameShape(old, new, maxShapeDepth)
	switch isSameName := isRespelling(oldName, newName); {
	case old.Doc != "" && old.Doc == new.Doc:
		return isSameType || isSameName && r.isSameKind(old, new, 1)
	case old.Doc != new.Doc && r.has.Arms(old.Type).Has(surface.Number):
		return false // timeout and timeoutMs may count in different units
	default:
		return isSameName && isSameType
	}
}

// isSameKind allows for fields that came with the new name. Down to some depth, those that were there must keep their kinds.
// A part that cannot be resolved, as is the result of an event that only the table of inputs has, tells nothing.
func (r renaming) isSameKind(old, new *surface.Member, depth int) bool {
	return slices.EqualFunc(r.has.Arms(old.Type), r.lacks.Arms(new.Type), func(a, b *surface.Type) bool {
		return a.Kind == b.Kind && (depth == 0 || lists.All(a.FieldNames(), func(name string) bool {
			return b.Declares(name) && (b.Fields[name].Type.Kind == surface.Unmodelled || r.isSameKind(a.Fields[name], b.Fields[name], depth-1))
		}))
	})
}

const maxShapeDepth = 3

// isSameShape looks through the names of object types, since an event's input is named after the event.
func (r renaming) isSameShape(old, new *surface.Member, depth int) bool {
	return old.Optional == new.Optional && slices.EqualFunc(r.has.Arms(old.Type), r.lacks.Arms(new.Type), func(a, b *surface.Type) bool {
		return a.Equal(b) || depth > 0 && a.Kind == surface.Object && b.Kind == surface.Object &&
			maps.EqualFunc(a.Fields, b.Fields, func(a, b *surface.Member) bool { return r.isSameShape(a, b, depth-1) })
	})
}

// isRespelling reports whether the words of one name stand in the other, in order, with none that turns
// it round: readFile and read, aborted and isAborted, toolUseId and tool_use_id, but not found and notFound.
func isRespelling(a, b string) bool {
	shorter, longer := wordsOfName(a), wordsOfName(b)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	for _, word := range longer {
		if len(shorter) > 0 && shorter[0] == word {
			shorter = shorter[1:]
		} else if slices.Contains([]string{"no", "not", "non", "never", "un", "without", "skip", "hide", "disable", "disabled", "exclude"}, word) {
			return false
		}
	}
	return len(shorter) == 0
}

func wordsOfName(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// SuccessorOf is the member that a deprecation on the first release points to, if it stands
// beside the deprecated one on the second, with the same type. Otherwise it is nil.
func SuccessorOf(deprecates, has *lookup.View, path *surface.Path) *surface.Path {
	path = path.Unnarrowed()
	old := deprecates.Resolve(path)
	if !old.IsDeprecated() || old.Members[0].Successor == "" {
		return nil
	}
	var successor *surface.Path
	switch name := old.Members[0].Successor; {
	case path.IsRootOf(surface.Events):
		successor = surface.NewPath(surface.Events, name)
	case path.IsMethod() && strings.HasPrefix(name, "$."):
		successor = surface.PathOf(surface.Methods, name)
	case path.Op == surface.Field:
		successor = path.Parent.Dot(name)
	default:
		return nil
	}
	if now := has.Resolve(successor); !now.IsTyped() || now.IsDeprecated() || !slices.EqualFunc(old.Arms, now.Arms, (*surface.Type).Equal) {
		return nil
	}
	return successor
}

// RenameOfValue is what certainly became of a string that only the first release takes at a path, or empty.
// It also says whether the string is the name of a member.
func RenameOfValue(has, lacks *lookup.View, path *surface.Path, value string) (renamed string, isName bool) {
	// The string may name a member, whose comment and type then tell.
	for _, section := range []surface.Section{surface.Events, surface.Sites, surface.Tools} {
		if has.Member(section, value) != nil && lacks.Member(section, value) == nil {
			if rename := RenameOf(has, lacks, surface.NewPath(section, value)); rename.IsCertain {
				return rename.Name, true
			}
			return "", false
		}
	}
	onlyIn := func(v, other *lookup.View) surface.Arms {
		others := other.Resolve(path).Arms
		return v.Resolve(path).Arms.Where(func(t *surface.Type) bool { return t.Literal != "" && !others.Admits(t.Literal) })
	}
	went, came := onlyIn(has, lacks), onlyIn(lacks, has)
	if len(went) != 1 || len(came) != 1 || came[0].Literal.Kind() != surface.String || !isRespelling(value, came[0].Literal.Text()) {
		return "", false
	}
	return came[0].Literal.Text(), false
}

// RenameInForm is for an object with some fields that only the first release takes at a path. It finds
// the field that the object's own form has certainly renamed, though another form still has the old name:
//
//	{ result } | { result, isError }   became   { value } | { result, isError }
func RenameInForm(has, lacks *lookup.View, path *surface.Path, fields []string) (old, renamed string) {
	isGiven := func(name string) bool { return slices.Contains(fields, name) }
	for _, form := range has.Resolve(path).Arms {
		if !lists.All(fields, form.Declares) || form.Lacks(isGiven) {
			continue
		}
		for _, heir := range lacks.Resolve(path.Unnarrowed()).Arms { // the old field may have been taken for a tag
			went, came := slices.DeleteFunc(form.FieldNames(), heir.Declares), slices.DeleteFunc(heir.FieldNames(), form.Declares)
			if len(went) == 1 && len(came) == 1 && isGiven(went[0]) && (renaming{has, lacks}).isCertain(went[0], came[0], form.Fields[went[0]], heir.Fields[came[0]]) {
				return went[0], came[0]
			}
		}
	}
	return "", ""
}

// mayHaveHeir reports whether any member that came has the type of one that went, or a name like its.
func (r renaming) mayHaveHeir(name string, old *surface.Member, came map[string]*surface.Member) bool {
	for other, member := range came {
		if meant, _ := typo.Nearest(name, []string{other}); meant != "" || isRespelling(name, other) || r.isSameShape(old, member, maxShapeDepth) {
			return true
		}
	}
	return false
}
