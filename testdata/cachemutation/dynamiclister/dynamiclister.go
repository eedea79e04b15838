// Package dynamiclister is wrong: converting an unstructured object to unstructured copies nothing.
package dynamiclister

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

func Claim(lister cache.GenericLister, name string) error {
	object, err := lister.Get(name)
	if err != nil {
		return err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return err
	}
	claimed := &unstructured.Unstructured{Object: content}
	claimed.SetLabels(map[string]string{"example.com/claimed": "true"}) // want "cachemutation"
	return nil
}
