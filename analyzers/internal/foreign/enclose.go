package foreign

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// enclose puts a snapshot and a merge around every edit of the maps. That includes
// setting one key: an own key that bypassed the record would look foreign for ever.
func (g *Group) enclose(b *fix.Builder, merged mapSet) error {
	var windows []window
	for _, save := range g.saves {
		edits, end, err := editsIn(save, merged)
		if err != nil {
			return err
		}
		switch {
		case len(edits) == 0:
		case save.Fresh:
			if err := mergeIntoFresh(b, save, merged); err != nil {
				return err
			}
		default:
			w, err := g.windowOf(b, save.Read, edits, end)
			if err == nil {
				windows, err = include(windows, w)
			}
			if err != nil {
				return err
			}
		}
	}
	for _, w := range windows {
		object := w.Address(w.holder)
		taken := snapshot(w.Builder, object, merged, w.first)
		if w.end == nil {
			w.InsertBefore(w.first, fmt.Sprintf("defer %s.MergeInto(%s)", taken, object))
			continue
		}
		name := w.Fresh(w.first, "foreignKeys")
		w.InsertBefore(w.first, name+" := "+taken)
		w.InsertBefore(w.end, fmt.Sprintf("%s.MergeInto(%s)", name, object))
	}
	return nil
}

// include adds a window, or widens the one that another way through the same code gave.
func include(windows []window, w window) ([]window, error) {
	for i, other := range windows {
		if other.File != w.File || w.Function(w.first).Node != w.Function(other.first).Node || w.RootVariable(w.holder) != w.RootVariable(other.holder) {
			continue
		}
		earlier, later := other, w
		if w.first.Pos() < other.first.Pos() || w.first == other.first && w.end != nil && other.end != nil && w.end.Pos() < other.end.Pos() {
			earlier, later = w, other
		}
		switch {
		case w.end == other.end && source.Contains(w.Parent(earlier.first), later.first):
			windows[i] = earlier
			return windows, nil
		case !earlier.isOverBefore(later):
			return nil, fmt.Errorf("the keys are saved more than once from %s on; save them once, and run again", w.Pos(earlier.first.Pos()).Short())
		}
	}
	return append(windows, w), nil
}

// isOverBefore reports whether no run of the function is in both windows at once.
func (w window) isOverBefore(later window) bool {
	if w.end == nil {
		_, rest := w.Statement(w.first)
		return !source.Contains(w.Parent(w.first), later.first) && (fix.Leaves(rest) || isOtherBranch(w.Builder, w.first, later.first))
	}
	_, rest := w.Statement(w.end)
	return w.end.End() <= later.first.Pos() || later.end != nil && fix.Leaves(rest) && !source.Contains(w.Parent(w.end), later.end)
}

// isOtherBranch reports whether two statements are in different branches of one if or switch.
func isOtherBranch(b *fix.Builder, first, second ast.Stmt) bool {
	for _, node := range b.Around(first.Pos()) {
		if source.Contains(node, second) {
			_, isIf := node.(*ast.IfStmt)
			list := source.Statements(node)
			return isIf || len(list) > 0 && isClause(list[0])
		}
	}
	return false
}

func snapshot(b *fix.Builder, object string, merged mapSet, at ast.Node) string {
	arguments := []string{object}
	for _, name := range []string{"labels", "annotations", "template.labels", "template.annotations"} {
		if merged[name] {
			arguments = append(arguments, b.Helper(constants[name], at.Pos()))
		}
	}
	return b.Helper("Snapshot", at.Pos()) + "(" + strings.Join(arguments, ", ") + ")"
}

// mergeIntoFresh gives a fresh object the live one's foreign keys, right before it is written over that.
func mergeIntoFresh(b *fix.Builder, save *keys.Save, merged mapSet) error {
	at, call, err := b.Call(save.Site)
	if err != nil {
		return err
	}
	stmt, _ := at.Statement(call)
	fresh, live := onlyHolder(at, call, save.Read.Type), liveAt(at, call, save)
	if i := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return isHolder(at, arg, save.Read.Type) }); i >= 0 && source.IsPlain(call.Args[i]) {
		fresh = source.Pointee(call.Args[i])
	}
	if fresh == nil || live == nil || at.Text(fresh) == at.Text(live) || at.Holds(fresh, stmt.Pos()) != nil {
		return errors.New("no variable holds the live object at the write; keep a copy of it, and run again")
	}
	at.InsertBefore(stmt, fmt.Sprintf("%s.MergeInto(%s)", snapshot(at, at.Address(live), merged, stmt), at.Address(fresh)))
	return nil
}

// liveAt returns how the function of a write names the live object, or nil.
func liveAt(b *fix.Builder, write *ast.CallExpr, save *keys.Save) ast.Expr {
	fn, depth := b.Function(write), len(save.Site.Path())-1
	stmt, _ := b.Statement(write)
	var live ast.Expr
	if read, ok := linkAt(b, fn, depth, save.Site, save.Read.Site).(*ast.CallExpr); ok {
		if assign, ok := b.Parent(read).(*ast.AssignStmt); ok && isHolder(b, assign.Lhs[0], save.Read.Type) {
			if b.HoldsSince(assign, assign.Lhs[0], stmt.Pos()) != nil {
				return nil
			}
			return assign.Lhs[0]
		}
		live = onlyHolder(b, read, save.Read.Type)
	} else {
		live = versionSource(b, fn, write, save.Read.Type)
	}
	if live == nil || b.Holds(live, stmt.Pos()) != nil {
		return nil
	}
	return live
}

// versionSource returns the object whose resourceVersion is read before the write, or nil.
func versionSource(b *fix.Builder, fn source.Function, write *ast.CallExpr, typeName string) ast.Expr {
	var found ast.Expr
	for node := range ast.Preorder(fn.Body) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || selector.Pos() > write.Pos() || strings.TrimPrefix(selector.Sel.Name, "Get") != kube.ShortName(kube.Version) {
			continue
		}
		if !b.IsTarget(selector) {
			found = holderOf(b, selector.X, typeName)
		}
	}
	return found
}
