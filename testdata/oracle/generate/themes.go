package generate

import (
	"fmt"

	"example.com/operator/oracle/record"
)

// A theme gives the steps around which some rule's bug can arise. Whether it does depends on their conditions.
type theme func(*file) []step

// plot returns the steps of one or two themes.
func (f *file) plot() []step {
	themes := []theme{
		(*file).versions, (*file).failures, (*file).changes, (*file).finalizer, (*file).lister, (*file).template, (*file).configMap,
		(*file).secret, (*file).twin, (*file).release,
	}
	order := f.random.Perm(len(themes))
	chosen := order[:1]
	if f.chance(40) {
		chosen = order[:2]
	}
	var steps []step
	for _, i := range chosen {
		steps = f.interleave(steps, themes[i](f))
	}
	return append(steps, f.finale...)
}

// interleave merges two lists at random, and keeps the order of each.
func (f *file) interleave(a, b []step) []step {
	var merged []step
	for len(a)+len(b) > 0 {
		if f.random.IntN(len(a)+len(b)) >= len(a) {
			a, b = b, a
		}
		merged = append(merged, a[0])
		a = a[1:]
	}
	return merged
}

// sometimes returns the step, or none.
func (f *file) sometimes(percent int, s step) []step {
	if f.chance(percent) {
		return []step{s}
	}
	return nil
}

func (f *file) anyPart() *part { return pick(f, status, status, spec) }

// versions writes a copy of the widget, and then the widget or another copy.
func (f *file) versions() []step {
	steps := []step{f.perhapsGuarded(f.writeCopy(f.anyPart()))}
	steps = append(steps, f.sometimes(35, f.perhapsGuarded(f.readAgain()))...)
	steps = append(steps, f.sometimes(20, f.stop(f.topic()))...)
	second := pick(f, f.changeAndWrite(f.anyPart(), f.handled), f.writeCopy(f.anyPart()))
	return append(steps, f.perhapsGuarded(second))
}

// failures writes the widget, and treats the error in any way.
func (f *file) failures() []step {
	steps := []step{f.perhapsGuarded(f.changeAndWrite(f.anyPart(), f.handledAnyhow))}
	steps = append(steps, f.sometimes(50, f.stop(f.topic()))...)
	return append(steps, f.sometimes(30, f.perhapsGuarded(f.changeAndWrite(f.anyPart(), f.handled)))...)
}

// changes puts a request that fills the widget between a change and its write.
func (f *file) changes() []step {
	changed, other := status, spec
	if f.chance(25) {
		changed, other = spec, status
	}
	filling := pick(f, f.changeAndWrite(other, f.handled), f.readAgain())
	steps := []step{f.perhapsGuarded(f.change(changed))}
	steps = append(steps, f.sometimes(20, f.perhapsGuarded(f.write(changed, f.handled)))...)
	steps = append(steps, f.perhapsGuarded(filling))
	steps = append(steps, f.sometimes(30, f.perhapsGuarded(f.change(changed)))...)
	last := f.write(changed, f.handled)
	if f.chance(30) {
		last = last.under(f.topic())
	}
	return append(steps, last)
}

// finalizer adds one if it is missing, with or without the right test of deletion.
func (f *file) finalizer() []step {
	f.inputs[record.Deleting], f.inputs[record.Finalized] = true, true
	deleting := pick(f, deletingNil, deletingZero)
	save := f.write(spec, f.handled)
	add := step{deepest: inMethod, write: func(in scope) string {
		// Deletion may begin before a second read, and no run varies that.
		if f.isReadAgain {
			return `log.FromContext(ctx).Info("no finalizer")`
		}
		if f.chance(50) {
			return block(fmt.Sprintf("if controllerutil.AddFinalizer(w, %q)", record.Finalizer), save.write(in))
		}
		adding := fmt.Sprintf("controllerutil.AddFinalizer(w, %q)", record.Finalizer)
		return block(fmt.Sprintf("if !controllerutil.ContainsFinalizer(w, %q)", record.Finalizer), lines(adding, save.write(in)))
	}}
	switch f.random.IntN(3) {
	case 0:
		return []step{add.under(f.eitherWay(deleting))}
	case 1:
		return []step{f.stop(f.eitherWay(deleting)), f.perhapsGuarded(add)}
	}
	// The test of deletion itself depends on another condition.
	stop := f.stop(deleting)
	nested := step{write: func(in scope) string { return f.statement(stop, in) }}
	return []step{nested.under(f.topic()), f.perhapsGuarded(add)}
}

