package install

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/kustomize"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// This file sorts the manifests that are in no chart and no kustomization.

func has(set manifest.Set, is func(*manifest.Object) bool) bool {
	return slices.ContainsFunc(set.Objects, is)
}

// isWhole reports whether one file has all that it takes to run something.
func isWhole(set manifest.Set) bool {
	return has(set, (*manifest.Object).IsWorkload) && grants(set) && has(set, (*manifest.Object).IsDefinition)
}

func grants(set manifest.Set) bool {
	return has(set, (*manifest.Object).IsRole) && has(set, (*manifest.Object).IsBinding)
}

// readPlain makes an install of each bundle, and one or more of the files of each top folder.
func (f *finder) readPlain(files []string) {
	bundles := map[string]bool{}
	for _, name := range files {
		for _, o := range f.parse(name).Objects {
			bundles[filepath.Dir(name)] = bundles[filepath.Dir(name)] || len(o.Permissions()) > 0
		}
	}
	groups := map[string][]string{}
	for _, name := range files {
		set, dir := f.parse(name), filepath.Dir(name)
		switch {
		case len(set.Objects)+len(set.Unread) == 0:
		case bundles[dir] && !isWhole(set):
			groups[dir] = append(groups[dir], name)
		case kustomize.FileIn(dir) != "" && !has(set, isForPlainUse) && f.Named == nil:
			// Its kustomization has left it out.
		default:
			groups[f.groupOf(name)] = append(groups[f.groupOf(name)], name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		if bundles[key] {
			f.add(Bundle, commonPath(groups[key]), groups[key])
		} else {
			f.addGroup(groups[key])
		}
	}
}

// addGroup makes an install of each file that is whole, and one of the rest. Files that run nothing go with each whole one.
func (f *finder) addGroup(files []string) {
	rest := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return isWhole(f.parse(name)) })
	runsSomething := func(name string) bool { return has(f.parse(name), (*manifest.Object).IsWorkload) }
	areAdditions := len(rest) < len(files) && !slices.ContainsFunc(rest, runsSomething)
	for _, name := range files {
		switch {
		case slices.Contains(rest, name):
		case areAdditions:
			f.add(Plain, name, append([]string{name}, rest...))
		default:
			f.add(Plain, name, []string{name})
		}
	}
	if areAdditions {
		return
	}
	choices := slices.DeleteFunc(slices.Clone(rest), func(name string) bool {
		return !slices.ContainsFunc(rest, func(other string) bool { return other != name && areAlternatives(f.parse(name), f.parse(other)) })
	})
	if len(choices) == 0 {
		f.add(Plain, commonPath(rest), rest)
	}
	for _, choice := range choices {
		f.add(Plain, choice, slices.DeleteFunc(slices.Clone(rest), func(name string) bool { return name != choice && areAlternatives(f.parse(name), f.parse(choice)) }))
	}
}

// areAlternatives reports whether two files each bind mostly the same rights to one account, as those for one namespace and for all do.
func areAlternatives(a, b manifest.Set) bool {
	if !grants(a) || !grants(b) {
		return false
	}
	for _, first := range accountsOf(&Install{Set: a}) {
		for _, second := range accountsOf(&Install{Set: b}) {
			if first.Name.Is(second.Name) && manifest.Likeness(first.Rules, second.Rules) > 0.5 {
				return true
			}
		}
	}
	return false
}

func (f *finder) add(sort Sort, path string, files []string) {
	found := &Install{Sort: sort, Path: path}
	for _, name := range files {
		found.Add(f.parse(name))
	}
	f.installs = append(f.installs, found)
}

// commonPath returns the only one of some files, or the folder that holds them all.
func commonPath(files []string) string {
	common := cmp.Or(files...)
	for _, name := range files {
		for !contains(common, name) {
			common = filepath.Dir(common)
		}
	}
	return common
}

// isForPlainUse reports whether an object beside a kustomization may be meant for kubectl alone.
func isForPlainUse(o *manifest.Object) bool {
	return o.IsDefinition() || o.IsBinding() || o.IsWorkload()
}

// groupOf returns the folder whose loose files count together with one.
func (f *finder) groupOf(name string) string {
	if f.Named != nil {
		return ""
	}
	top := f.Repository
	if contains(f.Module, name) {
		top = f.Module
	}
	relative, _ := filepath.Rel(top, filepath.Dir(name)) // it is below
	steps := strings.Split(filepath.ToSlash(relative), "/")
	// Examples and old releases stay apart from what is beside them.
	for i := range steps {
		if way := path.Join(steps[:i+1]...); isExample(way) || release.MatchString(way) {
			return filepath.Join(top, way)
		}
	}
	if release.MatchString(filepath.Base(name)) {
		return name
	}
	return filepath.Join(top, steps[0])
}
