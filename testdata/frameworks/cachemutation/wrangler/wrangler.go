// Package wrangler is wrong: wrangler's Cache().Get, and the object given to OnChange, are the informer's own.
package wrangler

import (
	"context"

	wapps "github.com/rancher/wrangler/v3/pkg/generated/controllers/apps/v1"
	appsv1 "k8s.io/api/apps/v1"
)

type handlers struct {
	deployments wapps.DeploymentController
}

func Register(ctx context.Context, deployments wapps.DeploymentController) {
	deployments.OnChange(ctx, "widgets", (&handlers{deployments}).onChange)
}

func (h *handlers) onChange(_ string, changed *appsv1.Deployment) (*appsv1.Deployment, error) {
	changed.Labels["seen"] = "true" // want "cachemutation"
	peer, err := h.deployments.Cache().Get(changed.Namespace, "peer")
	if err != nil {
		return changed, err
	}
	peer.Spec.Template = changed.Spec.Template // want "cachemutation"
	_, _ = h.deployments.Update(peer)
	return changed, nil
}
