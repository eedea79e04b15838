package conflict

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

// workerComplaint returns the one that is made where the key was taken from the queue, or nil.
func workerComplaint(write *model.Write) *model.Site {
	for _, site := range slices.Backward(write.Fate.Complaints) {
		if site.Func == write.Root.Site.Func {
			return site
		}
	}
	return nil
}

// quietWorker has a client-go worker put its key back after a Conflict, and log that only once it persists.
func quietWorker(b *fix.Builder, write *model.Write) error {
	found, err := complaintAt(b, workerComplaint(write))
	if err != nil {
		return err
	}
	if found.guard == "" {
		if err := found.requeueQuietly(write); err != nil {
			return err
		}
	}
	b.Title("Put the key back quietly after a Conflict, with " + b.HelperName("QuietConflict"))
	// The key is now put back, so the lines further down can go too.
	return silence(b, write, slices.DeleteFunc(slices.Clone(write.Fate.Complaints), func(other *model.Site) bool {
		return other.File == found.Name && slices.ContainsFunc(found.stmts, func(stmt ast.Stmt) bool { return source.Contains(stmt, found.At(other.Pos)) })
	}))
}

func (c *complaint) requeueQuietly(write *model.Write) error {
	at, stmt, fate := c.Builder, c.stmts[0], write.Fate
	// With no Forget, a retry that is there already only becomes loud too soon. A new one would stop for good.
	if before, after := forgets(at, at.LinkIn(stmt, write.Site)); fate.Forgotten || before || !after && fate.Enqueued == nil {
		return errors.New("the queue's count of failures would not bound a retry; call Forget after each success, and only then")
	}
	queue, key, err := queueAndKey(at, stmt)
	if err != nil {
		return err
	}
	isQuiet := fmt.Sprintf("%s(%s, %s.NumRequeues(%s))", at.Helper("QuietConflict", stmt.Pos()), c.err.Name(), queue, key)
	switch {
	case fate.Enqueued == nil:
		at.InsertBefore(stmt, fmt.Sprintf("if %s {\n%s.AddRateLimited(%s)\n} else {", isQuiet, queue, key))
		at.Alters("a key that was given up after a Conflict is now synced again")
	case requeues(at, fate.Enqueued, c.failureAround(), queue+".AddRateLimited("+key+")"):
		at.InsertBefore(stmt, "if !"+isQuiet+" {")
	default:
		return errors.New("the key is not always put back with AddRateLimited; test IsConflict, and do that")
	}
	at.InsertAfter(c.stmts[len(c.stmts)-1], "}")
	return nil
}

// failureAround returns the statements around the complaint that only run if its error is not nil, or else nil.
func (c *complaint) failureAround() []ast.Stmt {
	for _, use := range c.Uses(c.err) {
		if source.Contains(c.stmts[0], use) {
			return c.OnFailureOf(use, c.stmts[0])
		}
	}
	return nil
}

// forgets reports whether the worker may call Forget on its way to the sync, and whether it does after that.
func forgets(b *fix.Builder, sync ast.Node) (before, after bool) {
	if sync == nil {
		return true, false
	}
	for _, call := range fix.Calls(b.Declaration(sync)) {
		if b.Library(call).Op == knowledge.Forget {
			stmt, rest := b.Statement(call)
			before = before || call.Pos() < sync.Pos() && (source.Contains(b.Parent(stmt), sync) || !fix.Leaves(rest))
			after = after || call.Pos() > sync.Pos()
		}
	}
	return before, after
}

// requeues reports whether the call at site is spelled want, and runs whenever the statements do.
func requeues(b *fix.Builder, site *model.Site, failure []ast.Stmt, want string) bool {
	for _, stmt := range failure {
		if b.Text(stmt) == want {
			return site.File == b.Name
		}
		if !b.IsLogging(stmt) {
			return false
		}
	}
	return false
}

// queueAndKey returns how code at stmt spells the worker's queue, and the item that it took.
func queueAndKey(b *fix.Builder, stmt ast.Stmt) (queue, key string, err error) {
	for _, call := range fix.Calls(b.Declaration(stmt)) {
		if b.Library(call).Op != knowledge.Dequeue {
			continue
		}
		receiver, _, _ := b.Method(call)
		assign, ok := b.Parent(call).(*ast.AssignStmt)
		if !ok || receiver == nil || !b.HasMethod(receiver, "NumRequeues") {
			break
		}
		item := b.Variable(assign.Lhs[0])
		if item != nil && len(b.Assignments(item)) == 0 && b.Lookup(item.Name(), stmt.Pos()) == item && b.Holds(receiver, stmt.Pos()) == nil {
			return b.Text(receiver), item.Name(), nil
		}
	}
	return "", "", errors.New("the worker's rate-limited queue and its key are not in scope where it logs; test IsConflict there, and put the key back")
}

// noteInHandler makes a work queue's sync function return a Conflict that is dropped below it.
func noteInHandler(b *fix.Builder, write *model.Write) error {
	for _, link := range write.Site.Path() {
		if write.Root.Role == model.Worker && link.Func == write.Root.Site.Func {
			continue
		}
		at, node, err := b.Locate(link)
		if err != nil {
			return err
		}
		decl, ok := at.Declaration(node).(*ast.FuncDecl)
		if !ok {
			break
		}
		p := Pass{at, at.Function(decl), link}
		if !kube.IsKeyHandler(p.signature()) {
			break
		}
		for _, mention := range at.Mentions(decl) {
			if mention.Call != nil && (link.Caller == nil || mention.At == nil || mention.At.Pos(mention.Call.Lparen) != link.Caller.Pos) {
				return fmt.Errorf("%s also calls %s, and would get a new error; return the write's error yourself", mention.Where(), link.Func)
			}
		}
		b.Title("Return the Conflict to the work queue, with " + b.HelperName("Note"))
		return p.note(write)
	}
	return errors.New("no function on the way returns an error to a work queue; return the write's error, and put the key back")
}
