package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A run allocates far more than it keeps, so by default it spends a quarter of its time collecting a small heap. That may
// grow by heapGrowth percent, as long as the process stays within easyMemory. A fixed limit would make a project
// that needs more collect without pause, so the limit is never less than leastRoom percent of what is live.
const (
	heapGrowth = 300
	easyMemory = 520 << 20
	leastRoom  = 170
)

// paceCollector sets those, unless the user has chosen any.
func paceCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(heapGrowth)
		limitMemory()
	}
}

// limitMemory sets the limit now, and again after each collection.
func limitMemory() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(easyMemory, int64(live[0].Value.Uint64())*leastRoom/100))
	// An object with a pointer is not batched with others, so the next collection frees it.
	runtime.AddCleanup(new(*int), func(struct{}) { limitMemory() }, struct{}{})
}
