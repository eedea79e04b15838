package config

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
)

// formatVersion is the newest format that this release reads.
const formatVersion = "1"

var metadataKey = regexp.MustCompile(`^([a-zA-Z0-9.-]+/)?[a-zA-Z0-9][\w.-]*$`)

type decoder struct {
	name            string
	rules           []string
	config          *Config
	enable, disable []string
	problems        []error
}

// Decode checks and converts parsed settings, which may be nil.
func Decode(name string, settings *yaml.Node, rules []string) (*Config, error) {
	d := &decoder{name: name, rules: rules, config: Default()}
	if settings != nil {
		d.keys("", settings, d.schema())
	}
	d.config.Switch(d.enable, d.disable)
	return d.config, errors.Join(d.problems...)
}

// setter stores the value of the setting that key names.
type setter func(key string, value *yaml.Node)

func (d *decoder) schema() map[string]setter {
	c := d.config
	return map[string]setter{
		"version": d.scalar(func(version string) error {
			if version != formatVersion {
				return fmt.Errorf("this release reads version %s, not %q", formatVersion, version)
			}
			return nil
		}),
		"enable":   d.list(d.ruleInto(&d.enable)),
		"disable":  d.list(d.ruleInto(&d.disable)),
		"severity": d.severities,
		"conflicts": d.scalar(func(value string) error {
			allowed := []string{string(Retry), string(Requeue), string(Allow)}
			if c.Conflicts = Conflicts(strings.ToLower(value)); !slices.Contains(allowed, string(c.Conflicts)) {
				return notOneOf("value", value, allowed)
			}
			return nil
		}),
		"fail-on": d.scalar(func(value string) (err error) {
			c.FailOn, err = ParseSeverity(value, Never)
			return err
		}),
		"exclude": d.list(func(pattern string) error {
			cleaned := strings.TrimPrefix(path.Clean(strings.ReplaceAll(pattern, `\`, "/")), "/")
			if !doublestar.ValidatePattern(cleaned) {
				return fmt.Errorf("%q is not a valid pattern", pattern)
			}
			c.Exclude = append(c.Exclude, cleaned)
			return nil
		}),
		"uncached": d.list(func(name string) error {
			qualified, err := parseQualified(strings.TrimPrefix(name, "*"), "k8s.io/api/core/v1.Secret")
			c.Uncached = append(c.Uncached, qualified.Package+"."+qualified.Name)
			return err
		}),
		"manifests": d.list(func(name string) error {
			if name == "" || path.IsAbs(name) {
				return fmt.Errorf("%q is not a path relative to this file", name)
			}
			c.Manifests = append(c.Manifests, path.Clean(strings.ReplaceAll(name, `\`, "/")))
			return nil
		}),
		"helpers": d.scalar(func(dir string) error {
			c.Helpers = path.Clean(strings.ReplaceAll(dir, `\`, "/"))
			if !filepath.IsLocal(c.Helpers) || !token.IsIdentifier(path.Base(c.Helpers)) {
				return fmt.Errorf("%q is not a folder inside the module whose name can be a package's", dir)
			}
			return nil
		}),
		"foreign-keys": d.list(func(keys string) error {
			for _, key := range SplitList(keys) {
				if !metadataKey.MatchString(key) {
					return fmt.Errorf("%q is not the key of a label or an annotation", key)
				}
				c.ForeignKeys = append(c.ForeignKeys, key)
			}
			return nil
		}),
		"unsafe-fixes": d.flag(&c.UnsafeFixes),
		"functions": func(key string, value *yaml.Node) {
			d.keys(key+".", value, map[string]setter{"subset": d.function(&c.Subset), "merge": d.function(&c.Merge)})
		},
		"tags": d.list(func(tags string) error {
			c.Tags = append(c.Tags, SplitList(tags)...)
			return nil
		}),
		"tests":     d.flag(&c.Tests),
		"generated": d.flag(&c.Generated),
	}
}

// SplitList splits a list that is separated by commas or spaces.
func SplitList(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

func (d *decoder) report(at *yaml.Node, key string, err error) {
	if err == nil {
		return
	}
	where := d.name
	if at.Line > 0 {
		where = fmt.Sprintf("%s:%d", d.name, at.Line)
	}
	if key != "" {
		where += ": " + key
	}
	d.problems = append(d.problems, fmt.Errorf("%s: %w", where, err))
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

func (d *decoder) pairs(key string, mapping *yaml.Node, visit func(name, value *yaml.Node)) {
	if mapping.Kind != yaml.MappingNode {
		d.report(mapping, key, errors.New(`want lines of the form "key: value"`))
		return
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		if seen[pair[0].Value] {
			d.report(pair[0], key, fmt.Errorf("%q is set twice", pair[0].Value))
		}
		seen[pair[0].Value] = true
		visit(pair[0], resolve(pair[1]))
	}
}

func (d *decoder) keys(prefix string, mapping *yaml.Node, schema map[string]setter) {
	parent := strings.TrimSuffix(prefix, ".")
	d.pairs(parent, mapping, func(name, value *yaml.Node) {
		if set, ok := schema[name.Value]; !ok {
			d.report(name, parent, notOneOf("key", name.Value, slices.Sorted(maps.Keys(schema))))
		} else if !isNull(value) {
			set(prefix+name.Value, value)
		}
	})
}

func (d *decoder) scalar(set func(string) error) setter {
	return func(key string, value *yaml.Node) {
		if value.Kind != yaml.ScalarNode {
			d.report(value, key, errors.New("want a single value"))
			return
		}
		d.report(value, key, set(strings.TrimSpace(value.Value)))
	}
}

// list accepts a sequence, or one item by itself.
func (d *decoder) list(add func(string) error) setter {
	return func(key string, value *yaml.Node) {
		items := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			items = value.Content
		}
		for _, item := range items {
			if !isNull(item) {
				d.scalar(add)(key, resolve(item))
			}
		}
	}
}

func (d *decoder) flag(target *bool) setter {
	return func(key string, value *yaml.Node) {
		if value.Style != 0 && (value.Value == "true" || value.Value == "false") {
			*target = value.Value == "true"
		} else if value.Decode(target) != nil {
			d.report(value, key, fmt.Errorf("want true or false, not %q", value.Value))
		}
	}
}

func (d *decoder) ruleInto(target *[]string) func(string) error {
	return func(list string) error {
		names, err := RuleNames(list, d.rules)
		*target = append(*target, names...)
		return err
	}
}

// RuleNames splits and checks a list of rules and kinds, in which "all" is allowed.
func RuleNames(list string, rules []string) ([]string, error) {
	names := SplitList(strings.ToLower(list))
	for _, name := range names {
		if err := CheckName(name, append([]string{All}, rules...)); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (d *decoder) severities(key string, mapping *yaml.Node) {
	d.pairs(key, mapping, func(name, value *yaml.Node) {
		rule := strings.ToLower(name.Value)
		d.report(name, key, CheckName(rule, d.rules))
		d.scalar(func(level string) (err error) {
			d.config.Severities[rule], err = ParseSeverity(level, Error)
			return err
		})(key+"."+name.Value, value)
	})
}

func (d *decoder) function(target *Function) setter {
	return d.scalar(func(name string) (err error) {
		*target, err = parseQualified(name, "example.com/operator/internal/maps.Merge")
		return err
	})
}

func parseQualified(name, example string) (Function, error) {
	dot := strings.LastIndex(name, ".")
	if dot < 0 || !strings.Contains(name[:dot], "/") || !token.IsIdentifier(name[dot+1:]) {
		return Function{}, fmt.Errorf("%q is not an import path and a name, such as %s", name, example)
	}
	return Function{Package: name[:dot], Name: name[dot+1:]}, nil
}
