package ownerref

import (
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/engine/ir"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// A malformed version shows in how it is spelt, whoever calls the function.

const neverCollected = "; the garbage collector cannot look the owner up, so the child is never collected"

var (
	bareVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

	errConstant = errors.New("only the version is at hand; add the owner's group")
	errShared   = errors.New("the text is made elsewhere, and may have other uses; use GroupVersion().String() here")
)

func checkVersions(pass *rule.Pass) {
	for _, fn := range pass.Result.Program.Funcs {
		var versions []ir.Reg
		for instr := range fn.Instrs() {
			if instr.Op == ir.FieldAddr && instr.Name == kube.OwnerVersion {
				versions = append(versions, instr.Dst)
			}
			storesVersion := instr.Op == ir.Store && slices.Contains(versions, instr.Args[0])
			makesReference := instr.Callee != nil && instr.Callee.Func == kube.MetaPackage+".NewControllerRef"
			if (storesVersion || makesReference) && instr.Pos.Line > 0 {
				checkVersion(pass, fn.Site(instr.Pos, nil))
			}
		}
	}
}

// version is what one owner reference's APIVersion is given.
type version struct {
	*source.File
	contract *contract.Contract
	// literal is nil for an assignment.
	literal *ast.CompositeLit
	written ast.Expr
}

func checkVersion(pass *rule.Pass, site *model.Site) {
	v := version{File: pass.File(site.File), contract: pass.Contract(site)}
	if v.File == nil || v.contract == nil || isSetAgain(pass, site) {
		return
	}
	switch node := v.At(site.Pos).(type) {
	case *ast.KeyValueExpr:
		v.written, v.literal = node.Value, v.Parent(node).(*ast.CompositeLit)
	case *ast.CallExpr:
		if group := v.groupLeftOut(node); group != "" {
			pass.Report(rule.Finding{
				Kind: "apiversion", Site: site, Fix: func(*fix.Builder) error { return errConstant },
				Message: fmt.Sprintf("this owner reference's APIVersion is only a version, without the group %q%s", group, neverCollected),
			})
		}
		return
	case *ast.AssignStmt:
		if len(node.Lhs) != 1 {
			return
		}
		v.written = node.Rhs[0]
	default:
		return
	}
	if problem, write := v.judge(); problem != "" {
		pass.Report(rule.Finding{Kind: "apiversion", Site: site, Message: "this owner reference's APIVersion is " + problem + neverCollected, Fix: write})
	}
}

// isSetAgain reports whether a later statement of the function at site assigns to a reference's APIVersion.
func isSetAgain(pass *rule.Pass, site *model.Site) bool {
	file := pass.File(site.File)
	if file == nil {
		return false
	}
	first := file.At(site.Pos)
	for node := range ast.Preorder(file.Declaration(first)) {
		field, ok := node.(*ast.SelectorExpr)
		if ok && field.Pos() > first.End() && file.IsTarget(field) && kube.Step(kube.TypeName(file.Info.TypeOf(field.X)), field.Sel.Name) == kube.OwnerVersion {
			return true
		}
	}
	return false
}

// judge says what is wrong with the version, or gives "".
func (v version) judge() (problem string, write func(*fix.Builder) error) {
	expr := v.resolved(v.written)
	if receiver, method, _ := v.Method(expr); method == "String" && v.hasKindOrResource(receiver) {
		return "a whole " + kube.ShortName(v.typeOf(receiver)) + " as text", v.joining(expr, receiver)
	}
	if field, ok := expr.(*ast.SelectorExpr); ok && field.Sel.Name == "Version" && v.Info.Selections[field] != nil {
		if group := v.groupOf(field.X); group != "" {
			return fmt.Sprintf("only a version, without the group %q", group), v.joining(expr, field.X)
		}
	}
	if text := v.constantText(expr); bareVersion.MatchString(text) && (text != "v1" || v.groupOfOwner() != "") {
		return fmt.Sprintf("only %q, without the owner's group", text), func(*fix.Builder) error { return errConstant }
	}
	return "", nil
}

// resolved returns what a local variable is declared with, or else expr.
func (v version) resolved(expr ast.Expr) ast.Expr {
	if definition := v.Definition(v.Variable(expr)); definition != nil {
		return v.resolved(definition)
	}
	return ast.Unparen(expr)
}

func (v version) typeOf(expr ast.Expr) string { return kube.TypeName(v.Info.TypeOf(expr)) }

func (v version) hasKindOrResource(expr ast.Expr) bool {
	return v.typeOf(expr) == kube.SchemaPackage+".GroupVersionKind" || v.typeOf(expr) == kube.SchemaPackage+".GroupVersionResource"
}

func (v version) constantText(expr ast.Expr) string {
	if value := v.Info.Types[expr].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// groupOf returns the group in a GroupVersion or the like, or "" if that is the core group or unknown.
func (v version) groupOf(expr ast.Expr) string {
	var name *ast.Ident
	switch expr := v.resolved(expr).(type) {
	case *ast.CompositeLit:
		return v.constantText(element(expr, "Group"))
	case *ast.CallExpr:
		switch receiver, method, _ := v.Method(expr); method {
		case "WithKind", "WithResource", "GroupVersion", "GroupVersionKind", "GetObjectKind":
			if kube.IsObject(v.Info.TypeOf(receiver)) {
				return v.contract.KindOf(v.typeOf(receiver)).Group
			}
			return v.groupOf(receiver)
		}
	case *ast.SelectorExpr:
		name = expr.Sel
	case *ast.Ident:
		name = expr
	}
	if variable, _ := v.Info.Uses[name].(*types.Var); variable != nil && variable.Kind() == types.PackageVar {
		if group, isBuiltIn := kube.GroupOf(variable.Pkg().Path()); isBuiltIn {
			return group
		}
		declared, _ := v.contract.APIs.Package(variable.Pkg().Path()).Variable(variable.Name())
		return declared.Group
	}
	return ""
}

// groupOfOwner returns that of the object whose UID the literal has, if it names that object's kind.
func (v version) groupOfOwner() string {
	if v.literal == nil {
		return ""
	}
	for uid := element(v.literal, "UID"); uid != nil; {
		if kind := v.contract.KindOf(v.typeOf(uid)); kind.Name != "" && kind.Name == v.constantText(element(v.literal, "Kind")) {
			return kind.Group
		}
		if receiver, _, isCall := v.Method(uid); isCall {
			uid = receiver
		} else if field, ok := uid.(*ast.SelectorExpr); ok {
			uid = field.X
		} else {
			break
		}
	}
	return ""
}

// groupLeftOut returns the owner's group, if a call of NewControllerRef spells out that owner's kind without it.
func (v version) groupLeftOut(call *ast.CallExpr) string {
	literal, ok := call.Args[len(call.Args)-1].(*ast.CompositeLit)
	if !ok || element(literal, "Group") != nil {
		return ""
	}
	if kind := v.contract.KindOf(v.typeOf(call.Args[0])); kind.Name != "" && kind.Name == v.constantText(element(literal, "Kind")) {
		return kind.Group
	}
	return ""
}

// element returns what a literal gives a field, or nil.
func element(literal *ast.CompositeLit, field string) ast.Expr {
	for _, part := range literal.Elts {
		if pair, ok := part.(*ast.KeyValueExpr); ok && types.ExprString(pair.Key) == field {
			return pair.Value
		}
	}
	return nil
}

// joining returns the fix that replaces a wrong version by the group and the version of the same value.
func (v version) joining(wrong, value ast.Expr) func(*fix.Builder) error {
	return func(b *fix.Builder) error {
		b = b.In(v.File)
		if variable := v.Variable(v.written); variable != nil && (len(b.Reads(variable)) > 1 || v.Definition(variable) != wrong) {
			return errShared
		}
		if where := comparedWith(b, types.ExprString(wrong)); where != "" {
			return fmt.Errorf("%s looks for references with this same version; correct both, and the references that are stored", where)
		}
		switch operand := v.Operand(value); {
		case v.hasKindOrResource(value):
			b.Replace(wrong, operand+".GroupVersion().String()")
		case v.typeOf(value) == kube.SchemaPackage+".GroupVersion":
			b.Replace(wrong, operand+".String()")
		case b.IsStable(value):
			b.Replace(wrong, operand+`.Group + "/" + `+operand+".Version")
		default:
			return errShared
		}
		b.Title("Use the group and the version as the APIVersion")
		b.Alters("the garbage collector now deletes the child with its owner")
		return nil
	}
}

// comparedWith returns a file of the module that compares an APIVersion with the given expression, or "".
func comparedWith(b *fix.Builder, version string) string {
	for _, name := range b.Index.Selecting("APIVersion") {
		if b.Index.ServesTests(name) || !b.Index.LinksTogether(name, b.Name) {
			continue
		}
		for node := range ast.Preorder(b.Index.Syntax(name)) {
			test, ok := node.(*ast.BinaryExpr)
			if !ok {
				continue
			}
			x, y := types.ExprString(test.X), types.ExprString(test.Y)
			if strings.HasSuffix(x, ".APIVersion") && y == version || strings.HasSuffix(y, ".APIVersion") && x == version {
				return filepath.Base(name)
			}
		}
	}
	return ""
}
