package foreign

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/analyzers/internal/keys"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// enclose puts a snapshot and a merge around every edit of the maps. That includes
// setting one key: an own key that bypassed the record would look foreign for ever.
func (e *editor) enclose(b *fix.Builder) error {
	var windows []window
	for _, save := range e.saves {
		edits, end, err := editsIn(save, e.merged)
		if err != nil {
			return err
		}
		switch {
		case len(edits) == 0:
		case save.Fresh:
			if err := e.mergeIntoFresh(b, save); err != nil {
				return err
			}
		default:
			w, err := e.windowOf(b, save, edits, end)
			if err == nil {
				windows, err = include(windows, w)
			}
			if err != nil {
				return err
			}
		}
	}
	for i := range windows {
		w := &windows[i]
		object := w.Address(w.holder)
		taken := fmt.Sprintf("%s(%s, %s)", w.Helper("Snapshot", w.first.Pos()), object, e.mapNames(w.Builder, w.first.Pos()))
		isCompared := slices.ContainsFunc(e.comparisons, func(c *keys.Comparison) bool { return c.RecordLost && w.holds(c.Site) })
		if w.end == nil && !isCompared {
			w.InsertBefore(w.first, fmt.Sprintf("defer %s.MergeInto(%s)", taken, object))
			continue
		}
		w.snapshot = w.Fresh(w.first, "foreignKeys")
		merge := fmt.Sprintf("%s.MergeInto(%s)", w.snapshot, object)
		if w.end == nil {
			w.InsertBefore(w.first, w.snapshot+" := "+taken+"\ndefer "+merge)
			continue
		}
		w.InsertBefore(w.first, w.snapshot+" := "+taken)
		w.InsertBefore(w.end, merge)
	}
	e.windows = windows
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
