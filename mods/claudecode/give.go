package claudecode

import (
	"slices"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lists"
	"moddrift/mods/flow"
	"moddrift/surface"
)

// Bounds on taking one value apart. A mod's own data, handed to a field that
// takes anything, can be as large as it likes.
const (
	maxGiveDepth = 10
	maxGiveParts = 4000
	maxSupplied  = 32
	maxTags      = 4
	maxTagLength = 40
)

// A handover takes apart one value that reaches the API, into a use for each part.
type handover struct {
	*host
	// whole and at are where the whole value is handed over.
	whole *surface.Path
	at    files.Position
	// inside lists the objects and arrays around the current part.
	inside flow.Values
	parts  int
}

// Give records the uses that handing values to a path makes.
func (h *host) Give(given flow.Values, path *surface.Path, at files.Position) {
	(&handover{host: h, whole: path, at: at}).give(given, path, at)
}

func (h *handover) give(given flow.Values, path *surface.Path, at files.Position) {
	for _, v := range given {
		if h.parts++; h.parts == maxGiveParts+1 {
			h.LosePath(h.whole, h.at)
		} else if len(h.inside) > maxGiveDepth {
			h.LosePath(path, h.at)
		}
		if h.parts <= maxGiveParts && len(h.inside) <= maxGiveDepth && !slices.Contains(h.inside, v) {
			h.inside = append(h.inside, v)
			saved := h.Context
			h.Pass(h.GateOf(v))
			h.giveOne(v, path, at)
			h.Context = saved
			h.inside = h.inside[:len(h.inside)-1]
		}
	}
}

func (h *handover) giveOne(v *flow.Value, path *surface.Path, at files.Position) {
	use := surface.Use{Path: path, Action: surface.Give, At: at}
	switch v.Kind {
	case flow.External:
		if added := h.AddedItems(v); len(added) > 0 {
			h.give(added, path.Then(surface.Step{Op: surface.Item}), at)
		}
		if v.Path.SameMember(path) {
			return // next(e) passes e on as it came
		}
		use.Value.From, use.Origin = v.Path, v.Origin()
	case flow.Primitive:
		use = primitiveUse(v, use)
	case flow.Object:
		use.Value.Kind = surface.Object
		if whole, isKnown := h.giveObject(v, path); isKnown {
			use = whole
		}
	case flow.Array:
		use.Value.Kind = surface.Array
		use.Value.Count, use.Value.IsCounted = h.Length(v)
		h.give(h.Flatten(flow.Values{v}), path.Then(surface.Step{Op: surface.Item}), at)
	case flow.Function:
		if use.Value.Kind = surface.Function; v.IsClosure() {
			use.Value.Count = v.NeededArguments()
		}
		h.giveCallback(v, path)
	case flow.Promise:
		use.Value.Kind = surface.Promise
		h.give(h.Get(v.Result), path.Then(surface.Step{Op: surface.Await}), at)
	case flow.Generator:
		h.give(h.Get(v.Items), path.Then(surface.Step{Op: surface.Item}), at)
		return
	case flow.Unknown:
		if (flow.Values{v}).IsUntraced() || h.HasAdded(v) {
			h.LosePath(path, at)
		}
	case flow.Namespace, flow.Class:
		h.LosePath(path, at)
		return
	default:
		return
	}
	h.Record(use)
}

// primitiveUse gives a use its value, and moves it to the literal, which is what there is to edit.
func primitiveUse(v *flow.Value, use surface.Use) surface.Use {
	if use.Value = (surface.Value{Kind: v.Type, Literal: v.Literal}); v.Literal != "" {
		use.At, use.Origin = v.At, use.At
	}
	return use
}

// giveObject gives each field. It returns the claim that the object lacks no
// required field, and whether all its fields are known, as that claim needs.
func (h *handover) giveObject(object *flow.Value, path *surface.Path) (surface.Use, bool) {
	l := h.LayoutAt(object, h.at)
	if l.IsUntraced {
		h.LosePath(path, h.at)
	}
	slices.Reverse(l.Properties)
	isProps := path.Op == surface.Argument && path.Parent.Unnarrowed().Op == surface.Field && isElement(path.Parent)
	var tags []*surface.Test
	var supplies *surface.Test
	if !isProps {
		tags = h.tagsOf(l)
		// A field's value must suit an arm that the object has all the required fields of.
		if !l.IsOpen && l.Spreads == nil && len(l.Properties) <= maxSupplied {
			supplies = &surface.Test{Check: surface.Supplies}
			for _, p := range l.Properties {
				supplies.Values = append(supplies.Values, surface.Literal(p.Name))
			}
		}
	}
	whole, names := surface.Value{Kind: surface.Object}, lists.Map(l.Properties, nameOf)
	for _, p := range l.Properties {
		switch {
		case flow.IsSymbol(p.Name):
			continue
		case p.Role == flow.Computed:
			if p.IsDoubtful {
				h.LosePath(path, p.At)
			}
			h.give(h.Get(p.Cell), path.Then(surface.Step{Op: surface.Entry}), p.At)
			continue
		case l.MayLack(p):
			h.LosePath(path.Dot(p.Name), p.At) // it may have been left out
		case isProps && p.Name == childrenProp:
			h.Record(surface.Use{Path: path.Dot(p.Name), Action: surface.Write, At: p.At})
			h.giveChild(child{h.Get(p.Cell), p.At}, path)
		case isProps && isUndefined(h.Get(p.Cell)): // an undefined prop is no prop
			continue
		default:
			write := surface.Use{IsProp: isProps}
			if isProps {
				write.Gate = h.gateOfDefined(h.Get(p.Cell))
			} else if len(l.Properties) <= maxSupplied {
				write.Beside = namesBeside(p, l.Properties, names)
			}
			h.giveField(p, write, narrowed(path, tags, p.Name), supplies, object)
		}
		whole.Fields = append(whole.Fields, p.Name)
	}
	for _, source := range l.Spreads {
		whole.Spreads = append(whole.Spreads, source.Path)
	}
	whole.Fields = distinct(whole.Fields)
	return surface.Use{Path: narrowed(path, tags, ""), Action: surface.Build, Value: whole, At: object.At, Origin: h.at, Object: object.At}, !l.IsOpen && object.Classes == nil
}

