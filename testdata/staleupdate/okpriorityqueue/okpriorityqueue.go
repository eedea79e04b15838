// Package okpriorityqueue is right: after a failed write the handler queues the key again, through
// controller-runtime's priority queue.
package okpriorityqueue

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"

	widgetv1 "example.com/operator/api/v1"
)

type Handler struct {
	client.Client
}

func (h *Handler) Created(ctx context.Context, e event.CreateEvent, queue priorityqueue.PriorityQueue[ctrl.Request]) {
	widget, key := &widgetv1.Widget{}, client.ObjectKeyFromObject(e.Object)
	if h.Get(ctx, key, widget) != nil {
		return
	}
	widget.Status.Phase = "Seen"
	if h.Status().Update(ctx, widget) != nil {
		queue.AddWithOpts(priorityqueue.AddOpts{RateLimited: true}, ctrl.Request{NamespacedName: key})
	}
}
