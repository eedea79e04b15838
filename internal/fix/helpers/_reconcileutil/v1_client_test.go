package reconcileutil

import (
	"context"
	"errors"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// answering is a client that gives each Update the version "2", unless it fails.
type answering struct {
	client.Client
	err error
}

func (a answering) Update(_ context.Context, obj client.Object, _ ...client.UpdateOption) error {
	obj.SetResourceVersion("2")
	return a.err
}

func TestUpdateMakesOneAttempt(t *testing.T) {
	for want, failure := range map[string]error{"2": nil, "": errors.New("conflict")} {
		other := &metav1.PartialObjectMetadata{}
		c := Retrying(WithReader(answering{err: failure}, nil))
		err := Update(context.Background(), c, other.DeepCopy(), AlsoRefresh(other))
		if !errors.Is(err, failure) || other.ResourceVersion != want {
			t.Errorf("got %v and version %q, want %v and %q", err, other.ResourceVersion, failure, want)
		}
	}
}
