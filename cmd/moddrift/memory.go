package main

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector keeps setting when the next collection is due. It watches the clock, since a cleanup
// can run a whole collection late, and a percentage of the wrong heap may be far too much.
func paceCollector() {
	paceFor(0)
	go func() {
		sample, live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
		for range time.Tick(10 * time.Millisecond) {
			if metrics.Read(sample); sample[0].Value.Uint64() != live {
				live = sample[0].Value.Uint64()
				paceFor(int64(live))
			}
		}
	}()
}

// paceFor lets a short run never collect. In a long one each collection marks all that is live, so the
// heap grows to several times that, within a soft limit. The limit rises for a run that needs more.
func paceFor(live int64) {
	const (
		leastGrowth, usualLimit = 64 << 20, 240 << 20
		smallestHeap            = 4 << 20 // the runtime applies its percentage to at least this
	)
	debug.SetGCPercent(int(100 * max(leastGrowth, 4*live) / max(live, smallestHeap)))
	debug.SetMemoryLimit(max(usualLimit, live+live/2+leastGrowth/2))
}
