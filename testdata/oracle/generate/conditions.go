package generate

import (
	"fmt"
	"slices"
	"strings"

	"example.com/operator/oracle/record"
)

// condition is a question, spelt as the tests that hold if its answer is yes, and no.
type condition struct {
	input   record.Input
	yes, no string
}

func (c condition) negated() condition { return condition{c.input, c.no, c.yes} }

func (c condition) readsWidget() bool { return c.input != record.Setting && c.input != record.Child }

var (
	imageA       = condition{record.Image, `w.Spec.Image == "a"`, `w.Spec.Image != "a"`}
	imageB       = condition{record.Image, `w.Spec.Image == "b"`, `w.Spec.Image != "b"`}
	someReplicas = condition{record.Replicas, "w.Spec.Replicas > 1", "w.Spec.Replicas <= 1"}
	manyReplicas = condition{record.Replicas, "w.Spec.Replicas >= 3", "w.Spec.Replicas < 3"}
	annotated    = condition{
		record.Annotation,
		fmt.Sprintf(`w.Annotations[%q] == "true"`, record.AnnotationKey),
		fmt.Sprintf(`w.Annotations[%q] != "true"`, record.AnnotationKey),
	}
	strict        = condition{record.Setting, "r.Strict", "!r.Strict"}
	deletingNil   = condition{record.Deleting, "w.DeletionTimestamp != nil", "w.DeletionTimestamp == nil"}
	deletingZero  = condition{record.Deleting, "!w.DeletionTimestamp.IsZero()", "w.DeletionTimestamp.IsZero()"}
	childMissing  = condition{record.Child, "apierrors.IsNotFound(lookup)", "!apierrors.IsNotFound(lookup)"}
	secretMissing = condition{record.Child, "apierrors.IsNotFound(search)", "!apierrors.IsNotFound(search)"}
)

// pickTopics returns a reconciler's conditions. Two on one input exclude or imply each other.
func (f *file) pickTopics() []condition {
	groups := [][]condition{{imageA}, {imageA, imageB}, {someReplicas}, {someReplicas, manyReplicas}, {annotated}, {strict}}
	topics := slices.Clone(pick(f, groups...))
	if f.chance(25) {
		topics = append(topics, pick(f, imageA, someReplicas, annotated, strict, deletingNil))
	}
	return topics
}

// topic returns one of the reconciler's conditions, or its opposite.
func (f *file) topic() condition { return f.eitherWay(pick(f, f.topics...)) }

func (f *file) eitherWay(c condition) condition {
	if f.chance(50) {
		return c.negated()
	}
	return c
}

// carried is a condition whose answer a carrier holds in a variable.
type carried struct {
	condition
	carrier carrier
	name    string
}

// test returns an expression that holds just when the condition does.
func (f *file) test(c condition) string {
	f.inputs[c.input] = true
	// A request fills the widget with what someone else may have changed, and no run varies that.
	canReadNow := !f.isOverwritten || !c.readsWidget()
	isUsable := func(k carrier) bool { return canReadNow || !k.isLazy }

	known := slices.DeleteFunc(slices.Clone(f.carried), func(k carried) bool {
		return !isUsable(k.carrier) || k.condition != c && k.condition != c.negated()
	})
	if len(known) > 0 && f.chance(65) {
		return pick(f, known...).test(c)
	}
	usable := slices.DeleteFunc(slices.Clone(carriers), func(k carrier) bool { return !isUsable(k) })
	k := carried{f.eitherWay(c), pick(f, usable...), f.fresh("on")}
	f.declare(k.name, k.carrier.typ, f.setUp(k))
	f.carried = append(f.carried, k)
	return k.test(c)
}

// test is for the carried condition or its opposite.
func (k carried) test(c condition) string {
	if c == k.condition {
		return k.fill(k.carrier.yes)
	}
	return k.fill(k.carrier.no)
}

func (k carried) fill(code string) string {
	return strings.NewReplacer("VAR", k.name, "YES", k.yes, "NO", k.no).Replace(code)
}

// setUp returns the statements that give the carrier its answer.
func (f *file) setUp(k carried) string {
	switch {
	case k.carrier.method != "":
		call := f.method("is", k.carrier.typ, k.fill(k.carrier.method))
		return k.name + " := " + call
	case k.carrier.set != "":
		return k.fill(lines(k.carrier.declare, block("if YES", k.carrier.set)))
	}
	return k.fill(k.carrier.declare)
}
