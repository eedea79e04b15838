package fate_test

import (
	"maps"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

func TestMain(m *testing.M) { testmodule.Main(m) }

func describe(write *model.Write) string {
	switch {
	case write.Retry == nil:
		return write.Fate.Outcome.String()
	case write.Retry.SameVersion:
		return "retried in vain"
	}
	return "retried"
}

func TestFates(t *testing.T) {
	const (
		update = "err := r.Update(ctx, widget)\n"
		retry  = "if err := r.Update(ctx, widget); !apierrors.IsConflict(err) { return err }\n"
	)
	cases, want := map[string][]string{}, map[string]string{}
	add := func(name, fate string, bodies ...string) { cases[name], want[name] = bodies, fate }
	add("wrapped", "returned", update+`return fmt.Errorf("saving: %w", err)`)
	add("joined", "returned", "var all error\nfor range 3 { all = errors.Join(all, r.Update(ctx, widget)) }\nreturn all")
	add("ignored", "dropped", update+"_ = err\nreturn nil")
	add("tested", "handled", update+"if apierrors.IsConflict(err) { return r.step0(ctx, widget) }\nreturn err")
	add("handedout", "not followed to its end", update+"if r.unseen(nil, err) { return nil }\nreturn nil")
	add("reread", "retried", "for {\n"+retry+"if err := r.Get(ctx, client.ObjectKeyFromObject(widget), widget); err != nil { return err }\n}")
	// A loop through items, such as a work queue's, does not hide a retry within it.
	add("inloop", "retried in vain", "for range widget.Labels { if err := NEXT; err != nil { return err } }\nreturn nil", "for {\n"+retry+"}")

	got := map[string]string{}
	for _, write := range snippet.Each(t, cases).Analyze(driver.Options{}).Engine.Writes {
		got[snippet.CaseOf(write.Site.File)] += describe(write)
	}
	if !maps.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
