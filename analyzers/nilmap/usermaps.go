package nilmap

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/reconcilelint/reconcilelint/internal/contract"
	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
	"github.com/reconcilelint/reconcilelint/internal/rule"
)

// userMaps says which maps of the module's custom resources are up to whoever writes the object.
type userMaps struct {
	pass    *rule.Pass
	made    map[mapOfType]bool
	answers map[mapOfType]answer
}

type answer struct {
	mayBeNil model.Answer
	reason   string
}

// step is one field on the way from an object to its map.
type step struct {
	owner string // the struct's named type
	field *types.Var
	tag   reflect.StructTag
}

func newUserMaps(pass *rule.Pass, observers []*observer) *userMaps {
	u := &userMaps{pass: pass, made: map[mapOfType]bool{}, answers: map[mapOfType]answer{}}
	for _, o := range observers {
		for _, made := range o.made {
			u.made[made] = true
		}
	}
	return u
}

// mayBeLeftOut says whether the map of a store can come from the cluster as nil. Any answer but yes has a reason.
func (u *userMaps) mayBeLeftOut(s *store) (model.Answer, string) {
	key := mapOfType{s.read.Type, s.path}
	if c := u.pass.Contract(s.site); c == nil || !isDeclaredIn(c, key.typeName) {
		found := u.inForeignKind(s)
		return found.mayBeNil, found.reason
	}
	known, ok := u.answers[key]
	if !ok {
		known = u.find(key, s)
		u.answers[key] = known
	}
	return known.mayBeNil, known.reason
}

func (u *userMaps) find(key mapOfType, s *store) answer {
	c := u.pass.Contract(s.site)
	if !kube.Under(key.path, kube.Meta) && !kube.Under(kube.Display(key.path), "Spec") {
		return answer{model.No, "the map is in neither the metadata nor the spec"}
	}
	steps := stepsTo(u.typeNamed(key.typeName, s), key.path)
	if steps == nil {
		return answer{model.Unknown, "the declaration of the map's field is not seen"}
	}
	if isAlwaysSet(c, steps) {
		return answer{model.No, "the field is required, or has a default"}
	}
	// The steps within another module's types mean nothing without the one that leads there.
	own := len(steps) - 1
	for !isDeclaredIn(c, steps[own].owner) {
		own--
	}
	if u.made[key] {
		return answer{model.No, "a reconciler makes that map"}
	}
	found := whoMakes(u.pass, c, steps, own)
	if found.mayBeNil != model.Yes {
		return found
	}
	if defaulter := defaulterOf(u.pass.Result.Program, key.typeName, steps); defaulter != nil {
		return answer{model.Unknown, defaulter.Name + " may make that map when the object is admitted"}
	}
	return found
}

// isDeclaredIn reports whether the named type is the module's, or that of an API module within it.
func isDeclaredIn(c *contract.Contract, typeName string) bool {
	root, _, _ := module.SplitPathVersion(c.Index.Path)
	return kube.Within(program.PackageOf(typeName), root)
}

// typeNamed looks for a type among the imports of the code that leads to a store, and returns nil if it is not there.
func (u *userMaps) typeNamed(typeName string, s *store) types.Type {
	var queue []*types.Package
	for _, link := range slices.Concat(s.read.Site.Path(), s.site.Path()) {
		if file := u.pass.File(link.File); file != nil {
			queue = append(queue, file.Package)
		}
	}
	for seen := map[*types.Package]bool{}; len(queue) > 0; queue = queue[1:] {
		pkg := queue[0]
		if declared := pkg.Scope().Lookup(kube.ShortName(typeName)); declared != nil && pkg.Path() == program.PackageOf(typeName) {
			return declared.Type()
		}
		if !seen[pkg] {
			seen[pkg], queue = true, append(queue, pkg.Imports()...)
		}
	}
	return nil
}

// stepsTo returns the fields along a path, or nil if the type, which may be nil, has no such path.
func stepsTo(t types.Type, path string) []step {
	var steps []step
	for name := range strings.SplitSeq(path, ".") {
		if t == nil {
			return nil
		}
		switch inner := t.Underlying().(type) {
		case interface{ Elem() types.Type }:
			t = inner.Elem()
		case *types.Struct:
			owner := kube.TypeName(t)
			i := slices.IndexFunc(slices.Collect(inner.Fields()), func(field *types.Var) bool { return field.Name() == kube.FieldOf(name) })
			if i < 0 {
				return nil
			}
			steps, t = append(steps, step{owner, inner.Field(i), reflect.StructTag(inner.Tag(i))}), inner.Field(i).Type()
		default:
			return nil
		}
	}
	return steps
}

// isAlwaysSet reports whether the CRD's schema requires the map, or has a default on the way to it.
func isAlwaysSet(c *contract.Contract, steps []step) bool {
	hasMarker := func(s step, names []string) bool {
		_, isThere := marker.Find(markersOf(c, s), names...)
		return isThere
	}
	last := steps[len(steps)-1]
	_, options, _ := strings.Cut(last.tag.Get("json"), ",")
	isOptional := strings.Contains(options, "omit") || hasMarker(last, marker.Optional)
	isClaim := func(s step) bool { return s.owner == kube.ClaimSpec } // it has to ask for storage
	return !isOptional || last.field.Name() == "Requests" && slices.ContainsFunc(steps, isClaim) || hasMarker(last, marker.Required) ||
		slices.ContainsFunc(steps, func(s step) bool { return hasMarker(s, marker.Default) })
}

func markersOf(c *contract.Contract, s step) []string {
	if !isDeclaredIn(c, s.owner) {
		return nil
	}
	return c.APIs.FieldMarkers(s.owner, s.field.Name())
}
