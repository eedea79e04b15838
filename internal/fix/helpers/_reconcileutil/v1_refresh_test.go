package reconcileutil

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

type Optional struct {
	URL string `json:"url,omitempty"`
}

type withOptional struct {
	metav1.PartialObjectMetadata `json:",inline"`
	*Optional                    `json:",inline"`
	Status                       string `json:"status"`
}

func TestRefreshTakesTheSavedPartOnly(t *testing.T) {
	for want, status := range map[string]bool{"own": false, "saved": true} {
		stored, other := &withOptional{Status: "saved"}, &withOptional{Status: "own"}
		stored.ResourceVersion = "2"
		err := refreshAfter(nil, stored, status, []Refresh{AlsoRefresh(other)})
		if err != nil || other.Optional != nil || other.ResourceVersion != "2" || other.Status != want {
			t.Errorf("got %+v, %v", other, err)
		}
	}
}
