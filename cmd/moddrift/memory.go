package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets the heap grow by a fixed amount between collections, or by half if that is
// more. A short run then never collects, and a long one does not hold several times what it needs.
func paceCollector(live uint64) {
	const growth, smallestHeap = 64 << 20, 4 << 20 // the runtime applies its percentage to at least 4 MiB
	debug.SetGCPercent(max(50, int(100*growth/max(live, smallestHeap))))
	// Nothing refers to this object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
