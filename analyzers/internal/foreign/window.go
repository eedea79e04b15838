package foreign

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// window is the code, in one function, from the first edit of an object's keys to their write.
type window struct {
	*fix.Builder
	holder ast.Expr
	first  ast.Stmt
	// end is the statement that the merge goes before. If it is nil the write is in a caller, and the merge is deferred.
	end ast.Stmt
	// snapshot names the variable that holds the live keys, if there is one.
	snapshot string
}

// holds reports whether the window's own function reaches a site from within it.
func (w *window) holds(site *model.Site) bool {
	node := w.LinkIn(w.first, site)
	return node != nil && node.Pos() >= w.first.Pos() && source.Contains(w.Parent(w.first), node)
}

// editsIn returns the edits that a window has to enclose, and the site that it has to end before.
func editsIn(save *keys.Save, merged mapSet) (edits []*keys.Edit, end *model.Site, err error) {
	needed, restored := false, mapSet{}
	for _, edit := range save.Edits {
		isMerged, holdsRecord := merged.overlaps(edit.Part), len(merged) > 0 && edit.Part.Overlaps(kube.OwnAnnotations)
		switch {
		case edit.Kind == keys.Merged:
			restored.add(edit.Part)
		case edit.Kind == keys.Looked:
			if end == nil && (isMerged || holdsRecord) {
				end = edit.Site
			}
		case !isMerged && (edit.Kind == keys.KeySet || !holdsRecord):
		case isMerged && edit.Kind == keys.Rebuilt:
			return nil, nil, fmt.Errorf("%s builds the map from the live keys, which would then count as the operator's; merge by hand here too", edit.Site.Short())
		case end != nil || restored.overlaps(edit.Part):
			return nil, nil, fmt.Errorf("%s changes the keys after they have been compared or merged; make all changes first, and run again", edit.Site.Short())
		default:
			// Annotations that are replaced take the record with them, so it has to be put back.
			edits, needed = append(edits, edit), needed || isMerged || edit.Kind == keys.Replaced
		}
	}
	if len(restored) > 0 {
		if len(restored) < len(merged) {
			return nil, nil, fmt.Errorf("the Snapshot before %s does not name all the maps that are replaced; add them to it", save.Site.Short())
		}
		return nil, nil, nil
	}
	if !needed {
		return nil, nil, nil
	}
	if end == nil {
		end = save.Site
	}
	return edits, end, nil
}

// windowOf finds the innermost function that holds all the edits and can name the object.
func (g *Group) windowOf(b *fix.Builder, save *keys.Save, edits []*keys.Edit, end *model.Site) (w window, err error) {
	deepest := len(edits[0].Site.Path()) - 1
	for _, edit := range edits[1:] {
		deepest = min(deepest, sharedLinks(edits[0].Site, edit.Site), len(edit.Site.Path())-1)
	}
	for depth := deepest; depth >= 0; depth-- {
		outer, outerErr := g.windowAt(b, depth, save, edits, end)
		if outerErr == nil {
			return outer, nil
		}
		if err == nil {
			err = outerErr
		}
	}
	return w, err
}

// sharedLinks counts the calls, from the root on, by which both sites are reached.
func sharedLinks(a, b *model.Site) int {
	x, y := a.Path(), b.Path()
	n := 0
	for n < min(len(x), len(y)) && x[n].Pos == y[n].Pos {
		n++
	}
	return n
}

// linkAt returns the syntax by which a site is reached in the call of fn that leads to from, or nil.
func linkAt(b *fix.Builder, fn source.Function, depth int, from, site *model.Site) ast.Node {
	path := site.Path()
	if len(path) <= depth || sharedLinks(from, site) < depth || path[depth].File != b.Name {
		return nil
	}
	if node := b.At(path[depth].Pos); b.Function(node).Node == fn.Node {
		return node
	}
	return nil
}

func (g *Group) windowAt(b *fix.Builder, depth int, save *keys.Save, edits []*keys.Edit, end *model.Site) (window, error) {
	from, read := edits[0].Site, save.Read
	errPlace := fmt.Errorf("no plain run of statements leads from the change at %s to its write; make the changes right before the write, and run again", from.Short())
	at, node, err := b.Locate(from.Path()[depth])
	if err != nil {
		return window{}, err
	}
	w, fn := window{Builder: at}, at.Function(node)
	var nodes []ast.Node
	for _, edit := range edits {
		node := linkAt(at, fn, depth, from, edit.Site)
		if node == nil || !w.learnHolder(node, edit.Site.Path()[depth], read.Type, g.all.observed.LiveArguments) {
			return w, errPlace
		}
		nodes = append(nodes, node)
	}
	last := linkAt(at, fn, depth, from, end)
	if call, ok := last.(*ast.CallExpr); ok && w.holder == nil {
		w.holder = onlyHolder(at, call, read.Type)
	}
	if w.holder == nil || at.HasGoto(node) || last == nil && !g.seesAllCalls(at, fn) {
		return w, errPlace
	}
	if !w.span(nodes, last) || at.Holds(w.holder, w.first.Pos()) != nil || w.end != nil && at.Holds(w.holder, w.end.Pos()) != nil {
		return w, errPlace
	}
	if edit := w.editByAliasAfter(linkAt(at, fn, depth, from, save.Site)); edit != nil {
		return w, fmt.Errorf("%s may change the keys by another name, after they have been merged; make all changes first, and run again", at.Pos(edit.Pos()).Short())
	}
	if readAt := linkAt(at, fn, depth, from, read.Site); readAt != nil && readAt.End() > w.first.Pos() || w.testsHolderForNil() {
		return w, errPlace
	}
	return w, nil
}