// lister copies and changes an informer's pod.
func (f *file) lister() []step {
	f.declare("pod", "*corev1.Pod",
		"pod, podErr := r.Pods.Pods(req.Namespace).Get(req.Name)",
		block("if podErr != nil", inReconcile.fail("podErr")))
	copying := step{deepest: inLiteral, write: func(scope) string { return "pod = pod.DeepCopy()" }}
	change := plain(pick(f, `pod.Spec.Hostname = "host"`, `pod.Labels["role"] = "leader"`, "pod.SetLabels(nil)"))
	steps := []step{f.perhapsGuarded(copying)}
	steps = append(steps, f.sometimes(20, f.stop(f.topic()))...)
	return append(steps, f.perhapsGuarded(change))
}

// template replaces a part of a Deployment's pod template, and then creates or updates it.
func (f *file) template() []step {
	f.inputs[record.Child] = true
	f.declare("child", "*appsv1.Deployment", "child := &appsv1.Deployment{"+namedAsWidget+"}")
	f.declare("lookup", "error",
		"lookup := r.Get(ctx, req.NamespacedName, child)",
		block("if client.IgnoreNotFound(lookup) != nil", inReconcile.fail("lookup")))
	replace := plain(pick(f,
		`child.Spec.Template = corev1.PodTemplateSpec{Spec: corev1.PodSpec{Hostname: "host"}}`,
		`child.Spec.Template.Annotations = map[string]string{"tier": "gold"}`,
		`child.Spec = appsv1.DeploymentSpec{MinReadySeconds: 1}`,
		`child.Spec.Template.Spec = corev1.PodSpec{Hostname: "host"}`,
	))
	create := step{deepest: inMethod, write: func(in scope) string { return returned("r.Create(ctx, child)", in) }}
	update := step{deepest: inMethod, write: func(in scope) string {
		return lines("child.Spec.Paused = true", f.handled("r.Update(ctx, child)", in))
	}}.under(childMissing.negated())
	if f.chance(40) {
		whenFound := update
		update = step{deepest: inMethod, write: func(in scope) string { return f.statement(whenFound, in) }}.under(f.topic())
	}
	return []step{replace.under(pick(f, childMissing, f.eitherWay(childMissing), f.topic())), create.under(childMissing), update}
}

// configMap makes the map of a new object, and stores in it.
func (f *file) configMap() []step {
	f.declare("settings", "*corev1.ConfigMap", "settings := &corev1.ConfigMap{"+namedAsWidget+"}")
	field := pick(f, "settings.Data", "settings.Labels")
	making := plain(field + " = map[string]string{}")
	create := step{deepest: inMethod, write: func(in scope) string { return returned("r.Create(ctx, settings)", in) }}
	f.finale = []step{f.perhapsGuarded(plain(field + `["key"] = "value"`)), create}
	return append([]step{f.perhapsGuarded(making)}, f.sometimes(20, making.under(f.topic()))...)
}

// secret reads one that may be missing, and then deletes it or creates a copy.
func (f *file) secret() []step {
	f.inputs[record.Child] = true
	f.declare("secret", "*corev1.Secret", "secret := &corev1.Secret{}")
	f.declare("search", "error",
		"search := r.Get(ctx, req.NamespacedName, secret)",
		block("if client.IgnoreNotFound(search) != nil", inReconcile.fail("search")))
	if f.chance(50) {
		remove := step{deepest: inMethod, write: func(in scope) string { return returned("r.Delete(ctx, secret)", in) }}
		return []step{remove.under(pick(f, f.eitherWay(secretMissing), f.topic()))}
	}
	f.declare("replica", "*corev1.Secret", "replica := secret.DeepCopy()", `replica.Name = "replica"`)
	create := step{deepest: inMethod, write: func(in scope) string { return returned("r.Create(ctx, replica)", in) }}
	clearing := f.sometimes(60, f.perhapsGuarded(plain(`replica.ResourceVersion = ""`)))
	return append(clearing, create.under(secretMissing.negated()))
}

// twin updates a widget that it has built, with or without a version.
func (f *file) twin() []step {
	f.declare("twin", "*widgetv1.Widget", `twin := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Name: "twin"}}`)
	update := step{deepest: inMethod, write: func(in scope) string { return returned("r.Update(ctx, twin)", in) }}
	return append(f.sometimes(60, f.perhapsGuarded(plain(`twin.ResourceVersion = "1"`))), f.perhapsGuarded(update))
}

// release removes the finalizer of a widget in deletion, writes either part of that, and ends the pass.
func (f *file) release() []step {
	f.inputs[record.Deleting], f.inputs[record.Finalized] = true, true
	removal := plain(fmt.Sprintf("controllerutil.RemoveFinalizer(w, %q)", record.Finalizer))
	end := step{write: func(scope) string { return "return ctrl.Result{}, nil" }}
	save := step{write: func(in scope) string { return returned(fmt.Sprintf(pick(f, status, spec).write, "w"), in) }}
	return []step{sequence(removal, sequence(save, end)).under(deletingNil)}
}

const namedAsWidget = "ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}"
