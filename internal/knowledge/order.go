package knowledge

import "github.com/reconcilelint/reconcilelint/internal/knowledge/kube"

// onlyReadLists holds the packages that put no list of their caller's in another order.
var onlyReadLists = []string{
	"bytes", "crypto", "encoding", "errors", "fmt", "hash", "os", "path", "regexp", "slices", "strings", "k8s.io/utils/ptr",
	kube.Machinery, kube.RuntimeModule,
}

// MayReorder reports whether a call of a function in a package may reorder a list that it is given, although no
// row says that it sorts. Most pure rows cover a whole package, and only say that it changes no object.
func (c Call) MayReorder(pkg string) bool {
	return c.Op == Unknown || c.Op == Pure && pkg != "" && !kube.Within(pkg, onlyReadLists...)
}
