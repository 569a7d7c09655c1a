package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by a fixed amount between collections, or by half if that is
// more. A short run then never collects, and a long one does not hold several times what it needs.
// Each collection marks the same history again, so a run that has had several may fill a larger heap.
func paceCollector(live, collections int) {
	const (
		leastGrowth, perCollection, largerHeap = 64 << 20, 16 << 20, 192 << 20
		smallestHeap                           = 4 << 20 // the runtime applies its percentage to at least this
	)
	growth := max(leastGrowth, live/2, min(leastGrowth+collections*perCollection, largerHeap-live))
	debug.SetGCPercent(100 * growth / max(live, smallestHeap))
	// Nothing refers to this object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceCollector(int(sample[0].Value.Uint64()), collections+1)
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
