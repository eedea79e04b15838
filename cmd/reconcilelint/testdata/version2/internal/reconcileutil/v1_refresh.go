// Written by reconcilelint: version 2, checksum 9cf8aff34921. Upgrade with "reconcilelint helpers".

package reconcileutil

import (
	"errors"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
)

// This file keeps the signatures of version 1.

// Object is any Kubernetes object.
type Object interface {
	metav1.Object
	runtime.Object
}

// Refresh is the option that AlsoRefresh returns.
type Refresh struct{ other Object }

// AlsoRefresh makes a write give another copy of the object the new version and
// the part that was saved, so that the copy can be written next.
func AlsoRefresh(other Object) Refresh { return Refresh{other} }

// refreshAfter takes the error from writing stored, and carries out the Refresh options.
func refreshAfter[Option any](err error, stored Object, status bool, options []Option) error {
	for _, option := range options {
		if r, ok := any(option).(Refresh); ok && err == nil {
			err = r.from(stored, status)
		}
	}
	return err
}

// from goes through JSON text, as clients do: the unstructured converter treats embedded pointers differently.
func (r Refresh) from(stored Object, status bool) error {
	var rest, withStatus map[string]any
	if err := errors.Join(convert(stored, &rest), convert(r.other, &withStatus)); err != nil {
		return err
	}
	if status {
		rest, withStatus = withStatus, rest
	}
	rest["status"] = withStatus["status"]
	if untyped, ok := r.other.(runtime.Unstructured); ok {
		untyped.SetUnstructuredContent(rest)
	} else {
		filled := reflect.New(reflect.TypeOf(r.other).Elem())
		if err := convert(rest, filled.Interface()); err != nil {
			return err
		}
		reflect.ValueOf(r.other).Elem().Set(filled.Elem())
	}
	r.other.SetResourceVersion(stored.GetResourceVersion())
	return nil
}

func convert(from, to any) error {
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, to)
}
