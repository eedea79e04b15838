package staleupdate

import (
	"errors"
	"fmt"
	"go/ast"

	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

func retry(b *fix.Builder, write *model.Write) (*ast.CallExpr, error) {
	call, helper, err := b.RetryWrite(write.Site, write.Call)
	b.Title("Retry the conflict with " + b.HelperName(helper))
	return call, err
}

func fixReturned(b *fix.Builder, pass *rule.Pass, write *model.Write) error {
	_, err := retry(b, write)
	if errors.Is(err, fix.ErrElsewhere) {
		return b.RetryThroughClient(write.Site.In(pass.Package), write.ClientArg)
	}
	return err
}

// fixSelf has the first write bring the second one's object up to date.
func fixSelf(b *fix.Builder, write *model.Write) error {
	earlier := write.Earlier
	if !earlier.Separable {
		return errors.New("both writes save the same part from different copies, so one would undo the other")
	}
	second, _, err := b.RetryWrite(write.Site, write.Call)
	if err != nil {
		return err
	}
	first := second
	if earlier.Site.Pos != write.Site.Pos {
		if first, _, err = b.RetryWrite(earlier.Site, earlier.Call); err != nil {
			return err
		}
	}
	stale := fix.Written(first, earlier.Call)
	if !earlier.SameVariable {
		if stale = original(b, fix.Written(second, write.Call), stale); stale == nil {
			return errors.New("the object of the second write is not in scope at the first")
		}
	}
	if write.Read.Source == kube.Informer && !earlier.Copied {
		return errors.New("the object to bring up to date is the informer's own")
	}
	b.Title("Carry the new version to the second write with " + b.HelperName("AlsoRefresh"))
	return b.AlsoRefresh(first, b.Text(stale))
}

// original returns the object that goes on to the second write, as code at the
// first write can spell it: that write's own, or what the first one copied.
func original(b *fix.Builder, second, first ast.Expr) ast.Expr {
	if source.IsPlain(second) && b.MeansTheSame(second, first.Pos()) && b.Text(second) != b.Text(first) {
		return second
	}
	copied := b.Definition(b.Variable(first))
	if copied == nil {
		copied = first
	}
	receiver, method, ok := b.Method(copied)
	if ok && method == "DeepCopy" && b.IsPointer(receiver) && source.IsPlain(receiver) && b.MeansTheSame(receiver, first.Pos()) {
		return receiver
	}
	return nil
}

// fixRequeue defers a helper that turns Reconcile's Conflict into a quiet requeue.
func fixRequeue(b *fix.Builder, root *model.Site) error {
	node, err := b.Locate(root)
	if err != nil {
		return err
	}
	fn := b.Function(node)
	names := nameResults(b, fn)
	first := fn.Body.List[0]
	b.Insert(b.LeadStart(first), fmt.Sprintf("defer %s(&%s, &%s)\n\n", b.Helper("RequeueOnConflict", first.Pos()), names[0], names[1]))
	b.Title("Requeue a conflict quietly with " + b.HelperName("RequeueOnConflict"))
	return nil
}

// nameResults returns the names of a function's Result and error, giving them ones if need be.
func nameResults(b *fix.Builder, fn source.Function) []string {
	names := []string{b.Fresh("result", fn.Node), b.Fresh("reconcileErr", fn.Node)}
	for i, field := range fn.Type.Results.List {
		switch {
		case len(field.Names) == 0:
			b.Insert(field.Pos(), names[i]+" ")
		case field.Names[0].Name == "_":
			b.Replace(field.Names[0], names[i])
		default:
			names[i] = field.Names[0].Name
		}
	}
	return names
}
