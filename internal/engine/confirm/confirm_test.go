package confirm_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
	"github.com/reconcilelint/reconcilelint/internal/testmodule/snippet"
)

func TestMain(m *testing.M) { testmodule.Main(m) }

// What the linter says of a case.
const (
	found   = "found"
	unknown = "unknown"
	silent  = "silent"
)

const (
	saveSpec   = "widget.Spec.Image = \"new\"\nif err := r.Update(ctx, widget); err != nil { return err }\n"
	saveStatus = "if err := r.Status().Update(ctx, widget); err != nil { return err }\n"
	finish     = "widget.Status.Ready = 1\nreturn r.Status().Update(ctx, widget)"
)

// suite holds cases, and what is to be said of each.
type suite struct {
	cases map[string][]string
	want  map[string]string
}

func (s suite) add(name, want string, bodies ...string) { s.cases[name], s.want[name] = bodies, want }

// addCarriers adds a pair for each way to carry one decision to a later branch. The status is changed if
// the carrier is set, and is erased by a write of the spec: in one program if it is not set, and in its twin if it is.
func (s suite) addCarriers() {
	for name, carrier := range map[string]struct {
		declare, set, isSet string
		isUnmodelled        bool
	}{
		"flag":      {declare: "on := false", set: "on = true", isSet: "on"},
		"bits":      {declare: "bits := 0", set: "bits |= 4", isSet: "bits&4 != 0"},
		"list":      {declare: "var list []string", set: `list = append(list, "a")`, isSet: `slices.Contains(list, "a")`},
		"keys":      {declare: "keys := map[string]bool{}", set: `keys["a"] = true`, isSet: "len(slices.Sorted(maps.Keys(keys))) > 0"},
		"element":   {declare: "all := []struct{ on bool }{{}, {}}", set: "all[1].on = true", isSet: "slices.ContainsFunc(all, func(s struct{ on bool }) bool { return s.on })"},
		"result":    {declare: "var result ctrl.Result", set: "result.RequeueAfter = time.Second", isSet: "!result.IsZero()"},
		"struct":    {declare: "var result ctrl.Result", set: "result.RequeueAfter = time.Second", isSet: "result != ctrl.Result{}"},
		"sentinel":  {declare: "var why error", set: `why = fmt.Errorf("%w: %s", errWait, widget.Name)`, isSet: "errors.Is(why, errWait)"},
		"message":   {declare: `text := ""`, set: `text = fmt.Sprintf("waiting for %s", widget.Name)`, isSet: `text != ""`},
		"time":      {declare: "var since time.Time", set: "since = time.Now()", isSet: "!since.IsZero()"},
		"condition": {declare: "var all []metav1.Condition", set: `meta.SetStatusCondition(&all, metav1.Condition{Type: "A", Status: "True"})`, isSet: `meta.IsStatusConditionTrue(all, "A")`},
		"channel":   {declare: "sent := make(chan bool, 2)", set: "go func() { sent <- true }()", isSet: "func() bool { sent <- false; return <-sent }()"},
		"prefix":    {declare: `text := "ok"`, set: `text = "wait: " + widget.Name`, isSet: `strings.HasPrefix(text, "wait")`, isUnmodelled: true},
		"table":     {declare: `key := "off"`, set: `key = "on"`, isSet: "table[key]", isUnmodelled: true},
	} {
		start := carrier.declare + "\nif widget.Spec.Replicas > 3 {\nwidget.Status.Phase = \"large\"\n" + carrier.set + "\n}\n"
		correct, buggy := silent, found
		if carrier.isUnmodelled {
			correct, buggy = unknown, unknown
		}
		s.add("ok"+name, correct, start+"if !("+carrier.isSet+") {\n"+saveSpec+"}\n"+finish)
		s.add("bad"+name, buggy, start+"if ("+carrier.isSet+") {\n"+saveSpec+"}\n"+finish)
	}
}

// addQuestions adds programs that ask two questions about one input.
func (s suite) addQuestions() {
	program := func(first, second string) string {
		return "if " + first + " {\nwidget.Status.Phase = \"large\"\n}\nif " + second + " {\n" + saveSpec + "}\n" + finish
	}
	const isTrue = `meta.IsStatusConditionTrue(widget.Status.Conditions, "A")`
	s.add("onecondition", silent, program(isTrue, `meta.IsStatusConditionFalse(widget.Status.Conditions, "A")`))
	s.add("twoconditions", found, program(isTrue, `meta.IsStatusConditionFalse(widget.Status.Conditions, "B")`))
	s.add("oneannotation", silent, program(`widget.Annotations["a"] == "on"`, `!metav1.HasAnnotation(widget.ObjectMeta, "a")`))
	s.add("minimum", silent, program("min(widget.Spec.Replicas, 5) == 0", "widget.Spec.Replicas > 0"))
	s.add("index", silent, `i := strings.Index(widget.Name, "-")`+"\n"+program("i < 0", "i != -1"))
	s.add("onetext", unknown, program(`strings.HasPrefix(widget.Name, "a")`, `strings.EqualFold(widget.Name, "b")`))
	s.add("twotexts", found, program(`strings.HasPrefix(widget.Name, "a")`, `strings.EqualFold(widget.Namespace, "b")`))
}

