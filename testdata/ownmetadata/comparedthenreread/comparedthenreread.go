// Package comparedthenreread is wrong: the labels are compared exactly on the lister's object,
// and replaced on a second read of the same object.
package comparedthenreread

import (
	"context"
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/retry"

	widgetv1 "example.com/operator/api/v1"
)

type RelabellingSyncer struct {
	kube     kubernetes.Interface
	services corelisters.ServiceLister
}

func (s *RelabellingSyncer) Sync(ctx context.Context, widget *widgetv1.Widget) error {
	wanted := map[string]string{"widget": widget.Name}
	seen, err := s.services.Services(widget.Namespace).Get(widget.Name)
	if err != nil || maps.Equal(seen.Labels, wanted) {
		return err
	}
	api := s.kube.CoreV1().Services(widget.Namespace)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := api.Get(ctx, widget.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		latest.Labels = wanted // want "ownmetadata"
		_, err = api.Update(ctx, latest, metav1.UpdateOptions{})
		return err
	})
}
