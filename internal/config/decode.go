package config

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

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
		d.settings().set("", settings)
	}
	d.config.Source = name
	d.config.Switch(d.enable, d.disable)
	return d.config, errors.Join(d.problems...)
}

// setting is a part of a configuration.
type setting struct {
	shape
	// set stores the value, which key names.
	set func(key string, value *yaml.Node)
}

func (s setting) about(description string) setting {
	s.Description = description
	return s
}

func (s setting) oneOf(values []string) setting {
	s.Enum = values
	return s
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

func (d *decoder) object(parts map[string]setting) setting {
	shapes := map[string]shape{}
	for name, part := range parts {
		shapes[name] = part.shape
	}
	return setting{objectWith(shapes), func(key string, mapping *yaml.Node) {
		d.pairs(key, mapping, func(name, value *yaml.Node) {
			if part, ok := parts[name.Value]; !ok {
				d.report(name, key, notOneOf("key", name.Value, slices.Sorted(maps.Keys(parts))))
			} else if !isNull(value) {
				part.set(strings.TrimPrefix(key+"."+name.Value, "."), value)
			}
		})
	}}
}

func (d *decoder) scalar(set func(string) error) setting {
	return setting{shape{Type: "string"}, func(key string, value *yaml.Node) {
		if value.Kind != yaml.ScalarNode {
			d.report(value, key, errors.New("want a single value"))
			return
		}
		d.report(value, key, set(strings.TrimSpace(value.Value)))
	}}
}

func (d *decoder) version() setting {
	return setting{shape{Const: formatVersion}, d.scalar(checkVersion).set}
}

// list accepts a sequence, or one item by itself.
func (d *decoder) list(each setting) setting {
	return setting{shape{AnyOf: []shape{{Type: "array", Items: &each.shape}, {Type: "string"}}}, func(key string, value *yaml.Node) {
		items := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			items = value.Content
		}
		for _, item := range items {
			if !isNull(item) {
				each.set(key, resolve(item))
			}
		}
	}}
}

func (d *decoder) flag(target *bool) setting {
	return setting{shape{Type: "boolean"}, func(key string, value *yaml.Node) {
		if value.Style != 0 && (value.Value == "true" || value.Value == "false") {
			*target = value.Value == "true"
		} else if value.Decode(target) != nil {
			d.report(value, key, fmt.Errorf("want true or false, not %q", value.Value))
		}
	}}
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

func (d *decoder) severities() setting {
	shapes := map[string]shape{}
	for _, rule := range d.rules {
		shapes[rule] = shape{Enum: severityNames[Note:Never]}
	}
	return setting{objectWith(shapes), func(key string, mapping *yaml.Node) {
		d.pairs(key, mapping, func(name, value *yaml.Node) {
			rule := strings.ToLower(name.Value)
			d.report(name, key, CheckName(rule, d.rules))
			d.scalar(func(level string) (err error) {
				d.config.Severities[rule], err = ParseSeverity(level, Error)
				return err
			}).set(key+"."+name.Value, value)
		})
	}}
}

func (d *decoder) function(target *Function) setting {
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
