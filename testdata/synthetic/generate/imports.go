package generate

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

// importable holds the packages that shapes may use, in the groups of an import block.
var importable = [][]struct{ alias, path string }{
	{{"", "context"}, {"", "errors"}, {"", "fmt"}, {"", "maps"}, {"", "reflect"}, {"", "slices"}, {"", "sync"}, {"", "time"}},
	{
		{"appsv1", "k8s.io/api/apps/v1"},
		{"corev1", "k8s.io/api/core/v1"},
		{"", "k8s.io/apimachinery/pkg/api/equality"},
		{"apierrors", "k8s.io/apimachinery/pkg/api/errors"},
		{"", "k8s.io/apimachinery/pkg/api/meta"},
		{"metav1", "k8s.io/apimachinery/pkg/apis/meta/v1"},
		{"", "k8s.io/apimachinery/pkg/labels"},
		{"", "k8s.io/client-go/kubernetes"},
		{"corelisters", "k8s.io/client-go/listers/core/v1"},
		{"", "k8s.io/client-go/util/retry"},
		{"ctrl", "sigs.k8s.io/controller-runtime"},
		{"", "sigs.k8s.io/controller-runtime/pkg/client"},
		{"", "sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"},
		{"", "sigs.k8s.io/controller-runtime/pkg/log"},
	},
	{{"widgetv1", "example.com/operator/api/v1"}},
}

var qualifiedName = regexp.MustCompile(`\b([a-z]\w*)\.[A-Z]`)

// ImportsOf returns the import block that the code needs.
func ImportsOf(code string) string {
	used := map[string]bool{}
	for _, match := range qualifiedName.FindAllStringSubmatch(code, -1) {
		used[match[1]] = true
	}
	var block strings.Builder
	for _, group := range importable {
		for _, pkg := range group {
			if used[pkg.alias] || pkg.alias == "" && used[path.Base(pkg.path)] {
				block.WriteString(pkg.alias + " " + strconv.Quote(pkg.path) + "\n")
			}
		}
		block.WriteString("\n")
	}
	return "import (\n" + block.String() + ")\n"
}
