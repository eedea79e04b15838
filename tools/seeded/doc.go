// Seeded measures reconcilelint on a real operator, with edits whose effect is
// known, so that nothing has to be labelled by hand:
//
//	go run ./tools/seeded -min-recall 85 -min-stability 98 BINARY CHECKOUT
//
// CHECKOUT is one module, on controller-runtime or on plain client-go. The tool
// edits a scratch copy, compiles nothing, and runs the linter about 18 times.
// It prints each miss and then a line of figures. It exits 1 below a threshold,
// and 2 if it could not measure. -h lists the flags.
//
// # Recall
//
// A seed is an edit that plants a bug, with the finding that is then due. Most
// change one site (seeds.go lists them); a sweep removes something from the
// whole module. A batch is the seeds that share a run of the linter. Each seed
// is found, unknown (the linter lists the site as not judged) or silent. Misses
// get a second run with fewer neighbours. Edits that do not compile are left out.
//
// Except for watches and changes to a cache's objects, seeds go only in code that
// reconciles: what a Reconcile method, or a function that calls a work queue's
// Get, can reach.
//
// # Stability
//
// A refactor is an edit that keeps behaviour. The tool plants some bugs, makes
// each refactor in every function that has a request or a finding, and counts
// the findings that appear or vanish. An empty -refactors skips this.
//
// No edit changes the number of lines, so findings can be compared by line.
//
// # Limits
//
// Read a miss before you believe it: write it out with -seeds NAME@FILE:LINE
// -write DIR, and run reconcilelint why there. A dropped error is no bug if a
// caller always requeues, and a second write conflicts only if the first changed
// something. Whether a parameter holds a live object is guessed from its name.
// Sweeps have no -limit, so one cause can cost dozens of seeds. Dynamic clients,
// and code that only a timer runs, are not seeded.
package main
