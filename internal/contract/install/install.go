// Package install finds the ways in which a repository deploys things, and what each gives to which account.
package install

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/helm"
	"github.com/reconcilelint/reconcilelint/internal/contract/kustomize"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
)

// Sort is what an install is made with.
type Sort string

// The sorts.
const (
	Markers       Sort = "markers"
	Chart         Sort = "chart"
	Kustomization Sort = "kustomization"
	Bundle        Sort = "bundle"
	Plain         Sort = "manifests"
)

// Install is one way to deploy something.
type Install struct {
	manifest.Set
	Sort Sort
	// Path is its folder, or its only file.
	Path string
	// Aside is why it is taken not to deploy today's code, or "".
	Aside string
	// Accounts holds those that it grants something to.
	Accounts []*Account
}

// Definitions returns those of its CRDs.
func (i *Install) Definitions() []manifest.Definition {
	var found []manifest.Definition
	for _, o := range i.Objects {
		found = append(found, o.Definitions()...)
	}
	return found
}

// Read sorts the files of a search into installs, in the order of their paths.
func (s Search) Read(files []string) []*Install {
	f := &finder{Search: s, parsed: map[string]manifest.Set{}, isUsed: map[string]bool{}}
	files = f.readCharts(files)
	files = f.readKustomizations(files)
	f.readPlain(files)
	f.installs = slices.DeleteFunc(f.installs, func(i *Install) bool { return len(i.Objects)+len(i.Unread) == 0 })
	slices.SortStableFunc(f.installs, func(a, b *Install) int { return cmp.Compare(a.Path, b.Path) })
	for _, found := range f.installs {
		found.Accounts = accountsOf(found)
		if s.Named == nil {
			found.Aside = f.whyAside(found)
		}
	}
	return f.installs
}

type finder struct {
	Search
	installs []*Install
	parsed   map[string]manifest.Set
	// isUsed holds what is a part of another install, by its real path.
	isUsed map[string]bool
}

func (f *finder) parse(name string) manifest.Set {
	set, isKnown := f.parsed[name]
	if !isKnown {
		set = manifest.ReadFile(name)
		f.parsed[name] = set
	}
	return set
}

// readCharts returns the files that are in none.
func (f *finder) readCharts(files []string) []string {
	var folders []string
	rest := slices.DeleteFunc(slices.Clone(files), func(name string) bool {
		dir := chartOf(name)
		if dir != "" && !slices.Contains(folders, dir) {
			folders = append(folders, dir)
		}
		return dir != ""
	})
	var charts []*Install
	for _, dir := range folders {
		set, subcharts := helm.Read(resolved(dir))
		charts = append(charts, &Install{Set: set, Sort: Chart, Path: dir})
		for _, sub := range subcharts {
			f.isUsed[sub] = true
		}
	}
	f.addUnused(charts)
	return rest
}

func (f *finder) addUnused(installs []*Install) {
	for _, found := range installs {
		if !f.isUsed[resolved(found.Path)] {
			f.installs = append(f.installs, found)
		}
	}
}

// chartOf returns the folder of the chart that a file is a part of, or "".
func chartOf(name string) string {
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		// A chart at the top of a repository has other things beside it.
		isAtTop := exists(filepath.Join(dir, "go.mod"))
		if helm.IsChart(dir) && (!isAtTop || contains(filepath.Join(dir, "templates"), name)) {
			return dir
		}
		if isAtTop {
			break
		}
	}
	return ""
}

// readKustomizations returns the files that none of them uses.
func (f *finder) readKustomizations(files []string) []string {
	builder := &kustomize.Builder{Read: f.parse}
	var built []*Install
	for _, name := range files {
		dir := filepath.Dir(name)
		if !strings.HasPrefix(strings.ToLower(filepath.Base(name)), "kustomization") || kustomize.FileIn(dir) != name {
			continue
		}
		result := builder.Build(resolved(dir))
		f.isUsed[resolved(name)] = true
		for _, used := range result.Uses {
			// What an example builds on is still an install by itself.
			f.isUsed[used] = f.isUsed[used] || !isFolder(used) || f.Named != nil || !isExample(f.relative(dir))
		}
		if !result.IsComponent {
			built = append(built, &Install{Set: result.Set, Sort: Kustomization, Path: dir})
		}
	}
	f.addUnused(built)
	return slices.DeleteFunc(files, func(name string) bool {
		isAlsoAppliedAlone := isWhole(f.parse(name)) && kustomize.FileIn(filepath.Dir(name)) == ""
		return f.isUsed[resolved(name)] && !isAlsoAppliedAlone
	})
}

func (f *finder) relative(name string) string {
	relative, _ := filepath.Rel(f.Repository, name) // it is below
	return filepath.ToSlash(relative)
}

var (
	isExample = regexp.MustCompile(`(^|/)(examples?|samples?|docs?|demos?|hack|contrib|scripts)(/|$)`).MatchString
	release   = regexp.MustCompile(`(^|[/_.-])v?\d+\.\d+\.(\d+|x)`)
)

// stagingFolder is where some projects keep the next release's manifests.
const stagingFolder = "manifest_staging"

func (f *finder) whyAside(found *Install) string {
	relative := f.relative(found.Path)
	switch {
	case isExample(relative):
		return "it is an example"
	case release.MatchString(relative):
		return "it is for an earlier release"
	case exists(filepath.Join(f.Repository, stagingFolder, relative)) && relative != ".":
		return "it is for the last release, and " + stagingFolder + " has the next"
	}
	return ""
}

// Unreadable returns the install at a path that cannot be searched.
func Unreadable(path string, cause error) *Install {
	found := &Install{Sort: Plain, Path: path}
	found.Unread = []manifest.Unread{manifest.Missing(path, cause.Error())}
	found.Accounts = accountsOf(found)
	return found
}
