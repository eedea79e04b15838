package config

import (
	"fmt"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// formatVersion is the newest format that this release reads.
const formatVersion = "1"

var (
	metadataKey     = regexp.MustCompile(`^([a-zA-Z0-9.-]+/)?[a-zA-Z0-9][\w.-]*$`)
	conflictsValues = []string{string(Retry), string(Requeue), string(Allow)}
)

// settings is the type of a configuration. It both decodes one and gives the JSON Schema.
func (d *decoder) settings() setting {
	c, switches := d.config, append([]string{All}, d.rules...)
	return d.object(map[string]setting{
		"version":  d.version().about("The format's version."),
		"enable":   d.list(d.scalar(d.ruleInto(&d.enable)).oneOf(switches)).about("Rules, or single kinds, to turn on."),
		"disable":  d.list(d.scalar(d.ruleInto(&d.disable)).oneOf(switches)).about("Rules, or single kinds, to turn off."),
		"severity": d.severities().about("The severity of a rule, or of one kind."),
		"conflicts": d.scalar(c.setConflicts).oneOf(conflictsValues).
			about("What to do about a Conflict that is returned as the reconcile's error."),
		"fail-on":     d.scalar(c.setFailOn).oneOf(severityNames[Note:]).about("The lowest severity that fails a run."),
		"baseline":    d.scalar(c.setBaseline).about("The file with the findings that the command accepts, relative to this one."),
		"all-modules": d.flag(&c.AllModules).about("Whether the command's ./... includes nested modules."),
		"exclude":     d.list(d.scalar(c.addExclude)).about("Files and folders that get no findings, relative to this file."),
		"uncached":    d.list(d.scalar(typeInto(&c.Uncached, "k8s.io/api/core/v1.Secret"))).about("Types that the manager's client reads past its cache, as import/path.Name."),
		"workloads": d.list(d.scalar(typeInto(&c.Workloads, "example.com/operator/api/v1.Worker"))).
			about("Further kinds that roll pods from a template in their spec, as import/path.Name."),
		"manifests":    d.list(d.scalar(c.addManifests)).about("The files and folders with roles, CRDs and charts, relative to this file."),
		"helpers":      d.scalar(c.setHelpers).about("The helper package's folder, relative to go.mod."),
		"foreign-keys": d.list(d.scalar(c.addForeignKeys)).about("Labels and annotations that others put on your workloads."),
		"unsafe-fixes": d.flag(&c.UnsafeFixes).about("Whether to make the fixes that change what the program does."),
		"functions": d.object(map[string]setting{
			"subset": d.function(&c.Subset).about("A func(desired, live map[string]string) bool, as import/path.Name."),
			"merge":  d.function(&c.Merge).about("A func(live, desired map[string]string) map[string]string, as import/path.Name."),
		}).about("Your own functions, for fixes to call."),
		"tags":      d.list(d.scalar(c.addTags)).about("Build tags, for the command."),
		"tests":     d.flag(&c.Tests).about("Whether to lint test files and test support."),
		"generated": d.flag(&c.Generated).about("Whether to lint generated files."),
	})
}

func checkVersion(version string) error {
	if version != formatVersion {
		return fmt.Errorf("this release reads version %s, not %q", formatVersion, version)
	}
	return nil
}

func (c *Config) setConflicts(value string) error {
	c.Conflicts = Conflicts(strings.ToLower(value))
	if !slices.Contains(conflictsValues, string(c.Conflicts)) {
		return notOneOf("value", value, conflictsValues)
	}
	return nil
}

func (c *Config) setFailOn(value string) (err error) {
	c.FailOn, err = ParseSeverity(value, Never)
	return err
}

func withSlashes(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func relativePath(name string) (string, error) {
	if name == "" || path.IsAbs(name) {
		return "", fmt.Errorf("%q is not a path relative to this file", name)
	}
	return withSlashes(name), nil
}

func (c *Config) setBaseline(name string) (err error) {
	c.Baseline, err = relativePath(name)
	return err
}

func (c *Config) addManifests(name string) error {
	cleaned, err := relativePath(name)
	c.Manifests = append(c.Manifests, cleaned)
	return err
}

func (c *Config) addExclude(pattern string) error {
	cleaned := strings.TrimPrefix(withSlashes(pattern), "/")
	if !doublestar.ValidatePattern(cleaned) {
		return fmt.Errorf("%q is not a valid pattern", pattern)
	}
	c.Exclude = append(c.Exclude, cleaned)
	return nil
}

func typeInto(list *[]string, example string) func(string) error {
	return func(name string) error {
		qualified, err := parseQualified(strings.TrimPrefix(name, "*"), example)
		*list = append(*list, qualified.Package+"."+qualified.Name)
		return err
	}
}

func (c *Config) setHelpers(dir string) error {
	c.Helpers = withSlashes(dir)
	if !filepath.IsLocal(c.Helpers) || !token.IsIdentifier(path.Base(c.Helpers)) {
		return fmt.Errorf("%q is not a folder inside the module whose name can be a package's", dir)
	}
	return nil
}

func (c *Config) addForeignKeys(keys string) error {
	for _, key := range SplitList(keys) {
		if !metadataKey.MatchString(key) {
			return fmt.Errorf("%q is not the key of a label or an annotation", key)
		}
		c.ForeignKeys = append(c.ForeignKeys, key)
	}
	return nil
}

func (c *Config) addTags(tags string) error {
	c.Tags = append(c.Tags, SplitList(tags)...)
	return nil
}
