package main

import (
	"os"
	"syscall"
)

// peakMemory returns the resident bytes of the largest process in a command's tree.
func peakMemory(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // 32 bits on some machines
}
