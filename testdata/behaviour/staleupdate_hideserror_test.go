package behaviour_test

import (
	"errors"
	"testing"

	"example.com/operator/behaviour/rig"
	"example.com/operator/behaviour/staleupdate/hideserror"
)

func TestKeeps_hideserror(t *testing.T) {
	c := rig.New(t, rig.Widget())
	errPull := errors.New("no such image")
	c.Contend()
	_, err := c.Pass(&hideserror.Reconciler{Client: c.Client, Pull: func(string) error { return errPull }})
	if !errors.Is(err, errPull) {
		t.Errorf("got the error %v, want %v", err, errPull)
	}
}
