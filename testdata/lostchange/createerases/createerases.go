// Package createerases is wrong: Create fills the object with the server's reply, which has no status.
package createerases

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	widgetv1 "example.com/operator/api/v1"
)

func Create(ctx context.Context, c client.Client) error {
	widget := &widgetv1.Widget{ObjectMeta: metav1.ObjectMeta{Name: "child", Namespace: "default"}}
	widget.Status.Phase = "Pending"
	if err := c.Create(ctx, widget); err != nil { // want "lostchange"
		return err
	}
	return c.Status().Update(ctx, widget)
}
