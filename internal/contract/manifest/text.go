// Package manifest reads the objects in YAML text that decide an operator's rights and kinds:
// roles, bindings, workloads, OLM's permissions and CRDs.
package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most that is read of one file, or made of one template.
const MaxSize = 32 << 20

// ErrTooLarge is the error for a file past that.
var ErrTooLarge = errors.New("it is larger than the limit of 32 MiB")

// lineBreaks makes all of YAML's the one that the patterns here know.
var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadText returns a file as UTF-8 with plain line breaks. A dangling link, or one to a folder, is empty.
func ReadText(name string) ([]byte, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return nil, nil //nolint:nilerr // nothing is shipped there
	case info.Size() > MaxSize:
		return nil, ErrTooLarge
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return []byte(lineBreaks.Replace(string(text))), err
}

// Placeholders stand for what a template only gets on installing.
const (
	// Unknown may be anything, since what gives it could not be followed.
	Unknown = "TEMPLATED"
	// Chosen is something that the user supplies, and that is empty by default. It grants nothing.
	Chosen = "chosen-on-installing"
)

func isUnknown(text string) bool {
	return strings.Contains(text, Unknown) || strings.Contains(text, "$")
}

const rbacGroup = "rbac.authorization.k8s.io"

var (
	// aboutRights finds a role or a binding, even a damaged one, and aboutKinds a CRD.
	aboutRights = regexp.MustCompile(`\bkind["']?\s*:.*\b((Cluster)?Role(Binding)?|ClusterServiceVersion)\b|apiGroups|roleRef|apiVersion["']?\s*:\s*["']?rbac\.`)
	aboutKinds  = regexp.MustCompile(`\bkind["']?\s*:.*\bCustomResourceDefinition\b`)
	aboutPods   = regexp.MustCompile(`\bkind["']?\s*:.*\b(Deployment|StatefulSet|DaemonSet)\b`)
)

// hints are cheaper to look for than those patterns, and one is in any text that they match.
var hints = []string{"Role", "apiGroups", "roleRef", "rbac.", "ClusterServiceVersion", "CustomResourceDefinition", "Deployment", "StatefulSet", "DaemonSet"}

// MayMatter reports whether a text may hold one of the objects that are read.
func MayMatter(text []byte) bool {
	return slices.ContainsFunc(hints, func(hint string) bool { return bytes.Contains(text, []byte(hint)) })
}

// MayGrant reports whether a text may hold a role or a binding.
func MayGrant(text []byte) bool { return MayMatter(text) && aboutRights.Match(text) }

// mentionsRights reports whether a file that is too large to be parsed may hold a role or a binding.
func mentionsRights(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }() // it is only read
	const overlap, chunk = 32, 1 << 20
	reader := bufio.NewReaderSize(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), chunk)
	for {
		text, err := reader.Peek(chunk)
		if bytes.Contains(text, []byte("apiGroups")) || bytes.Contains(text, []byte("roleRef")) {
			return true
		}
		if err != nil {
			return !errors.Is(err, io.EOF)
		}
		_, _ = reader.Discard(chunk - overlap) // that much has just been seen
	}
}
