package apis

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/reconcilelint/reconcilelint/internal/contract/marker"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

// named returns the declaration of a type that is spelled "import/path.Name", or nil.
func (r *Reader) named(typeName string) *Type {
	dot := strings.LastIndex(typeName, ".")
	if dot < 0 {
		return nil
	}
	return r.Package(typeName[:dot]).Type(typeName[dot+1:])
}

// FieldMarkers returns those on a field of the named struct type.
func (r *Reader) FieldMarkers(owner, name string) []string {
	declared := r.named(owner)
	if declared == nil {
		return nil
	}
	if fields, ok := declared.Syntax.(*ast.StructType); ok {
		for _, field := range fields.Fields.List {
			if slices.ContainsFunc(field.Names, func(id *ast.Ident) bool { return id.Name == name }) {
				return marker.In(field.Doc)
			}
		}
	}
	return nil
}

// Enum returns the values that markers allow a struct's field, with "" if it may be left out. It returns nil if they list none.
func (r *Reader) Enum(owner types.Type, index int) []string {
	if pointer, ok := owner.Underlying().(*types.Pointer); ok {
		owner = pointer.Elem()
	}
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	field := fields.Field(index)
	markers := r.FieldMarkers(kube.TypeName(owner), field.Name())
	if declared := r.named(kube.TypeName(field.Type())); declared != nil {
		markers = slices.Concat(markers, declared.Markers)
	}
	valueOf := func(names ...string) (value string, isThere bool) {
		for _, text := range markers {
			if name, value, _ := strings.Cut(text, "="); slices.Contains(names, strings.TrimSuffix(strings.TrimSpace(name), ":")) {
				return value, true
			}
		}
		return "", false
	}
	list, isListed := valueOf("kubebuilder:validation:Enum")
	arguments, err := marker.Arguments("values=" + list)
	if !isListed || err != nil {
		return nil
	}
	_, isOptional := valueOf("optional", "kubebuilder:validation:Optional")
	_, isAlwaysSet := valueOf("required", "kubebuilder:validation:Required", "default", "kubebuilder:default")
	if !isAlwaysSet && (isOptional || strings.Contains(reflect.StructTag(fields.Tag(index)).Get("json"), ",omit")) {
		return append(arguments["values"], "")
	}
	return arguments["values"]
}
