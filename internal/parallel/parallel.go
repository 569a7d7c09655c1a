// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// helpers counts the goroutines that Each has started, and that still work.
var helpers atomic.Int64

// Each calls work with every number below count, and waits for all. It takes only idle cores, so
// one mod's work spreads over them, and the same code costs nothing more among a thousand mods.
func Each(count int, work func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	take := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	cores := int64(runtime.GOMAXPROCS(0))
	for range min(int64(count), cores) - 1 {
		if helpers.Add(1) >= cores {
			helpers.Add(-1)
			break
		}
		group.Go(func() {
			defer helpers.Add(-1)
			take()
		})
	}
	take()
	group.Wait()
}

// Do runs the jobs, and waits for all.
func Do(jobs ...func()) { Each(len(jobs), func(i int) { jobs[i]() }) }

// Map converts each item, on every core.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	Each(len(items), func(i int) { converted[i] = convert(items[i]) })
	return converted
}

// A Memo works out each answer once, whichever goroutine asks first.
type Memo[Key comparable, Value any] struct{ known sync.Map }

// Get returns the answer for a key, calling work if there is none yet.
func (m *Memo[Key, Value]) Get(key Key, work func() Value) Value {
	type answer struct {
		once  sync.Once
		value Value
	}
	stored, isKnown := m.known.Load(key)
	if !isKnown {
		stored, _ = m.known.LoadOrStore(key, &answer{})
	}
	found := stored.(*answer)
	found.once.Do(func() { found.value = work() })
	return found.value
}
