// Package conflict writes the fixes that retry a decision after a Conflict.
//
// None of them sends the same bytes again: the object does not show what the
// decision rested on, so that can lose a race and still report success.
package conflict

import (
	"errors"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
)

// Cure makes the Conflict of a write, which has the given fate, end in a retry.
func Cure(b *fix.Builder, write *model.Write, fate model.Fate) error {
	switch role := write.Root.Role; {
	case role == model.WatchHandler:
		return errors.New("a watch handler is never called again; put the key on a work queue, and write from its worker")
	case role == model.Runnable:
		return errors.New("a runnable is never called again; put the read, and all that is decided on it, into retry.RetryOnConflict")
	case fate.Terminal:
		return errors.New("the error is marked as one that is not retried; test IsConflict first, and return that as it is")
	case fate.Shrugged:
		return errors.New("the Conflict is taken for success on purpose; ask for a requeue there, or watch the type")
	case fate.Detached && fate.Outcome != model.Returned:
		return errors.New("the write runs in a goroutine, which the pass may not wait for; collect its error and return that")
	case role == model.Reconcile:
		return cureInReconcile(b, write, fate)
	case role == model.Worker && fate.Logged != nil && fate.Logged.Func == write.Root.Site.Func:
		return quietWorker(b, write, fate)
	case fate.Outcome == model.Dropped:
		return noteInHandler(b, write)
	}
	return errors.New("the error is not handled where the key is taken from a queue; test IsConflict where it is, and put the key back without logging")
}

func cureInReconcile(b *fix.Builder, write *model.Write, fate model.Fate) error {
	pass, err := Reconcile(b, write.Root)
	if err != nil {
		return err
	}
	if fate.Outcome == model.Dropped {
		b.Title("Retry the pass if this write meets a Conflict, with " + b.HelperName("Note"))
		return pass.note(write)
	}
	if fate.Flattened != nil {
		if err := Wrap(b, fate.Flattened, write); err != nil {
			return err
		}
	} else if fate.Outcome == model.Returned && !fate.Recognisable {
		return fmt.Errorf("the error returned at %s does not hold the Conflict; return the write's own error there, wrapped with %%w, and run again", fate.End.Short())
	}
	if fate.Outcome == model.Logged {
		return pass.noteInsteadOfLogging(fate.Logged)
	}
	pass.Retry()
	return nil
}
