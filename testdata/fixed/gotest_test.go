package fixed

import (
	"bytes"
	"encoding/json"
	"strings"
)

// verdict is how one test or subtest ended.
type verdict struct {
	// pkg is the test's package, relative to the module.
	pkg, name string
	passed    bool
	output    string
}

// testEvent is one line of go test -json.
type testEvent struct{ Action, Package, Test, Output string }

// test runs go test, and returns a verdict on each test that started. A package that
// does not build, or whose tests do not run to their end, stops the calling test.
func (m module) test(args ...string) []*verdict {
	m.t.Helper()
	type testID struct{ pkg, name string }
	var (
		verdicts []*verdict
		started  = map[testID]*verdict{}
		// finished holds the packages whose test binary printed its last line.
		finished = map[string]bool{}
		// loose is the output that belongs to no test, such as the compiler's.
		loose strings.Builder
	)
	out := m.run("go", append([]string{"test", "-json", "-vet=off", "-count=1"}, args...)...)
	for line := range bytes.Lines(out) {
		var event testEvent
		m.must(json.Unmarshal(line, &event))
		id := testID{event.Package, event.Test}
		switch {
		case event.Test == "" && event.Action == "fail" && !finished[event.Package]:
			m.t.Fatalf("%s did not build, or its tests were cut short:\n%s%s", event.Package, &loose, failures(verdicts))
		case event.Test == "":
			if !strings.HasSuffix(event.Output, "[no test files]\n") {
				loose.WriteString(event.Output)
			}
			finished[event.Package] = finished[event.Package] || event.Output == "FAIL\n"
		case event.Action == "run":
			started[id] = &verdict{pkg: strings.TrimPrefix(event.Package, modulePath+"/"), name: event.Test}
			verdicts = append(verdicts, started[id])
		case event.Action == "pass":
			started[id].passed = true
		case !strings.HasPrefix(event.Output, "=== "):
			started[id].output += event.Output
		}
	}
	return verdicts
}

// failures returns the output of every test that did not pass.
func failures(verdicts []*verdict) string {
	var text strings.Builder
	for _, v := range verdicts {
		if !v.passed {
			text.WriteString(v.output)
		}
	}
	return text.String()
}