func nameOf(p *flow.Property) string { return p.Name }

// namesBeside are the names of the properties that are there whenever one is. Mostly that is all of them.
func namesBeside(p *flow.Property, all []*flow.Property, allNames []string) []string {
	isBeside := func(other *flow.Property) bool { return other.Made.RunsWith(p.Made) }
	if lists.All(all, isBeside) {
		return allNames
	}
	return lists.Map(lists.Keep(all, isBeside), nameOf)
}

func isUndefined(given flow.Values) bool {
	return len(given) > 0 && lists.All(given, func(v *flow.Value) bool { return v.Type == surface.Undefined })
}

// gateOfDefined is open where a prop has a value: maxLines={isNew ? 2 : undefined}
func (h *host) gateOfDefined(given flow.Values) (gate *surface.Gate) {
	for i, v := range given.Without(func(v *flow.Value) bool { return v.Type == surface.Undefined || v.IsFormula() }) {
		if i == 0 {
			gate = h.GateOf(v)
		}
		gate = gate.Or(h.GateOf(v))
	}
	return gate
}

// narrowed adds to a path the tests on an object's fields, but for the field being judged.
func narrowed(path *surface.Path, tests []*surface.Test, except string) *surface.Path {
	for _, test := range tests {
		if test.Field != except {
			path = path.Where(test)
		}
	}
	return path
}

// giveField records a field under the guards of its own line, as well as this one's.
func (h *handover) giveField(p *flow.Property, write surface.Use, owner *surface.Path, supplies *surface.Test, object *flow.Value) {
	saved := h.Context
	h.Inherit(p.Made)
	write.Path, write.Action, write.At, write.Origin, write.Object = owner.Dot(p.Name), surface.Write, p.At, h.at, object.At
	if isKeyAttribute(p) {
		write.Or = []*surface.Path{anyElementsKey}
	}
	h.Record(write)
	field := write.Path
	if supplies != nil {
		field = owner.Where(supplies).Dot(p.Name)
	}
	if p.Name == "register" && owner.Start().Section == surface.Exports {
		h.register(h.Get(p.Cell), h.Scope) // test('name', { plugins: [{ register(on) {} }] }, ...)
	} else {
		h.give(h.ValuesOf(p, flow.Values{object}, h.Scope), field, p.At)
	}
	h.Context = saved
}

// tagsOf guesses which fields pick an arm of a union: those that hold one short
// word, as in { kind: 'text' }. A wrong guess does no harm, since it removes no arm.
func (h *handover) tagsOf(l flow.Layout) (tags []*surface.Test) {
	for _, p := range l.Properties {
		literals := h.Get(p.Cell).Literals()
		isTag := p.Role == flow.Written && literals != nil && !slices.ContainsFunc(literals, func(literal surface.Literal) bool {
			return literal.Kind() != surface.String && literal.Kind() != surface.Boolean || len(literal) > maxTagLength || strings.ContainsAny(string(literal), " /")
		})
		if isTag && len(tags) < maxTags && !slices.ContainsFunc(l.Properties, func(other *flow.Property) bool { return other != p && other.Name == p.Name }) {
			tags = append(tags, &surface.Test{Field: p.Name, Values: literals})
		}
	}
	return tags
}

// giveCallback calls a function with what the API would pass it, and hands back what it returns.
func (h *handover) giveCallback(function *flow.Value, path *surface.Path) {
	// A function that is only held against a type is not called by that.
	if h.IsTentative || path.Depth() > flow.MaxPathDepth {
		return
	}
	defer h.enter("")()
	defer h.traceCallback(path)()
	args := make([]flow.Values, flow.UsualArguments)
	if function.IsClosure() {
		args = make([]flow.Values, function.ReachedArguments())
	}
	for i := range args {
		// They are made in the callback's frame, so they are the same wherever it is handed over.
		args[i] = flow.Values{function.Frame.Root(function.Node, path.Argument(i))}
		h.traceArgument(args[i][0])
	}
	if !function.IsClosure() { // this.onPress.bind(this)
		h.give(h.callLater(flow.Values{function}, h.Scope, path.Key(), args...), path.Result(), h.at)
		return
	}
	saved, result := h.Context, path.Result()
	h.LeaveAttempts()
	exits := h.Enter(function, flow.NewCall(h.Scope, path.Key(), args...)).Exits
	if function.IsGenerator() {
		h.Context = saved
		return
	}
	if function.IsAsync() {
		h.Record(surface.Use{Path: result, Action: surface.Give, Value: surface.Value{Kind: surface.Promise}, At: function.At})
		result = result.Then(surface.Step{Op: surface.Await})
	}
	for _, exit := range exits {
		given := exit.Values
		if h.Context = exit.Context; function.IsAsync() {
			given = h.Await(given, exit.Node)
		}
		h.give(given, result, h.Position(exit.Node))
	}
	h.Context = saved
}
