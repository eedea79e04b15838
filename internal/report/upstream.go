package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report/directive"
)

// site identifies a finding, wherever it is reported.
type site struct {
	Rule string
	Pos  model.Pos
	// Caller tells apart the findings of a function's callers.
	Caller model.Pos
}

// fileDirectives holds the valid directives of one file.
type fileDirectives struct {
	File    string
	Reaches []directive.Reach
}

// Reported is what a host that sees one package at a time passes on about a package and its
// imports: the sites for which one of them had all the evidence, and their directives.
type Reported struct {
	Sites      []site
	Directives []fileDirectives
}

// inherited is what the imports have reported, ready for looking up.
type inherited struct {
	sites      map[site]bool
	directives map[string][]directive.Reach
}

func inherit(imports []Reported) inherited {
	all := inherited{map[site]bool{}, map[string][]directive.Reach{}}
	for _, fact := range imports {
		for _, s := range fact.Sites {
			all.sites[s] = true
		}
		for _, file := range fact.Directives {
			all.directives[file.File] = file.Reaches
		}
	}
	return all
}

func (r *run) reported() Reported {
	sites := slices.AppendSeq(r.sites, maps.Keys(r.upstream.sites))
	slices.SortFunc(sites, func(a, b site) int {
		return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule, b.Rule), a.Caller.Compare(b.Caller))
	})
	fact := Reported{Sites: slices.Compact(sites)}
	for _, name := range slices.Sorted(maps.Keys(r.parsed)) {
		file := fileDirectives{File: name}
		for _, d := range r.parsed[name] {
			if d.Problem == nil {
				file.Reaches = append(file.Reaches, d.Reach)
			}
		}
		if len(file.Reaches) > 0 && r.owners[name].Package != nil {
			fact.Directives = append(fact.Directives, file)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.upstream.directives)) {
		fact.Directives = append(fact.Directives, fileDirectives{name, r.upstream.directives[name]})
	}
	return fact
}
