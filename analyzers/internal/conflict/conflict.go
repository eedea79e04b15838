// Package conflict writes the fixes that retry a decision after a Conflict, and end its noise.
//
// None of them sends the same bytes again: the object does not show what the
// decision rested on, so that can lose a race and still report success.
//
// A fix is safe if the pass was already repeated after the Conflict, and is now repeated at the
// same time but quietly. One that adds a pass says so in its title.
package conflict

import (
	"errors"
	"fmt"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
)

// Cure makes the Conflict of one write, on each of the given ways to it, end in a quiet retry.
func Cure(b *fix.Builder, ways ...*model.Write) error {
	cureAll := func(addsPass bool) error {
		for _, way := range slices.Backward(ways) {
			if err := cure(b, way, addsPass); err != nil {
				return err
			}
		}
		return nil
	}
	// The ways share the code at the write, so if one needs a note, all take it.
	if !slices.ContainsFunc(ways, func(way *model.Write) bool { return way.Fate.Outcome == model.Dropped }) {
		if err := b.Attempt(func() error { return cureAll(false) }); !errors.Is(err, errNotRepeated) {
			return err
		}
	}
	return cureAll(true)
}

// cure is for one way. addsPass allows it to repeat a pass that would have ended.
func cure(b *fix.Builder, write *model.Write, addsPass bool) error {
	fate := write.Fate
	switch role := write.Root.Role; {
	case role == model.WatchHandler:
		return errors.New("a watch handler is never called again; put the key on a work queue, and write from its worker")
	case role == model.Runnable:
		return errors.New("a runnable is never called again; put the read, and all that is decided on it, into retry.RetryOnConflict")
	case fate.Terminal:
		return errors.New("the error is marked as one that is not retried; test IsConflict first, and return that as it is")
	case fate.Shrugged:
		return errors.New("the Conflict is taken for success on purpose; ask for a requeue there, or watch the type")
	case fate.Detached && !fate.IsReturned && fate.Outcome != model.Logged:
		return errors.New("the write runs in a goroutine, which the pass may not wait for; collect its error and return that")
	case fate.MovesOn == model.Yes:
		return fmt.Errorf("the pass saves a state (%s) in which the next one does not make this write; save that only once this write has succeeded", fate.MovedOn.Short())
	case fate.MovesOn == model.Unknown && len(fate.Complaints) > 0 && !fate.IsReturned && !fate.Quieted:
		return fmt.Errorf("the pass saves a state (%s) in which the next one may not make this write, and the log line is then its only trace; save that only once this write has succeeded", fate.MovedOn.Short())
	case !fate.Recognisable:
		return fmt.Errorf("the error returned at %s does not hold the Conflict; return the write's own error there, wrapped with %%w, and run again", fate.End.Short())
	}
	checkNextPass(b, write, memos{})
	if err := keepTraces(b, write.Root); err != nil {
		return err
	}
	for _, site := range fate.Rewordings {
		if isInComplaint(b, site, fate.Complaints) {
			continue // the guard around that tests the cause itself
		}
		if err := keepConflict(b, site); err != nil {
			return err
		}
	}
	switch role := write.Root.Role; {
	case role == model.Reconcile:
		return cureInReconcile(b, write, addsPass)
	case role == model.Worker && workerComplaint(write) != nil:
		return quietWorker(b, write)
	case fate.Outcome == model.Dropped:
		return noteInHandler(b, write)
	}
	return errors.New("the error is not handled where the key is taken from a queue; test IsConflict where it is, and put the key back without logging")
}

func cureInReconcile(b *fix.Builder, write *model.Write, addsPass bool) error {
	// The code asks for the next pass itself, so only the noise has to go.
	if write.Fate.Outcome == model.Logged && !addsPass {
		if !write.Fate.Repeats {
			return errNotRepeated
		}
		b.Title("Keep a Conflict that is retried out of the error log and the Warning events")
		return silence(b, write, write.Fate.Complaints)
	}
	pass, err := Reconcile(b, write.Root)
	if err != nil {
		return err
	}
	if addsPass {
		b.Title("Retry the pass if this write meets a Conflict, with " + b.HelperName("Note"))
		return pass.note(write)
	}
	pass.Retry()
	return silence(b, write, write.Fate.Complaints)
}
