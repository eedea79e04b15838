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

// Named returns the declaration of a type that is spelled "import/path.Name", or nil.
func (r *Reader) Named(typeName string) *Type {
	dot := strings.LastIndex(typeName, ".")
	if dot < 0 {
		return nil
	}
	return r.Package(typeName[:dot]).Type(typeName[dot+1:])
}

// FieldMarkers returns those on a field of the named struct type.
func (r *Reader) FieldMarkers(owner, name string) []string {
	declared := r.Named(owner)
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

// Field is what the declaration of a struct's field says of its values.
type Field struct {
	// markers holds its own, and then those of its type.
	markers []string
	tag     reflect.StructTag
}

// Field returns one of a struct, or of the struct behind a pointer.
func (r *Reader) Field(owner types.Type, index int) Field {
	if pointer, ok := owner.Underlying().(*types.Pointer); ok {
		owner = pointer.Elem()
	}
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok {
		return Field{}
	}
	field := Field{r.FieldMarkers(kube.TypeName(owner), fields.Field(index).Name()), reflect.StructTag(fields.Tag(index))}
	if declared := r.Named(kube.TypeName(fields.Field(index).Type())); declared != nil {
		field.markers = slices.Concat(field.markers, declared.Markers)
	}
	return field
}

// Enum returns the values that the field may be given, or nil if they are not listed.
func (f Field) Enum() []string {
	list, isListed := marker.Find(f.markers, "kubebuilder:validation:Enum")
	arguments, err := marker.Arguments("values=" + list)
	if !isListed || err != nil {
		return nil
	}
	return arguments["values"]
}

// MayBeAbsent reports whether the field is optional, and has no default.
func (f Field) MayBeAbsent() bool {
	_, isOptional := marker.Find(f.markers, marker.Optional...)
	_, isAlwaysSet := marker.Find(f.markers, slices.Concat(marker.Required, marker.Default)...)
	return !isAlwaysSet && (isOptional || strings.Contains(f.tag.Get("json"), ",omit"))
}
