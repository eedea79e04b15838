package report

import (
	"errors"
	"go/ast"
	"path/filepath"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/config/project"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/report/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// fixHost answers the questions of a package's fixes.
type fixHost struct{ *run }

func (h fixHost) File(name string) *source.File {
	if file := h.file(name); file != nil || h.options.Files == nil {
		return file
	}
	return h.options.Files(name)
}

func (h fixHost) Editable(file *source.File) error {
	if module := project.Find(filepath.Dir(file.Name)); module == nil || module.Root != h.Module.Root {
		return errors.New("the code to change is in another module; run reconcilelint there")
	}
	if h.Config.Excludes(file.Name, h.Module.Root) || !h.Config.Generated && ast.IsGenerated(file.Syntax) {
		return errors.New("the code to change is generated or excluded; change its source")
	}
	return nil
}

func (h fixHost) Ignores(rule string, site *model.Site) bool {
	for _, link := range []*model.Site{site, site.In(h.pass.Pkg.Path())} {
		if file := h.File(link.File); file != nil {
			start, _ := file.Span(file.At(link.Pos))
			for _, d := range h.silencer.directives(file) {
				if _, covers := d.Covers(rule, "", file.Line(start)); covers {
					return true
				}
			}
		}
	}
	return false
}

// fixFor returns the fix for a finding in the file home, if this host can make all of it.
func (r *run) fixFor(found rule.Finding, home *source.File) (*edit.Fix, error) {
	made, err := r.fixes.Build(found.SharedAs, found.Fix)
	switch {
	case err != nil && r.options.Files != nil && errors.Is(err, fix.ErrElsewhere):
		return nil, errors.New("some of the code to change was not loaded; fix it by hand")
	case err != nil || r.options.Files != nil:
		return made, err
	case slices.ContainsFunc(made.Changes, func(change *edit.Change) bool { return change.File != home && !r.options.EditsPackage }):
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
