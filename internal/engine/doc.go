// Package engine follows objects from reads to writes, and errors from writes to their fate.
// It reports nothing: rules observe its events and ask it questions.
//
// It runs each root twice. The merging run takes all paths at once, and a rule makes candidates of what
// it sees there. The engine then looks for one path on which the rule reports the candidate again.
// That path is the finding's trace. An error without one is a counted unknown.
//
// # Packages
//
// Each imports only those above it.
//
//	model      what rules are told: sites, reads, writes, answers
//	term       what a value is on one path, and the path condition
//	ir         the small form of a function that can travel as a go/analysis fact
//	summarise  reduces each function's SSA to that
//	program    puts packages together, and opens another module's when asked
//	fact       sets of claims about the paths to a point
//	value      abstract values, places, the heap and their join
//	flow       the machine: runs a root, merged or on one path, and emits events
//	fate       what a write's Conflict comes to, from the machine's trials
//	link       runs the set-up code: managers, schemes, fields, watches, indexes
//	confirm    the search for a path, and its trace
//
// # Words
//
//	root      a function that a library calls: a Reconcile, a queue's worker, a watch handler. Whatever
//	          else reads or writes, and no root has led to, is then run with unknown arguments
//	primary   the object that a root reads by the name in its request
//	live      filled by a read, or by a write's reply. Each part has an origin: that read, and a path
//	taint     an origin that has flowed into another value
//	open      with content that the analysis did not see being built
//	blurred   with something left out by a limit
//	mark      what an observer puts on a value, to find it again. A note is a mark on a path.
//	          One that spreads passes to all that is computed from its value
//	decider   a branch that can keep the run from a point, whether or not it lies on every path there
//	fact      something that branches have shown on every path to a point, or that has happened on some
//	guard     a fact about a live object that rules can ask for, such as "it is not being deleted"
//	premise   that a guard does not hold. One path takes that as given
//	trial     a run of the rest of the root, with no events, as if one write had failed or succeeded
//	echo      a later write of a version that a trial has seen refused
//	situation all that a call's run can depend on: its arguments, what they lead to, and the facts
//	symbol    a term for something that is not known, such as a field of an object that was read
//	course    the one path that a run is to take. Its guide picks the side of each branch that is still open
//	guess     a branch on something that the program computes and the machine does not
//
// # Invariants
//
// Each names the test that holds it.
//
//   - A question has three answers: yes, no and unknown (flow's TestGuardsHaveThreeAnswers).
//     Hiding a function may turn an answer into unknown, and never adds an error (TestHiding in analyzers).
//   - The merging run only proposes. It runs a loop's body once, and one place stands for all the elements
//     of a list or a map. A guard holds there if it does on every path, and an event counts if it is on any.
//   - One path merges nothing, and steps into each callee that has a body. What its condition decides does
//     follow (term's TestWhatIsDecidedFollows), and a finding that needs a guess to go one way is unknown
//     (confirm's TestAnErrorNeedsAPath). Running generated programs shows each error (testdata/oracle).
//   - Code that cannot be seen may do anything with its arguments. One path takes it that it may return anything too.
//   - Joining two values is commutative, associative and idempotent, apart from the order of members and the identity
//     of versions, and nil is its unit (value's TestJoinIsALattice). Heaps never change (TestHeapsNeverChange), and
//     a shared value only gains its symbol and a hint for searches. So a branch copies nothing.
//   - The machine's limits are in flow/limits.go, and reaching one is recorded (TestHardShapesEnd).
//     The search's are in the budget that it is given.
//   - The merging run makes a costly call once for each situation that it is made in. That changes no finding
//     (TestAllFindings in analyzers). Roots share nothing that changes, which CI checks with the race detector.
//   - Imports run one way, and none leads to a rule (TestImportsRunOneWay).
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
// That write sends a version whose origin is cached, so fate asks for a trial in which Update returns
// a Conflict. The error is logged, and the only exit has no error and no requeue. The write's fate is
// "dropped". Had the same write come round again after a Conflict but not after a success, it would be in a retry.
//
// So staleupdate has a candidate, with a rule.Path: the read, the write, and a Conflict from that. Confirm runs
// the root again, and takes the sides of lines 2 and 3 that lead on. The rule reports "dropped" on that path too, so
// the finding stands. Had the path been turned away, the next attempt would have changed a choice that led to that.
//
// "reconcilelint dump FILE:LINE" prints the IR and the events of any function.
//
// # Adding a guard
//
//  1. Give its fact a kind in flow/facts.go, among those that hold on every path.
//  2. Say which branch establishes it. internal/knowledge/kube names the parts of an object.
//     For a test of a part for zero, add a claim to impliedBySet or impliedByEmpty in flow/facts.go.
//     For == and !=, see compare in flow/instructions.go, and for a library call flow/finalizers.go. Those put the claim
//     in the value.Test of the answer: under WhenNonZero if it holds where the answer is true, and under WhenZero otherwise.
//  3. Add its constructor to flow/guards.go. Set isOfOneRead if another read of the same object may find it untrue.
//  4. Give it a part, if code may test that in ways of its own, and have value.Origin.CanTaint accept that part. All
//     of the status counts as one. Holds then says unknown after a test by a function that cannot be seen. After any other
//     test that the machine does not understand it still says no, but one path takes that branch for a guess.
//  5. Add rows for its three answers to flow/guards_test.go.
//
// Flags, helpers and merges then work by themselves. A rule asks Holds(guard) in its observer. Where it reports
// that the guard is missing, it puts Unless(guard) among the premises of its rule.Path. A correct case of
// that rule, with a test that the machine does not understand, shows that step 4 works.
package engine
