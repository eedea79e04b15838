// Package helm renders a chart as "helm template" does with its default values, and then once more
// for each option that can add to its roles.
package helm

import (
	"cmp"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// chart is one that has been loaded, with the values that its parents leave it.
type chart struct {
	dir, name string
	metadata  metadata
	values    data
	files     files
	subcharts []*chart
}

// data is what YAML and templates have no better type for.
type data = map[string]any

// metadata is what is used of Chart.yaml. Templates name these fields.
type metadata struct {
	Name, Version, Description, Type, Home, Icon string

	AppVersion   string `yaml:"appVersion"`
	APIVersion   string `yaml:"apiVersion"`
	KubeVersion  string `yaml:"kubeVersion"`
	Annotations  map[string]string
	Keywords     []string
	Sources      []string
	Dependencies []struct{ Name, Alias, Repository string }
}

// IsChart reports whether a folder holds one.
func IsChart(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "Chart.yaml"))
	return err == nil
}

// Read returns the objects of a chart, and the folders of its subcharts.
func Read(dir string) (_ manifest.Set, subcharts []string) {
	r := &renderer{templates: template.New("").Option("missingkey=zero")}
	r.templates.Funcs(r.functions())
	top := r.load(dir, nil)
	for c := range top.all() {
		r.parse(c)
		r.readDefinitions(c)
		if c != top {
			subcharts = append(subcharts, c.dir)
		}
	}
	r.renderAll()
	return r.Set, subcharts
}

// all yields the subcharts and then the chart, whose named templates take precedence.
func (c *chart) all() iter.Seq[*chart] {
	var list []*chart
	for _, sub := range c.subcharts {
		list = slices.AppendSeq(list, sub.all())
	}
	return slices.Values(append(list, c))
}

func decodeFile[T data | metadata](name string) (decoded T, err error) {
	text, err := manifest.ReadText(name)
	if err != nil {
		return decoded, err
	}
	err = decode(text, &decoded)
	return decoded, err
}

// decode takes the last of a key that is given twice, as Helm does.
func decode[T any](text []byte, into *T) error {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil || len(document.Content) == 0 {
		return err
	}
	dropRepeatedKeys(&document)
	return document.Decode(into)
}

func dropRepeatedKeys(node *yaml.Node) {
	for i := 0; node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		for later := range slices.Chunk(node.Content[i+2:], 2) {
			if later[0].Value == node.Content[i].Value {
				node.Content = slices.Delete(node.Content, i, i+2)
				i -= 2
				break
			}
		}
	}
	for _, child := range node.Content {
		dropRepeatedKeys(child)
	}
}

// load reads a chart's values and finds its subcharts. parents holds the folders above it.
func (r *renderer) load(dir string, parents []string) *chart {
	c := &chart{dir: dir, files: files{}}
	names, _ := doublestar.Glob(os.DirFS(dir), "**", doublestar.WithFilesOnly()) // the pattern is sound
	for _, name := range names {
		c.files[name] = content(filepath.Join(dir, name))
	}
	c.metadata, _ = decodeFile[metadata](filepath.Join(dir, "Chart.yaml")) // it grants nothing
	c.name = cmp.Or(c.metadata.Name, filepath.Base(dir))
	values, err := decodeFile[data](filepath.Join(dir, "values.yaml"))
	if err != nil {
		r.Unread = append(r.Unread, manifest.Missing(filepath.Join(dir, "values.yaml"), err.Error()))
	}
	c.values = overlaid(data{}, values)
	parents = append(slices.Clip(parents), dir)
	for _, subdir := range c.subchartFolders() {
		if IsChart(subdir) && !slices.Contains(parents, subdir) {
			c.adopt(r.load(subdir, parents))
		}
	}
	return c
}

func (c *chart) subchartFolders() []string {
	var folders []string
	entries, _ := os.ReadDir(filepath.Join(c.dir, "charts")) // most have none
	for _, entry := range entries {
		folders = append(folders, filepath.Join(c.dir, "charts", entry.Name()))
	}
	for _, dependency := range c.metadata.Dependencies {
		if folder, isLocal := strings.CutPrefix(dependency.Repository, "file://"); isLocal {
			folders = append(folders, filepath.Join(c.dir, folder))
		}
	}
	for i, folder := range folders {
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			folders[i] = resolved
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(folders)))
}

// adopt gives a subchart the values that its parent has for it, and lets the parent see the result.
func (c *chart) adopt(sub *chart) {
	for _, dependency := range c.metadata.Dependencies {
		if dependency.Name == sub.name && dependency.Alias != "" {
			sub.name, sub.metadata.Name = dependency.Alias, dependency.Alias
		}
	}
	c.subcharts = append(c.subcharts, sub)
	c.passDown(sub)
}

func (c *chart) passDown(sub *chart) {
	own, _ := c.values[sub.name].(data)
	global, _ := c.values["global"].(data)
	sub.values = overlaid(overlaid(sub.values, own), data{"global": overlaid(data{}, global)})
	c.values[sub.name] = sub.values
	for _, further := range sub.subcharts {
		sub.passDown(further)
	}
}

// overlaid returns some values with others on top.
func overlaid(base, top data) data {
	merged := maps.Clone(base)
	for key, value := range top {
		below, isMap := merged[key].(data)
		if above, isAlsoMap := value.(data); isMap && isAlsoMap {
			value = overlaid(below, above)
		}
		merged[key] = value
	}
	return merged
}

// filesIn returns the names of those below one of the chart's folders, from the chart's own.
func (c *chart) filesIn(folder string) []string {
	return slices.Sorted(maps.Keys(c.files.Glob(folder + "/**")))
}

// readDefinitions reads the CRDs that Helm installs as they are.
func (r *renderer) readDefinitions(c *chart) {
	for _, name := range c.filesIn("crds") {
		r.Add(manifest.ReadFile(filepath.Join(c.dir, name)))
	}
}
