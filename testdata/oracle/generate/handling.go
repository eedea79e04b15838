package generate

import "slices"

const (
	logError = `log.FromContext(ctx).Error(err, "cannot save")`
	requeue  = "return ctrl.Result{RequeueAfter: time.Second}, nil"
)

func onError(call, statements string) string {
	return block("if err := "+call+"; err != nil", statements)
}

func returned(call string, in scope) string { return onError(call, in.fail("err")) }

// handled makes a call that gives an error, and mostly returns that.
func (f *file) handled(call string, in scope) string {
	if f.chance(88) {
		return returned(call, in)
	}
	return f.handledAnyhow(call, in)
}

// handledAnyhow makes a call, and treats its error in any way that the scope allows.
func (f *file) handledAnyhow(call string, in scope) string {
	ways := []func() string{
		func() string { return "_ = " + call },
		func() string { return onError(call, logError) },
		func() string { return onError(call, in.fail(`fmt.Errorf("saving: %w", err)`)) },
	}
	if in <= inLiteral {
		flagged := func() string { return onError(call, f.flagFailure()) }
		ways = append(ways, flagged, flagged, flagged,
			func() string { return f.keepFailure() + " = " + call },
			func() string { return onError(call, f.requeueAtEnd()) },
		)
	}
	if in == inReconcile {
		ways = append(ways,
			func() string { return onError(call, lines(logError, requeue)) },
			func() string {
				return onError(call, lines(block("if apierrors.IsConflict(err)", requeue), in.fail("err")))
			},
		)
	}
	return pick(f, ways...)()
}

// flagFailure returns the statement that notes a failure in a carrier, for a later step to test.
func (f *file) flagFailure() string {
	settable := slices.DeleteFunc(slices.Clone(carriers), func(k carrier) bool { return k.set == "" })
	k := carried{carrier: pick(f, settable...), name: f.fresh("failed")}
	f.declare(k.name, k.carrier.typ, k.fill(k.carrier.declare))
	f.reactLater(k.fill(k.carrier.yes), k.fill(k.carrier.no), pick(f, requeue, inReconcile.fail(`errors.New("not saved")`)))
	return k.fill(k.carrier.set)
}

// keepFailure returns a variable for an error, which a later step tests.
func (f *file) keepFailure() string {
	name := f.fresh("failure")
	f.declare(name, "error", "var "+name+" error")
	f.reactLater(name+" != nil", name+" == nil", pick(f, requeue, inReconcile.fail(name)))
	return name
}

// reactLater queues a step that ends the pass. Mostly, but not always, it does so just when the write has failed.
func (f *file) reactLater(failed, succeeded, reaction string) {
	test := failed
	if f.chance(15) {
		test = succeeded
	}
	s := step{write: func(scope) string { return block("if "+test, reaction) }}
	if f.chance(30) {
		s = s.under(f.topic())
	}
	f.pending = append(f.pending, s)
}

// requeueAtEnd returns the statement that asks for a requeue, if the pass reaches its last line.
func (f *file) requeueAtEnd() string {
	if !f.hasResult {
		f.hasResult = true
		f.declare("result", "ctrl.Result", "var result ctrl.Result")
	}
	return "result.RequeueAfter = time.Second"
}
