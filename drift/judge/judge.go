// Package judge holds uses against releases. Check is the way in: it asks for a
// verdict on each use (verdict.go), decides whether that is a fault and how bad
// (assess.go), and words it (explain.go).
package judge

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"moddrift/drift"
	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// A Judge judges uses against a history. It works out each distinct claim once,
// and may be used from several goroutines.
type Judge struct {
	History surface.History
	// PlansRepairs gives findings their Repairs.
	PlansRepairs bool
	// SkipsReviewed leaves out the notices that reviewed releases reworded a comment, which most reports do not show.
	SkipsReviewed bool

	// claims is asked for every use, and a plain map can be asked without making a string of the key.
	claims      map[string]*claim
	claimsMutex sync.RWMutex

	branches     parallel.Memo[string, []branch]
	explanations parallel.Memo[faultKey, drift.Finding]
	names        parallel.Memo[string, string]
	renames      parallel.Memo[changeKey, drift.Rename]
	renamedTypes parallel.Memo[typeRename, []string]
	globs        parallel.Memo[string, []string]
	losses       parallel.Memo[lossKey, drift.Finding]
	nouns        func() map[string]bool
}

// New takes every release that a use may be found to fit, targets included.
func New(history surface.History) *Judge {
	return &Judge{History: history, claims: map[string]*claim{}, nouns: sync.OnceValue(func() map[string]bool {
		nouns := map[string]bool{}
		for _, name := range append(history.Names(surface.Events), history.Names(surface.Nouns)...) {
			noun, _, _ := strings.Cut(strings.TrimPrefix(name, "$."), ".")
			nouns[noun] = true
		}
		return nouns
	})}
}

// IsOwnNoun reports whether some release has events or methods under the noun.
func (j *Judge) IsOwnNoun(noun string) bool { return j.nouns()[noun] }

func (j *Judge) view(release int) *lookup.View { return lookup.On(j.History[release]) }

// A claim is a use without its place: what all uses that get the same verdicts
// have in common. Most fit the target, so other releases are asked only when needed.
type claim struct {
	surface.Use
	history  surface.History
	single   few[int, verdict]
	notices  few[noticeKey, []drift.Finding]
	mutex    sync.Mutex
	timeline []verdict
}

// A few is a parallel.Memo for a handful of keys, which are found sooner in a list.
type few[Key comparable, Value any] struct {
	mutex  sync.Mutex
	keys   []Key
	values []Value
}

func (f *few[Key, Value]) get(key Key, work func() Value) Value {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	at := slices.Index(f.keys, key)
	if at < 0 {
		at, f.values, f.keys = len(f.keys), append(f.values, work()), append(f.keys, key)
	}
	return f.values[at]
}

func (j *Judge) claimOf(use *surface.Use) *claim {
	key := appendClaimKey(make([]byte, 0, 256), use)
	j.claimsMutex.RLock()
	known := j.claims[string(key)]
	j.claimsMutex.RUnlock()
	if known != nil {
		return known
	}
	j.claimsMutex.Lock()
	defer j.claimsMutex.Unlock()
	if j.claims[string(key)] == nil {
		j.claims[string(key)] = &claim{Use: surface.Use{Path: use.Path, Action: use.Action, Value: use.Value, As: use.As}, history: j.History}
	}
	return j.claims[string(key)]
}

func appendClaimKey(key []byte, use *surface.Use) []byte {
	value := &use.Value
	key = append(append(key, use.Path.Key()...), 0x10, byte(use.Action))
	add := func(mark byte, part string) { key = append(append(key, mark), part...) }
	add(0x10, string(use.As))
	add(0x10, string(value.Kind))
	add(0x10, string(value.Literal))
	if value.IsCounted || value.Count > 0 {
		add(0x11, strconv.Itoa(value.Count))
	}
	for _, field := range value.Fields {
		add(0x12, field)
	}
	for _, path := range value.Spreads {
		add(0x13, path.Key())
	}
	if value.From != nil {
		add(0x14, value.From.Key())
	}
	return key
}

func (c *claim) on(release int) verdict {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.timeline != nil {
		return c.timeline[release]
	}
	result := c.single.get(release, func() verdict { return verdictOn(lookup.On(c.history[release]), &c.Use) })
	if result.isUndeclared { // only the earlier releases can tell
		return c.wholeTimeline()[release]
	}
	return result
}

func (c *claim) onAll() []verdict {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.wholeTimeline()
}

// wholeTimeline is for a caller that holds the mutex.
func (c *claim) wholeTimeline() []verdict {
	if c.timeline == nil {
		c.timeline = lookup.Across(c.history, func(v *lookup.View) verdict { return verdictOn(v, &c.Use) })
		c.markRenames()
	}
	return c.timeline
}

// nearestFit is the release nearest to a target that the claim fits, or -1.
func (c *claim) nearestFit(target int) int {
	timeline := c.onAll()
	return c.history.Nearest(target, func(i int) bool { return timeline[i].outcome == drift.Fits })
}

// Fits reports, for each release, whether a use works there.
func (j *Judge) Fits(use *surface.Use) []bool {
	return lists.Map(j.claimOf(use).onAll(), func(v verdict) bool { return v.outcome == drift.Fits || v.problem == drift.Unmodelled })
}

// Name is the member's name without the tests that select nothing, or empty if
// the path is nothing that a release declares, such as .length or Math.
func (j *Judge) Name(path *surface.Path) string {
	return j.names.Get(path.Key(), func() string {
		last := len(j.History) - 1
		v := j.view(last)
		if v.Resolve(path).Status == lookup.Missing {
			if earlier := j.claimOf(&surface.Use{Path: path}).nearestFit(last); earlier >= 0 {
				v = j.view(earlier)
			}
		}
		if _, _, isNamed := splitName(path); !isNamed {
			if at := v.Resolve(path); at.IsBuiltin || !at.IsFound() {
				return ""
			}
		}
		return v.Plain(path).String()
	})
}
