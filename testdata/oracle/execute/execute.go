// Package execute runs reconcilers on the fake client, and records their faults.
// It sees their requests and results, and nothing of how they were generated.
package execute

import (
	"encoding/json"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/go-logr/logr"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/oracle/record"
)

// Wiring holds the fields of a generated reconciler.
type Wiring struct {
	Client client.Client
	Pods   corelisters.PodLister
	Strict bool
}

// Subject is a reconciler to run.
type Subject struct {
	// Inputs are those that it reads. The others keep their first value.
	Inputs []record.Input
	New    func(Wiring) reconcile.Reconciler
}

// Main prints a record.Reconciler for each subject, as a JSON array.
func Main(subjects []Subject) {
	ctrllog.SetLogger(logr.Discard())
	debug.SetGCPercent(800) // the fake client makes much garbage, and little lives
	records := make([]record.Reconciler, len(subjects))
	work := make(chan int)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range work {
				records[i] = explore(subjects[i])
			}
		})
	}
	for i := range subjects {
		work <- i
	}
	close(work)
	workers.Wait()
	if err := json.NewEncoder(os.Stdout).Encode(records); err != nil {
		log.Fatal(err)
	}
}

// explore runs a reconciler on every combination of its inputs, with every sequence of answers to its requests.
func explore(subject Subject) record.Reconciler {
	var all record.Reconciler
	for _, inputs := range combinations(subject.Inputs) {
		answers := &script{}
		for more := true; more; more = answers.advance() {
			p := newPass(inputs, answers)
			p.reconcile(subject.New)
			all.Runs++
			for _, fault := range p.faults {
				fault.Run = p.run
				all.Faults = withFault(all.Faults, fault)
			}
			if !p.hasFailed && len(p.run.Steps) > len(all.Sample.Steps) {
				all.Sample = p.run
			}
		}
	}
	return all
}

// withFault keeps the first fault of each kind and line, unless a later one obliges the linter to more.
func withFault(faults []record.Fault, fault record.Fault) []record.Fault {
	i := slices.IndexFunc(faults, func(f record.Fault) bool { return f.Kind == fault.Kind && f.Line == fault.Line })
	if i < 0 {
		return append(faults, fault)
	}
	if faults[i].Optional && !fault.Optional {
		faults[i] = fault
	}
	return faults
}