// addSavesIfChanged adds programs that only skip the save of a change where it has changed nothing.
func (s suite) addSavesIfChanged() {
	const change = "widget.Status.Phase = widget.Spec.Image\n"
	program := func(before, condition string) string {
		return before + "if " + condition + " {\n" + saveStatus + "}\n" + saveSpec + finish
	}
	s.add("samefield", silent, program("old := widget.Status.Phase\n"+change, "old != widget.Status.Phase"))
	s.add("samestatus", silent, program("old := widget.Status.DeepCopy()\n"+change, "!reflect.DeepEqual(*old, widget.Status)"))
	s.add("samecondition", silent, program("", `meta.SetStatusCondition(&widget.Status.Conditions, metav1.Condition{Type: "A", Status: "True"})`))
	s.add("samelist", silent, program(
		"old := make([]metav1.Condition, len(widget.Status.Conditions))\ncopy(old, widget.Status.Conditions)\n"+
			"widget.Status.Conditions = []metav1.Condition{{Type: widget.Name}}\n", "!reflect.DeepEqual(widget.Status.Conditions, old)"))
	s.add("otherfield", found, program("old := widget.Status.Ready\n"+change, "old != widget.Spec.Replicas"))
	s.add("otherpart", found, program("old := widget.DeepCopy()\n"+change, "!reflect.DeepEqual(old.Spec, widget.Spec)"))
}

// addWrappedConflict adds a program that wraps a Conflict together with a sentinel.
func (s suite) addWrappedConflict() {
	const write = "if err := r.Status().Update(ctx, widget); err != nil { return errors.Join(errWait, err) }\nreturn nil"
	s.add("waits", silent, "if err := NEXT; errors.Is(err, errWait) { return err }\nreturn nil", write)
}

// addFailedChecks adds programs whose bug is only reached where a check fails.
func (s suite) addFailedChecks() {
	const bug = "widget.Status.Phase = \"bad\"\n" + saveSpec + finish
	const afterCheck = "if err := NEXT; err != nil {\n" + bug + "\n}\nreturn nil"
	s.add("twofaults", found, afterCheck, "if widget.Spec.Replicas > 3 && widget.Name == \"a\" { return errors.New(\"bad\") }\nreturn nil")
	s.add("nestedcheck", found, afterCheck, "for _, name := range widget.Finalizers { if name == \"a\" { return errors.New(\"bad\") } }\nreturn nil")
	s.add("checksinturn", found,
		"for _, key := range []string{\"a\", \"b\"} {\nif err := r.Get(ctx, client.ObjectKey{Name: key}, &widgetv1.Widget{}); err != nil {\n"+bug+"\n}\n}\nreturn nil")
}

func TestAnErrorNeedsAPath(t *testing.T) {
	s := suite{map[string][]string{}, map[string]string{}}
	s.addCarriers()
	s.addQuestions()
	s.addSavesIfChanged()
	s.addWrappedConflict()
	s.addFailedChecks()
	outcome := snippet.Each(t, s.cases).Analyze(driver.Options{})

	got := map[string]string{}
	for _, doubt := range outcome.Coverage.Unknown {
		if strings.Contains(doubt.Text, "a candidate for") {
			got[snippet.CaseOf(doubt.Pos.File)] = unknown
		}
	}
	for _, f := range outcome.Findings {
		if f.Severity == config.Error {
			got[snippet.CaseOf(f.Pos.File)] = found
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.want)) {
		if said := cmp.Or(got[name], silent); said != s.want[name] {
			t.Errorf("%s is %s, want it %s:\n%s", name, said, s.want[name], strings.Join(s.cases[name], "\n"))
		}
	}
}

func TestATraceHasOnlyWhatDecides(t *testing.T) {
	outcome := snippet.Chain(t,
		"if widget.Name == \"\" { widget.Labels = nil }\n"+
			"if widget.Spec.Replicas > 3 { widget.Status.Phase = \"large\" }\n"+
			"if err := NEXT; err != nil { return err }\n"+finish,
		"if widget.Spec.Replicas < 5 { return nil }\n"+saveSpec+"return nil",
	).Analyze(driver.Options{})
	var got []string
	for _, f := range outcome.Findings {
		for _, step := range f.Trace {
			if f.Rule == "lostchange" && (strings.HasPrefix(step.Message, "when") || strings.HasPrefix(step.Message, "calls")) {
				got = append(got, step.Message)
			}
		}
	}
	want := []string{"calls Reconciler.step0", "when widget.Spec.Replicas > 3", "calls Reconciler.step1", "when widget.Spec.Replicas >= 5"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
