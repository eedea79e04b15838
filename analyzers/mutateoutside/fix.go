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
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// setInside copies the object before the call, and has the mutate function take the
// desired state from that copy. No statement moves, so none can miss another's work.
func setInside(b *fix.Builder, upsert *upsert) error {
	at, call, err := b.Call(upsert.Site)
	if err != nil {
		return err
	}
	errElsewhere := errors.New("the object or the mutate function is made elsewhere; set the desired state in that function")
	if len(call.Args) != 4 {
		return errElsewhere
	}
	function := call.Args[3]
	stmt, _ := at.Statement(call)
	if variable := at.Variable(function); variable != nil && len(at.Uses(variable)) == 1 && at.Definition(variable) != nil {
		function = at.Definition(variable)
		stmt, _ = at.Statement(function)
	}
	mutate, isLiteral := function.(*ast.FuncLit)
	d := desired{Builder: at, object: at.Variable(source.Pointee(call.Args[2])), until: stmt.Pos(), call: call, mutate: mutate}
	literal, isBuiltHere := source.Pointee(at.Definition(d.object)).(*ast.CompositeLit)
	if !isLiteral || !isBuiltHere || !at.HasMethod(call.Args[2], "DeepCopy") || at.Function(literal).Node != at.Function(call).Node ||
		at.Lookup(d.object.Name(), mutate.Body.Lbrace+1) != d.object {
		return errElsewhere
	}
	d.collectFields(literal, "")
	if err := d.collectStatements(literal); err != nil {
		return err
	}
	if slices.ContainsFunc(d.settings, func(s setting) bool { return s.path == "Immutable" }) {
		return errors.New("the object is immutable, so the server would refuse a change; replace it when its content differs")
	}
	name := at.Fresh(call, "desired", "wanted")
	var lines []string
	for _, outside := range upsert.Outside {
		path, err := d.pathFor(kube.Display(outside))
		if err != nil {
			return err
		}
		if line := fmt.Sprintf("%[1]s.%[2]s = %[3]s.%[2]s", d.object.Name(), path, name); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	at.InsertBefore(stmt, name+" := "+d.object.Name()+".DeepCopy()")
	at.InsertFirst(mutate.Body, strings.Join(lines, "\n"))
	b.Title("Set the desired state inside the mutate function")
	b.Alters("an object that exists is now given these values on every pass")
	return nil
}

// desired is what a function sets on a fresh object before it is upserted.
type desired struct {
	*fix.Builder
	object   *types.Var
	call     *ast.CallExpr
	mutate   *ast.FuncLit
	until    token.Pos
	settings []setting
}

// setting is one value that goes into the object, at or below path.
type setting struct {
	path  string
	value ast.Node
	// always is set if it is made on every way to the call.
	always bool
}

func (d *desired) collectFields(literal *ast.CompositeLit, prefix string) {
	for _, element := range literal.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			continue
		}
		path := kube.Display(kube.Join(prefix, d.Text(pair.Key)))
		if inner, ok := pair.Value.(*ast.CompositeLit); ok && (path == "" || path == "Spec") {
			d.collectFields(inner, path)
		} else if path != "" {
			d.settings = append(d.settings, setting{path, pair.Value, true})
		}
	}
}

// collectStatements goes through every use of the object up to the call.
func (d *desired) collectStatements(literal *ast.CompositeLit) error {
	_, straight := d.Statement(literal)
	for _, use := range d.Uses(d.object) {
		if source.Contains(d.mutate, use) || use.Pos() > d.call.Pos() {
			continue
		}
		stmt, _ := d.Statement(use)
		assign, isAssign := stmt.(*ast.AssignStmt)
		switch {
		case isAssign && len(assign.Lhs) == 1 && assign.Lhs[0].Pos() == use.Pos() && use.Pos() < d.until:
			target, _, isKey := strings.Cut(d.Text(assign.Lhs[0]), "[")
			path := kube.Display(strings.TrimPrefix(target, d.object.Name()+"."))
			d.settings = append(d.settings, setting{path, assign, !isKey && slices.Contains(straight, stmt)})
		case !d.onlyReads(use):
			return fmt.Errorf("line %d may change the object in a way that is not a plain assignment; set that state in the mutate function", d.Line(use.Pos()))
		}
	}
	return nil
}

