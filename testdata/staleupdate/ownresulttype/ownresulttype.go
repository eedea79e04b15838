// Package ownresulttype is wrong: a lister's object is written and the Conflict fails the sync.
// The sync function has a result of its own beside the error, and is handed to a shared worker.
package ownresulttype

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
)

type outcome struct{ again time.Duration }

type OutcomeController struct {
	kube  kubernetes.Interface
	maps  corelisters.ConfigMapLister
	queue workqueue.TypedRateLimitingInterface[string]
}

func (c *OutcomeController) Work() {
	for step(c.queue, c.syncWidgetSettings) {
	}
}

func step(queue workqueue.TypedRateLimitingInterface[string], handle func(string) (outcome, error)) bool {
	key, closed := queue.Get()
	if closed {
		return false
	}
	defer queue.Done(key)
	if next, err := handle(key); err != nil {
		ctrl.Log.Error(err, "sync failed")
		queue.AddRateLimited(key)
	} else if next.again > 0 {
		queue.AddAfter(key, next.again)
	}
	return true
}

func (c *OutcomeController) syncWidgetSettings(name string) (outcome, error) {
	settings, err := c.maps.ConfigMaps("widgets").Get(name)
	if err != nil {
		return outcome{}, err
	}
	settings = settings.DeepCopy()
	settings.Data = map[string]string{"synced": "yes"}
	_, err = c.kube.CoreV1().ConfigMaps("widgets").Update(context.TODO(), settings, metav1.UpdateOptions{}) // want "staleupdate/returned"
	return outcome{}, err
}
