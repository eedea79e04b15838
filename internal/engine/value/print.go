package value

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
	words := []string{v.Truth.String()}
	if v.Text != "" {
		words[0] = strconv.Quote(v.Text)
	}
	words = append(append(words, v.Types...), v.FuncIDs()...)
	for _, p := range v.Places {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("&%d.%s", p.Object.ID, p.PathFrom(p.Whole())), "."))
	}
	for _, o := range v.Origins {
		words = append(words, o.String())
	}
	for _, o := range v.Derived {
		words = append(words, "from "+o.String())
	}
	if v.Is(Blurred) {
		words = append(words, "blurred")
	}
	return strings.Join(words, " ")
}
