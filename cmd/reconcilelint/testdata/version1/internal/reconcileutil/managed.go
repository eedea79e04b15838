package reconcileutil

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// managed stands in for the record until the first Merge. It returns the keys
// that the server's managedFields show to be this program's.
func (k Keys) managed(desired map[string]string) []string {
	program := filepath.Base(os.Args[0]) // the default name of a field manager
	name, inTemplate := strings.CutPrefix(k.name, "template.")
	controlled := metav1.GetControllerOf(k.holder) != nil
	var ours fields
	var manager string
	otherEdits := int64(0)
	for _, entry := range k.holder.GetManagedFields() {
		var owned fields
		if text, err := json.Marshal(entry.FieldsV1); err != nil || json.Unmarshal(text, &owned) != nil || entry.Subresource == "status" {
			continue
		}
		// Under another manager name, the controller is still who set the owner.
		if ours == nil && (entry.Manager == program || controlled && object(owned["f:metadata"])["f:ownerReferences"] != nil) {
			ours, manager = owned, entry.Manager
		} else {
			otherEdits++
		}
	}
	if inTemplate {
		ours = managedTemplate(ours)
	}
	// Programs with one name are one manager. Most operators are called "manager",
	// and a test binary plays every part.
	unique := manager == program && program != "manager" && filepath.Ext(program) != ".test"
	onlyCreated := inTemplate && controlled && k.holder.GetGeneration() <= 1+otherEdits
	var keys []string
	for key := range object(object(ours["f:metadata"])["f:"+name]) {
		if key, ok := strings.CutPrefix(key, "f:"); ok && key != recordKey && (unique || onlyCreated || k.usesDomainOf(key, desired)) {
			keys = append(keys, key)
		}
	}
	return keys
}

func managedTemplate(owned fields) fields {
	spec := object(owned["f:spec"])
	if job := object(spec["f:jobTemplate"]); job != nil {
		spec = object(job["f:spec"])
	}
	return object(spec["f:template"])
}

// usesDomainOf reports whether a desired key, or an owner's API group, has key's prefix.
func (k Keys) usesDomainOf(key string, desired map[string]string) bool {
	domain := func(key string) string { return key[:strings.Index(key, "/")+1] }
	for wanted := range desired {
		if domain(wanted) == domain(key) {
			return true
		}
	}
	for _, owner := range k.holder.GetOwnerReferences() {
		if domain(key) != "" && domain(owner.APIVersion) == domain(key) {
			return true
		}
	}
	return false
}
