package project

import (
	"path/filepath"
	"testing"
)

func TestImportGraph(t *testing.T) {
	x := indexOf(t, map[string]string{
		"main.go":       `package main; import (_ "example.com/m/a"; _ "example.com/m/b"; _ "example.com/m/flags")`,
		"a/a.go":        `package a`,
		"a/a_test.go":   `package a; import (_ "example.com/m/rig"; _ "example.com/m/tool")`,
		"b/b.go":        `package b`,
		"flags/flag.go": `package flags; import _ "testing"`,
		"rig/rig.go":    `package rig; import _ "testing"`,
		"tool/tool.go":  `package tool`,
	})
	at := func(name string) string { return filepath.Join(x.Root, name) }
	for name, want := range map[string]bool{"a/a.go": false, "a/a_test.go": true, "rig/rig.go": true, "flags/flag.go": false, "tool/tool.go": false} {
		if got := x.ServesTests(at(name)); got != want {
			t.Errorf("ServesTests(%s) = %v", name, got)
		}
	}
	for name, want := range map[string]bool{"main.go": true, "b/b.go": true, "tool/tool.go": false} {
		if got := x.LinksTogether(at("a/a.go"), at(name)); got != want {
			t.Errorf("LinksTogether with %s = %v", name, got)
		}
	}
}
