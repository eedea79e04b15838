package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/report/directive"
)

// site identifies a finding, wherever it is reported.
type site struct {
	Rule string
	Pos  model.Pos
}

// fileDirectives holds the valid directives of one file.
type fileDirectives struct {
	File    string
	Reaches []directive.Reach
}

// upstream is what a go/analysis host is told of a package and its imports: the
// sites for which one of them had all the evidence, and their directives.
type upstream struct {
	Sites      []site
	Directives []fileDirectives
}

func (*upstream) AFact() {}

func (u *upstream) String() string { return fmt.Sprintf("%d reported sites", len(u.Sites)) }

// inherited is upstream, ready for looking up.
type inherited struct {
	sites      map[site]bool
	directives map[string][]directive.Reach
}

func importUpstream(pass *analysis.Pass) inherited {
	all := inherited{map[site]bool{}, map[string][]directive.Reach{}}
	for _, imported := range pass.Pkg.Imports() {
		var fact upstream
		pass.ImportPackageFact(imported, &fact)
		for _, s := range fact.Sites {
			all.sites[s] = true
		}
		for _, file := range fact.Directives {
			all.directives[file.File] = file.Reaches
		}
	}
	return all
}

func (r *run) exportUpstream(pass *analysis.Pass) {
	sites := slices.AppendSeq(r.sites, maps.Keys(r.upstream.sites))
	slices.SortFunc(sites, func(a, b site) int { return cmp.Or(a.Pos.Compare(b.Pos), cmp.Compare(a.Rule, b.Rule)) })
	fact := upstream{Sites: slices.Compact(sites)}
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
	if len(fact.Sites)+len(fact.Directives) > 0 {
		pass.ExportPackageFact(&fact)
	}
}
