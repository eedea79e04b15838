package report

import (
	"maps"
	"slices"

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

func (r *run) installs() []*contract.Verdict {
	var all []*contract.Verdict
	for _, root := range slices.Sorted(maps.Keys(r.contracts)) {
		all = append(all, r.contracts[root].Verdicts...)
	}
	return all
}
