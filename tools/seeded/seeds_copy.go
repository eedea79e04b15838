package main

// These seeds change an object that should have been copied first.

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strings"
)

// uncopy turns original.DeepCopy() into original, or into a pointer to it.
func (f *function) uncopy(copied, original ast.Expr) edit {
	if _, ok := f.underlying(original).(*types.Struct); ok {
		return f.replace(copied, "&"+f.text(original))
	}
	return f.replace(copied, f.text(original))
}

// uncopyBase makes a patch's base and its object one, so that the patch is empty.
func uncopyBase(f *function, add plant) {
	for _, write := range f.writes() {
		if write.verb != "Patch" {
			continue
		}
		base := f.mergeBase(write)
		for _, e := range []ast.Expr{base, write.object} {
			copied := f.definition(e)
			original := receiverOf(copied, "DeepCopy")
			if original == nil {
				continue
			}
			if name := f.text(original); name == f.text(bare(write.object)) || name == f.text(bare(base)) {
				add(f.decl, f.uncopy(copied, original))
				break
			}
		}
	}
}

// uncopyLister removes the DeepCopy of a lister's object, where a field of the copy is assigned.
func uncopyLister(f *function, add plant) {
	for assign := range all[*ast.AssignStmt](f.decl.Body) {
		object := root(assign.Lhs[0])
		copied := f.definition(object)
		original := receiverOf(copied, "DeepCopy")
		if original == nil || object == assign.Lhs[0] {
			continue
		}
		if strings.HasSuffix(f.typeName(receiverOf(f.definition(original), "Get")), "Lister") {
			add(f.decl, f.uncopy(copied, original))
			return
		}
	}
}

func changeListerGet(f *function, add plant) {
	f.afterListerCall("Get", add, func(object, err string) string {
		return fmt.Sprintf("if %s == nil { %s}", err, setLabels(object, ""))
	})
}

func changeListerList(f *function, add plant) {
	f.afterListerCall("List", add, func(list, _ string) string {
		return fmt.Sprintf("for _, seedItem := range %s { %s}", list, setLabels("seedItem", ""))
	})
}

// afterListerCall adds a statement straight after a lister's results are assigned, where nothing can have copied them.
func (f *function) afterListerCall(method string, add plant, statement func(value, err string) string) {
	for call := range f.calls(method) {
		assign, ok := f.leadingStatement(call).(*ast.AssignStmt)
		if !ok || len(assign.Lhs) != 2 || !f.isListerCall(call) {
			continue
		}
		value, err := f.text(assign.Lhs[0]), f.text(assign.Lhs[1])
		if value != "_" && err != "_" {
			add(point(assign.End()), f.after(assign, "; "+statement(value, err)))
		}
	}
}

// changeInHandler changes the object that a predicate, an event handler or a map function is given.
func changeInHandler(f *function, add plant) {
	visit := func(signature *ast.FuncType, body *ast.BlockStmt) {
		for _, param := range signature.Params.List {
			if object := f.watchedObject(signature, param); object != "" && len(body.List) > 0 {
				add(point(body.List[0].Pos()), f.before(body.List[0], setLabels(object, "")))
			}
		}
	}
	visit(f.decl.Type, f.decl.Body)
	for literal := range all[*ast.FuncLit](f.decl.Body) {
		visit(literal.Type, literal.Body)
	}
}

var requestList = regexp.MustCompile(`^\[\]\w+\.Request$`)

// watchedObject spells the cache's object that a parameter holds, or returns "".
func (f *function) watchedObject(signature *ast.FuncType, param *ast.Field) string {
	if len(param.Names) != 1 || param.Names[0].Name == "_" {
		return ""
	}
	name := param.Names[0].Name
	switch f.typeName(param.Type) {
	case "TypedUpdateEvent":
		return name + ".ObjectNew"
	case "TypedCreateEvent":
		return name + ".Object"
	case "Object":
		returnsRequests := signature.Results.NumFields() == 1 && requestList.MatchString(f.text(signature.Results.List[0].Type))
		if returnsRequests && signature.Params.NumFields() == 2 {
			return name
		}
	}
	return ""
}
