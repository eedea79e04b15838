// Package engine follows objects from reads to writes, and errors from writes to their fate.
// It reports nothing: rules observe its events and ask it questions.
//
// # Stages
//
//	summarise  reduces each function's SSA to a small IR, which can travel as a fact
//	program    puts packages together, and opens another module's when asked
//	link       runs the set-up code: managers, schemes, fields, watches, indexes
//	flow       runs each root on abstract values, and tells the observers
//
// A root is a function that a library calls: a Reconcile, a work queue's worker, a watch
// handler. Whatever else reads or writes, and no root has led to, is then run with unknown arguments.
//
// The primary is the object that a root reads by the name in its request (flow/primary.go).
//
// # Invariants
//
//   - A question has three answers: yes, no and unknown. Losing evidence may turn yes or no
//     into unknown, and never one into the other.
//   - Every limit is in flow/limits.go, and reaching one is recorded.
//   - A value describes everything that a register or a place may hold. Joining two is
//     commutative, associative and idempotent, apart from the order of members and the
//     identity of versions, and nil is its unit. Values and heaps never change, so a branch copies nothing.
//   - A guard holds if it does on every path. A write, a change or a note counts if it is on any.
//   - A call into code that cannot be seen may do anything with its arguments.
//   - A loop's body runs once, and one place stands for all elements of a list or a map.
//   - A costly function runs once for each situation that it is called in. Reusing a run
//     changes no finding, which the tests check by switching reuse off. Past its budget of steps,
//     a call in a new situation is one of an unknown function.
//   - Roots share nothing that changes, and the result does not depend on which ends first.
//
// # An example
//
//	1  widget := &Widget{}
//	2  if err := r.Get(ctx, key, widget); err != nil { return Result{}, err }
//	3  if isLeaving(widget) { return Result{}, nil }
//	4  controllerutil.AddFinalizer(widget, name)
//	5  if err := r.Update(ctx, widget); err != nil { log.Error(err, "") }
//	6  return Result{}, nil
//
// Line 1 makes a place. The table's row for Get says that line 2 fills it, so its content
// gets an origin: this read, and a new version. The link stage has seen r.Client come from
// the manager, so the read is cached. Every part that is loaded from the place carries that origin.
//
// Line 3 steps into isLeaving, which tests the deletion timestamp on one of its paths. Its
// result is a merge, and remembers the paths. Assuming the result false rules some of
// them out, and what holds on the rest becomes a fact: the widget is not being deleted.
//
// Line 4 gives a Calling event. The observer of finalizeradd asks Holds(NotDeleting(read)), which
// is yes, and Holds(LacksFinalizer(read, name)), which is no. It marks the object, and
// will find that mark at the Writing event of line 5.
//
// That write sends a version whose origin is cached, so the engine makes a trial: it runs the
// rest of the root as if Update had returned a Conflict, without events. The error is
// logged, and the only exit has no error and no requeue. The write's fate is "dropped". Had
// the same write come round again after a Conflict but not after a success, it would be in a retry.
//
// "reconcilelint dump FILE:LINE" prints the IR and the events of any function.
package engine
