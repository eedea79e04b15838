package flow

import (
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/term"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
)

// One path runs a goroutine to its end where it is started, so a channel that the path has made is a queue of what has been sent.
// A receive from an empty one waits for a sender that the path has not run, and what it gets is a guess.

func (m *machine) newChannel() *value.Value {
	channel := m.newList(value.Unknown().WithExact(func(e *value.Exact) { e.Entries = &value.Entries{} }))
	channel.Term = term.Unmodelled()
	m.noteWritten(channel.Places[0])
	return channel
}

// queueOf returns what is in a channel, or nil if that is not known.
func (m *machine) queueOf(channel *value.Value) *value.Entries {
	if !m.isOnPath() || len(channel.Places) != 1 || !channel.Places[0].IsElements() {
		return nil
	}
	m.noteRead(channel.Places[0])
	return m.entriesAt(channel.Places[0])
}

func (m *machine) send(channel, v *value.Value) {
	if queue := m.queueOf(channel); queue != nil {
		m.putEntries(channel, &value.Entries{Known: append(slices.Clip(queue.Known), value.Entry{Key: term.Input(), Value: v})})
	}
}

func (m *machine) forgetQueue(channel *value.Value) {
	if m.queueOf(channel) != nil {
		m.put(channel.Places[0], value.Unknown())
	}
}

// receive returns what comes from a channel. merged is what all paths would have. With hasOK, it is the tuple of "v, ok".
func (m *machine) receive(channel, merged *value.Value, hasOK bool) *value.Value {
	queue := m.queueOf(channel)
	if queue != nil && len(queue.Known) > 0 {
		m.putEntries(channel, &value.Entries{Known: queue.Known[1:]})
		if hasOK {
			return tuple([]*value.Value{queue.Known[0].Value, value.Definite(true)})
		}
		return queue.Known[0].Value
	}
	if !m.termOf(channel).IsUnmodelled() {
		return merged // it is fed from outside
	}
	m.forgetQueue(channel)
	element := merged.WithTerm(term.Unmodelled())
	if hasOK {
		return tuple([]*value.Value{element, value.OfTerm(term.Unmodelled())})
	}
	return element
}
