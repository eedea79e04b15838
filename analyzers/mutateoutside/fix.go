package mutateoutside

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// moveInside moves the assignments of desired state to the top of the mutate function.
func moveInside(b *fix.Builder, upsert *model.Upsert) error {
	call, err := b.Call(upsert.Site)
	if err != nil {
		return err
	}
	if len(call.Args) != 4 {
		return errors.New("the call's arguments are not written out")
	}
	function := call.Args[3]
	if variable := b.Variable(function); variable != nil && len(b.Uses(variable)) == 1 {
		function = b.Definition(variable)
	}
	mutate, isLiteral := function.(*ast.FuncLit)
	object := b.Variable(source.Pointee(call.Args[2]))
	literal, isBuiltHere := source.Pointee(b.Definition(object)).(*ast.CompositeLit)
	if !isLiteral || !isBuiltHere {
		return errors.New("the object or the mutate function is made elsewhere")
	}
	m := &mover{Builder: b, upsert: upsert, into: mutate.Body, object: object}
	if err := m.fields(literal, ""); err != nil {
		return err
	}
	if err := m.statements(literal, call); err != nil {
		return err
	}
	for _, path := range upsert.Outside {
		if !slices.ContainsFunc(m.paths, func(moved string) bool { return kube.Under(kube.Display(path), moved) }) {
			return fmt.Errorf("%s is set in a way that cannot be moved", kube.Display(path))
		}
	}
	b.Insert(b.LineEnd(brace(mutate.Body.Lbrace)), "\n"+strings.Join(m.lines, "\n")+ifSameLine(b, mutate.Body))
	b.Title("Set the desired state inside the mutate function")
	return nil
}

// brace is the position of an opening brace, as a node.
type brace token.Pos

func (b brace) Pos() token.Pos { return token.Pos(b) }
func (b brace) End() token.Pos { return token.Pos(b) + 1 }

func ifSameLine(b *fix.Builder, body *ast.BlockStmt) string {
	if b.Line(body.Lbrace) == b.Line(body.List[0].Pos()) {
		return "\n"
	}
	return ""
}

type mover struct {
	*fix.Builder
	upsert *model.Upsert
	into   *ast.BlockStmt
	object *types.Var
	paths  []string
	lines  []string
}

// take decides whether the value set at path moves, and refuses if moving is unsafe.
func (m *mover) take(path string, value ast.Expr) (bool, error) {
	if !slices.ContainsFunc(m.upsert.Outside, func(outside string) bool { return kube.Under(kube.Display(outside), path) }) {
		return false, nil
	}
	// Assigning these wholesale would strip what the server and others have set.
	if path == "Spec" || strings.Contains(path, "Template") || path == "Labels" || path == "Annotations" {
		return false, fmt.Errorf("%s needs a merge, not an assignment", path)
	}
	for node := range ast.Preorder(value) {
		switch node := node.(type) {
		case *ast.CallExpr:
			if !m.Info.Types[node.Fun].IsType() {
				return false, fmt.Errorf("%s comes from a call, whose result may differ on every pass", path)
			}
		case *ast.Ident:
			v := m.Variable(node)
			if v == nil || v.IsField() {
				continue
			}
			if v == m.object || len(m.Assignments(v)) > 0 {
				return false, fmt.Errorf("%s may change before the mutate function runs", v.Name())
			}
			// A generated password is outside the function on purpose.
			if !kube.IsObject(v.Type()) && v.Kind() != types.RecvVar && v.Kind() != types.PackageVar {
				return false, fmt.Errorf("%s may differ on every pass", v.Name())
			}
		}
	}
	if !m.MeansTheSame(value, m.into.Lbrace+1) || m.Lookup(m.object.Name(), m.into.Lbrace+1) != m.object {
		return false, fmt.Errorf("the value of %s is not in scope in the mutate function", path)
	}
	m.paths = append(m.paths, path)
	return true, nil
}

func (m *mover) fields(literal *ast.CompositeLit, prefix string) error {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		path := kube.Display(kube.Join(prefix, m.Text(pair.Key)))
		if inner, ok := pair.Value.(*ast.CompositeLit); ok && (path == "" || path == "Spec") {
			if err := m.fields(inner, path); err != nil {
				return err
			}
			continue
		}
		if path == "" {
			continue
		}
		if moves, err := m.take(path, pair.Value); err != nil {
			return err
		} else if moves {
			end := pair.End()
			if m.Content[m.Offset(end)] == ',' {
				end++
			}
			m.RemoveLines(pair.Pos(), end)
			m.lines = append(m.lines, m.object.Name()+"."+path+" = "+m.Text(pair.Value))
		}
	}
	return nil
}

// statements moves the assignments between the object's declaration and the call.
func (m *mover) statements(literal *ast.CompositeLit, call *ast.CallExpr) error {
	_, rest := m.Statement(literal)
	for _, stmt := range rest {
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok || stmt.End() > call.Pos() || len(assign.Lhs) != 1 || assign.Tok != token.ASSIGN {
			continue
		}
		path, ok := strings.CutPrefix(m.Text(assign.Lhs[0]), m.object.Name()+".")
		if !ok {
			continue
		}
		if moves, err := m.take(kube.Display(path), assign.Rhs[0]); err != nil {
			return err
		} else if moves {
			m.lines = append(m.lines, m.Remove(assign))
		}
	}
	return nil
}
