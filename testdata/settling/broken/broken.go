// Package broken has each bug of the rules for an operator that never settles, hangs or panics.
package broken

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	widgetv1 "example.com/operator/api/v1"
)

// Reconciler has one method for each kind of finding, and Controllers sets each up.
type Reconciler struct{ client.Client }

// Finalizer is the one that they add.
const Finalizer = "example.com/cleanup"

// Controllers shows the linter the watches. The tests make the passes themselves, but for those of Watch.
func Controllers(mgr ctrl.Manager, r *Reconciler) error {
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Template)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Secret)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Grows)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Counter)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Flip)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Clock)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Nil)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Unsaved)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Cleanup)),
		ctrl.NewControllerManagedBy(mgr).For(&widgetv1.Widget{}).Complete(reconcile.Func(r.Misnamed)),
	)
}

func meta(req ctrl.Request) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}
}

// Template stamps the pod template.
func (r *Reconciler) Template(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	set := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, set); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(set.DeepCopy())
	metav1.SetMetaDataAnnotation(&set.Spec.Template.ObjectMeta, "stamp", time.Now().Format(time.RFC3339Nano))
	return ctrl.Result{}, r.Patch(ctx, set, base)
}

// Secret makes a password.
func (r *Reconciler) Secret(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{ObjectMeta: meta(req)}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, secret, func() error {
		secret.Data = map[string][]byte{"password": []byte(rand.Text())}
		return nil
	})
	return ctrl.Result{}, err
}

// Grows reports a condition.
func (r *Reconciler) Grows(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: widget.CreationTimestamp}
	widget.Status.Conditions = append(widget.Status.Conditions, ready)
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}

// Counter reports a number.
func (r *Reconciler) Counter(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Ready++
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}

// Flip reports a phase.
func (r *Reconciler) Flip(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = "Working"
	if err := r.Status().Patch(ctx, widget, base); err != nil {
		return ctrl.Result{}, err
	}
	base = client.MergeFrom(widget.DeepCopy())
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}

// Clock reports a condition with a time.
func (r *Reconciler) Clock(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, LastTransitionTime: metav1.Now()}
	widget.Status.Conditions = []metav1.Condition{ready}
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}

// Stalls waits for the containers to be right before it reports a phase.
func (r *Reconciler) Stalls(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	set := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, set); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	wanted := []corev1.Container{{Name: "main", Image: "main"}}
	if !equality.Semantic.DeepEqual(wanted, set.Spec.Template.Spec.Containers) {
		before := client.MergeFrom(set.DeepCopy())
		set.Spec.Template.Spec.Containers = wanted
		return ctrl.Result{}, r.Patch(ctx, set, before)
	}
	widget.Status.Phase = "Ready"
	return ctrl.Result{}, r.Status().Patch(ctx, widget, base)
}

// Rewrites keeps the containers right.
func (r *Reconciler) Rewrites(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	set := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, set); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	wanted := []corev1.Container{{Name: "main", Image: "main"}}
	if equality.Semantic.DeepEqual(wanted, set.Spec.Template.Spec.Containers) {
		return ctrl.Result{}, nil
	}
	base := client.MergeFrom(set.DeepCopy())
	set.Spec.Template.Spec.Containers = wanted
	return ctrl.Result{}, r.Patch(ctx, set, base)
}

// Fight makes an autoscaler, and updates its target.
func (r *Reconciler) Fight(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	target := autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "StatefulSet", Name: req.Name}
	scaler := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: meta(req), Spec: autoscalingv2.HorizontalPodAutoscalerSpec{ScaleTargetRef: target, MaxReplicas: 9}}
	if err := r.Create(ctx, scaler); client.IgnoreAlreadyExists(err) != nil {
		return ctrl.Result{}, err
	}
	set := &appsv1.StatefulSet{}
	if err := r.Get(ctx, req.NamespacedName, set); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(set.DeepCopy())
	set.Spec.MinReadySeconds = 1
	set.Spec.Replicas = nil
	return ctrl.Result{}, r.Patch(ctx, set, base)
}

// NoVersion keeps a Lease.
func (r *Reconciler) NoVersion(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	lease := &coordinationv1.Lease{ObjectMeta: meta(req)}
	err := r.Create(ctx, lease)
	if apierrors.IsAlreadyExists(err) {
		err = r.Update(ctx, lease)
	}
	return ctrl.Result{}, err
}

