package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// complaint is an Error line or a Warning event that a trial has come to.
type complaint struct {
	site *model.Site
	// shown is the argument that has the Conflict or its text. If it is nil, the line may be about something else.
	shown *Value
	state state
}

// errorText is on the text of an error.
type errorText struct{ TextMarker }

var errorTextMark = &errorText{}

// noteComplaint looks at a call of a logger or a recorder.
func (m *machine) noteComplaint(c call) {
	isWarning := c.Library.Verb != "" && slices.ContainsFunc(c.args, func(arg *Value) bool { return arg.text == kube.WarningEvent })
	if c.Library.Op != knowledge.LogError && !isWarning {
		return
	}
	found := complaint{site: c.site(), state: m.state}
	if i := slices.IndexFunc(c.args, m.mentionsConflict); i >= 0 {
		found.shown = c.args[i]
	} else if m.hasMetAnotherError(m.trial) || m.showsAnError(c) {
		return
	}
	if found.shown == nil || !found.shown.is(silenced) {
		m.trial.complaints = append(m.trial.complaints, found)
	}
}

func (m *machine) showsAnError(c call) bool {
	return c.TakesError && slices.ContainsFunc(c.args, m.isSomeError) || slices.ContainsFunc(c.args, HasMark[*errorText])
}

// hasMetAnotherError reports whether another call has failed on this path since the write. The Conflict itself needs no assumption.
func (m *machine) hasMetAnotherError(t *trial) bool {
	for a := m.known; a.len() > t.known.len(); a = a.prior {
		if !a.nonZero {
			continue
		}
		isError := a.routine && testedBy(a.value) == a.value
		if isError || a.value.test != nil && a.value.test.implies != nil {
			return true
		}
	}
	return false
}

// addComplaints gives a fate those of a trial: the ones that show the Conflict, and the ones that a success does not come to.
func (m *machine) addComplaints(fate *model.Fate, t *trial, success func() *trial) {
	before := m.state
	defer func() { m.state = before }()
	for _, found := range t.complaints {
		if found.shown == nil {
			m.state = before
			isAtSite := func(other complaint) bool { return other.site.Pos == found.site.Pos }
			if t.tested || slices.ContainsFunc(success().complaints, isAtSite) {
				continue
			}
		} else {
			m.state = found.state
			m.noteRewordings(fate, found.shown)
		}
		if !slices.ContainsFunc(fate.Complaints, found.site.IsSameWay) {
			fate.Complaints = append(fate.Complaints, found.site)
		}
	}
}

// noteRewordings adds the calls that hide the Conflict in v to a fate. It reports whether the
// helper package could tell the Conflict in v if KeepConflict surrounded those.
func (m *machine) noteRewordings(fate *model.Fate, v *Value) (isRecognisable bool) {
	if m.holdsConflict(v) && !HasMark[*flattened](v) {
		return m.unwraps(v)
	}
	isRecognisable = HasMark[*flattened](v)
	for text := range MarksOf[*flattened](v) {
		isRecognisable = isRecognisable && text.isError
		for _, site := range text.rewordings {
			if !slices.ContainsFunc(fate.Rewordings, func(other *model.Site) bool { return other.Pos == site.Pos }) {
				fate.Rewordings = append(fate.Rewordings, site)
			}
		}
	}
	return isRecognisable
}

// isRecognised reports whether the helper package tells the Conflict in an error.
func (m *machine) isRecognised(err *Value) bool {
	var fate model.Fate
	return m.trial != nil && !m.trial.keptLoud && err != nil && m.noteRewordings(&fate, err) && len(fate.Rewordings) == 0
}

// unwraps reports whether an error that holds the Conflict, perhaps in a field, gives it up.
func (m *machine) unwraps(err *Value) bool {
	return err.is(conflict) || !slices.ContainsFunc(err.types, func(typeName string) bool {
		return !slices.ContainsFunc([]string{"Unwrap()_", "Errors()_", "WrappedErrors()_"}, func(key string) bool {
			_, ok := m.Program.Method(typeName, key, true)
			return ok
		})
	})
}
