package rule

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// Pass is one rule's view of the program, or of as much of it as the host has.
type Pass struct {
	Result *engine.Result
	Config *config.Config
	// File returns one of the user's files, or nil if the host has not loaded it.
	File func(name string) *source.File
	// Files holds those that the host has loaded. It is nil unless the host is the command.
	Files map[string]*source.File
	// Importers returns the packages of other modules that import one. It too is only the command's.
	Importers func(path string) []string
	// Contract returns that of the module whose code leads to a site, or nil.
	Contract func(*model.Site) *contract.Contract
	// Home returns the link of a site at which a finding would be shown, or nil.
	Home   func(*model.Site) *model.Site
	Report func(Finding)
	// Confirm says which of some candidates would stand if they were reported, for a rule that has something milder to say otherwise.
	Confirm func([]Finding) []bool
	// Silent says why a site that the rule has looked at is no finding, for "reconcilelint why".
	Silent func(site *model.Site, reason string)
	// Unknown is Silent for a site that the rule could not judge. That is also counted.
	Unknown func(site *model.Site, cause string)
}

// Where spells the position of evidence for the message of a finding at site.
func (p *Pass) Where(evidence, site *model.Site) string {
	if home := p.Home(site); home != nil && evidence.File == home.File {
		return fmt.Sprintf("line %d", evidence.Line)
	}
	return fmt.Sprintf("%s:%d", filepath.Base(evidence.File), evidence.Line)
}

// Argument names the object that the call at site is given, for a message.
func (p *Pass) Argument(site *model.Site, read *model.Read) string {
	if file := p.File(site.File); file != nil {
		if expr, ok := file.At(site.Pos).(*ast.CallExpr); ok {
			i := slices.IndexFunc(expr.Args, func(arg ast.Expr) bool { return kube.IsObject(file.Info.TypeOf(arg)) })
			if i >= 0 && source.IsPlain(expr.Args[i]) {
				return file.Text(source.Pointee(expr.Args[i]))
			}
		}
	}
	return Object(read)
}

// maxQuoted is the most characters of a call or a statement that Quote shows.
const maxQuoted = 70

// Quote returns the call or the statement at a site, on one line, for a step of a trace. If the host does not have it, it returns the fallback.
func (p *Pass) Quote(site *model.Site, fallback string) string {
	file := p.File(site.File)
	if file == nil {
		return fallback
	}
	text := []rune(strings.Join(strings.Fields(file.Between(file.Span(file.At(site.Pos)))), " "))
	if len(text) > maxQuoted {
		text = append(text[:maxQuoted], []rune("...")...)
	}
	return "`" + string(text) + "`"
}

// Object names the object of a read, which may be nil, for a message.
func Object(read *model.Read) string {
	if read == nil || read.Type == "" {
		return "the object"
	}
	return "the " + kube.ShortName(read.Type)
}

// ReadEvidence points at a read.
func ReadEvidence(read *model.Read) Evidence {
	if read.IsAssumed {
		return Evidence{read.Site, "passed in here"}
	}
	if read.Source.IsCached() {
		return Evidence{read.Site, "read from the cache here"}
	}
	return Evidence{read.Site, "read here"}
}

// Supplier returns the link of a site at which a shared function is given an object of the named
// type. If there is none it returns the site's home, which may be nil.
func (p *Pass) Supplier(site *model.Site, typeName string) *model.Site {
	for link := range site.Chain() {
		file := p.File(link.File)
		if file == nil || typeName == "" {
			continue
		}
		call, ok := file.At(link.Pos).(*ast.CallExpr)
		if ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
			name := kube.TypeName(file.Info.TypeOf(arg))
			return name == typeName || name == typeName+"List"
		}) {
			return link
		}
		// A call that is not given any object names the type by itself, as a clientset's does.
		if ok && link == site && !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isAnyObject(file.Info.TypeOf(arg)) }) {
			break
		}
	}
	return p.Home(site)
}

func isAnyObject(t types.Type) bool { return t != nil && types.IsInterface(t) && kube.IsObject(t) }
