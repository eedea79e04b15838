package reconcileutil

import (
	"context"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// holding is a client that has one object.
type holding struct {
	client.Client
	stored metav1.ObjectMeta
}

func (h holding) Get(_ context.Context, _ client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	obj.(*metav1.PartialObjectMetadata).ObjectMeta = h.stored
	return nil
}

func TestReplayDecidesAgainUnlessAFilterMayDiffer(t *testing.T) {
	changed, now := map[string]string{"shard": "theirs"}, metav1.Now()
	for i, latest := range []metav1.ObjectMeta{
		{}, {UID: "new"}, {Generation: 2}, {DeletionTimestamp: &now}, {Labels: changed}, {Annotations: changed},
	} {
		latest.ResourceVersion = "2"
		obj := &metav1.PartialObjectMetadata{}
		_, err := Replay(context.Background(), nil, holding{stored: latest}, obj, func() (bool, error) {
			if obj.ResourceVersion != latest.ResourceVersion {
				return false, errStale
			}
			return true, nil
		})
		if replayed := err == nil; replayed != (i == 0) {
			t.Errorf("with %+v on the server, got %v", latest, err)
		}
	}
}

func TestRereaderStartsWithTheCache(t *testing.T) {
	cache, server := metav1.ObjectMeta{ResourceVersion: "1"}, metav1.ObjectMeta{ResourceVersion: "2"}
	reader, obj := Rereader(holding{stored: cache}, holding{stored: server}), &metav1.PartialObjectMetadata{}
	for _, want := range []string{cache.ResourceVersion, server.ResourceVersion} {
		if err := reader.Get(context.Background(), client.ObjectKey{}, obj); err != nil || obj.ResourceVersion != want {
			t.Errorf("got version %s and %v, want version %s", obj.ResourceVersion, err, want)
		}
	}
}
