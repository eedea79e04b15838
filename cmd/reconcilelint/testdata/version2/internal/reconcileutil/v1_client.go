// Written by reconcilelint: version 2, checksum e33fd87fa15e. Upgrade with "reconcilelint helpers".

package reconcileutil

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// This file keeps the signatures of version 1. Its writes make one attempt, and return a Conflict:
// sending the same bytes again can lose someone's write. RetryPass retries the decision instead.

// Update is c.Update.
func Update(ctx context.Context, c client.Writer, obj client.Object, opts ...client.UpdateOption) error {
	return refreshAfter(c.Update(ctx, obj, opts...), obj, false, opts)
}

// UpdateStatus is c.Status().Update.
func UpdateStatus(
	ctx context.Context, c client.StatusClient, obj client.Object, opts ...client.SubResourceUpdateOption,
) error {
	return refreshAfter(c.Status().Update(ctx, obj, opts...), obj, true, opts)
}

// Patch is c.Patch.
func Patch(
	ctx context.Context, c client.Writer, obj client.Object, patch client.Patch, opts ...client.PatchOption,
) error {
	return refreshAfter(c.Patch(ctx, obj, patch, opts...), obj, false, opts)
}

// PatchStatus is c.Status().Patch.
func PatchStatus(
	ctx context.Context, c client.StatusClient, obj client.Object, patch client.Patch,
	opts ...client.SubResourcePatchOption,
) error {
	return refreshAfter(c.Status().Patch(ctx, obj, patch, opts...), obj, true, opts)
}

// Get is c.Get, through the reader if c comes from WithReader.
func Get(
	ctx context.Context, c client.Reader, key client.ObjectKey, obj client.Object, opts ...client.GetOption,
) error {
	if with, ok := c.(withReader); ok && with.reader != nil {
		c = with.reader
	}
	return c.Get(ctx, key, obj, opts...)
}

// WithReader makes Get read through reader, unless that is nil.
func WithReader(c client.Client, reader client.Reader) client.Client { return withReader{c, reader} }

type withReader struct {
	client.Client
	reader client.Reader
}

// Retrying returns c.
func Retrying(c client.Client) client.Client { return c }

// The methods that make Refresh an option. It sets nothing in the request.

func (Refresh) ApplyToUpdate(*client.UpdateOptions)                       {}
func (Refresh) ApplyToPatch(*client.PatchOptions)                         {}
func (Refresh) ApplyToSubResourceUpdate(*client.SubResourceUpdateOptions) {}
func (Refresh) ApplyToSubResourcePatch(*client.SubResourcePatchOptions)   {}
