// Package twofiles is also wrong here: each listed ReplicaSet's template annotations are
// compared exactly.
package twofiles

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func (r *Reconciler) syncReplicaSets(ctx context.Context, namespace string, want map[string]string) error {
	var sets appsv1.ReplicaSetList
	if err := r.List(ctx, &sets, client.InNamespace(namespace), client.HasLabels{"example.com/widget"}); err != nil {
		return err
	}
	for _, set := range sets.Items {
		if reflect.DeepEqual(set.Spec.Template.ObjectMeta.Annotations, want) { // want "templateequal"
			continue
		}
		set.Spec.Template.Annotations = want
		if err := r.Update(ctx, &set); err != nil {
			return err
		}
	}
	return nil
}