// editByAliasAfter returns a change to a map in a variable, between the merge and the write, or nil. The merge gives the object new maps.
func (w *window) editByAliasAfter(save ast.Node) ast.Node {
	if w.end == nil {
		return nil
	}
	for node := range ast.Preorder(w.Function(w.end).Body) {
		var changed ast.Expr
		switch node := node.(type) {
		case *ast.IndexExpr:
			if w.IsTarget(node) {
				changed = node.X
			}
		case *ast.CallExpr:
			if op := w.Library(node).Op; w.Callee(node) == "delete" || op == knowledge.CopyMap || op == knowledge.PruneMap {
				changed = node.Args[0]
			}
		}
		isBetween := node.Pos() >= w.end.Pos() && (save == nil || node.Pos() < save.Pos())
		if isBetween && changed != nil && w.Variable(changed) != nil && isStringMap(w.Builder, changed) && w.Variable(changed).Pos() < w.end.Pos() {
			return node
		}
	}
	return nil
}

// learnHolder takes the object from the syntax of an edit. It fails if that names another than before.
func (w *window) learnHolder(node ast.Node, link *model.Site, typeName string, live keys.LiveArguments) bool {
	holder := holderOf(w.Builder, target(w.Builder, node, link.Offset), typeName)
	if call, ok := node.(*ast.CallExpr); ok && target(w.Builder, node, link.Offset) == nil {
		holder = onlyHolder(w.Builder, call, typeName)
		if fromEnd := live[link.Pos]; holder == nil && len(fromEnd) == 1 && fromEnd[0] <= len(call.Args) {
			holder = holderOf(w.Builder, call.Args[len(call.Args)-fromEnd[0]], typeName)
		}
	}
	if w.holder == nil {
		w.holder = holder
	}
	return holder == nil || w.Text(holder) == w.Text(w.holder) || w.RootVariable(holder) != nil && isAliasEdit(node)
}

// isAliasEdit reports whether node sets one key, which it may do by way of the desired object's map.
func isAliasEdit(node ast.Node) bool {
	assign, ok := node.(*ast.AssignStmt)
	if !ok {
		return false
	}
	_, isKey := assign.Lhs[0].(*ast.IndexExpr)
	return isKey
}

// span sets the statements at which the window begins and ends, and reports whether there are such.
func (w *window) span(edits []ast.Node, last ast.Node) bool {
	earliest := slices.MinFunc(edits, func(a, b ast.Node) int { return int(a.Pos() - b.Pos()) })
	inside := slices.Clone(edits)
	if last != nil {
		w.end, _ = w.Statement(last)
		if isClause(w.end) {
			w.end, _ = w.Statement(w.Parent(w.Parent(w.end))) // nothing can stand before a case
		}
		if slices.ContainsFunc(edits, func(edit ast.Node) bool { return edit.End() > w.end.Pos() }) {
			return false
		}
		if _, isDeferred := w.end.(*ast.DeferStmt); isDeferred {
			return false
		}
		inside = append(inside, last)
	}
	w.first, _ = w.Statement(earliest)
	for slices.ContainsFunc(inside, func(node ast.Node) bool { return !source.Contains(w.Parent(w.first), node) }) || isClause(w.first) {
		w.first, _ = w.Statement(w.Parent(w.first))
	}
	// One snapshot is merged once.
	for _, node := range w.Around(inside[len(inside)-1].Pos()) {
		switch node.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if w.end != nil && !source.Contains(node, w.first) || w.end == nil && w.RootVariable(w.holder).Pos() < node.Pos() && source.Contains(node, w.first) && node != w.first {
				return false
			}
		case *ast.FuncLit:
			return true
		}
	}
	return true
}

func isClause(stmt ast.Stmt) bool {
	switch stmt.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

// testsHolderForNil reports whether the object may be nil where the window begins.
func (w *window) testsHolderForNil() bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(w.first)), func(node ast.Node) bool {
		test, ok := node.(*ast.BinaryExpr)
		return ok && w.Text(test.X) == w.Text(w.holder) && w.Info.Types[test.Y].IsNil()
	})
}

// seesAllCalls reports whether fn is only ever given live objects that the group knows of.
// A merge in a function that also builds the desired object would put a record on that.
func (g *Group) seesAllCalls(b *fix.Builder, fn source.Function) bool {
	decl, ok := fn.Node.(*ast.FuncDecl)
	return !ok || !slices.ContainsFunc(b.Mentions(decl), func(m fix.Mention) bool {
		return m.Call != nil && m.At != nil && !changesParts(g, &model.Site{Pos: m.At.Pos(m.Call.Lparen)})
	})
}
