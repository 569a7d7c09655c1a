package declarations

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/surface"
)

func (r *reader) union(types []*tsgo.Type) *surface.Type {
	var arms []*surface.Type
	rest := slices.Clone(types)
	// The checker flattens unions. Putting named ones back keeps a change to
	// one of them in one place.
	for _, named := range r.namedUnions() {
		parts := named.Types()
		if len(parts) < len(types) && !slices.ContainsFunc(parts, func(t *tsgo.Type) bool { return !slices.Contains(rest, t) }) {
			arms = append(arms, r.convert(named))
			rest = slices.DeleteFunc(rest, func(t *tsgo.Type) bool { return slices.Contains(parts, t) })
		}
	}
	for _, t := range rest {
		arms = append(arms, r.convert(t))
	}
	return unionOf(foldArms(arms))
}

// namedUnions lists, largest first, the module's aliases that spell out a union of many objects.
func (r *reader) namedUnions() []*tsgo.Type {
	if r.unions != nil {
		return r.unions
	}
	r.unions = []*tsgo.Type{}
	for _, symbol := range sortedByName(r.checker.GetExportsOfModule(r.module)) {
		if symbol.Flags&tsgo.SymbolFlagsTypeAlias == 0 || symbol.Declarations[0].Type().Kind != tsgo.KindUnionType {
			continue
		}
		t := r.checker.GetDeclaredTypeOfSymbol(symbol)
		if name, _ := r.nameOf(t); name != "" && t.IsUnion() && len(t.Types()) > 3 && t.ObjectFlags()&tsgo.ObjectFlagsPrimitiveUnion == 0 {
			r.unions = append(r.unions, t)
		}
	}
	slices.SortStableFunc(r.unions, func(a, b *tsgo.Type) int { return len(b.Types()) - len(a.Types()) })
	return r.unions
}

// unionOf spells a union one way, however it was written: flat, sorted, and
// without the literals that a whole kind beside them already covers.
func unionOf(types []*surface.Type) *surface.Type {
	arms := map[string]*surface.Type{}
	for _, t := range types {
		for _, arm := range armsOf(t) {
			if arm.Kind.IsOpaque() {
				return arm
			}
			arms[spelling(arm)] = arm
		}
	}
	if arms[`"true"`] != nil && arms[`"false"`] != nil {
		arms[`"boolean"`] = &surface.Type{Kind: surface.Boolean}
	}
	var kept []*surface.Type
	for _, key := range slices.Sorted(maps.Keys(arms)) {
		if arm := arms[key]; arm.Kind != surface.Never && (arm.Literal == "" || arms[`"`+string(arm.Kind)+`"`] == nil) {
			kept = append(kept, arm)
		}
	}
	switch len(kept) {
	case 0:
		return &surface.Type{Kind: surface.Never}
	case 1:
		return kept[0]
	}
	return &surface.Type{Kind: surface.Union, Arms: kept}
}

func armsOf(t *surface.Type) []*surface.Type {
	if t.Kind == surface.Union {
		return t.Arms
	}
	return []*surface.Type{t}
}

// foldArms joins objects that differ only in one literal field. Distributing
// over every site and every surface would otherwise repeat each site four times.
func foldArms(arms []*surface.Type) []*surface.Type {
	tags := map[string]bool{}
	for _, arm := range arms {
		for name, field := range arm.Fields {
			if field.Type.Literal != "" {
				tags[name] = true
			}
		}
	}
	best := arms
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		if folded := foldOn(tag, arms); len(folded) < len(best) {
			best = folded
		}
	}
	return best
}

func foldOn(tag string, arms []*surface.Type) []*surface.Type {
	var folded []*surface.Type
	for _, arm := range arms {
		i := slices.IndexFunc(folded, func(other *surface.Type) bool { return differOnlyIn(tag, arm, other) })
		if i < 0 {
			folded = append(folded, arm)
			continue
		}
		joined, field := *folded[i], *folded[i].Fields[tag]
		field.Type = unionOf([]*surface.Type{field.Type, arm.Fields[tag].Type})
		joined.Fields = maps.Clone(joined.Fields)
		joined.Fields[tag] = &field
		folded[i] = &joined
	}
	return folded
}

func differOnlyIn(tag string, a, b *surface.Type) bool {
	if a.Kind != surface.Object || b.Kind != surface.Object || a.Index != b.Index || len(a.Fields) != len(b.Fields) ||
		a.Fields[tag] == nil || a.Fields[tag].Type.Literal == "" {
		return false
	}
	for name, field := range a.Fields {
		other := b.Fields[name]
		if other == nil || other.Optional != field.Optional || other.Doc != field.Doc || other.In != field.In ||
			name != tag && other.Type != field.Type {
			return false
		}
	}
	return true
}

// spelling is a type's JSON, which is equal for equal types.
func spelling(t *surface.Type) string {
	var text strings.Builder
	// Writing to memory fails only on invalid UTF-8, which the parser has replaced.
	_ = json.MarshalWrite(&text, t, json.Deterministic(true))
	return text.String()
}
