package flow

import (
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/files"
	"moddrift/surface"
)

// Bounds on taking one value apart. A mod's own data, handed to a field that
// takes anything, can be as large as it likes.
const (
	maxGiveDepth = 10
	maxGiveParts = 4000
)

// A gift is one value being handed to the API, part by part.
type gift struct {
	*analysis
	// at is where the whole value is handed over.
	at    files.Position
	stack values
	parts int
}

// give records the uses that handing values to a path makes.
func (a *analysis) give(given values, path *surface.Path, at files.Position) {
	(&gift{analysis: a, at: at}).give(given, path, at)
}

func (g *gift) give(given values, path *surface.Path, at files.Position) {
	for _, v := range given {
		if g.parts++; g.parts > maxGiveParts || len(g.stack) > maxGiveDepth || slices.Contains(g.stack, v) {
			if g.parts == maxGiveParts+1 {
				g.lost = append(g.lost, Lost{g.at, path})
			}
			continue
		}
		use := surface.Use{Path: path, Action: surface.Give, At: at}
		switch v.kind {
		case apiKind:
			if v.path.SameMember(path) {
				continue // passed on as it came
			}
			use.Value.From, use.Origin = v.path, v.origin()
		case primitiveKind:
			use.Value = surface.Value{Kind: v.primitive, Literal: v.literal}
			use.At, use.Origin = placeOf(v, at)
		case objectKind:
			g.giveObject(v, path, at)
			continue
		case arrayKind:
			use.Value.Kind = surface.Array
			g.stack = append(g.stack, v)
			g.give(g.get(v.items), path.Then(surface.Step{Op: surface.Item}), at)
			g.stack = g.stack[:len(g.stack)-1]
		case functionKind:
			use.Value.Kind = surface.Function
			g.giveFunction(v, path)
		case promiseKind:
			use.Value.Kind = surface.Promise
		case unknownKind:
		default:
			continue
		}
		g.record(use)
	}
}

// placeOf puts a finding on a literal, which is what there is to edit.
func placeOf(v *value, at files.Position) (place, origin files.Position) {
	if v.literal != "" && v.at.Source != nil {
		return v.at, at
	}
	return at, files.Position{}
}

func (g *gift) giveObject(object *value, path *surface.Path, at files.Position) {
	l := g.layoutOf(object, "")
	slices.Reverse(l.parts)
	g.stack = append(g.stack, object)
	defer func() { g.stack = g.stack[:len(g.stack)-1] }()
	isProps := path.Op == surface.Argument && path.Parent.Unnarrowed().Op == surface.Field && isElementPath(path.Parent)
	var tags []*surface.Test
	if !isProps {
		tags = g.tagsOf(l)
	}
	// A field's value must suit an arm that the object can be.
	var supplies *surface.Test
	if !isProps && !l.isOpen && l.spreads == nil && len(l.parts) <= maxSupplied {
		supplies = &surface.Test{Check: surface.Supplies}
		for _, p := range l.parts {
			supplies.Values = append(supplies.Values, surface.Literal(p.name))
		}
	}
	tagged := func(except string) *surface.Path {
		narrowed := path
		for _, tag := range tags {
			if tag.Field != except {
				narrowed = narrowed.Where(tag)
			}
		}
		return narrowed
	}
	whole := surface.Use{Path: tagged(""), Action: surface.Build, Value: surface.Value{Kind: surface.Object}, At: object.at, Origin: g.at, Object: object.at}
	for _, p := range l.parts {
		if p.role == computed {
			g.give(g.get(&p.cell), path.Then(surface.Step{Op: surface.Entry}), p.at)
			continue
		}
		whole.Value.Fields = append(whole.Value.Fields, p.name)
		if isProps && p.name == childrenProp {
			g.record(surface.Use{Path: path.Dot(p.name), Action: surface.Write, At: p.at})
			g.show(g.get(&p.cell), path.Dot(p.name), p.at)
		} else if p.role != getter {
			g.giveField(p, tagged(p.name), supplies, object)
		}
	}
	for _, source := range l.spreads {
		whole.Value.Spreads = append(whole.Value.Spreads, source.path)
	}
	if whole.Value.Fields = distinct(whole.Value.Fields); l.isOpen || object.classes != nil {
		whole = surface.Use{Path: path, Action: surface.Give, Value: surface.Value{Kind: surface.Object}, At: at}
	}
	g.record(whole)
}

// giveField records a field under the guards of its own line, as well as this one's.
func (g *gift) giveField(p *part, owner *surface.Path, supplies *surface.Test, object *value) {
	saved, path := g.context, owner.Dot(p.name)
	g.guards |= p.made.guards & surface.VersionTested
	g.facts = g.facts.with(p.made.facts.since(g.facts)...)
	write := surface.Use{Path: path, Action: surface.Write, At: p.at, Origin: g.at, Object: object.at}
	if p.name == keyAttribute && p.node.Parent.Kind == tsgo.KindJsxAttribute {
		write.Or = []*surface.Path{anyElementAttributes.Dot(keyAttribute)}
	}
	g.record(write)
	held := g.get(&p.cell)
	if supplies != nil {
		path = owner.Where(supplies).Dot(p.name)
	}
	if p.name == "register" && path.Start().Section == surface.Exports {
		g.register(held, g.frame.node) // a plugin written inside a test
	} else {
		g.give(held, path, p.at)
	}
	g.context = saved
}

const (
	maxSupplied  = 32
	maxTags      = 4
	maxTagLength = 40
)

// tagsOf guesses which fields pick an arm of a union: those that hold one short
// word. A wrong guess does no harm, since it then removes no arm.
func (g *gift) tagsOf(l layout) []*surface.Test {
	var tags []*surface.Test
	for _, p := range l.parts {
		literals := g.get(&p.cell).literals()
		isTag := p.role == property && literals != nil && !slices.ContainsFunc(literals, func(literal surface.Literal) bool {
			return literal.Kind() != surface.String && literal.Kind() != surface.Boolean || len(literal) > maxTagLength || strings.ContainsAny(string(literal), " /")
		})
		if isTag && len(tags) < maxTags && !slices.ContainsFunc(l.parts, func(other *part) bool { return other != p && other.name == p.name }) {
			tags = append(tags, &surface.Test{Field: p.name, Values: literals})
		}
	}
	return tags
}

// giveFunction calls a callback with what the API would pass it.
func (g *gift) giveFunction(function *value, path *surface.Path) {
	if !tsgo.IsFunctionLike(function.node) || g.isAnnotation || path.Depth() > maxPathDepth {
		return
	}
	saved := g.context
	// The callback's own frame holds what is made for it, wherever it is handed over.
	g.frame = function.frame
	arguments := make([]values, len(parametersOf(function.node)))
	for i := range arguments {
		arguments[i] = values{g.root(function.node, path.Then(surface.Step{Op: surface.Argument, Position: i, Count: surface.AnyCount}))}
	}
	g.frame = saved.frame
	g.callLater(values{function}, saved.frame.node, path.Key(), arguments...)
	g.context = saved
}
