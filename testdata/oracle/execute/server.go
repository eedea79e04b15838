package execute

import (
	"context"
	"errors"
	"reflect"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	widgetv1 "example.com/operator/api/v1"
	"example.com/operator/oracle/record"
)

// failures holds the error of each answer that has one.
var failures = map[answer]error{
	conflict:    apierrors.NewConflict(schema.GroupResource{}, key.Name, errors.New("the object has been modified")),
	refused:     apierrors.NewInvalid(schema.GroupKind{}, key.Name, nil),
	unavailable: apierrors.NewServiceUnavailable("try again later"),
}

var (
	scheme  = newScheme()
	decoder = serializer.NewCodecFactory(scheme).UniversalDecoder()
)

func newScheme() *runtime.Scheme {
	known := runtime.NewScheme()
	must(errors.Join(widgetv1.AddToScheme(known), appsv1.AddToScheme(known), corev1.AddToScheme(known)))
	return known
}

// newStore returns a fake client. Its plain tracker keeps no managedFields, which are slow.
func newStore(objects []client.Object) client.WithWatch {
	return fake.NewClientBuilder().WithScheme(scheme).WithObjectTracker(clienttesting.NewObjectTracker(scheme, decoder)).
		WithStatusSubresource(&widgetv1.Widget{}).WithObjects(objects...).Build()
}

// version is a resourceVersion of the one object of a type.
type version struct{ typeName, number string }

func versionOf(obj client.Object) version { return version{typeName(obj), obj.GetResourceVersion()} }

func typeName(obj client.Object) string { return reflect.TypeOf(obj).Elem().Name() }

// writer is who has written an object.
type writer int

const (
	nobody writer = iota
	itself
	rival
)

// part is what one of an object's two endpoints saves.
type part string

const (
	mainPart   part = "Update"
	statusPart part = "Status().Update"
)

// client returns the reconciler's client, whose requests get the script's answers.
func (p *pass) client() client.Client {
	return interceptor.NewClient(p.store, interceptor.Funcs{
		Get: func(ctx context.Context, _ client.WithWatch, _ client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
			return p.get(ctx, obj)
		},
		Create: func(ctx context.Context, _ client.WithWatch, obj client.Object, _ ...client.CreateOption) error {
			if obj.GetResourceVersion() != "" {
				return p.refuse("Create", obj, record.CreatedVersion)
			}
			if err := p.answer("Create", obj, granted, unavailable); err != nil {
				return err
			}
			return p.store.Create(ctx, obj)
		},
		Update: func(ctx context.Context, _ client.WithWatch, obj client.Object, _ ...client.UpdateOption) error {
			return p.update(ctx, obj, mainPart)
		},
		Delete: func(_ context.Context, _ client.WithWatch, obj client.Object, _ ...client.DeleteOption) error {
			if obj.GetName() == "" {
				p.note(record.NamelessRequest, reconcilerLine())
				return p.answer("Delete", obj, refused, forgiven)
			}
			return p.answer("Delete", obj, granted, unavailable)
		},
		SubResourceUpdate: func(ctx context.Context, _ client.Client, _ string, obj client.Object, _ ...client.SubResourceUpdateOption) error {
			return p.update(ctx, obj, statusPart)
		},
	})
}

// answer gives a request one of the possible answers, and returns its error.
func (p *pass) answer(verb string, obj client.Object, possible ...answer) error {
	chosen := p.answers.choose(possible...)
	p.log("line %d: %s of the %s: %s", reconcilerLine(), verb, typeName(obj), chosen)
	p.hasFailed = p.hasFailed || chosen != granted
	p.hasError = p.hasError || failures[chosen] != nil
	p.isUnusual = p.isUnusual || chosen == forgiven || chosen == unavailable
	return failures[chosen]
}

// refuse answers a write with the wrong version. The rule only promises to report one that has that on every path.
func (p *pass) refuse(verb string, obj client.Object, kind record.Kind) error {
	p.noteOptional(kind, reconcilerLine())
	return p.answer(verb, obj, refused, forgiven)
}

func (p *pass) get(ctx context.Context, obj client.Object) error {
	if widget, isWidget := obj.(*widgetv1.Widget); isWidget {
		p.widget = widget
	}
	if err := p.answer("Get", obj, granted, unavailable); err != nil {
		return err
	}
	return p.overwriting(obj, func() error { return p.store.Get(ctx, key, obj) })
}

func (p *pass) update(ctx context.Context, obj client.Object, saved part) error {
	switch {
	case obj.GetName() == key.Name:
	case obj.GetResourceVersion() == "":
		return p.refuse(string(saved), obj, record.MissingVersion)
	default:
		return p.answer(string(saved), obj, granted) // the cluster has only one object of each type
	}
	p.hasRemoved = p.hasRemoved || p.isRemovedInMemory()
	stored := reflect.New(reflect.TypeOf(obj).Elem()).Interface().(client.Object)
	must(p.store.Get(ctx, key, stored))

	err := p.answer(string(saved), obj, p.inspect(obj, stored, saved)...)
	if apierrors.IsConflict(err) {
		p.conflicts = append(p.conflicts, reconcilerLine())
		if versionOf(obj) == versionOf(stored) {
			// Someone has really written, so sending this version again conflicts too.
			p.staleBy[versionOf(stored)] = rival
			must(p.store.Update(ctx, stored))
		}
	}
	if err != nil {
		return err
	}

	p.noteLostChanges(obj, stored, saved)
	p.staleBy[versionOf(stored)] = itself
	obj.SetResourceVersion(stored.GetResourceVersion()) // they differ if the write is forgiven
	must(p.overwriting(obj, func() error {
		if saved == statusPart {
			return p.store.Status().Update(ctx, obj)
		}
		return p.store.Update(ctx, obj)
	}))
	return nil
}

// inspect notes the faults of a write, and returns the answers that it can get.
func (p *pass) inspect(sent, stored client.Object, saved part) []answer {
	line := reconcilerLine()
	if child, ok := sent.(*appsv1.Deployment); ok && child.Spec.Template.Annotations[restartedAt] == "" {
		p.note(record.StrippedTemplate, line)
	}
	addsFinalizer := saved == mainPart && hasFinalizer(sent) && !hasFinalizer(stored)
	isLate := addsFinalizer && stored.GetDeletionTimestamp() != nil
	if isLate {
		p.note(record.LateFinalizer, line)
	}

	switch {
	case p.staleBy[versionOf(sent)] == itself:
		p.note(record.UsedVersion, line)
		return []answer{conflict, forgiven, unavailable}
	case p.staleBy[versionOf(sent)] == rival:
		return []answer{conflict, unavailable}
	case isLate:
		return []answer{refused, conflict, forgiven}
	}
	return []answer{granted, conflict, unavailable}
}

func hasFinalizer(obj client.Object) bool {
	return slices.Contains(obj.GetFinalizers(), record.Finalizer)
}
