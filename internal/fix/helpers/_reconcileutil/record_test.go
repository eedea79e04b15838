package reconcileutil

import "testing"

// The record is stored on objects, so its text must stay as it is.
func TestRecordAdoptsFunctionNamesOnce(t *testing.T) {
	const (
		older = `{"template.labels":{"pkg.Sync":{"old":"1330ayr"}}}`
		newer = `{"template.labels":{"` + thisModule + `":{"new":"1330ayr"}}}`
		both  = `{"template.labels":{"` + thisModule + `":{"new":"1330ayr"},"pkg.Sync":{"old":"1330ayr"}}}`
	)
	desired := map[string]string{"new": "x"}
	for text, want := range map[string]string{older: newer, both: both} {
		o := ownershipOf(text, PodLabels)
		if got := o.recording(text, desired, false); got != want || o.isForeign("old") != (text == both) {
			t.Errorf("%s became %s, with the keys %v", text, got, o.recorded)
		}
	}
}

func TestDamagedRecordCountsAsNone(t *testing.T) {
	for _, text := range []string{"", "null", "[1]", `{"labels":null}`, `{"labels":{`} {
		if o := ownershipOf(text, ObjectLabels); o.isForeign("key") || !o.isForeign(wellKnown[0]) {
			t.Errorf("%q gave the keys %v", text, o.recorded)
		}
	}
}
