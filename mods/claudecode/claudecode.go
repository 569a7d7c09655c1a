// Package claudecode plays Claude Code's part while package flow runs a mod. It
// calls register and the hooks, hands them $, e and next, and takes what they hand back.
//
// It knows only the entry points through which a mod gets more of the API, or
// gets its own values back. Every other member is just a path.
package claudecode

import (
	"errors"
	"slices"
	"strings"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/mods/flow"
	"moddrift/surface"
)

// A Result is what a program does with the API.
type Result struct {
	flow.Result
	// Provides lists the nouns, and the noun.method names, that the program adds to $.
	Provides []string
	// Implied lists the $ methods that are called on the program's behalf.
	Implied []string
	// WithoutRegister lists the entries that export nothing to start from.
	WithoutRegister []*flow.File
	// Fragment is the parsed code, if that came from a doc.
	Fragment *flow.File
	// Trace is nil unless it was asked for.
	Trace *Trace
}

// Mod analyses a mod, from the register function of each entry.
func Mod(entries []*flow.File, load flow.Loader) (Result, error) {
	return settleMod(entries, func() *host { return newHost(load) })
}

func settleMod(entries []*flow.File, fresh func() *host) (Result, error) {
	return settle(entries, fresh, func(h *host) {
		register := h.Export("register")
		if !h.HasExport("register") && !h.HasExport("default") {
			h.found.WithoutRegister = append(h.found.WithoutRegister, h.File)
		} else if len(register) == 0 || register.Has(flow.Unknown) {
			// export default function (on) {}, or export default { register }
			register = register.Plus(h.Export("default"))
			if register = register.Plus(h.OwnField(register, "register")); !register.Has(flow.Function) {
				h.Lose(h.on, h.Scope)
			}
		}
		h.register(register, h.Scope)
	})
}

// Tests analyses a mod's test files.
func Tests(files []*flow.File, load flow.Loader) (Result, error) {
	return settle(files, func() *host { return newHost(load) }, func(*host) {})
}

// A host is Claude Code, as one analysis meets it. It implements flow.Host.
type host struct {
	*flow.Analysis
	// engine is $, and factory is h.
	engine, on, factory flow.Values
	// state and store are the mod's own values, by key. ownNouns marks those that it adds to $.
	state, store, ownNouns keyedCells
	// fragment is set for a doc's code.
	fragment *fragment
	// found is what this pass has noted besides uses.
	found Result
	// running is what the code that runs now was called for. It is kept only for a trace.
	running running
}

func newHost(load flow.Loader) *host {
	h := &host{state: keyedCells{}, store: keyedCells{}, ownNouns: keyedCells{}}
	h.Analysis = flow.New(h, load)
	h.engine = h.Singleton(surface.Engine)
	h.on = flow.Values{{Kind: flow.Native, Path: onPath, Behaviour: flow.Behaviour{OnCall: h.callOn}}}
	h.factory = flow.Values{{Kind: flow.Native, Behaviour: flow.Behaviour{OnCall: h.callFactory}}}
	return h
}

// settle runs files, and after each one whatever Claude Code then does with it.
// If following every call costs too much, it starts again and is frugal.
func settle(files []*flow.File, fresh func() *host, afterLoading func(*host)) (Result, error) {
	h := fresh()
	run := func() {
		h.found = Result{Trace: h.newTrace()}
		for _, file := range files {
			h.Start(file)
			afterLoading(h)
		}
	}
	result, err := h.Settle(run)
	if errors.Is(err, flow.ErrOverBudget) {
		h = fresh()
		h.BeFrugal()
		result, err = h.Settle(run)
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Result: result, Provides: distinct(h.found.Provides), Implied: distinct(h.found.Implied), WithoutRegister: h.found.WithoutRegister, Trace: h.found.Trace}, nil
}

func distinct(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

func (h *host) HasModule(specifier string) bool {
	return specifier == surface.Module || strings.HasPrefix(specifier, surface.Module+"/")
}

// foreignGlobals are Node's, a browser's and a module loader's, which bundled libraries look for.
// Naming one is a use, but what is done with it says nothing about the API.
var foreignGlobals = strings.Fields(`Buffer Bun Deno __dirname __filename clearImmediate clearInterval clearTimeout define
	document exports global module navigator process require self setImmediate setInterval setTimeout window`)

// harmlessHostGlobals take text and bytes, and give back nothing of what they were handed.
var harmlessHostGlobals = strings.Fields("TextDecoder TextEncoder URL URLSearchParams WebAssembly atob btoa crypto performance")

func (h *host) Global(name string, node *tsgo.Node) flow.Values {
	path := surface.NewPath(surface.Globals, name)
	if h.fragment != nil && name != "h" {
		if given := h.fragment.byConvention(name, node); given != nil {
			return given
		} else if !h.fragment.has(surface.Globals, name) {
			return flow.Anything // a doc leaves out what declares most of its names
		}
	}
	if h.RecordRead(path, node, nil); name == "h" {
		return h.factory
	} else if slices.Contains(foreignGlobals, name) {
		return flow.Anything
	}
	// Each read has its own place, and a test on one holds for all.
	read := h.Root(node, path)
	read.Identity = h.Singleton(path)[0].Identity
	return flow.Values{read}
}

func (h *host) Traits(path *surface.Path) flow.Traits {
	root, depth := path.Start(), path.Depth()
	isNamespace := root.Section == surface.Methods && depth < 2 // $ and $.noun
	return flow.Traits{
		IsNamespace: isNamespace,
		IsMethod:    path.IsMethod() && path.Unnarrowed().Op == surface.Field,
		// $.store.keys() is no array's keys.
		HasNoBuiltins: isNamespace || depth < 2 && root.Name == surface.TestEngine || depth == 0 && root.Section != surface.Exports || root.Section == surface.Globals,
		NeedsKnownKey: isNamespace || root.Section == surface.Elements,
	}
}

// callLater calls functions as Claude Code will: outside any try that is open here.
func (h *host) callLater(functions flow.Values, node *tsgo.Node, role string, args ...flow.Values) flow.Values {
	saved := h.Context
	h.LeaveAttempts()
	result := h.Invoke(functions, flow.NewCall(node, role, args...))
	h.Context = saved
	return result
}

// DeclaredNouns lists the nouns that a file declares on $, as a plugin's contract does:
//
//	declare module 'claude-code' { interface EngineInterface { notes: Notes } }
func DeclaredNouns(file *flow.File) (nouns []string) {
	for _, module := range file.Tree.Statements.Nodes {
		if module.Kind != tsgo.KindModuleDeclaration || module.Name().Text() != surface.Module || module.Body() == nil {
			continue
		}
		module.Body().ForEachChild(func(declaration *tsgo.Node) bool {
			if declaration.Kind == tsgo.KindInterfaceDeclaration && declaration.Name().Text() == surface.EngineType {
				for _, member := range declaration.Members() {
					if name, isPlain := flow.PlainName(member.Name()); isPlain {
						nouns = append(nouns, name)
					}
				}
			}
			return false
		})
	}
	return nouns
}
