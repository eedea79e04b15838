// Package fix is what rules write their fixes with: text edits, imports, and the
// preconditions that every edit has to show.
//
//	an edit that                      first asks
//	guards or repeats statements      IsLogging, Checked (statements.go)
//	drops or repeats an expression    HasNoEffects, IsStable (effects.go)
//	adds a return                     OnlyReturns (statements.go)
//	names a client or a variable      Holds (values.go)
//	changes what a function does      Mentions (mentions.go)
//
// A fix is safe unless it calls Alters or Unsafe. docs/fixes.md lists the kinds of edit that may be.
//
// No fix changes a signature. A finished fix must parse, type-check and keep
// every comment (verify.go), or it is not offered.
package fix

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix/edit"
	"github.com/reconcilelint/reconcilelint/internal/fix/helpers"
	"github.com/reconcilelint/reconcilelint/internal/project"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// The reasons for having no fix that running the command would remove.
var (
	ErrElsewhere = errors.New("run reconcilelint -fix to fix it in the other file")
	ErrNoHelpers = errors.New("run reconcilelint init to get a fix")
)

// Host is what the fixes for one module may ask of the program that runs them.
type Host interface {
	// File returns a file with its types, or nil if the host has not loaded it.
	File(name string) *source.File
	// Editable returns an error if no fix may change the file.
	Editable(file *source.File) error
	// Ignores reports whether a directive silences a rule at a site.
	Ignores(rule string, site *model.Site) bool
}

// Context is what the fixes for one module share.
type Context struct {
	Host   Host
	Index  *project.Index
	Config *config.Config
	Result *engine.Result

	shared   map[string]outcome
	reserved map[reservation]bool
	siblings map[string]map[string]bool
	homes    map[string]helperHome
	needs    map[string]helperNeed
	naming   map[string][]string
}

type outcome struct {
	fix *edit.Fix
	err error
}

// Builder writes one fix. It looks at one file, and Locate gives views of the others.
type Builder struct {
	*Context
	*source.File
	*draft
}

type draft struct {
	title string
	// effects holds what the program will newly do, and doubts the conditions that could not be shown.
	effects, doubts []string
	changes         []*edit.Change
	helpers         []edit.Helpers
	// added holds the members of other packages that the new text names.
	added []string
	err   error
}

// Build returns the fix that write makes, or the reason for none. Calls with the
// same key, unless that is empty, give the same fix.
func (c *Context) Build(key string, write func(*Builder) error) (*edit.Fix, error) {
	made, ok := c.shared[key]
	if !ok || key == "" {
		made.fix, made.err = c.build(write)
		c.shared = with(c.shared, key, made)
	}
	return made.fix, made.err
}

func with[K comparable, V any](m map[K]V, key K, value V) map[K]V {
	if m == nil {
		m = map[K]V{}
	}
	m[key] = value
	return m
}

func (c *Context) build(write func(*Builder) error) (_ *edit.Fix, err error) {
	// A fault in writing the fix must not cost the finding.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error, please report it: %v", cause)
		}
	}()
	if err := c.Index.Fixable(); err != nil {
		return nil, err
	}
	b := &Builder{Context: c, draft: &draft{}}
	if err := b.Attempt(func() error { return write(b) }); err != nil {
		return nil, err
	}
	if len(b.changes)+len(b.helpers) == 0 {
		return nil, errors.New("there is nothing to edit")
	}
	reasons := slices.Clone(b.effects)
	if len(b.doubts) > 0 {
		reasons = append(reasons, "check that "+strings.Join(b.doubts, ", and that "))
	}
	fix := &edit.Fix{Title: b.title, Safe: len(reasons) == 0, Changes: b.changes, Helpers: b.helpers}
	if !fix.Safe {
		fix.Title += " (unsafe: " + strings.Join(reasons, "; ") + ")"
	}
	return fix, nil
}

// Attempt runs write, and undoes what it did if it fails or leaves a fix that does not build.
func (b *Builder) Attempt(write func() error) error {
	before := *b.draft
	before.changes, before.helpers = nil, slices.Clone(b.helpers)
	for _, change := range b.changes {
		copied := *change
		before.changes = append(before.changes, &copied)
	}
	err := write()
	if err == nil {
		err = b.err
	}
	if err == nil {
		err = b.verify()
	}
	if err != nil {
		*b.draft = before
	}
	return err
}

// Title says what the fix does.
func (b *Builder) Title(title string) { b.title = title }

// Alters says what the fixed program will do that it did not: a write, a pass, an attempt
// or an earlier end. That makes the fix unsafe, since working code may rely on its bug.
func (b *Builder) Alters(effect string) {
	if !slices.Contains(b.effects, effect) {
		b.effects = append(b.effects, effect)
	}
}

// Unsafe names a condition of a safe fix that could not be shown. It completes the sentence "check that".
func (b *Builder) Unsafe(check string) {
	const mostInATitle = 2
	if !slices.Contains(b.doubts, check) && len(b.doubts) < mostInATitle {
		b.doubts = append(b.doubts, check)
	}
}

// In returns a view of another file.
func (b *Builder) In(file *source.File) *Builder { return &Builder{b.Context, file, b.draft} }

// Locate returns a view of a site's file, and the syntax at the site.
func (b *Builder) Locate(site *model.Site) (*Builder, ast.Node, error) {
	file := b.Host.File(site.File)
	if file == nil {
		return nil, nil, ErrElsewhere
	}
	return b.In(file), file.At(site.Pos), nil
}

// LinkIn returns the syntax by which the function around node reaches a site, or nil.
func (b *Builder) LinkIn(node ast.Node, site *model.Site) ast.Node {
	for link := range site.Chain() {
		if link.File == b.Name && b.Function(b.At(link.Pos)).Node == b.Function(node).Node {
			return b.At(link.Pos)
		}
	}
	return nil
}

// Call is Locate for the site of a call.
func (b *Builder) Call(site *model.Site) (*Builder, *ast.CallExpr, error) {
	at, node, err := b.Locate(site)
	if err != nil {
		return nil, nil, err
	}
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil, nil, fmt.Errorf("the call at %s is not written out", site.Short())
	}
	return at, call, nil
}

// UpdateHelpers makes the fix bring a helper package up to date.
func (b *Builder) UpdateHelpers(pkg helpers.Package) {
	b.helpers = append(b.helpers, edit.Helpers{Package: pkg})
}

// change returns the fix's part in this file.
func (b *Builder) change() *edit.Change {
	for _, change := range b.changes {
		if change.File == b.File {
			return change
		}
	}
	if err := b.Host.Editable(b.File); err != nil {
		b.err = err
	}
	change := &edit.Change{File: b.File}
	b.changes = append(b.changes, change)
	return change
}
