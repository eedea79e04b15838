package main

// These seeds add a harmful change to an object that is then saved.

import (
	"fmt"
	"go/ast"
	"regexp"
	"strings"
)

// A change returns statements that change an object, and then run save.
type change func(object, save string) string

func assignTemplate(object, save string) string {
	return fmt.Sprintf("%[1]s.Spec.Template = seedcorev1.PodTemplateSpec{Spec: %[1]s.Spec.Template.Spec}; %s", object, save)
}

func compareTemplate(object, save string) string {
	return fmt.Sprintf(`if want := map[string]string{"seed": "1"}; !seedmaps.Equal(%[1]s.Spec.Template.Annotations, want) { `+
		`%[1]s.Spec.Template.Annotations = want; %s}; `, object, save)
}

func setLabels(object, save string) string {
	return fmt.Sprintf(`%s.SetLabels(map[string]string{"seed": "1"}); %s`, object, save)
}

var wholesale = regexp.MustCompile(`\.Spec(\.Template)? = `)

// changeBefore changes a workload before the statement that holds n, unless its live keys are gone by then.
func (f *function) changeBefore(n ast.Node, workload ast.Expr, change change, add plant) {
	stmt, _ := f.statement(n)
	if !wholesale.MatchString(f.between(f.decl.Pos(), stmt.Pos())) {
		add(stmt, f.before(stmt, change(f.text(bare(workload)), "")))
	}
}

// atWorkloadChange adds a change where the operator's own code saves it: before a write of a live workload,
// in a mutate function, or beside a field that is copied from one workload to another.
func atWorkloadChange(change change) finder {
	return func(f *function, add plant) {
		for _, write := range f.writes() {
			if f.isWorkload(write.object) && !write.status {
				f.changeBefore(write, write.object, change, add)
			}
		}
		for call := range f.calls("CreateOrUpdate", "CreateOrPatch") {
			if len(call.Args) != 4 || !f.isWorkload(call.Args[2]) {
				continue
			}
			if mutate, ok := call.Args[3].(*ast.FuncLit); ok && len(mutate.Body.List) > 0 {
				f.changeBefore(last(mutate.Body.List), call.Args[2], change, add)
			}
		}
		for assign := range all[*ast.AssignStmt](f.decl.Body) {
			to, from := root(assign.Lhs[0]), root(assign.Rhs[0])
			setsField := to != assign.Lhs[0] && f.isWorkload(to)
			fromAnother := f.isWorkload(from) && f.text(to) != f.text(from)
			if setsField && fromAnother && f.mayBeLive(to) {
				f.changeBefore(assign, to, change, add)
				break
			}
		}
	}
}

var replacesAnnotations = regexp.MustCompile(`\.Template\.(ObjectMeta|(ObjectMeta\.)?Annotations) = `)

func assignAtTypedWrite(f *function, add plant) {
	for _, write := range f.typedWrites() {
		keysGone := replacesAnnotations.MatchString(f.between(f.decl.Pos(), write.Pos()))
		if f.isWorkload(write.object) && !write.status && !keysGone {
			f.changeBefore(write, write.object, assignTemplate, add)
		}
	}
}

// afterRead adds a change, and an Update of its own, after each Get that suits.
func afterRead(suits func(*function, request) bool, change change) finder {
	return func(f *function, add plant) {
		for _, get := range f.requests("Get") {
			object, ok := bare(get.object).(*ast.Ident)
			if !ok || !suits(f, get) || !f.hasMethod(get.client, "Update") {
				continue
			}
			check, fail := f.errorCheck(get), f.returnErr(get)
			if check == nil || fail == "" {
				continue
			}
			save := fmt.Sprintf("if err := %s.Update(%s, %s); err != nil { %s }; ", f.text(get.client), f.text(get.Args[0]), f.text(get.object), fail)
			add(point(check.End()), f.after(check, "; "+change(object.Name, save)))
		}
	}
}

func readsWorkload(f *function, get request) bool { return f.isWorkload(get.object) }

func readsCacheOnce(f *function, get request) bool {
	return f.kind(get.object) != nil && f.isCached(get.object) && !f.mayBeRetried(get)
}

func appendFinalizer(f *function, add plant) {
	// Code that knows of finalizers may have the tests that would make this safe.
	if strings.Contains(f.text(f.decl), "inalizer") {
		return
	}
	for _, write := range f.writes() {
		if !write.status {
			stmt, _ := f.statement(write)
			text := fmt.Sprintf(`%[1]s.SetFinalizers(append(%[1]s.GetFinalizers(), "example.com/seed")); `, f.text(bare(write.object)))
			add(stmt, f.before(stmt, text))
		}
	}
}
