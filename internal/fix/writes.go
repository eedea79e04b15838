package fix

import (
	"errors"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/reconcilelint/reconcilelint/internal/kube"
	"github.com/reconcilelint/reconcilelint/internal/model"
)

// RetryWrite replaces the write at site by its retry helper. It returns the call
// and the helper's name.
func (b *Builder) RetryWrite(site *model.Site, write kube.Call) (*ast.CallExpr, string, error) {
	call, err := b.Call(site)
	if err != nil {
		return nil, "", err
	}
	function := "Update"
	if write.Op == kube.Patch {
		function = "Patch"
	} else if write.Typed {
		function = "UpdateTyped"
	}
	if write.Status {
		function += "Status"
	}
	if write.Retried {
		return call, function, nil
	}
	receiver, _, ok := b.Method(call)
	if !ok || len(call.Args) < 2 || write.Op == kube.Create {
		return nil, "", errors.New("the write is not a plain call of a client's method")
	}
	client := b.Text(receiver)
	if write.Typed {
		if !b.isTypedClient(receiver, call) {
			return nil, "", errors.New("the client lacks the Get, List and Update of a generated one")
		}
	} else if client, err = b.runtimeClient(receiver, write.Status); err != nil {
		return nil, "", err
	}
	b.Replace(call.Fun, b.Helper(function, call.Pos()))
	b.Insert(call.Args[0].End(), ", "+client)
	return call, function, nil
}

func (b *Builder) isTypedClient(receiver ast.Expr, call *ast.CallExpr) bool {
	sig, ok := b.Info.TypeOf(call.Fun).(*types.Signature)
	return ok && !sig.Variadic() && len(call.Args) == 3 &&
		b.HasMethod(receiver, "Get") && b.HasMethod(receiver, "List") && b.HasMethod(receiver, "Update")
}

// runtimeClient returns the client that a write's receiver is, or came from.
func (b *Builder) runtimeClient(receiver ast.Expr, status bool) (string, error) {
	method := "Update"
	if status {
		parent, _, ok := b.Method(ast.Unparen(receiver))
		if !ok || !b.HasMethod(parent, "Status") {
			return "", errors.New("the status writer's client is not in sight")
		}
		receiver, method = parent, "Status"
	} else if !b.HasMethod(receiver, "DeleteAllOf") {
		return "", errors.New("the client is narrower than client.Writer")
	}
	client, t := b.Client(receiver, method)
	if reader := b.directReader(receiver); reader != "" && kube.IsClient(t) && types.IsInterface(t) {
		return b.Helper("WithReader", receiver.Pos()) + "(" + client + ", " + reader + ")", nil
	}
	return client, nil
}

// Client returns the expression and type that provide a receiver's method: the
// receiver, or the client that it embeds.
func (b *Builder) Client(receiver ast.Expr, method string) (string, types.Type) {
	text, t := b.Text(receiver), b.Info.TypeOf(receiver)
	_, path, _ := types.LookupFieldOrMethod(t, true, b.Package, method)
	for len(path) > 1 {
		fields := structOf(t)
		if fields == nil || !fields.Field(path[0]).Exported() && fields.Field(path[0]).Pkg() != b.Package {
			break
		}
		field := fields.Field(path[0])
		text, t, path = text+"."+field.Name(), field.Type(), path[1:]
	}
	return text, t
}

// directReader returns the uncached reader that stands beside a client in a struct.
func (b *Builder) directReader(client ast.Expr) string {
	holder := client
	if selector, ok := client.(*ast.SelectorExpr); ok && structOf(b.Info.TypeOf(client)) == nil {
		holder = selector.X
	}
	if b.Variable(holder) == nil {
		return ""
	}
	t := b.Info.TypeOf(holder)
	if fields := structOf(t); fields != nil {
		for field := range fields.Fields() {
			visible := field.Exported() || field.Pkg() == b.Package
			if visible && b.Model.DirectReaders[kube.TypeName(t)+"."+field.Name()] && kube.TypeName(field.Type()) == kube.ClientPackage+".Reader" {
				return b.Text(holder) + "." + field.Name()
			}
		}
	}
	return ""
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// AlsoRefresh makes a call of a retry helper bring a second object up to date.
func (b *Builder) AlsoRefresh(call *ast.CallExpr, object string) error {
	if call.Ellipsis.IsValid() {
		return errors.New("the write's options are passed as a slice")
	}
	b.Insert(call.Args[len(call.Args)-1].End(), ", "+b.Helper("AlsoRefresh", call.Pos())+"("+object+")")
	return nil
}

// RetryThroughClient hands the callee of the call at site a client that retries.
// It is the edit for hosts that cannot reach a write in another package.
func (b *Builder) RetryThroughClient(site *model.Site, arg int) error {
	call, err := b.Call(site)
	if err != nil {
		return err
	}
	sig, ok := b.Info.TypeOf(call.Fun).(*types.Signature)
	const client = kube.ClientPackage + ".Client"
	if !ok || arg < 0 || arg >= min(len(call.Args), sig.Params().Len()) || kube.TypeName(sig.Params().At(arg).Type()) != client {
		return ErrElsewhere
	}
	b.Wrap(call.Args[arg], b.Helper("Retrying", call.Pos())+"(", ")")
	b.Title("Pass a client that retries conflicts, with " + b.HelperName("Retrying"))
	return nil
}

// Written returns the object argument of a write, before or after RetryWrite.
func Written(call *ast.CallExpr, write kube.Call) ast.Expr {
	if write.Retried {
		return call.Args[write.Object]
	}
	return call.Args[write.Object-1]
}

// Library returns what the table says of the function that a call names.
func (b *Builder) Library(call *ast.CallExpr) kube.Call {
	fn, ok := typeutil.Callee(b.Info, call).(*types.Func)
	if !ok {
		return kube.Call{}
	}
	var receiverType types.Type
	if receiver, _, ok := b.Method(call); ok {
		receiverType = b.Info.TypeOf(receiver)
	}
	return kube.Classify(fn, receiverType, b.Module.ImportPath(b.Config.Helpers))
}
