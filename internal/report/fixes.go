package report

import (
	"errors"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// fixHost answers the questions of a module's fixes.
type fixHost struct {
	*run
	module *project.Module
}

func (h fixHost) File(name string) *source.File { return h.Input.File(name) }

func (h fixHost) Editable(file *source.File) error {
	owner := h.owners[file.Name]
	switch {
	case owner.Package == nil || owner.Module.Root != h.module.Root:
		return errors.New("the code to change is in another module; run reconcilelint there")
	case h.Config.Excludes(file.Name, h.module.Root) || !h.Config.Generated && ast.IsGenerated(file.Syntax):
		return errors.New("the code to change is generated or excluded; change its source")
	}
	return nil
}

func (h fixHost) Ignores(rule string, site *model.Site) bool {
	return !climb(site, func(stop *model.Site) bool { return len(h.covering(rule, "", stop)) == 0 })
}

// fixesFor returns what the fixes of a package's module share.
func (r *run) fixesFor(pkg *Package) *fix.Context {
	if r.fixes[pkg.Module.Root] == nil {
		index := pkg.Module.NewIndex(nil)
		if r.Index != nil {
			index = r.Index(pkg.Module)
		}
		r.fixes[pkg.Module.Root] = &fix.Context{Host: fixHost{r, pkg.Module}, Index: index, Config: r.Config, Result: r.Engine}
	}
	return r.fixes[pkg.Module.Root]
}

// fixFor returns the fix for a finding in the file home, if this host can make all of it.
func (r *run) fixFor(found rule.Finding, home *source.File) (*edit.Fix, error) {
	for link := range found.Site.Chain() {
		if owner := r.owners[link.File]; owner.Package != nil && owner.Broken {
			return nil, errors.New("its package does not type-check; mend that, and run again")
		}
	}
	if found.Fix == nil {
		return nil, errNeedsAuthor
	}
	made, err := r.fixesFor(r.owners[home.Name].Package).Build(found.SharedAs, found.Fix)
	switch {
	case err != nil && r.IsCommand && errors.Is(err, fix.ErrElsewhere):
		return nil, errors.New("some of the code to change is in another module, or was not loaded; fix it by hand")
	case err != nil || r.IsCommand:
		return made, err
	case slices.ContainsFunc(made.Changes, func(change *edit.Change) bool { return change.File != home && !r.EditsPackage }):
		return nil, fix.ErrElsewhere
	case made.NeedsHelpers():
		return nil, fix.ErrNoHelpers
	}
	return made, nil
}

// Fixes returns the findings' fixes: the safe ones, or all.
func Fixes(findings []*Finding, unsafe bool) []*edit.Fix {
	var fixes []*edit.Fix
	for _, f := range findings {
		if f.Fix != nil && (f.Fix.Safe || unsafe) {
			fixes = append(fixes, f.Fix)
		}
	}
	return fixes
}

// WantedFixes returns the fixes that each finding's configuration allows.
func WantedFixes(findings []*Finding) []*edit.Fix {
	return Fixes(slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return !f.IsFixable() }), true)
}
