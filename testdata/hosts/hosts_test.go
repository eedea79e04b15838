package hosts

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// finding is what all hosts can tell of one.
type finding struct {
	file    string
	line    int
	name    string
	message string
}

var named = regexp.MustCompile(`^(.*?)(; run reconcilelint [^(]*)? \(([a-z/]+)\)$`)

// host lints and fixes a module. lint also returns the advice that messages end in.
type host struct {
	lint func(m *module) (findings []finding, advice string)
	fix  func(m *module)
}

func parsed(m *module, findings *[]finding, advice *string, file string, line int, message string) {
	match := named.FindStringSubmatch(message)
	if match == nil {
		m.Fatalf("unexpected diagnostic %s:%d: %s", file, line, message)
	}
	*findings, *advice = append(*findings, finding{filepath.Base(file), line, match[3], match[1]}), *advice+match[2]
}

var diagnosticLine = regexp.MustCompile(`(?m)^(\S+\.go):(\d+):\d+: (.*?)(?: \(reconcilelint\))?$`)

func fromLines(m *module, out string) (findings []finding, advice string) {
	for _, match := range diagnosticLine.FindAllStringSubmatch(out, -1) {
		line, _ := strconv.Atoi(match[2])
		if !strings.HasPrefix(match[3], "\t") { // go vet's related positions
			parsed(m, &findings, &advice, match[1], line, match[3])
		}
	}
	return findings, advice
}

func runGolangci(m *module, flags ...string) string {
	return m.run(golangci, append([]string{"run", "--enable-only=reconcilelint", "--allow-parallel-runners"}, flags...)...)
}

var hosts = map[string]host{
	"command": {
		lint: func(m *module) (findings []finding, advice string) {
			var report struct {
				Findings []struct {
					File, Rule, Kind, Message string
					Line                      int
				}
			}
			out, _ := m.command(linter, "-format=json").Output()
			m.must(json.Unmarshal(out, &report))
			for _, f := range report.Findings {
				findings = append(findings, finding{filepath.Base(f.File), f.Line, strings.TrimSuffix(f.Rule+"/"+f.Kind, "/"), f.Message})
			}
			return findings, ""
		},
		fix: func(m *module) { m.run(linter, "-fix") },
	},
	"golangci-lint": {
		lint: func(m *module) ([]finding, string) {
			return fromLines(m, runGolangci(m))
		},
		fix: func(m *module) { runGolangci(m, "--fix") },
	},
	"vet": {
		lint: func(m *module) ([]finding, string) {
			return fromLines(m, m.run("go", "vet", "-vettool="+linter, "./..."))
		},
		fix: func(m *module) { m.run("go", "fix", "-fixtool="+linter, "./...") },
	},
	"gopls": {lint: lintOverLSP, fix: fixOverLSP},
}

// inEveryHost runs a parallel subtest for each host.
func inEveryHost(t *testing.T, test func(t *testing.T, name string, h host)) {
	for name, h := range hosts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, name, h)
		})
	}
}
