package main

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector sets, after each collection, when the next one is due. It watches the clock, since a
// cleanup can run a whole collection late, and a percentage of the wrong heap may be far too much.
func paceCollector() {
	debug.SetGCPercent(growthPercent(0, 0))
	go func() {
		samples, seen := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}, uint64(0)
		for range time.Tick(10 * time.Millisecond) {
			metrics.Read(samples)
			if live, collections := samples[0].Value.Uint64(), samples[1].Value.Uint64(); collections > seen {
				debug.SetGCPercent(growthPercent(int64(live), int64(collections)))
				seen = collections
			}
		}
	}()
}

// growthPercent lets the heap grow by a fixed amount between collections, or by half if that is
// more. A short run then never collects, and a long one does not hold several times what it needs.
// Each collection marks the same history again, so a run that has had several may fill a larger heap.
func growthPercent(live, collections int64) int {
	const (
		leastGrowth, perCollection, largerHeap = 64 << 20, 16 << 20, 160 << 20
		smallestHeap                           = 4 << 20 // the runtime applies its percentage to at least this
	)
	growth := max(leastGrowth, live/2, min(leastGrowth+collections*perCollection, largerHeap-live))
	return int(100 * growth / max(live, smallestHeap))
}
