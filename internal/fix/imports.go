package fix

import (
	"fmt"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/edit"
	"github.com/reconcilelint/reconcilelint/internal/helpers"
)

// Qualified returns how code at pos refers to a member of a package, importing
// the package if need be. name is the preferred name for the import.
func (b *Builder) Qualified(pkg, name, member string, pos token.Pos) string {
	if pkg == b.Package.Path() {
		return member
	}
	for _, spec := range b.Syntax.Imports {
		if imported := b.Info.PkgNameOf(spec); imported != nil && imported.Imported().Path() == pkg && b.Lookup(imported.Name(), pos) == imported {
			return imported.Name() + "." + member
		}
	}
	if !b.isOwn(pkg) && !b.Module.CanImport(pkg) {
		b.err = fmt.Errorf("it needs %s, which the module does not have", pkg)
	}
	// The name must be free in the whole file, so that all fixes agree on it.
	alias := name
	for n := 2; b.declares(b.Info.Scopes[b.Syntax], alias) || b.Package.Scope().Lookup(alias) != nil; n++ {
		if alias = name + strconv.Itoa(n); n == 2 && !strings.Contains(pkg, ".") {
			alias = "std" + name
		}
	}
	b.change.Imports = append(b.change.Imports, edit.Import{Name: alias, Path: pkg, Renamed: alias != path.Base(pkg)})
	return alias + "." + member
}

func (b *Builder) isOwn(pkg string) bool { return strings.HasPrefix(pkg+"/", b.Module.Path+"/") }

func (b *Builder) declares(scope *types.Scope, name string) bool {
	return scope.Lookup(name) != nil ||
		slices.ContainsFunc(slices.Collect(scope.Children()), func(inner *types.Scope) bool { return b.declares(inner, name) })
}

// helperState is what the module has, and could have, of the helper package.
type helperState struct {
	declared []string
	missing  map[string][]byte
}

// Helper returns how code at pos refers to a function of the helper package.
func (b *Builder) Helper(function string, pos token.Pos) string {
	if b.helpers == nil {
		b.helpers = &helperState{declared: b.Module.Functions(b.Config.Helpers)}
		b.helpers.missing, b.err = helpers.Missing(b.Module, b.Config.Helpers)
	}
	pkg := b.Module.ImportPath(b.Config.Helpers)
	if !slices.Contains(b.helpers.declared, function) {
		b.requestHelper(function)
	}
	if parent, _, ok := strings.Cut(pkg+"/", "/internal/"); ok && !strings.HasPrefix(b.Package.Path()+"/", parent+"/") {
		b.err = fmt.Errorf("this package cannot import %s", pkg)
	}
	return b.Qualified(pkg, path.Base(pkg), function, pos)
}

func (b *Builder) requestHelper(function string) {
	for _, text := range b.helpers.missing {
		if helpers.Declares(text, function) {
			if b.change.NeedsHelpers = b.Module.Root; !b.CanCreate {
				b.err = ErrNoHelpers
			}
			return
		}
	}
	b.err = fmt.Errorf("%s has no function %s, and cannot be given one", b.Config.Helpers, function)
}

// HelperName spells a helper for a title.
func (b *Builder) HelperName(function string) string {
	return path.Base(b.Config.Helpers) + "." + function
}

// Configured returns how code at pos refers to a function that the configuration names.
func (b *Builder) Configured(function config.Function, pos token.Pos) string {
	folder := strings.TrimPrefix(function.Package, b.Module.Path)
	if b.isOwn(function.Package) && !slices.Contains(b.Module.Functions(folder), function.Name) {
		b.err = fmt.Errorf("the configured function %s.%s does not exist", function.Package, function.Name)
	}
	name := strings.NewReplacer("-", "", ".", "").Replace(path.Base(function.Package))
	return b.Qualified(function.Package, name, function.Name, pos)
}
