package link

import (
	"cmp"
	"slices"

	"github.com/reconcilelint/reconcilelint/internal/engine/flow"
	"github.com/reconcilelint/reconcilelint/internal/engine/model"
	"github.com/reconcilelint/reconcilelint/internal/engine/program"
	"github.com/reconcilelint/reconcilelint/internal/engine/value"
	"github.com/reconcilelint/reconcilelint/internal/knowledge"
	"github.com/reconcilelint/reconcilelint/internal/knowledge/kube"
)

type schemeMark struct {
	value.TimelessMarker
	*model.Scheme
}

// schemeOrigin is where a scheme is made. The value of a package-level variable has no file.
type schemeOrigin struct {
	pkg string
	model.Pos
}

func (l *linker) observeScheme(e *flow.Called) {
	switch e.Library.Op {
	case knowledge.NewScheme:
		// A package's variables may be set in more than one run.
		site := e.Site()
		origin := schemeOrigin{site.Package, site.Pos}
		if l.schemes[origin] == nil || site.Caller != nil && site.Caller.Line > 0 {
			l.schemes[origin] = &schemeMark{Scheme: &model.Scheme{Site: site}}
		}
		give(e, l.schemes[origin])
	case knowledge.ManagerScheme:
		if manager := managerOf(e.Arg(0)); manager != nil && manager.Scheme != nil {
			give(e, &schemeMark{Scheme: manager.Scheme})
		}
	case knowledge.AddToScheme:
		l.Registrations = append(l.Registrations, &model.Registration{Site: e.Site(), Scheme: l.schemeOf(e.Object()), Package: registrar(e)})
	case knowledge.AddKnownTypes:
		version := e.Arg(1)
		added := &model.Registration{
			Site: e.Site(), Scheme: l.schemeOf(e.Object()), Group: version.Child("Group").ConstantText(), Version: version.Child("Version").ConstantText(),
		}
		for _, arg := range e.Args[2:] {
			if slices.ContainsFunc(arg.Places, (*value.Place).IsElements) && e.Contents(arg) != nil {
				arg = e.Contents(arg)
			}
			added.Types = append(added.Types, arg.PossibleTypes()...)
		}
		l.Registrations = append(l.Registrations, added)
	case knowledge.Unknown:
		// What a function value can register shows where it is named.
		for _, arg := range e.Args {
			if scheme := l.schemeOf(arg); scheme != nil && e.Func != "" {
				scheme.Escapes = true
			}
		}
	}
}

// registrar returns the package whose types a call adds: the function's, or that of the builder's variable.
func registrar(e *flow.Called) string {
	if e.Library.Object == 0 {
		return program.PackageOf(e.Func)
	}
	builder := e.Arg(0)
	if content := e.Contents(builder); builder.Text == "" && content != nil {
		builder = content
	}
	return cmp.Or(program.PackageOf(builder.Text), e.Site().Package)
}

// schemeOf returns the scheme that v is, or nil if that is unknown.
func (l *linker) schemeOf(v *value.Value) *model.Scheme {
	marks := slices.Collect(value.MarksOf[*schemeMark](v))
	switch {
	case len(marks) == 0 && v.Text == kube.SchemePackage+".Scheme":
		return l.globalScheme
	case len(marks) == 0 || slices.ContainsFunc(marks, func(other *schemeMark) bool { return other.Scheme != marks[0].Scheme }):
		return nil
	}
	return marks[0].Scheme
}
