// Package kube knows the shape of Kubernetes objects: their types, and the paths
// to their parts. What library calls do with them is in package knowledge.
package kube

import (
	"slices"
	"strings"
)

// Import paths that the tables and the fixes refer to.
const (
	RuntimeModule  = "sigs.k8s.io/controller-runtime"
	ClientGoModule = "k8s.io/client-go"
	Machinery      = "k8s.io/apimachinery"
	APIModule      = "k8s.io/api"

	ClientPackage       = RuntimeModule + "/pkg/client"
	ReconcilePackage    = RuntimeModule + "/pkg/reconcile"
	ErrorsPackage       = Machinery + "/pkg/api/errors"
	MetaPackage         = Machinery + "/pkg/apis/meta/v1"
	UnstructuredPackage = MetaPackage + "/unstructured"
	FieldsPackage       = Machinery + "/pkg/fields"
	SchemaPackage       = Machinery + "/pkg/runtime/schema"
	SchemePackage       = ClientGoModule + "/kubernetes/scheme"
	InformerPackage     = ClientGoModule + "/tools/cache"

	corePackage = APIModule + "/core/v1"
)

// ClaimSpec is the type of a PersistentVolumeClaim's spec.
const ClaimSpec = corePackage + ".PersistentVolumeClaimSpec"

// RestartedAt is the pod annotation of kubectl rollout restart.
const RestartedAt = "kubectl.kubernetes.io/restartedAt"

// IsKubernetes reports whether importing path makes a package Kubernetes code.
func IsKubernetes(path string) bool {
	return Within(path, Machinery, ClientGoModule, RuntimeModule, APIModule)
}

// IsWorkQueue reports whether path is the package of client-go's work queues.
func IsWorkQueue(path string) bool { return path == ClientGoModule+"/util/workqueue" }

// IsTestFramework reports whether only test support imports path.
func IsTestFramework(path string) bool {
	return Within(path, "testing", "github.com/onsi", "github.com/stretchr/testify", "gotest.tools",
		RuntimeModule+"/pkg/envtest", ClientPackage+"/fake", "sigs.k8s.io/e2e-framework")
}

// Within reports whether an import path is one of the roots, or lies below one.
func Within(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// conflictMessage is the API server's, less the kind and the name of the object.
const conflictMessage = "operation cannot be fulfilled on : the object has been modified; please apply your changes to the latest version and try again"

// MayShowConflict reports whether a search for text in an error's message may be one for a Conflict.
func MayShowConflict(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(conflictMessage, text) || slices.ContainsFunc([]string{"conflict", "409", "modified", "fulfilled"}, func(word string) bool {
		return strings.Contains(text, word)
	})
}

// WarningEvent is the type of an event that reports trouble.
const WarningEvent = "Warning"

// The names of two subresources.
const (
	StatusSubresource = "status"
	ScaleSubresource  = "scale"
)

// The fields in which options ask for a dry run, and for a cached read with no copy.
const (
	DryRunField = "DryRun"
	NoCopyField = "UnsafeDisableDeepCopy"
)

// DecidesIdentity reports whether a field of a rest.Config says which server is asked, or by whom.
func DecidesIdentity(field string) bool {
	return slices.Contains([]string{"Host", "Impersonate", "BearerToken", "BearerTokenFile", "Username", "TLSClientConfig"}, field)
}
