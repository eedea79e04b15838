package conflict

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/contract/request"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Code may answer any error by saving a failed phase. If a Conflict's log line goes, nothing explains that phase.

// checkNoFailureIsSaved makes a fix that hides some complaints unsafe if the write's error leads to another save.
func checkNoFailureIsSaved(b *fix.Builder, write *model.Write, complaints []*model.Site) {
	if len(complaints) == 0 {
		return
	}
	branches := failureBranches(b, write.Site, complaints)
	isInBranch := func(link *model.Site) bool {
		return slices.ContainsFunc(branches, func(s span) bool { return link.File == s.file && s.start < link.Offset && link.Offset < s.end })
	}
	for _, other := range request.All(b.Result) {
		// An echo is refused too, so it saves nothing.
		isEcho := slices.ContainsFunc(write.Fate.Echoes, func(echo *model.Site) bool { return echo.Pos == other.Site.Pos })
		isSave := (other.Call.Verb == "update" || other.Call.Verb == "patch") && !other.IsEvent() && !isEcho
		if isSave && other.Root == write.Root && other.Site.Pos != write.Site.Pos && slices.ContainsFunc(other.Site.Path(), isInBranch) {
			b.Unsafe(fmt.Sprintf("what is saved at %s after a Conflict needs no log line or event to explain it", other.Site.Short()))
			return
		}
	}
}

type span struct {
	file       string
	start, end int
}

// failureBranches returns the blocks that run on the error of a call on the way to a write, and those of that sort around some complaints.
func failureBranches(b *fix.Builder, write *model.Site, complaints []*model.Site) []span {
	var found []span
	add := func(at *fix.Builder, block *ast.BlockStmt) {
		found = append(found, span{at.Name, at.Offset(block.Pos()), at.Offset(block.End())})
	}
	for link := range write.Chain() {
		if at, call, err := b.Call(link); err == nil {
			if step, isChecked := at.Checked(call); isChecked && step.Failure != nil {
				add(at, step.Failure)
			}
		}
	}
	for _, site := range complaints {
		for link := range site.Chain() {
			at, node, err := b.Locate(link)
			if err != nil {
				continue
			}
			if block := failureAround(at, node); block != nil {
				add(at, block)
				break
			}
		}
	}
	return found
}

// failureAround returns the body of the innermost "if err != nil" that a node is in, or nil.
func failureAround(b *fix.Builder, node ast.Node) *ast.BlockStmt {
	for _, outer := range b.Around(node.Pos()) {
		test, isIf := outer.(*ast.IfStmt)
		if !isIf || node.Pos() < test.Body.Pos() || node.Pos() > test.Body.End() {
			continue
		}
		if condition, ok := test.Cond.(*ast.BinaryExpr); ok && condition.Op == token.NEQ && kube.IsError(b.Info.TypeOf(condition.X)) {
			return test.Body
		}
	}
	return nil
}
