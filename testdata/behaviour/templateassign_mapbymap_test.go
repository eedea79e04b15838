package behaviour_test

import (
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/templateassign/mapbymap"
)

func buildMapbymap(c client.Client) reconcile.Reconciler { return &mapbymap.Reconciler{Client: c} }

func TestKeeps_mapbymap(t *testing.T) { rig.FollowsWidget(t, buildMapbymap) }

func TestCures_mapbymap(t *testing.T) { rig.FirstKeySurvives(t, buildMapbymap) }
