package survey

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/install"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// CutMarkers returns the unified diff that leaves the module's markers only what the role has, and gives them what they lack.
func (r *Role) CutMarkers() (string, error) {
	markers := r.markers()
	if len(markers) == 0 {
		return "", errors.New("the module has no RBAC markers; reconcilelint rbac prints the ones that it needs")
	}
	if name := r.leftOutByTags(); name != "" {
		return "", fmt.Errorf("%s is left out by a build constraint, and may need any of the markers; pass its -tags", r.relative(name))
	}
	// replaced holds the texts of the markers that take the place of each line, by file.
	replaced := map[string]map[int][]string{}
	for i, m := range markers {
		texts := r.cut(m)
		if i == 0 {
			texts = append(texts, r.missingMarkers()...)
		}
		if replaced[m.Pos.Filename] == nil {
			replaced[m.Pos.Filename] = map[int][]string{}
		}
		replaced[m.Pos.Filename][m.Pos.Line] = texts
	}
	var diff strings.Builder
	for _, file := range slices.Sorted(maps.Keys(replaced)) {
		before, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		name := r.relative(file)
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, string(before), rewritten(string(before), replaced[file])))
	}
	return diff.String(), nil
}

// leftOutByTags returns a file with a build constraint that uses a client, and that was not analysed, or "".
func (r *Role) leftOutByTags() string {
	isOfClient := func(path string) bool { return kube.Within(path, kube.ClientPackage, kube.ClientGoModule) }
	for _, c := range r.contracts {
		for _, name := range c.Index.Containing("//go:build ") {
			if !r.outcome.Analysed[name] && !c.Index.ServesTests(name) && project.Imports(c.Index.Syntax(name), isOfClient) && hasFunctions(c.Index.Syntax(name)) {
				return name
			}
		}
	}
	return ""
}

// hasFunctions tells code from a file that only pins tools by its imports.
func hasFunctions(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		_, isFunction := decl.(*ast.FuncDecl)
		return isFunction
	})
}

// cut returns the texts of the markers that are left of one.
func (r *Role) cut(m marker.RBAC) []string {
	var kept []manifest.Right
	isWhole := true
	for granted := range contract.RuleOf(m).Rights() {
		isWhole = isWhole && r.has(granted)
		for _, own := range r.rights {
			if right, overlap := common(own, granted); overlap && !slices.Contains(kept, right) {
				kept = append(kept, right)
			}
		}
	}
	if isWhole {
		return []string{m.Text}
	}
	return spellMarkers(kept, m.Others())
}

func (r *Role) missingMarkers() []string {
	for _, verdict := range r.outcome.Coverage.Installs {
		if verdict.Sort == install.Markers {
			return spellMarkers(r.reported(verdict), "")
		}
	}
	return nil
}

// spellMarkers returns one text for each resource of some rights. others holds further arguments.
func spellMarkers(rights []manifest.Right, others string) []string {
	var resources []manifest.Right
	verbs := map[manifest.Right][]string{}
	for _, right := range rights {
		resource := manifest.Right{Group: right.Group, Resource: right.Resource}
		if verbs[resource] == nil {
			resources = append(resources, resource)
		}
		verbs[resource] = append(verbs[resource], right.Verb)
	}
	var texts []string
	for _, resource := range resources {
		whole := marker.Spell(resource.Group, resource.Resource, slices.Compact(slices.SortedFunc(slices.Values(verbs[resource]), compareVerbs)))
		_, text, _ := strings.Cut(whole, marker.RBACPrefix)
		texts = append(texts, text+others)
	}
	return texts
}

// rewritten replaces the markers on some lines, and keeps how each of those starts and ends.
func rewritten(source string, replaced map[int][]string) string {
	var out strings.Builder
	number := 0
	for line := range strings.Lines(source) {
		number++
		texts, isMarker := replaced[number]
		if !isMarker {
			out.WriteString(line)
			continue
		}
		start, rest, _ := strings.Cut(line, marker.RBACPrefix)
		ending := cmp.Or(rest[len(strings.TrimRight(rest, " \t\r\n")):], "\n")
		// Code that stands before the marker stays, once.
		if comment := strings.LastIndex(start, "//"); strings.TrimSpace(start[:comment]) != "" {
			out.WriteString(strings.TrimRight(start[:comment], " ") + ending)
			start = start[comment:]
		}
		for _, text := range texts {
			out.WriteString(start + marker.RBACPrefix + text + ending)
		}
	}
	return out.String()
}