// onlyReads reports whether a use of the object leaves its desired state alone, and makes no alias of it.
func (d *desired) onlyReads(use *ast.Ident) bool {
	var expr ast.Expr = use
	for selector, ok := d.Parent(expr).(*ast.SelectorExpr); ok && d.Info.Selections[selector].Kind() == types.FieldVal; selector, ok = d.Parent(expr).(*ast.SelectorExpr) {
		expr = selector
	}
	if _, isBasic := d.Info.TypeOf(expr).Underlying().(*types.Basic); isBasic {
		_, isAssigned := d.Parent(expr).(*ast.AssignStmt)
		_, isAddressed := d.Parent(expr).(*ast.UnaryExpr)
		return !isAssigned && !isAddressed
	}
	for _, node := range d.Around(use.Pos()) {
		switch node := node.(type) {
		case *ast.CallExpr:
			library := d.Library(node)
			return d.CallPurity(node) != knowledge.Effects || library.Op == knowledge.Log || library.Op == knowledge.Delete || library.Field == "OwnerReferences"
		case *ast.AssignStmt:
			// An alias that only the mutate function reads changes nothing before it.
			alias := d.Variable(node.Lhs[0])
			return alias != nil && !slices.ContainsFunc(d.Uses(alias), func(use *ast.Ident) bool { return !source.Contains(d.mutate, use) })
		case ast.Stmt:
			return false
		}
	}
	return false
}

// pathFor returns the field to assign so that the state at path is applied.
func (d *desired) pathFor(path string) (string, error) {
	i := slices.IndexFunc(d.settings, func(s setting) bool { return s.always && kube.Under(path, s.path) })
	if i < 0 {
		return "", fmt.Errorf("%s is only set on some paths, so the others would clear it; set it in the mutate function", path)
	}
	field := d.settings[i]
	// Assigning these wholesale would strip what the server and others have set.
	if field.path == "Spec" || strings.Contains(field.path, "Template") || field.path == "Labels" || field.path == "Annotations" {
		return "", fmt.Errorf("%s needs a merge, not an assignment; write that in the mutate function", field.path)
	}
	for _, s := range d.settings {
		if kube.Overlap(s.path, field.path) && !d.isSameEachPass(s.value, nil) {
			return "", fmt.Errorf("%s may differ on every pass, as a generated password does; if it does not, set it in the mutate function", field.path)
		}
	}
	if err := d.checkLaterUses(field.path); err != nil {
		return "", err
	}
	return field.path, nil
}

// checkLaterUses returns an error if the mutate function, or the code after it, counts on the live value at path.
func (d *desired) checkLaterUses(path string) error {
	for node := range ast.Preorder(d.mutate.Body) {
		ret, ok := node.(*ast.ReturnStmt)
		if ok && ret != d.mutate.Body.List[len(d.mutate.Body.List)-1] && (len(ret.Results) == 0 || d.Info.Types[ret.Results[0]].IsNil()) {
			return fmt.Errorf("the mutate function leaves some objects alone (line %d); set %s below that", d.Line(ret.Pos()), path)
		}
	}
	for _, use := range d.Uses(d.object) {
		part, used := d.Selected(use)
		stmt, _ := d.Statement(use)
		assign, _ := stmt.(*ast.AssignStmt)
		isInside := source.Contains(d.mutate, use)
		switch {
		case !isInside && use.Pos() < d.call.End(), d.IsLogging(stmt):
		case used == "", !kube.Overlap(used, path):
		case isInside && assign != nil && assign.Tok == token.ASSIGN && (d.IsTarget(part) || d.Text(assign.Lhs[0]) == d.Text(assign.Rhs[0])):
		case isInside || d.IsTarget(part):
			return fmt.Errorf("line %d works on the live %s, which an assignment would replace; merge the two in the mutate function", d.Line(use.Pos()), path)
		}
	}
	return nil
}

// isSameEachPass reports whether a value follows from constants, settings and objects alone.
func (d *desired) isSameEachPass(value ast.Node, seen []*types.Var) bool {
	if !d.IsStable(value) {
		return false
	}
	for node := range ast.Preorder(value) {
		id, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		v := d.Variable(id)
		if v == nil || v.IsField() || kube.IsObject(v.Type()) || v.Kind() == types.RecvVar || v.Kind() == types.PackageVar ||
			kube.IsRequest(v.Type()) || slices.Contains(seen, v) {
			continue
		}
		from := d.Definition(v)
		if loop, ok := d.At(d.Pos(v.Pos())).(*ast.RangeStmt); ok && len(d.Assignments(v)) == 0 {
			from = loop.X
		}
		_, isBasic := v.Type().Underlying().(*types.Basic)
		if from == nil || !isBasic && len(d.Uses(v)) > 1 || !d.isSameEachPass(from, append(seen, v)) {
			return false
		}
	}
	return true
}
