// Package frameworks holds cases on other projects' frameworks. They are linted, and never compiled.
//
// These imports let the test of the library tables see packages that no case uses.
package frameworks

import (
	_ "github.com/evanphx/json-patch/v5"
	_ "github.com/google/go-cmp/cmp"
	_ "golang.org/x/sync/errgroup"
	_ "k8s.io/utils/strings/slices"
	_ "sigs.k8s.io/cluster-api/util/deprecated/v1beta1/patch"
)
