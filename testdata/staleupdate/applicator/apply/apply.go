// Package apply writes an object at the version found in the cache. That is wrong here because
// its only caller never tests for a Conflict.
package apply

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type Applicator interface {
	Overwrite(ctx context.Context, desired client.Object) error
}

func New(c client.Client) Applicator { return &updater{api: c} }

type updater struct {
	api client.Client
}

func (u *updater) Overwrite(ctx context.Context, desired client.Object) error {
	current := desired.DeepCopyObject().(client.Object)
	err := u.api.Get(ctx, client.ObjectKeyFromObject(desired), current)
	if apierrors.IsNotFound(err) {
		return u.api.Create(ctx, desired)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", desired.GetName(), err)
	}
	desired.SetResourceVersion(current.GetResourceVersion())
	if err := u.api.Update(ctx, desired); err != nil {
		return fmt.Errorf("writing %s: %w", desired.GetName(), err)
	}
	return nil
}
