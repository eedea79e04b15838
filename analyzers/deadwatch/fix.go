package deadwatch

import (
	"errors"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

var errByHand = errors.New("the predicate is not written out at the watch; give this watch predicate.ResourceVersionChangedPredicate instead, or none")

// letThrough takes the predicate off one watch.
func letThrough(b *fix.Builder, w filtered) error {
	at, watch, err := b.Call(w.Site)
	if err != nil {
		return err
	}
	if row, _ := kube.BuiltInOf(w.Type); !row.LacksGeneration {
		return addGeneration(b, w)
	}
	b.Alters("each change to such an object now starts a pass, the operator's own writes too")
	if !slices.Contains(w.controller.Filters, w.filter) {
		b.Title("Drop the predicate from this watch")
		return dropPredicate(at, watch)
	}
	b.Title("Move the filter to the watches that it suits")
	return moveFilter(at, w)
}

// addGeneration lets the deletion of a kind with a generation through, and still not its status writes.
func addGeneration(b *fix.Builder, w filtered) error {
	at, call, err := b.Call(w.filter.Site)
	if err != nil {
		return err
	}
	if len(call.Args) != 1 || !onlyAsksForChanges(at, call.Args[0]) || !at.Index.AtLeast(kube.RuntimeModule, "v0.18.0") {
		return errors.New("the predicate is not written out; join it with predicate.GenerationChangedPredicate, by predicate.Or")
	}
	member := func(name string) string { return at.Qualified(kube.PredicatePackage, "predicate", name, call.Pos()) }
	object := at.Qualified(kube.ClientPackage, "client", "Object", call.Pos())
	at.Wrap(call.Args[0], member("Or")+"["+object+"](", ", "+member("GenerationChangedPredicate")+"{})")
	b.Title("Let a new generation through too")
	b.Alters("a change to the spec now starts a pass, and so does the deletion")
	return nil
}

// dropPredicate removes the one argument, of a watch or of an option of that, which holds only the library's own predicates.
func dropPredicate(b *fix.Builder, call *ast.CallExpr) error {
	for i, arg := range call.Args {
		inner, isCall := arg.(*ast.CallExpr)
		switch {
		case i > 0 && onlyAsksForChanges(b, arg) && (b.Variable(arg) == nil || len(b.Reads(b.Variable(arg))) > 1 && isUsedByLiveWatch(b, arg)):
			b.Splice(call.Args[i-1].End(), arg.End(), "")
			return nil
		case len(call.Args) > 1 && onlyAsksForChanges(b, arg) && b.Variable(arg) == nil:
			b.Splice(arg.Pos(), call.Args[1].Pos(), "")
			return nil
		case isCall && (b.Library(inner).Op == knowledge.WithPredicates || b.Library(inner).Op == knowledge.KindSource):
			return dropPredicate(b, inner)
		}
	}
	return errByHand
}

// isUsedByLiveWatch reports whether a variable is also given to a watch of a kind with a generation, and so stays in use.
func isUsedByLiveWatch(b *fix.Builder, variable ast.Expr) bool {
	return slices.ContainsFunc(b.Reads(b.Variable(variable)), func(use *ast.Ident) bool {
		call, isCall := b.Parent(use).(*ast.CallExpr)
		if !isCall || b.Library(call).Op != knowledge.Watch {
			return false
		}
		row, _ := kube.BuiltInOf(kube.TypeName(b.Info.TypeOf(call.Args[0])))
		return !row.LacksGeneration
	})
}

// onlyAsksForChanges reports whether an expression is made of the predicates for the generation, labels and annotations alone.
func onlyAsksForChanges(b *fix.Builder, expr ast.Expr) bool {
	switch expr := source.Pointee(expr).(type) {
	case *ast.CompositeLit:
		name := kube.TypeName(b.Info.TypeOf(expr))
		return len(expr.Elts) == 0 && strings.HasPrefix(name, kube.PredicatePackage+".") && strings.HasSuffix(name, "ChangedPredicate") && !strings.Contains(name, "ResourceVersion")
	case *ast.Ident:
		return b.Definition(b.Variable(expr)) != nil && onlyAsksForChanges(b, b.Definition(b.Variable(expr)))
	case *ast.CallExpr:
		callee := typeutil.Callee(b.Info, expr)
		isOr := callee != nil && callee.Pkg() != nil && callee.Pkg().Path() == kube.PredicatePackage && callee.Name() == "Or"
		isOther := func(arg ast.Expr) bool { return !onlyAsksForChanges(b, arg) }
		return (isOr || b.Library(expr).Op == knowledge.WithPredicates) && !slices.ContainsFunc(expr.Args, isOther)
	}
	return false
}

// moveFilter turns a builder's WithEventFilter into an option of each watch that it lets anything through for.
func moveFilter(b *fix.Builder, w filtered) error {
	at, filter, err := b.Call(w.filter.Site)
	if err != nil {
		return err
	}
	builder, _, isMethod := at.Method(filter)
	if _, isAlone := at.Parent(filter).(*ast.ExprStmt); !isMethod || isAlone || !onlyAsksForChanges(at, filter.Args[0]) {
		return errByHand
	}
	var done []model.Pos
	for _, other := range w.controller.Watches {
		keeps := (filtered{w.controller, other, w.filter}).passing()&model.NewGeneration != 0
		if !keeps || other.IsRaw || slices.Contains(done, other.Site.Pos) {
			continue
		}
		done = append(done, other.Site.Pos)
		in, watch, err := b.Call(other.Site)
		// A second option with predicates would replace the first.
		if err != nil || in.File != at.File || len(other.Filters) > 0 || watch.Ellipsis.IsValid() || !at.MeansTheSame(filter.Args[0], watch.Rparen) {
			return errors.New("another watch has predicates of its own, or is set up elsewhere; give the filter to each watch that it suits")
		}
		option := at.Qualified(kube.RuntimeModule+"/pkg/builder", "builder", "WithPredicates", watch.Pos())
		at.Insert(watch.Args[len(watch.Args)-1].End(), ", "+option+"("+at.Text(filter.Args[0])+")")
	}
	if len(done) == 0 && at.Variable(filter.Args[0]) != nil {
		return errByHand
	}
	at.Splice(builder.End(), filter.End(), "")
	return nil
}
