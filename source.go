// Package reconcilelint only carries the linter's own source, from which an
// installed command builds gopls. The Go API is in the analyzers package.
package reconcilelint

import "embed"

// Source holds the folders of the analyzers and of all that they import. Their
// layout and content may change in any release.
//
//go:embed analyzers internal internal/fix/helpers/_reconcileutil
var Source embed.FS
