//go:build !unix

package apply

import "github.com/google/renameio/v2/maybe"

func replace(name string, content []byte) error { return maybe.WriteFile(name, content, 0o644) }

func inheritOwner(string) {}
