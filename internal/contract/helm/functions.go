package helm

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// functions returns Helm's. None reaches outside the chart, and none refuses to go on without a value.
func (r *renderer) functions() template.FuncMap {
	all := sprig.HermeticTxtFuncMap()
	// These are slow or differ from run to run, and give no part of a role.
	for name := range sprig.TxtFuncMap() {
		if all[name] == nil || strings.HasPrefix(name, "gen") || slices.Contains([]string{"bcrypt", "htpasswd", "derivePassword"}, name) {
			all[name] = func(...any) string { return manifest.Chosen }
		}
	}
	maps.Copy(all, template.FuncMap{
		"_decide": r.decide, "_step": r.step, "include": r.include, "tpl": r.tpl,
		"toYaml": toYAML, "mustToYaml": toYAML, "toYamlPretty": toYAML, "toToml": toYAML,
		"fromYaml": fromYAML[data], "fromJson": fromYAML[data], "fromYamlArray": fromYAML[[]any], "fromJsonArray": fromYAML[[]any],
		"required": required, "fail": func(string) string { return "" }, "lookup": func(...string) data { return data{} },
		"until": until, "repeat": repeat,
	})
	return all
}

func (r *renderer) include(name string, dot any) (string, error) {
	if r.templates.Lookup(name) == nil {
		return manifest.Unknown, nil // it is in a dependency that has not been fetched
	}
	return r.execute(name, dot)
}

func (r *renderer) tpl(text, dot any) (string, error) {
	source := fmt.Sprint(text)
	if !strings.Contains(source, "{{") {
		return source, nil
	}
	if r.templates.Lookup(source) == nil {
		if err := r.define(source, source); err != nil {
			return "", err
		}
	}
	return r.execute(source, dot)
}

func toYAML(value any) string {
	if _, isChosen := value.(chosen); isChosen {
		return ""
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := encoder.Encode(value); err != nil {
		return manifest.Unknown
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func fromYAML[T data | []any](text string) (decoded T, err error) {
	err = decode([]byte(text), &decoded)
	return decoded, err
}

func required(_ string, value any) any {
	if value == nil || value == "" {
		return manifest.Chosen
	}
	return value
}

func until(count int) ([]int, error) {
	if count > maxSteps {
		return nil, errTooLong
	}
	var numbers []int
	for i := range count {
		numbers = append(numbers, i)
	}
	return numbers, nil
}

func repeat(count int, text string) (string, error) {
	if count < 0 || count > manifest.MaxSize/max(len(text), 1) {
		return "", errTooLong
	}
	return strings.Repeat(text, count), nil
}

// context returns the dot that a file starts with.
func (f *file) context() data {
	context := f.chart.context()
	context["Template"] = data{"Name": f.name, "BasePath": path.Join(f.chart.name, "templates")}
	return context
}

func (c *chart) context() data {
	subcharts := data{}
	for _, sub := range c.subcharts {
		subcharts[sub.name] = sub.context()
	}
	return data{
		"Values": c.values, "Chart": c.metadata, "Subcharts": subcharts, "Files": c.files,
		"Release": data{"Name": "release-name", "Namespace": "default", "Service": "Helm", "IsInstall": true, "IsUpgrade": false, "Revision": 1},
		"Capabilities": data{
			"KubeVersion": kubeVersion{"v1.34.0", "v1.34.0", "1", "34"}, "APIVersions": apiVersions{}, "HelmVersion": data{"Version": "v4.0.0"},
		},
	}
}

type kubeVersion struct{ Version, GitVersion, Major, Minor string }

func (v kubeVersion) String() string { return v.Version }

type apiVersions []string

// Has knows the built-in groups, as "helm template" does.
func (apiVersions) Has(version string) bool {
	group, _, _ := strings.Cut(version, "/")
	return !strings.Contains(version, "beta") && (!strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io"))
}

// files holds a chart's, by their names in it. Templates call its methods.
type files map[string]content

// content is the path of a file, which is only read if a template asks.
type content string

func (c content) String() string {
	text, err := manifest.ReadText(string(c))
	if err != nil {
		return manifest.Unknown
	}
	return string(manifest.WithoutSchemas(text))
}

func (f files) Get(name string) string { return f[name].String() }

func (f files) GetBytes(name string) []byte { return []byte(f.Get(name)) }

func (f files) Lines(name string) []string {
	return strings.Split(strings.TrimSuffix(f.Get(name), "\n"), "\n")
}

func (f files) Glob(pattern string) files {
	matching := maps.Clone(f)
	// In Helm's patterns, two stars cross folders even within a name.
	deep := strings.ReplaceAll(strings.ReplaceAll(pattern, "**/", "**"), "**", "**/*")
	maps.DeleteFunc(matching, func(name string, _ content) bool {
		return !doublestar.MatchUnvalidated(pattern, name) && !doublestar.MatchUnvalidated(deep, name)
	})
	return matching
}

// AsConfig and AsSecrets give the data of a ConfigMap or a Secret, which is of no use here.
func (files) AsConfig() string { return "" }

func (files) AsSecrets() string { return "" }
