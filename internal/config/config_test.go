package config

import (
	"reflect"
	"strings"
	"testing"
)

var names = []string{"one", "one/a", "one/b", "two"}

func TestSameSettingsHoweverSaved(t *testing.T) {
	const clean = "version: 1\nconflicts: allow\ndisable: [one/a, two]\ntests: true\nexclude: [hack]\n"
	want, err := Parse("file", []byte(clean), names)
	if err != nil || want.Conflicts != Allow || !want.Tests || want.Enabled("one", "a", true) || !want.Enabled("one", "b", true) {
		t.Fatalf("got %+v, %v", want, err)
	}
	wide := []byte{0xff, 0xfe}
	for _, c := range []byte(clean) {
		wide = append(wide, c, 0)
	}
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		string(wide),
		"---\n" + clean + "---\n# nothing\n",
		"version: '1'\nconflicts: ALLOW\ndisable: one/a, two\ntests: yes\nexclude:\n- .\\hack\\\n-\nenable:\n",
		`{"conflicts": "allow", "disable": ["one/a", "two"], "tests": "true", "exclude": "/hack/"}`,
	} {
		if got, err := Parse("file", []byte(text), names); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestProblemsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\ntests: maybe":              `file:2: tests: want true or false, not "maybe"`,
		"version: 2":                  `file:1: version: this release reads version 1, not "2"`,
		"tests: true\ntests: false":   `file:2: "tests" is set twice`,
		"severity:\n  one: never":     `file:2: severity.one: unknown severity "never"`,
		"functions:\n  merge: Merge":  `file:2: functions.merge: "Merge" is not an import path and a name`,
		"helpers: ../outside":         `file:1: helpers: "../outside" is not a folder inside the module`,
		"exclude: ['[']":              `file:1: exclude: "[" is not a valid pattern`,
		"unsafe-fixes: some":          `file:1: unsafe-fixes: want true or false, not "some"`,
		"conflicts: [allow]":          `file:1: conflicts: want a single value`,
		"conflicts:allow":             `file:1: want lines of the form "key: value"`,
		"tests: true\n---\ntags: [a]": `file:3: a second YAML document`,
		"disable:\n\t- one":           `file: yaml: line 2:`,
	} {
		if _, err := Parse("file", []byte(text), names); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestLaterAndNarrowerSwitchesWin(t *testing.T) {
	c := Default()
	c.Switch([]string{"one/a"}, []string{"one"})
	if !c.Enabled("one", "a", true) || c.Enabled("one", "b", true) {
		t.Error("the kind should override its rule")
	}
	c.Switch([]string{"two"}, []string{All})
	if c.Enabled("one", "a", true) || !c.Enabled("two", "", false) {
		t.Error("the second layer should override the first")
	}
}
