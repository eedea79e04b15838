package manifest

import (
	"regexp"
	"slices"
)

// Unread is a file, or a part of one, that may hold a role or a CRD and could not be read.
type Unread struct {
	File, Cause string
	// Resources holds those that it may grant something on, or "*".
	Resources []string
	// IsDefinition is set if it is a CRD.
	IsDefinition bool
}

var (
	word = regexp.MustCompile(`[a-z][a-z0-9-]*(/[a-z]+)?`)
	// reachesFurther finds what may grant a resource without naming it.
	reachesFurther = regexp.MustCompile(`["']\*["']|\*/|roleRef|subjects|aggregationRule|` +
		`(?s:rules["']?:.*(` + Unknown + `|\{\{[^}]*\b(include|template|tpl|toYaml|Files)\b))`)
)

// Damaged describes a text that could not be read. It can only grant what it names, unless it leads to other rules.
func Damaged(file string, text []byte, cause error) Unread {
	unread := Unread{File: file, Cause: cause.Error(), IsDefinition: aboutKinds.Match(text)}
	switch {
	case unread.IsDefinition && !aboutRights.Match(text):
	case reachesFurther.Match(text):
		unread.Resources = []string{"*"}
	default:
		unread.Resources = slices.Compact(slices.Sorted(slices.Values(word.FindAllString(string(text), -1))))
	}
	return unread
}

// Missing describes something of which nothing is known, and which may therefore grant anything.
func Missing(file, cause string) Unread {
	return Unread{File: file, Cause: cause, Resources: []string{"*"}}
}
