package flow

import (
	"time"

	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// notePause is told how long a trial sleeps, or how long its retry waits between attempts.
func (m *machine) notePause(duration *value.Value) {
	if m.trial == nil || duration == nil {
		return
	}
	if duration.Constant() == nil {
		m.trial.HasUnknownPause = true
		return
	}
	if nanoseconds, isNumber := duration.Constant().AsNumber(); isNumber {
		m.trial.Pause += time.Duration(nanoseconds)
	}
}

// intervalOf returns the pause that a library's retry is given, or nil. That is its first constant, or a field of its backoff.
func intervalOf(c call) *value.Value {
	for _, arg := range c.args[:c.Library.Callback] {
		// The library's own backoffs are a matter of milliseconds.
		isUsersVariable := arg.Is(value.Open) && arg.Text != "" && !kube.IsKubernetes(program.PackageOf(arg.Text))
		if arg.HasFields() || isUsersVariable {
			return arg.Child("Duration")
		}
		if arg.Constant() != nil {
			return arg
		}
	}
	return nil
}
