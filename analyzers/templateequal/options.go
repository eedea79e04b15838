package templateequal

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

const cmpModule = "github.com/google/go-cmp/cmp"

// maxIndirections is the most variables that an option is followed through.
const maxIndirections = 4

// optionsKeepKeys says whether the options of a cmp.Equal or a cmp.Diff leave a pod template's keys in the comparison.
// It goes by typed syntax, since they are often in a package-level variable, which no reconciler sets.
func optionsKeepKeys(pass *rule.Pass, c *keys.Comparison) model.Answer {
	file := pass.File(c.Site.File)
	if file == nil {
		return model.Unknown
	}
	call, ok := file.At(c.Site.Pos).(*ast.CallExpr)
	if !ok || len(call.Args) < 3 {
		return model.Unknown
	}
	return optionReader{pass: pass, File: file, part: c.Part}.all(call.Args[2:])
}

// optionReader reads the options in one file.
type optionReader struct {
	*source.File
	pass  *rule.Pass
	part  kube.Part
	depth int
}

func (r optionReader) all(options []ast.Expr) model.Answer {
	answer := model.Yes
	for _, option := range options {
		switch r.keepsKeys(option) {
		case model.No:
			return model.No
		case model.Unknown:
			answer = model.Unknown
		}
	}
	return answer
}

func (r optionReader) keepsKeys(option ast.Expr) model.Answer {
	switch option := ast.Unparen(option).(type) {
	case *ast.CompositeLit:
		return r.all(option.Elts)
	case *ast.Ident:
		return r.followVariable(r.Info.Uses[option])
	case *ast.SelectorExpr:
		return r.followVariable(r.Info.Uses[option.Sel])
	case *ast.CallExpr:
		return r.readCall(option)
	}
	return model.Unknown
}

func (r optionReader) followVariable(object types.Object) model.Answer {
	v, ok := object.(*types.Var)
	if !ok || v.IsField() || r.depth == maxIndirections {
		return model.Unknown
	}
	r.depth++
	if v.Kind() != types.PackageVar {
		return r.keepsKeys(r.Definition(v))
	}
	r.File = r.pass.File(r.Positions.PositionFor(v.Pos(), false).Filename)
	if r.File == nil || r.pass.Result.Program.IsAssigned(v.Pkg().Path()+"."+v.Name()) {
		return model.Unknown
	}
	for _, initialiser := range r.Info.InitOrder {
		if len(initialiser.Lhs) == 1 && initialiser.Lhs[0] == v {
			return r.keepsKeys(initialiser.Rhs)
		}
	}
	return model.Unknown
}

func (r optionReader) readCall(call *ast.CallExpr) model.Answer {
	callee, ok := typeutil.Callee(r.Info, call).(*types.Func)
	if !ok || callee.Pkg() == nil || !kube.Within(callee.Pkg().Path(), cmpModule) {
		return model.Unknown
	}
	switch callee.Name() {
	case "EquateEmpty", "EquateApprox", "EquateApproxTime", "EquateNaNs", "EquateErrors", "EquateComparable",
		"SortSlices", "SortMaps", "IgnoreUnexported", "AllowUnexported", "Exporter":
		return model.Yes
	case "IgnoreFields":
		return r.keepsFields(call.Args[0], call.Args[1:])
	case "IgnoreTypes":
		if slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return mayHoldKeys(r.Info.TypeOf(arg)) }) {
			return model.No
		}
		return model.Yes
	case "Comparer":
		compare, ok := r.Info.TypeOf(call.Args[0]).Underlying().(*types.Signature)
		if ok && compare.Params().Len() == 2 && !mayHoldKeys(compare.Params().At(0).Type()) {
			return model.Yes
		}
	}
	return model.Unknown
}

// keepsFields is for IgnoreFields, whose names are paths below a struct.
func (r optionReader) keepsFields(owner ast.Expr, names []ast.Expr) model.Answer {
	if !mayHoldKeys(r.Info.TypeOf(owner)) {
		return model.Yes
	}
	for _, name := range names {
		text := r.Info.Types[name].Value
		if text == nil || text.Kind() != constant.String {
			return model.Unknown
		}
		// In a pod template, Spec is the pod's.
		last := kube.ShortName(constant.StringVal(text))
		if slices.Contains([]string{"JobTemplate", "Template", kube.Meta, kube.ShortName(r.part.Key())}, last) {
			return model.No
		}
	}
	return model.Yes
}

// mayHoldKeys reports whether a value of a type can be a pod template's labels or annotations, be one of those, or lie around them.
func mayHoldKeys(t types.Type) bool {
	_, isMap := t.Underlying().(*types.Map)
	isOtherMap := isMap && !types.Identical(t.Underlying(), types.NewMap(types.Typ[types.String], types.Typ[types.String]))
	name := kube.TypeName(t)
	return !isOtherMap && (isMap || name == "" || types.IsInterface(t) || kube.EnclosesTemplateMeta(t))
}