// Version copies a ConfigMap.
func (r *Reconciler) Version(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	mirror := settings.DeepCopy()
	mirror.Name = "mirror"
	return ctrl.Result{}, client.IgnoreAlreadyExists(r.Create(ctx, mirror))
}

// Immutable keeps a Job.
func (r *Reconciler) Immutable(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	job := &batchv1.Job{ObjectMeta: meta(req)}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, job, func() error {
		pod := corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "main", Image: "main"}}}
		job.Spec = batchv1.JobSpec{Template: corev1.PodTemplateSpec{Spec: pod}}
		return nil
	})
	return ctrl.Result{}, err
}

func (r *Reconciler) fetch(ctx context.Context, key client.ObjectKey) (*widgetv1.Widget, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, key, widget); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return widget, nil
}

// Nil logs an image.
func (r *Reconciler) Nil(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget, err := r.fetch(ctx, req.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	ctrl.LoggerFrom(ctx).Info("reconciling", "image", widget.Spec.Image)
	return ctrl.Result{}, nil
}

// Empty deletes a Secret.
func (r *Reconciler) Empty(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	secret := &corev1.Secret{}
	if err := r.Get(ctx, req.NamespacedName, secret); client.IgnoreNotFound(err) != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	return ctrl.Result{}, client.IgnoreNotFound(r.Delete(ctx, secret))
}

// Unsaved keeps a finalizer.
func (r *Reconciler) Unsaved(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	if widget.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(widget, Finalizer) {
			return ctrl.Result{}, r.Patch(ctx, widget, base)
		}
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, Finalizer)
	return ctrl.Result{}, nil
}

// Cleanup deletes a Secret before it lets go.
func (r *Reconciler) Cleanup(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	if widget.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(widget, Finalizer) {
			return ctrl.Result{}, r.Patch(ctx, widget, base)
		}
		return ctrl.Result{}, nil
	}
	if err := r.Delete(ctx, &corev1.Secret{ObjectMeta: meta(req)}); err != nil {
		return ctrl.Result{}, err
	}
	controllerutil.RemoveFinalizer(widget, Finalizer)
	return ctrl.Result{}, r.Patch(ctx, widget, base)
}

// Misnamed keeps a finalizer of its own.
func (r *Reconciler) Misnamed(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(widget.DeepCopy())
	if widget.DeletionTimestamp.IsZero() {
		if controllerutil.AddFinalizer(widget, "example.com/own-name") {
			return ctrl.Result{}, r.Patch(ctx, widget, base)
		}
		return ctrl.Result{}, nil
	}
	controllerutil.RemoveFinalizer(widget, "example.com/old-name")
	return ctrl.Result{}, r.Patch(ctx, widget, base)
}

// Release takes the finalizer off a ConfigMap that is being deleted.
func (r *Reconciler) Release(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{}
	if err := r.Get(ctx, req.NamespacedName, settings); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	base := client.MergeFrom(settings.DeepCopy())
	if settings.DeletionTimestamp.IsZero() || !controllerutil.RemoveFinalizer(settings, Finalizer) {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Patch(ctx, settings, base)
}

// Watch sets up the three controllers that watch ConfigMaps. Each calls its function for each pass.
func Watch(mgr ctrl.Manager, r *Reconciler, watched, owned reconcile.Func) error {
	filter := builder.WithPredicates(predicate.GenerationChangedPredicate{})
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).Named("deletion").For(&corev1.ConfigMap{}, filter).Complete(reconcile.Func(r.Release)),
		ctrl.NewControllerManagedBy(mgr).Named("never").Watches(&corev1.ConfigMap{}, &handler.EnqueueRequestForObject{}, filter).Complete(watched),
		ctrl.NewControllerManagedBy(mgr).Named("partial").For(&widgetv1.Widget{}).Owns(&corev1.ConfigMap{}, filter).Complete(&maker{r.Client, owned}),
	)
}

// maker creates a ConfigMap for each Widget, and then calls its function.
type maker struct {
	client.Client
	then reconcile.Func
}

func (m *maker) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name + "-settings"}}
	if err := client.IgnoreAlreadyExists(m.Create(ctx, settings)); err != nil {
		return ctrl.Result{}, err
	}
	return m.then(ctx, req)
}
