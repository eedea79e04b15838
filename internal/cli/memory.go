package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A run allocates far more than it keeps, so by default it spends a quarter of its time collecting a small heap. The
// heap may grow to easyHeap between collections. A fixed GOMEMLIMIT would make a project that needs more collect without pause.
const (
	easyHeap = 430 << 20
	// These bound how far it may grow past what was live, in percent.
	leastGrowth, mostGrowth = 50, 300
)

// paceCollector sets that growth now and after each collection, unless the user has chosen one.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	growth := 100*easyHeap/max(int64(live[0].Value.Uint64()), 1) - 100
	debug.SetGCPercent(int(min(max(growth, leastGrowth), mostGrowth)))
	// An object with a pointer is not batched with others, so the next collection frees it.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
