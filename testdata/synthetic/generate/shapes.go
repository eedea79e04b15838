package generate

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"text/template"
)

//go:embed shapes/*.tmpl
var shapeFiles embed.FS

var (
	// templates holds the shapes, which are named RULE/VARIANT, and the parts that they share.
	// A template's data is a scope, which also explains $w, $n and $R.
	templates    = template.Must(template.ParseFS(shapeFiles, "shapes/*.tmpl"))
	shapesByRule = groupShapes()
)

func groupShapes() map[string][]string {
	groups := map[string][]string{}
	for _, t := range templates.Templates() {
		if rule, _, isShape := strings.Cut(t.Name(), "/"); isShape {
			groups[rule] = append(groups[rule], t.Name())
		}
	}
	for _, shapes := range groups {
		slices.Sort(shapes)
	}
	return groups
}

// Rules lists the rules whose bugs are generated.
func Rules() []string { return slices.Sorted(maps.Keys(shapesByRule)) }

func (f *file) pickShape() string {
	for {
		shape := pick(f, shapesByRule[pick(f, Rules())])
		if !readsLister(shape) {
			return shape
		}
		if !f.readsLister {
			f.readsLister = true
			return shape
		}
	}
}

func readsLister(shape string) bool {
	return strings.Contains(templates.Lookup(shape).Root.String(), "r.Pods.")
}

// render panics on a mistake in a template, as template.Must does.
func (s scope) render(name string) string {
	var code strings.Builder
	if err := templates.ExecuteTemplate(&code, name, s); err != nil {
		panic(err)
	}
	return s.expand(code.String())
}
