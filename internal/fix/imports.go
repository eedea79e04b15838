package fix

import (
	"fmt"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/project"
)

// Qualified returns how code at pos refers to a member of a package, importing
// the package if need be. name is the preferred name for the import.
func (b *Builder) Qualified(pkg, name, member string, pos token.Pos) string {
	if pkg == b.Package.Path() {
		return member
	}
	b.added = append(b.added, member)
	for _, spec := range b.Syntax.Imports {
		if imported := b.Info.PkgNameOf(spec); imported != nil && imported.Imported().Path() == pkg && b.Lookup(imported.Name(), pos) == imported {
			return imported.Name() + "." + member
		}
	}
	if !b.Index.Owns(pkg) && !b.Index.CanImport(pkg) {
		b.err = fmt.Errorf("it needs %s, which the module does not have", pkg)
	}
	// The name must be free in the whole file, so that all fixes agree on it.
	alias := name
	for n := 2; b.Declares(alias) || b.Package.Scope().Lookup(alias) != nil || b.inUnloadedFiles(alias); n++ {
		alias = name + strconv.Itoa(n)
		if n == 2 && !strings.Contains(pkg, ".") {
			alias = "std" + name
		}
	}
	change := b.change()
	change.Imports = append(change.Imports, edit.Import{Name: alias, Path: pkg, Renamed: alias != path.Base(pkg)})
	return alias + "." + member
}

// inUnloadedFiles reports whether a test, or a file under other build tags, declares a name in this package.
func (b *Builder) inUnloadedFiles(name string) bool {
	dir := filepath.Dir(b.Name)
	if b.siblings[dir] == nil {
		declared := map[string]bool{}
		entries, _ := os.ReadDir(dir) // a folder that is only in an overlay has none
		for _, entry := range entries {
			if file := filepath.Join(dir, entry.Name()); strings.HasSuffix(file, ".go") && (project.IsTest(file) || b.Host.File(file) == nil) {
				for _, name := range project.Declared(b.Index.Syntax(file)) {
					declared[name] = declared[name] || b.Index.Syntax(file).Name.Name == b.Package.Name()
				}
			}
		}
		b.siblings = with(b.siblings, dir, declared)
	}
	return b.siblings[dir][name]
}

// GoAtLeast reports whether this file may use what came with Go "1.N".
func (b *Builder) GoAtLeast(minimum string) bool {
	own := b.Info.FileVersions[b.Syntax]
	return b.Index.GoAtLeast(minimum) && (own == "" || version.Compare(own, "go"+minimum) >= 0)
}

type helperHome struct {
	helpers.Package
	err error
}

type helperNeed struct {
	present bool
	err     error
}

// Helper returns how code at pos refers to a name in the helper package.
func (b *Builder) Helper(name string, pos token.Pos) string {
	dir := filepath.Dir(b.Name)
	home, ok := b.homes[dir]
	if !ok {
		home.Package, home.err = helpers.For(b.Index, b.Config, b.Name)
		b.homes = with(b.homes, dir, home)
	}
	if home.err != nil {
		b.err = home.err
		return name
	}
	// The helpers share their counts and their types of error, so those of two copies would not work together.
	if len(b.helpers) > 0 && b.helpers[0].Folder != home.Folder {
		b.err = fmt.Errorf("it would need both %s and %s; set helpers to one folder that all this code can use", b.helpers[0].Folder, home.Folder)
		return name
	}
	need, ok := b.needs[home.Folder+"."+name]
	if !ok {
		if need.present = home.Declares([]string{name}); !need.present {
			_, need.err = home.Update(helpers.Request{Names: []string{name}})
		}
		b.needs = with(b.needs, home.Folder+"."+name, need)
	}
	if need.err != nil {
		b.err = need.err
	}
	b.helpers = append(b.helpers, edit.Helpers{Package: home.Package, Names: []string{name}, Present: need.present})
	return b.Qualified(home.ImportPath(), path.Base(home.Folder), name, pos)
}

// HelperName spells a helper for a title.
func (b *Builder) HelperName(name string) string {
	return path.Base(b.Config.HelperFolder()) + "." + name
}

// Configured returns how code at pos refers to a function that the configuration names.
func (b *Builder) Configured(function config.Function, pos token.Pos) string {
	folder := strings.TrimPrefix(function.Package, b.Index.Path)
	if b.Index.Owns(function.Package) && !slices.Contains(b.Index.Functions(folder), function.Name) {
		b.err = fmt.Errorf("the configured function %s.%s does not exist", function.Package, function.Name)
	}
	name := strings.NewReplacer("-", "", ".", "").Replace(path.Base(function.Package))
	return b.Qualified(function.Package, name, function.Name, pos)
}

// Spell returns how code at pos writes a type.
func (b *Builder) Spell(t types.Type, pos token.Pos) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		// Kubernetes packages go by their group and version, as in corev1.
		name := pkg.Name()
		if apiVersion.MatchString(name) {
			name = notInNames.ReplaceAllString(path.Base(path.Dir(pkg.Path())), "") + name
		}
		return strings.TrimSuffix(b.Qualified(pkg.Path(), name, "", pos), ".")
	})
}

var (
	apiVersion = regexp.MustCompile(`^v\d`)
	notInNames = regexp.MustCompile(`\W`)
)
