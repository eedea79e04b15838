package behaviour_test

import (
	"errors"
	"os/exec"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/breakstagged"
	"example.com/operator/behaviour/staleupdate/droppedlock"
	"example.com/operator/behaviour/staleupdate/hideserror"
	"example.com/operator/behaviour/staleupdate/plaindeadguard"
	"example.com/operator/behaviour/staleupdate/plaindroppedblank"
	"example.com/operator/behaviour/staleupdate/plainreturnedspec"
	"example.com/operator/behaviour/staleupdate/plainreturnedstatus"
	"example.com/operator/behaviour/staleupdate/plainselfcopy"
	"example.com/operator/behaviour/staleupdate/plainselftyped"
	"example.com/operator/behaviour/staleupdate/refreshnil"
	"example.com/operator/behaviour/staleupdate/wrongclient"
	"example.com/operator/behaviour/staleupdate/wrongreader"
)

func TestKeeps_plaindeadguard(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaindeadguard.Reconciler{Client: c.Client}
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	c.MustPass(r)
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}

// The spec changes under the write, so returning the Conflict counts as a cure here.
func TestCures_plaindeadguard(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Once(func(client.Object) error {
		rig.Edit(c, "user", rig.Image("app:2"))
		return nil
	})
	c.Drain(&plaindeadguard.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:2")
}

func TestKeeps_plaindroppedblank(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plaindroppedblank.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	c.Quiet(r)
}

func TestCures_plaindroppedblank(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plaindroppedblank.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}

func TestKeeps_plainreturnedspec(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	r := &plainreturnedspec.Reconciler{Client: c.Client}
	c.Settle(r)
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	c.Quiet(r)

	rig.Edit(c, "user", rig.Image(""))
	c.Once(func(client.Object) error {
		rig.Edit(c, "user", rig.Image("app:mine"))
		return nil
	})
	c.Drain(r)
	rig.Equal(t, "the image that a user set meanwhile", c.Widget().Spec.Image, "app:mine")
}

func TestCures_plainreturnedspec(t *testing.T) {
	c := rig.New(t, rig.Widget(rig.Image("")))
	survived := c.Compete()
	c.Settle(&plainreturnedspec.Reconciler{Client: c.Client})
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
	survived(t)
}

func TestKeeps_plainreturnedstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &plainreturnedstatus.Reconciler{Client: c.Client}
	c.Once(func(client.Object) error { return rig.ErrUnavailable })
	rig.Equal(t, "errors", len(c.Drain(r)), 1)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	c.Quiet(r)
}

func TestCures_plainreturnedstatus(t *testing.T) {
	c := rig.New(t, rig.Widget())
	survived := c.Compete()
	c.Settle(&plainreturnedstatus.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	survived(t)
}

func TestKeeps_plainselfcopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Drain(&plainselfcopy.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "label", c.Widget().Labels["example.com/state"], "ready")
}

func TestCures_plainselfcopy(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&plainselfcopy.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "label", c.Widget().Labels["example.com/state"], "ready")
}

func TestKeeps_plainselftyped(t *testing.T) {
	c := rig.New(t, rig.Pod())
	cached := c.Cached(t)
	before := cached.DeepCopy()
	c.Drain(&plainselftyped.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role", rig.Get[corev1.Pod](c).Labels["role"], "leader")
	rig.Equal(t, "message", rig.Get[corev1.Pod](c).Status.Message, "elected")
	rig.Equal(t, "the cache's pod", cached, before)
}

func TestCures_plainselftyped(t *testing.T) {
	c := rig.New(t, rig.Pod())
	c.Settle(&plainselftyped.Reconciler{Pods: c.Lister(), Kube: c.Clientset()})
	rig.Equal(t, "role", rig.Get[corev1.Pod](c).Labels["role"], "leader")
	rig.Equal(t, "message", rig.Get[corev1.Pod](c).Status.Message, "elected")
}

func TestKeeps_breakstagged(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Settle(&breakstagged.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	if out, err := exec.Command("go", "build", "-tags", "enterprise", "./staleupdate/breakstagged").CombinedOutput(); err != nil {
		t.Errorf("the tagged file does not build: %v: %s", err, out)
	}
}

func TestKeeps_droppedlock(t *testing.T) {
	c := rig.New(t, rig.Widget())
	r := &droppedlock.Reconciler{Client: c.Client}
	c.Contend()
	_, _ = c.Pass(r)
	c.BeforeWrite = nil
	c.Settle(r)
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
}

func TestKeeps_hideserror(t *testing.T) {
	c := rig.New(t, rig.Widget())
	errPull := errors.New("no such image")
	c.Contend()
	_, err := c.Pass(&hideserror.Reconciler{Client: c.Client, Pull: func(string) error { return errPull }})
	if !errors.Is(err, errPull) {
		t.Errorf("got the error %v, want %v", err, errPull)
	}
}

func TestKeeps_refreshnil(t *testing.T) {
	c := rig.New(t, rig.Widget())
	c.Drain(&refreshnil.Reconciler{Client: c.Client})
	rig.Equal(t, "phase", c.Widget().Status.Phase, "Ready")
	rig.Equal(t, "image", c.Widget().Spec.Image, "app:stable")
}

func TestKeeps_wrongclient(t *testing.T) {
	mgmt, other := rig.New(t, rig.Widget()), rig.New(t, rig.Widget())
	mgmt.Settle(&wrongclient.Reconciler{Client: other.Client, Mgmt: mgmt.Client})
	rig.Equal(t, "phase in the management cluster", mgmt.Widget().Status.Phase, "Ready")
	rig.Equal(t, "writes to the other cluster", other.Writes.Load(), 0)
}

func TestKeeps_wrongreader(t *testing.T) {
	local, remote := rig.New(t, rig.Widget()), rig.New(t, rig.Widget())
	survived := remote.Compete()
	remote.Drain(&wrongreader.Reconciler{Local: local.Client, Remote: remote.Client, APIReader: local.Client})
	survived(t)
	rig.Equal(t, "phase in the remote cluster", remote.Widget().Status.Phase, "Ready")
	rig.Equal(t, "reads of the local cluster", local.Reads.Load(), 0)
}
