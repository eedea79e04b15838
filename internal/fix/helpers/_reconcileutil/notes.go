package reconcileutil

import (
	"context"
	"sync/atomic"
)

type notesKey struct{}

// WithNotes returns the context for a pass in which Note collects Conflicts.
func WithNotes(ctx context.Context) context.Context {
	return context.WithValue(ctx, notesKey{}, new(atomic.Pointer[error]))
}

// Note returns the error of a write as it is. If that is a Conflict, it also keeps it for
// ReturnNoted, so that the pass is retried although the code around the write goes on.
func Note(ctx context.Context, err error) error {
	Noted(ctx, err)
	return err
}

// Noted is Note, and reports whether the pass will be retried quietly, so that err need not be logged.
func Noted(ctx context.Context, err error) bool {
	noted, ok := ctx.Value(notesKey{}).(*atomic.Pointer[error])
	if !ok || lockConflict(err) == nil {
		return false
	}
	noted.CompareAndSwap(nil, &err)
	return Quiet(err)
}

// NoteTyped is Note for a write that also returns the object.
func NoteTyped[T any](ctx context.Context) func(T, error) (T, error) {
	return func(saved T, err error) (T, error) { return saved, Note(ctx, err) }
}

// ReturnNoted, deferred, makes a pass that would succeed return the first Conflict that was noted.
func ReturnNoted(ctx context.Context, err *error) {
	if noted, ok := ctx.Value(notesKey{}).(*atomic.Pointer[error]); ok && *err == nil && noted.Load() != nil {
		*err = *noted.Load()
	}
}
