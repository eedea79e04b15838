package unregistered

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// schemes says which types the managers' schemes have.
type schemes struct {
	pass    *rule.Pass
	answers map[question]verdict
	// loose holds the registrations whose scheme is not known, once they have been looked for.
	loose []*model.Registration
}

type question struct {
	manager  *model.Manager
	typeName string
	contract *contract.Contract
}

// verdict is Yes if a type may be registered on some path. An unknown one has a cause.
type verdict struct {
	model.Answer
	cause string
}

func unknown(cause string) verdict { return verdict{model.Unknown, cause} }

func (s *schemes) has(q question) verdict {
	answer, ok := s.answers[q]
	if !ok {
		answer = s.ask(q)
		s.answers[q] = answer
	}
	return answer
}

func (s *schemes) ask(q question) verdict {
	scheme, binary := q.manager.Scheme, q.manager.Site.Path()[0].Package
	if scheme == nil {
		return unknown("the manager's scheme comes from code that is not seen")
	}
	var packages []string
	if scheme.Site == nil {
		packages = append(packages, kube.SchemePackage)
	}
	adds := func(registrations []*model.Registration) model.Answer {
		answer := model.No
		for _, r := range registrations {
			if r.Scheme != nil && r.Scheme != scheme || !s.pass.Result.Program.LinksTogether(binary, r.Site.Path()[0].Package) {
				continue
			}
			if r.Package != "" {
				packages = append(packages, r.Package)
			} else if slices.Contains(r.Types, q.typeName) && !isOwnRegistration(r, q.typeName) {
				return model.Yes
			} else if slices.Contains(r.Types, "") && (r.Scheme != nil || !s.isAPI(r.Site.Path()[0].Package)) {
				answer = model.Unknown
			}
		}
		if byPackage := q.contract.APIs.Registers(packages, q.typeName); byPackage != model.No {
			return byPackage
		}
		return answer
	}
	limits := s.pass.Result.Link.LimitsOf(binary)
	switch answer := adds(s.pass.Result.Link.Registrations); {
	case answer == model.Yes:
		return verdict{Answer: model.Yes}
	case answer == model.Unknown:
		return unknown("not all the types that are added to the scheme are known")
	case scheme.Escapes:
		return unknown("the scheme goes to code that is not seen")
	case len(limits) > 0:
		return unknown("the set-up code reached " + limits[0].Cause)
	}
	// What follows is costly, and only a type that seems to be missing comes so far.
	packages = append(packages, q.manager.HandedTo...)
	for _, pkg := range s.pass.Importers(kube.SchemePackage) {
		if scheme.Site == nil && !kube.IsKubernetes(pkg) && q.contract.APIs.Package(pkg).AddsToGlobalScheme() {
			packages = append(packages, pkg)
		}
	}
	if s.loose == nil {
		s.loose = s.findLoose()
	}
	if adds(s.loose) != model.No {
		return unknown("code that is not followed may add to the scheme")
	}
	return verdict{Answer: model.No}
}

// isOwnRegistration reports whether r is only what an API package's AddToScheme would do, if that were called.
func isOwnRegistration(r *model.Registration, typeName string) bool {
	return r.Scheme == nil && r.Site.Path()[0].Package == program.PackageOf(typeName)
}

// findLoose returns each mention of another package's means of registering that the link stage has not followed to its scheme.
func (s *schemes) findLoose() []*model.Registration {
	followed, loose := map[model.Pos]bool{}, []*model.Registration{}
	for _, r := range s.pass.Result.Link.Registrations {
		followed[r.Site.Pos] = true
	}
	for _, file := range s.pass.Files {
		if ast.IsGenerated(file.Syntax) {
			continue
		}
		site := &model.Site{Package: file.Package.Path()}
		ast.Inspect(file.Syntax, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CallExpr:
				callee, isStatic := typeutil.Callee(file.Info, node).(*types.Func)
				if followed[file.Pos(node.Lparen)] || isStatic && isRegistrar(callee) && s.pass.Result.Program.Own(callee.FullName()) != nil {
					return false
				}
				if isStatic && strings.Contains(callee.Name(), "KnownType") {
					loose = append(loose, &model.Registration{Site: site, Package: site.Package})
				}
			case *ast.Ident:
				if used := file.Info.Uses[node]; used != nil && used.Pkg() != nil && used.Pkg() != file.Package && isRegistrar(used) {
					loose = append(loose, &model.Registration{Site: site, Package: used.Pkg().Path()}, &model.Registration{Site: site, Package: site.Package})
				}
			}
			return true
		})
	}
	// An API package's own types wait for its AddToScheme.
	return slices.DeleteFunc(loose, func(r *model.Registration) bool { return r.Package == r.Site.Package && s.isAPI(r.Package) })
}

func (s *schemes) isAPI(pkg string) bool {
	for _, file := range s.pass.Files {
		if file.Package.Path() == pkg {
			return file.Package.Scope().Lookup("AddToScheme") != nil
		}
	}
	return false
}

// isRegistrar reports whether a package-level function or variable adds types to a scheme, or holds those that do.
func isRegistrar(object types.Object) bool {
	if object.Parent() != object.Pkg().Scope() {
		return false
	}
	switch object.(type) {
	case *types.Func, *types.Var:
		return !kube.Within(object.Pkg().Path(), kube.Machinery) && givesRegistrar(object.Type()) ||
			strings.HasSuffix(kube.TypeName(object.Type()), "Builder") && kube.MethodOf(object.Type(), "AddToScheme") != nil
	}
	return false
}

// givesRegistrar reports whether a value takes only a scheme, or is a list, a map or a maker of such functions.
func givesRegistrar(t types.Type) bool {
	takesScheme := func(t types.Type) bool {
		sig, ok := t.Underlying().(*types.Signature)
		return ok && sig.Params().Len() == 1 && kube.HasParam(sig, kube.Scheme)
	}
	if takesScheme(t) {
		return true
	}
	if sig, ok := t.Underlying().(*types.Signature); ok && sig.Results().Len() > 0 {
		t = sig.Results().At(0).Type()
	}
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		t = container.Elem()
	}
	return takesScheme(t)
}
