package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// complaint is a Complaint, as the trial has left it.
type complaint struct {
	site *model.Site
	// shown is the argument that has the Conflict or its text. If it is nil, the line may be about something else.
	shown *value.Value
	state state
}

// errorText is on the text of an error.
type errorText struct{ value.TextMarker }

var errorTextMark = &errorText{}

// noteComplaint looks at a call of a logger or a recorder.
func (m *machine) noteComplaint(c call) {
	isWarning := c.Library.Verb != "" && slices.ContainsFunc(c.args, func(arg *value.Value) bool { return arg.Text == kube.WarningEvent })
	if c.Library.Op != knowledge.LogError && !isWarning {
		return
	}
	found := complaint{site: c.site(), state: m.state}
	if i := slices.IndexFunc(c.args, m.mentionsConflict); i >= 0 {
		found.shown = c.args[i]
	} else if m.hasMetAnotherError(m.trial) || m.showsAnError(c) {
		return
	}
	if found.shown == nil || !found.shown.Is(value.Silenced) {
		m.trial.complaints = append(m.trial.complaints, found)
	}
}

func (m *machine) showsAnError(c call) bool {
	return c.TakesError && slices.ContainsFunc(c.args, m.isSomeError) || slices.ContainsFunc(c.args, value.HasMark[*errorText])
}

// hasMetAnotherError reports whether another call has failed on this path since the write. The Conflict itself needs no assumption.
func (m *machine) hasMetAnotherError(t *Trial) bool {
	for a := m.known; a.len() > t.known.len(); a = a.prior {
		if !a.nonZero {
			continue
		}
		isError := a.routine && a.value.Tested() == a.value
		if isError || a.value.Test != nil && a.value.Test.Implies != nil {
			return true
		}
	}
	return false
}

// Complaint is an Error line or a Warning event that a trial has come to.
type Complaint struct {
	Site *model.Site
	// Conflict says how it shows that. If it is nil, the line may be about something else.
	Conflict *Wording
}

// Complaints returns the trial's.
func (t *Trial) Complaints() []Complaint {
	all := make([]Complaint, len(t.complaints))
	for i, found := range t.complaints {
		all[i].Site = found.site
		if found.shown != nil {
			t.inState(found.state, func() { all[i].Conflict = t.m.wordingOf(found.shown) })
		}
	}
	return all
}

// Wording says how an error or a text has the Conflict.
type Wording struct {
	// Rewordings holds the calls that have made a new error of its text, and that KeepConflict does not surround.
	Rewordings []*model.Site
	// IsRecognisable is set if nothing but those hides it from the helper package.
	IsRecognisable bool
}

func (m *machine) wordingOf(v *value.Value) *Wording {
	if m.holdsConflict(v) && !value.HasMark[*flattened](v) {
		return &Wording{IsRecognisable: m.unwraps(v)}
	}
	wording := &Wording{IsRecognisable: value.HasMark[*flattened](v)}
	for text := range value.MarksOf[*flattened](v) {
		wording.IsRecognisable = wording.IsRecognisable && text.isError
		wording.Rewordings = value.Union(wording.Rewordings, text.rewordings)
	}
	return wording
}

// isRecognised reports whether the helper package tells the Conflict in an error.
func (m *machine) isRecognised(err *value.Value) bool {
	if m.trial == nil || m.trial.keptLoud || err == nil {
		return false
	}
	wording := m.wordingOf(err)
	return wording.IsRecognisable && len(wording.Rewordings) == 0
}

// unwraps reports whether an error that holds the Conflict, perhaps in a field, gives it up.
func (m *machine) unwraps(err *value.Value) bool {
	return err.Is(value.Conflict) || !slices.ContainsFunc(err.Types, func(typeName string) bool {
		return !slices.ContainsFunc([]string{"Unwrap()_", "Errors()_", "WrappedErrors()_"}, func(key string) bool {
			_, ok := m.Program.Method(typeName, key, true)
			return ok
		})
	})
}
