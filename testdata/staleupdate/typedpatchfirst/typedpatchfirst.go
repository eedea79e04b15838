// Package typedpatchfirst is wrong: a typed client's Patch uses up the version as Update does,
// and its reply is discarded.
package typedpatchfirst

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
)

func Sync(ctx context.Context, clients kubernetes.Interface, name string) error {
	deployments := clients.AppsV1().Deployments("default")
	live, err := deployments.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if _, err := deployments.Patch(ctx, live.Name, types.MergePatchType, []byte(`{"spec":{"paused":true}}`), metav1.PatchOptions{}); err != nil {
		return err
	}
	live.Status.Replicas = 0
	_, err = deployments.UpdateStatus(ctx, live, metav1.UpdateOptions{}) // want "staleupdate/self"
	return err
}
