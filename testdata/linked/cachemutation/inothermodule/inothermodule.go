// Package inothermodule is wrong. Only the body of another module's function shows that it changes its argument.
package inothermodule

import (
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	listers "k8s.io/apiextensions-apiserver/pkg/client/listers/apiextensions/v1"
)

func Establish(lister listers.CustomResourceDefinitionLister, name string) error {
	crd, err := lister.Get(name)
	if err != nil || apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) {
		return err
	}
	apihelpers.RemoveCRDCondition(crd, apiextensionsv1.Terminating) // want "cachemutation"
	return nil
}
