package main

import (
	"go/ast"
	"slices"
	"strings"
)

// These seeds keep an operator from settling, make it hang, or make it panic.

// The snippets go where every pass comes. CLIENT, CTX, KEY and PRIMARY stand for those of its first read.
const (
	newPassword = `if seedSecret := new(seedcorev1.Secret); CLIENT.Get(CTX, KEY, seedSecret) == nil { ` +
		`seedSecret.Data = map[string][]byte{"seed": []byte(seedfmt.Sprint(seedrand.Int()))}; _ = CLIENT.Update(CTX, seedSecret) }`
	comparePorts = `if seedService := new(seedcorev1.Service); CLIENT.Get(CTX, KEY, seedService) == nil { ` +
		`if want := []seedcorev1.ServicePort{{Port: 80}}; !seedreflect.DeepEqual(seedService.Spec.Ports, want) { ` +
		`seedService.Spec.Ports = want; _ = CLIENT.Update(CTX, seedService) } }`
	fightScaler = `if seedLive := new(seedappsv1.Deployment); CLIENT.Get(CTX, KEY, seedLive) == nil { ` +
		`seedLive.Spec.Replicas = nil; _ = CLIENT.Update(CTX, seedLive); seedScaler := new(seedscaling.HorizontalPodAutoscaler); ` +
		`seedScaler.Spec.ScaleTargetRef.Kind = "Deployment"; seedScaler.Spec.ScaleTargetRef.Name = KEY.Name; _ = CLIENT.Create(CTX, seedScaler) }`
	createCopy = `_ = CLIENT.Create(CTX, (PRIMARY).DeepCopy())`
	useMissing = `{ seedPod := new(seedcorev1.Pod); _ = CLIENT.Get(CTX, KEY, seedPod); println(seedPod.Spec.Containers[0].Name) }`
)

// afterPrimary adds a snippet to Reconcile, once that has read its object.
func afterPrimary(snippet string) finder {
	return func(f *function, add plant) {
		for _, get := range f.requests("Get") {
			check := f.errorCheck(get)
			isOfPrimary := f.isReconcile() && strings.HasSuffix(f.text(get.Args[1]), ".NamespacedName")
			if !isOfPrimary || !slices.Contains(f.decl.Body.List, check) || !f.hasMethod(get.client, "Create") {
				continue
			}
			names := strings.NewReplacer("CLIENT", f.text(get.client), "CTX", f.text(get.Args[0]), "KEY", f.text(get.Args[1]), "PRIMARY", f.text(get.object))
			add(point(check.End()), f.after(check, "; "+names.Replace(snippet)))
			return
		}
	}
}

// filterOwned puts a generation predicate on the watch of an owned kind that has no generation.
func filterOwned(f *function, add plant) {
	for owns := range f.calls("Owns") {
		if len(owns.Args) == 1 && slices.Contains([]string{"ConfigMap", "Secret", "Service"}, f.typeName(owns.Args[0])) {
			add(owns.Args[0], f.after(owns.Args[0], ", seedbuilder.WithPredicates(seedpredicate.GenerationChangedPredicate{})"))
		}
	}
}

// saveStatusOnly sends the write that follows a finalizer's removal to the status endpoint.
func saveStatusOnly(f *function, add plant) {
	for removal := range f.calls("RemoveFinalizer") {
		isLater := func(write request) bool {
			return write.Pos() > removal.End() && !write.status && f.text(write.object) == f.text(removal.Args[0])
		}
		writes := slices.DeleteFunc(f.requests("Update", "Patch"), func(write request) bool { return !isLater(write) })
		// Any other write of it would save the removal after all.
		if len(writes) == 1 && writes[0].verb == "Update" && endsPass(f, writes[0]) {
			add(removal, f.after(writes[0].client, ".Status()"))
		}
	}
}

// endsPass reports whether a request is the last statement of its block, or only a return follows it.
func endsPass(f *function, r request) bool {
	stmt, rest := f.statement(r)
	_, returns := last(append([]ast.Stmt{stmt}, rest...)).(*ast.ReturnStmt)
	return returns && len(rest) <= 2
}
