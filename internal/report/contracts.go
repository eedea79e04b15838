package report

import (
	"go/types"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/manifest"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
)

// contractOf returns the contract of the module whose code leads to a site, or nil.
func (r *run) contractOf(s *model.Site) *contract.Contract {
	for _, link := range s.Path() {
		owner := r.owners[link.File]
		if owner.Package == nil {
			continue
		}
		if root := owner.Module.Root; r.contracts[root] == nil {
			r.contracts[root] = contract.New(contract.Input{
				Index: r.fixesFor(owner.Package).Index, Config: r.Config, Dir: r.Dir, Registrations: r.Engine.Link.Registrations,
			})
		}
		return r.contracts[owner.Module.Root]
	}
	return nil
}

func (r *run) unreadManifests() []manifest.Unread {
	var all []manifest.Unread
	for _, root := range slices.Sorted(maps.Keys(r.contracts)) {
		for _, unread := range r.contracts[root].Unread() {
			if !slices.ContainsFunc(all, func(other manifest.Unread) bool { return other.File == unread.File }) {
				all = append(all, unread)
			}
		}
	}
	return all
}

// folderOf returns that of a package which a pass imports, however indirectly, or "".
func folderOf(pass *analysis.Pass, path string) string {
	seen := map[*types.Package]bool{}
	for queue := []*types.Package{pass.Pkg}; len(queue) > 0; queue = queue[1:] {
		pkg := queue[0]
		if names := pkg.Scope().Names(); pkg.Path() == path && len(names) > 0 {
			if name := pass.Fset.Position(pkg.Scope().Lookup(names[0]).Pos()).Filename; filepath.IsAbs(name) {
				return filepath.Dir(name)
			}
		}
		for _, imported := range pkg.Imports() {
			if !seen[imported] {
				seen[imported], queue = true, append(queue, imported)
			}
		}
	}
	return ""
}
