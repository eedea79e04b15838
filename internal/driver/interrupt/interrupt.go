// Package interrupt lets long computations be given up.
package interrupt

import "context"

// Run returns the result of work, or the context's error as soon as there is one.
// It leaves the work running, so that must change nothing outside the process.
func Run[T any](ctx context.Context, work func() T) (result T, err error) {
	done := make(chan T, 1)
	go func() { done <- work() }()
	select {
	case result = <-done:
	case <-ctx.Done():
	}
	return result, ctx.Err()
}
