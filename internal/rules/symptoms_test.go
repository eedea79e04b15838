package rules

import (
	"slices"
	"strings"
	"testing"
)

func TestSymptomsNameEachRule(t *testing.T) {
	var named []string
	for _, symptom := range Symptoms() {
		for _, cause := range symptom.Causes {
			if !slices.Contains(Names(), cause.Name) {
				t.Errorf("%q names %s, which is no rule", symptom.Title, cause.Name)
			}
			name, _, _ := strings.Cut(cause.Name, "/")
			named = append(named, name)
		}
	}
	for _, r := range All() {
		if r.Survey != nil && !slices.Contains(named, r.Name) {
			t.Errorf("no symptom leads to %s", r.Name)
		}
	}
}

func TestWordsLeadToRules(t *testing.T) {
	for text, want := range map[string]string{
		`Operation cannot be fulfilled on widgets "a": the object has been modified`: "staleupdate",
		"Terminating":                                                "finalizerleft",
		"my namespace won't delete":                                  "finalizerblocked",
		`secrets is forbidden: User "x"`:                             "rbac",
		"pods keep restarting":                                       "maporder",
		"it is updated on every pass":                                "restless",
		"it doesn't pick up my new secret":                           "deadwatch",
		"panic: runtime error: index out of range [0] with length 0": "notfound",
		"metadata.resourceVersion: Invalid value: 0x0":               "refusedwrite",
	} {
		hasIt := func(s Symptom) bool {
			return slices.ContainsFunc(s.Causes, func(c Cause) bool { return c.Name == want })
		}
		if found := SymptomsIn(text); !slices.ContainsFunc(found, hasIt) {
			t.Errorf("%q leads to %v, and not to %s", text, found, want)
		}
	}
	if found := SymptomsIn("bananas"); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}
