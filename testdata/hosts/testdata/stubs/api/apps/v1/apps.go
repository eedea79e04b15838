package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

type Deployment struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec   DeploymentSpec
	Status DeploymentStatus
}

func (*Deployment) DeepCopy() *Deployment          { return nil }
func (*Deployment) DeepCopyObject() runtime.Object { return nil }

type DeploymentSpec struct {
	Replicas *int32
	Template corev1.PodTemplateSpec
}

type DeploymentStatus struct{ ReadyReplicas int32 }
