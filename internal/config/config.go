// Package config is the one schema for settings, in every host.
package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Severity ranks findings.
type Severity int

// The severities, lowest first. Never is only a threshold.
const (
	Note Severity = iota + 1
	Warning
	Error
	Never
)

var severityNames = []string{Note: "note", Warning: "warning", Error: "error", Never: "never"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity reads a severity up to highest.
func ParseSeverity(name string, highest Severity) (Severity, error) {
	allowed := severityNames[Note : highest+1]
	if i := slices.Index(allowed, strings.ToLower(name)); i >= 0 {
		return Note + Severity(i), nil
	}
	return 0, notOneOf("severity", name, allowed)
}

// Conflicts says what a team wants done about a returned Conflict.
type Conflicts string

// The values of the conflicts setting.
const (
	Retry   Conflicts = "retry"
	Requeue Conflicts = "requeue"
	Allow   Conflicts = "allow"
)

// Function names a package-level function.
type Function struct{ Package, Name string }

// Config is a complete set of settings.
type Config struct {
	// Source names the file or the text that the settings come from, for errors.
	Source string
	// Dir is what the Exclude patterns are relative to. "" means the module's root.
	Dir string
	// Switches turns rules and kinds on and off. A later one overrides an earlier one.
	Switches   []Switch
	Severities map[string]Severity
	Conflicts  Conflicts
	FailOn     Severity
	Exclude    []string
	Uncached   []string
	// Workloads are further types that hold a pod template.
	Workloads []string
	// Manifests holds the files and folders with the roles and CRDs, relative to Dir. If it is nil, they are searched for.
	Manifests []string
	// Helpers is the helper package's folder, relative to the module's root. If it is
	// empty, each fix picks one that the image build sees.
	Helpers string
	// ForeignKeys are label and annotation keys that are never the operator's own.
	ForeignKeys []string
	UnsafeFixes bool
	Subset      Function
	Merge       Function
	Tags        []string
	Tests       bool
	Generated   bool
	// Baseline is the command's baseline file, relative to Dir, or "".
	Baseline string
	// AllModules makes the command's ./... include nested modules.
	AllModules bool
}

// Switch turns a rule, or one kind of it, on or off.
type Switch struct {
	Name string
	On   bool
}

// Default returns the settings that hold without a configuration.
func Default() *Config {
	return &Config{Conflicts: Retry, FailOn: Warning, Severities: map[string]Severity{}}
}

// HelperFolder returns the configured folder of the helper package, or else the usual one.
func (c *Config) HelperFolder() string { return cmp.Or(c.Helpers, "internal/reconcileutil") }

// All is the name that switches every rule.
const All = "all"

// Enabled reports whether a kind of finding is on.
func (c *Config) Enabled(rule, kind string, byDefault bool) bool {
	for _, s := range slices.Backward(c.Switches) {
		if s.Name == All || s.Name == rule || s.Name == rule+"/"+kind {
			return s.On
		}
	}
	return byDefault
}

// Switch adds a layer of switches, within which the more specific name wins.
func (c *Config) Switch(enable, disable []string) {
	var layer []Switch
	for _, name := range enable {
		layer = append(layer, Switch{name, true})
	}
	for _, name := range disable {
		layer = append(layer, Switch{name, false})
	}
	specificity := func(s Switch) int {
		if s.Name == All {
			return -1
		}
		return strings.Count(s.Name, "/")
	}
	slices.SortStableFunc(layer, func(a, b Switch) int { return specificity(a) - specificity(b) })
	c.Switches = append(c.Switches, layer...)
}

// Severity returns the configured severity of a kind of finding, or else fallback.
func (c *Config) Severity(rule, kind string, fallback Severity) Severity {
	for _, name := range []string{rule + "/" + kind, rule} {
		if severity, ok := c.Severities[name]; ok {
			return severity
		}
	}
	return fallback
}

// Excludes reports whether a pattern matches the file or a folder around it.
func (c *Config) Excludes(file, moduleRoot string) bool {
	base := c.Dir
	if base == "" {
		base = moduleRoot
	}
	relative, err := filepath.Rel(base, file)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(relative)) ||
			doublestar.MatchUnvalidated(pattern+"/**", filepath.ToSlash(relative))
	})
}

// NamedTypes returns all the types that the settings name.
func (c *Config) NamedTypes() []string { return slices.Concat(c.Uncached, c.Workloads) }

// NoSuchType returns the error about one of those.
func (c *Config) NoSuchType(typeName string) error {
	key := "uncached"
	if slices.Contains(c.Workloads, typeName) {
		key = "workloads"
	}
	return fmt.Errorf("%s: %s: there is no type %s in this module or its dependencies", c.Source, key, typeName)
}

// BadWorkload returns the error about a type under workloads that cannot be one.
func (c *Config) BadWorkload(cause error) error {
	return fmt.Errorf("%s: workloads: %w", c.Source, cause)
}

// CheckName returns an error unless name is one of the rules and kinds in known.
func CheckName(name string, known []string) error {
	if slices.Contains(known, name) {
		return nil
	}
	rule, _, _ := strings.Cut(name, "/")
	isKind := slices.Contains(known, rule)
	related := slices.DeleteFunc(slices.Clone(known), func(k string) bool {
		if isKind {
			return k != rule && !strings.HasPrefix(k, rule+"/")
		}
		return strings.Contains(k, "/")
	})
	return notOneOf("rule", name, related)
}

func notOneOf(what, got string, allowed []string) error {
	return fmt.Errorf("unknown %s %q; use one of %s", what, got, strings.Join(allowed, ", "))
}
