package flow

import (
	"fmt"
	"strconv"
	"strings"
)

func (t Truth) String() string {
	switch t {
	case Zero:
		return "zero"
	case NonZero:
		return "nonzero"
	}
	return "any"
}

func (o Origin) String() string {
	text := strings.TrimSuffix(fmt.Sprintf("read@%s.%s", o.Read.Site.Short(), o.Path), ".")
	if o.Shared {
		return "shared " + text
	}
	return text
}

// String describes v for a dump, without its fields.
func (v *Value) String() string {
	if v == nil {
		return "nothing"
	}
	words := []string{v.truth.String()}
	if v.text != "" {
		words[0] = strconv.Quote(v.text)
	}
	words = append(append(words, v.types...), v.Funcs()...)
	for _, p := range v.places {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("&%d.%s", p.object.id, p.PathFrom(p.Whole())), "."))
	}
	for _, o := range v.origins {
		words = append(words, o.String())
	}
	for _, o := range v.derived {
		words = append(words, "from "+o.String())
	}
	if v.is(blurred) {
		words = append(words, "blurred")
	}
	return strings.Join(words, " ")
}
