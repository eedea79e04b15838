package reconcileutil

// QuietConflict reports whether a worker should put its key back on the queue without logging err:
// it is an optimistic-lock Conflict, and the key, with that many requeues, has not been failing for long.
func QuietConflict(err error, requeues int) bool {
	return lockConflict(err) != nil && requeues < quietPasses
}
