package reconcileutil

import "slices"

// Loud returns the error of a write that no later pass makes again. A Conflict is then the only trace
// of a lost write, so this package does not take it for one. To all other code the error is as it was.
func Loud(err error) error {
	if lockConflict(err) != nil {
		return &rewordedError{reworded: err}
	}
	return err
}

// LoudTyped is Loud for a write that also returns the object.
func LoudTyped[T any](saved T, err error) (T, error) { return saved, Loud(err) }

// KeepOthers returns combined, an error that was made of the causes. It stays loud if one of those is another failure than a Conflict.
func KeepOthers(combined error, causes ...error) error {
	if slices.ContainsFunc(causes, func(cause error) bool { return cause != nil && lockConflict(cause) == nil }) {
		return Loud(combined)
	}
	return combined
}
