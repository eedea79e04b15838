package why

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/engine/link"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// Links returns what the link stage has found.
func Links(r *link.Result) []string {
	var lines []string
	for _, manager := range r.Managers {
		lines = append(lines, fmt.Sprintf("manager at %s: uncached %s, scheme %s", manager.Site.Short(), list(namesOf(manager.Uncached)), scheme(r, manager.Scheme)))
	}
	for _, controller := range r.Controllers {
		lines = append(lines, fmt.Sprintf("controller at %s: %s, predicates %s", controller.Site.Short(), known(controller.Reconciler), list(controller.Predicates)))
		for _, watch := range controller.Watches {
			lines = append(lines, fmt.Sprintf("\t%s %s, predicates %s", watch.Verb, known(watch.Type), list(watch.Predicates)))
		}
	}
	for _, index := range r.Indexes {
		lines = append(lines, fmt.Sprintf("index at %s: %s by %s", index.Site.Short(), known(index.Type), known(index.Field)))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Slots)) {
		slot := r.Slots[name]
		if held := slices.Concat(slot.Clients(), slot.Types, slot.Funcs); len(held) > 0 {
			lines = append(lines, fmt.Sprintf("field %s holds %s", name, list(held)))
		}
	}
	return lines
}

func known(name string) string { return cmp.Or(name, "unknown") }

func list(names []string) string {
	var shown []string
	for _, name := range names {
		shown = append(shown, known(name))
	}
	return "[" + strings.Join(shown, ", ") + "]"
}

func scheme(r *link.Result, s *model.Scheme) string {
	if s == nil {
		return "unknown"
	}
	var added []string
	if s.Site == nil {
		added = append(added, kube.SchemePackage)
	}
	for _, registration := range r.Registrations {
		if registration.Scheme == s && registration.Package != "" {
			added = append(added, registration.Package)
		} else if registration.Scheme == s {
			added = append(added, registration.Types...)
		}
	}
	if s.Escapes {
		return list(added) + " and perhaps more"
	}
	return list(added)
}

func namesOf(kinds []model.Kind) []string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.String())
	}
	return names
}
