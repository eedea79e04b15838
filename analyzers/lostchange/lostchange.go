// Package lostchange finds changes that a later call erases before they are saved.
package lostchange

import (
	_ "embed"
	"errors"
	"fmt"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/fix"
	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
	"github.com/reconcilelint/reconcilelint/internal/rule"
	"github.com/reconcilelint/reconcilelint/internal/source"
)

//go:embed page.md
var page string

// Rule is the rule, for the analyzers package to list.
var Rule = &rule.Rule{Name: "lostchange", Page: page, Check: check, Kinds: []rule.Kind{{Severity: config.Error}}}

func check(pass *rule.Pass) {
	for _, erasure := range pass.Model.Erasures {
		cause := "this write fills %s with the server's reply"
		if erasure.Call.Reads() {
			cause = "this reads %s again"
		}
		pass.Report(rule.Finding{
			Site: erasure.Site,
			Message: fmt.Sprintf(cause+", which erases the unsaved change to %s (%s); the later write (%s) saves the old value",
				pass.Argument(erasure.Site, nil), kube.Display(erasure.Path),
				pass.Where(erasure.Change, erasure.Site), pass.Where(erasure.Write, erasure.Site)),
			Evidence: []rule.Evidence{{Site: erasure.Change, Message: "changed here"}, {Site: erasure.Write, Message: "written without the change here"}},
			Fix:      func(b *fix.Builder) error { return writeCopy(b, erasure) },
		})
	}
}

// writeCopy sends a copy, and takes all but the status from the reply.
func writeCopy(b *fix.Builder, erasure *model.Erasure) error {
	if erasure.Call.Reads() {
		return errors.New("only the author knows whether the change still holds for the object that is read")
	}
	call, _, err := b.RetryWrite(erasure.Site, erasure.Call)
	if err != nil {
		return err
	}
	object := fix.Written(call, erasure.Call)
	if !source.IsPlain(object) || !b.HasMethod(object, "DeepCopy") {
		return errors.New("the object has no DeepCopy here")
	}
	b.Replace(object, b.Operand(object)+".DeepCopy()")
	b.Title("Write a copy, and keep the status with " + b.HelperName("AlsoRefresh"))
	return b.AlsoRefresh(call, b.Text(object))
}
