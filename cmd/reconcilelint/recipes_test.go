package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// This file has the commands with which a script follows docs/recipes.md.

var fencedBlock = regexp.MustCompile("(?s)```(\\w+)\n(.*?)```")

// recipe HEADING FILE adds the first block below a heading to a file. YAML is merged, as a reader would do it.
func recipe(ts *testscript.TestScript, _ bool, args []string) {
	_, section, _ := strings.Cut(ts.ReadFile(filepath.Join(ts.Getenv("REPOSITORY"), "docs", "recipes.md")), "# "+args[0]+"\n")
	block := fencedBlock.FindStringSubmatch(section)
	if block == nil {
		ts.Fatalf("there is no recipe below %q", args[0])
	}
	name := ts.MkAbs(args[1])
	before, _ := os.ReadFile(name) // it may be a new one
	after := append(before, block[2]...)
	if block[1] == "yaml" && len(before) > 0 {
		var own, added yaml.Node
		ts.Check(yaml.Unmarshal(before, &own))
		ts.Check(yaml.Unmarshal([]byte(block[2]), &added))
		merge(ts, own.Content[0], added.Content[0])
		var err error
		after, err = yaml.Marshal(&own)
		ts.Check(err)
	}
	ts.Check(os.MkdirAll(filepath.Dir(name), 0o755))
	ts.Check(os.WriteFile(name, after, 0o644))
}

// merge adds keys and items. It fails if a value would be replaced.
func merge(ts *testscript.TestScript, own, added *yaml.Node) {
	switch own.Kind {
	case yaml.SequenceNode:
		own.Content = append(own.Content, added.Content...)
	case yaml.MappingNode:
		for pair := range slices.Chunk(added.Content, 2) {
			if value := valueOf(own, pair[0].Value); value != nil {
				merge(ts, value, pair[1])
			} else {
				own.Content = append(own.Content, pair...)
			}
		}
	default:
		ts.Fatalf("the recipe would replace %q", own.Value)
	}
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

// [!] workflow FILE EVENT runs the shell steps that the event would, up to one that fails.
func workflow(ts *testscript.TestScript, mustFail bool, args []string) {
	var file struct {
		Jobs map[string]struct{ Steps []struct{ If, Run string } }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &file))
	script := ""
	for _, job := range file.Jobs {
		for _, step := range job.Steps {
			if step.If == "" || step.If == "github.event_name == '"+args[1]+"'" {
				script += step.Run + "\n"
			}
		}
	}
	if err := ts.Exec("bash", "-e", "-c", script); (err != nil) != mustFail {
		ts.Fatalf("the steps have ended with %v", err)
	}
}
