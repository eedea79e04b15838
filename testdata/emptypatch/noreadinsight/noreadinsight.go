// Package noreadinsight is wrong: the base is copied after the change. The read that made the
// object is not in sight, which makes no difference to the bug.
package noreadinsight

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

type Marker struct {
	Client client.Client
	Target *widgetv1.Widget
}

// Start is called from a package that this one does not see.
func (m *Marker) Start(ctx context.Context) error {
	m.Target.Status.Phase = "Started"
	base := client.MergeFrom(m.Target.DeepCopy()) // want "emptypatch"
	return m.Client.Status().Patch(ctx, m.Target, base)
}
