package claudecode

import (
	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow"
	"moddrift/surface"
)

// callState follows a mod's values into the state and the store and out again,
// key by key. For any other function it returns the result as it is.
func (h *host) callState(name string, c flow.Call, result flow.Values) flow.Values {
	switch name {
	case library + "atom": // atom({ plugin, key }, initial)
		atom := h.Make(c.Node, "", flow.Native)
		h.Put(atom.Keys, h.keysIn(c.Arg(0)))
		h.keep(h.state, h.Get(atom.Keys), c.Arg(1), c.ArgNode(1))
		return flow.Values{atom}
	case library + "memberOf": // all members of a family share its key
		return c.Arg(0)
	case library + "derive": // derive([a, b], (a, b) => ...)
		var sources []flow.Values
		for _, list := range c.Arg(0) {
			for _, source := range h.Tuple(list) {
				sources = append(sources, h.stateOf(source))
			}
		}
		derived := h.Make(c.Node, "", flow.Native)
		h.Put(derived.Result, h.Invoke(c.Arg(1), c.Callback("derive", sources...)))
		return flow.Values{derived}
	case library + "read": // read($, atom)
		return h.PromiseOf(c.Node, h.stateOf(c.Arg(1)))
	case library + "update": // update($, atom, (old) => ...)
		updated := h.Invoke(c.Arg(2), c.Callback("update", h.stateOf(c.Arg(1))))
		h.keep(h.state, h.keysIn(c.Arg(1)), updated, c.ArgNode(2))
		return h.PromiseOf(c.Node, updated)
	case stateGet:
		return result.Plus(h.PromiseOf(c.Node, h.ObjectWith(c.Node, "read", "value", h.stateOf(c.Arg(0)))))
	case stateSet:
		h.keep(h.state, h.keysIn(c.Arg(0)), c.Arg(1), c.ArgNode(1))
	case storeGet:
		if kept := h.kept(h.store, c.Arg(0)); len(kept) > 0 && len(c.Args) == 1 {
			return result.Plus(h.PromiseOf(c.Node, kept))
		}
	case storeSet:
		h.keep(h.store, c.Arg(0), c.Arg(1), c.ArgNode(1))
	}
	return result
}

// keysIn lists the keys of atoms, and of references such as { plugin, key }.
func (h *host) keysIn(references flow.Values) flow.Values {
	return references.Only(flow.Native).Each(func(atom *flow.Value) flow.Values { return h.Get(atom.Keys) }).Plus(h.OwnField(references, "key"))
}

// stateOf can always be anything, since other plugins and runs write state too.
func (h *host) stateOf(references flow.Values) flow.Values {
	held := h.kept(h.state, h.keysIn(references))
	for _, atom := range references.Only(flow.Native) {
		held = held.Plus(h.Get(atom.Result))
	}
	return held.Plus(flow.Anything)
}

// keyedCells has a cell for each literal key, and for each start of a computed one, such as `user:${id}`.
type keyedCells map[surface.Literal]*flow.Cell

func (cells keyedCells) at(key surface.Literal) *flow.Cell {
	if cells[key] == nil {
		cells[key] = &flow.Cell{}
	}
	return cells[key]
}

func (h *host) keep(cells keyedCells, keys, given flow.Values, node *tsgo.Node) {
	h.TreatAsData(given, node)
	for _, key := range keys {
		if key.Literal != "" {
			h.Put(cells.at(key.Literal), given)
			continue
		}
		h.Put(cells.at(startingWith(key.Prefix())), given)
		h.Put(cells.at(anyComputed), given)
	}
}

func (h *host) kept(cells keyedCells, keys flow.Values) flow.Values {
	return keys.Each(func(key *flow.Value) flow.Values {
		switch {
		case key.Literal != "":
			return h.Get(cells.at(key.Literal))
		case key.Prefix() != "":
			return h.Get(cells.at(startingWith(key.Prefix()))).Plus(h.Get(cells.at(startingWith(""))))
		}
		return h.Get(cells.at(anyComputed))
	})
}

const anyComputed surface.Literal = ""

func startingWith(prefix string) surface.Literal { return surface.Literal("starting with " + prefix) }
