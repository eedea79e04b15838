package execute

import (
	"context"
	"fmt"
	"reflect"
	"runtime"
	"strings"

	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/oracle/record"
)

// pass is one call of Reconcile, on a cluster of its own.
type pass struct {
	inputs  inputs
	answers *script
	store   client.WithWatch

	// staleBy says who has used up each version that is no longer the stored one.
	staleBy map[version]writer
	changes changes
	// conflicts holds the line of each write that got one.
	conflicts []int
	// hasFailed is set once a request has not been granted, and hasError if it was not let through either.
	hasFailed, hasError bool
	// isUnusual is set once one has been forgiven or found the server unavailable, which no rule's page speaks of.
	isUnusual bool

	// widget is the variable that it has read that into, and hasRemoved is set once that has lost its finalizer.
	widget     *widgetv1.Widget
	hasRemoved bool

	run    record.Run
	faults []record.Fault
}

func newPass(in inputs, answers *script) *pass {
	return &pass{
		inputs: in, answers: answers, store: newStore(in.objects()),
		staleBy: map[version]writer{}, run: record.Run{Inputs: in.String()},
	}
}

func (p *pass) log(format string, args ...any) {
	p.run.Steps = append(p.run.Steps, fmt.Sprintf(format, args...))
}

// note records a fault that the linter must report, unless the run is unusual.
func (p *pass) note(kind record.Kind, line int) {
	p.faults = append(p.faults, record.Fault{Kind: kind, Line: line, Optional: p.isUnusual})
}

func (p *pass) noteOptional(kind record.Kind, line int) {
	p.faults = append(p.faults, record.Fault{Kind: kind, Line: line, Optional: true})
}

// reconcile runs the pass, and notes the faults that show at its end.
func (p *pass) reconcile(build func(Wiring) reconcile.Reconciler) {
	pod := cachedPod()
	pods := &podStore{Indexer: cache.NewIndexer(cache.MetaNamespaceKeyFunc, nil)}
	must(pods.Add(pod))
	defer func() {
		if !reflect.DeepEqual(pod, cachedPod()) {
			p.note(record.ChangedCache, pods.readAt)
		}
	}()
	defer p.recoverNilMap()

	r := build(Wiring{Client: p.client(), Pods: corelisters.NewPodLister(pods), Strict: p.inputs.isOn(record.Setting)})
	result, err := r.Reconcile(context.Background(), reconcile.Request{NamespacedName: key})
	p.log("returns RequeueAfter %v and the error %v", result.RequeueAfter, err)
	p.noteUnsavedRemoval()
	if err == nil && result.IsZero() {
		for _, line := range p.conflicts {
			p.note(record.DroppedConflict, line)
		}
	}
}

func (p *pass) isRemovedInMemory() bool {
	return p.inputs.isOn(record.Finalized) && p.widget != nil && p.widget.Name != "" && !hasFinalizer(p.widget)
}

// noteUnsavedRemoval looks for a finalizer that is left although no request has failed. The rule only promises one that no path saves.
func (p *pass) noteUnsavedRemoval() {
	stored := &widgetv1.Widget{}
	must(p.store.Get(context.Background(), key, stored))
	if (p.hasRemoved || p.isRemovedInMemory()) && hasFinalizer(stored) && !p.hasError {
		p.noteOptional(record.UnsavedRemoval, 0)
	}
}

// recoverNilMap notes a store in a nil map. Any other panic is a bug of the oracle, and goes on.
func (p *pass) recoverNilMap() {
	cause := recover()
	if cause == nil {
		return
	}
	if !strings.Contains(fmt.Sprint(cause), "entry in nil map") {
		panic(cause)
	}
	line := reconcilerLine()
	p.log("line %d: panics: %v", line, cause)
	p.note(record.NilMap, line)
	// Without the panic, the pass might have ended quietly.
	for _, line := range p.conflicts {
		p.noteOptional(record.DroppedConflict, line)
	}
}

// podStore is an informer's store that knows where it was read.
type podStore struct {
	cache.Indexer
	readAt int
}

func (s *podStore) GetByKey(key string) (item any, exists bool, err error) {
	s.readAt = reconcilerLine()
	return s.Indexer.GetByKey(key)
}

// reconcilerLine returns the innermost line of generated code on the stack.
func reconcilerLine() int {
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for {
		frame, more := frames.Next()
		if strings.HasPrefix(frame.Function, "example.com/operator/reconcilers.") {
			return frame.Line
		}
		if !more {
			panic("no reconciler is on the stack")
		}
	}
}

// must is for what only a bug of the oracle can make fail.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
