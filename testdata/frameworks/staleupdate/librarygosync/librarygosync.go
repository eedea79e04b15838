// Package librarygosync is wrong: library-go only runs a sync function again after an error.
package librarygosync

import (
	"context"

	"github.com/openshift/library-go/pkg/controller/factory"
	"github.com/openshift/library-go/pkg/operator/events"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
)

type Controller struct {
	clients kubernetes.Interface
	lister  corelisters.ConfigMapLister
}

func (c *Controller) Build(recorder events.Recorder) factory.Controller {
	return factory.New().WithSync(c.sync).ToController("settings", recorder)
}

func (c *Controller) sync(ctx context.Context, _ factory.SyncContext) error {
	settings, err := c.lister.ConfigMaps("operator").Get("settings")
	if err != nil {
		return err
	}
	settings = settings.DeepCopy()
	settings.Data = map[string]string{"ready": "true"}
	_, _ = c.clients.CoreV1().ConfigMaps("operator").Update(ctx, settings, metav1.UpdateOptions{}) // want "staleupdate/dropped"
	return nil
}
