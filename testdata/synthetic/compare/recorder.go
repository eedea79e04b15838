package compare

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"example.com/operator/behaviour/rig"
)

type verb string

const (
	get    verb = "get"
	create verb = "create"
	update verb = "update"
	patch  verb = "patch"
)

// request is one call of the client.
type request struct {
	verb verb
	// object is the kind and name.
	object string
	// body is what a write sends, without the part that the server ignores.
	body fields
	// stored and wanted are that part as it was, and as the write would leave it.
	stored, wanted fields
	// given and returned are the caller's whole object before and after the call.
	given, returned fields
	// stale is set for an update with an old version, which a real server would refuse.
	stale bool
	err   error
}

// changes lists the fields that a write would change.
func (r *request) changes() []string { return differing(normalized(r.stored), normalized(r.wanted)) }

func (r *request) summary() string {
	var text string
	if r.stale {
		text += ", stale"
	}
	if paths := differing(r.stored, r.wanted); r.verb != create && len(paths) > 0 {
		text += ": " + r.wanted.show(paths)
	}
	if r.err != nil {
		text += fmt.Sprintf(" (%v)", r.err)
	}
	return text
}

// recorder adds a reconciler's requests to its pass. It lets a stale update through, so that a
// reconciler that conflicts with itself goes on, and the rest of its pass can be compared.
type recorder struct {
	pass    *pass
	server  client.WithWatch
	failing field
}

// call is a request as the client gets it.
type call struct {
	verb   verb
	status bool
	key    client.ObjectKey
	obj    client.Object
	patch  client.Patch
	send   func() error
}

func (r *recorder) client() client.Client {
	type ctx = context.Context
	keyOf := client.ObjectKeyFromObject
	return interceptor.NewClient(r.server, interceptor.Funcs{
		Get: func(x ctx, c client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
			return r.do(x, call{verb: get, key: key, obj: obj, send: func() error { return c.Get(x, key, obj, opts...) }})
		},
		Create: func(x ctx, c client.WithWatch, obj client.Object, opts ...client.CreateOption) error {
			return r.do(x, call{verb: create, key: keyOf(obj), obj: obj, send: func() error { return c.Create(x, obj, opts...) }})
		},
		Update: func(x ctx, c client.WithWatch, obj client.Object, opts ...client.UpdateOption) error {
			return r.do(x, call{verb: update, key: keyOf(obj), obj: obj, send: func() error { return c.Update(x, obj, opts...) }})
		},
		Patch: func(x ctx, c client.WithWatch, obj client.Object, p client.Patch, opts ...client.PatchOption) error {
			return r.do(x, call{verb: patch, key: keyOf(obj), obj: obj, patch: p, send: func() error { return c.Patch(x, obj, p, opts...) }})
		},
		SubResourceUpdate: func(x ctx, c client.Client, name string, obj client.Object, opts ...client.SubResourceUpdateOption) error {
			return r.do(x, call{verb: update, status: true, key: keyOf(obj), obj: obj, send: func() error { return c.SubResource(name).Update(x, obj, opts...) }})
		},
		SubResourcePatch: func(x ctx, c client.Client, name string, obj client.Object, p client.Patch, opts ...client.SubResourcePatchOption) error {
			return r.do(x, call{verb: patch, status: true, key: keyOf(obj), obj: obj, patch: p, send: func() error { return c.SubResource(name).Patch(x, obj, p, opts...) }})
		},
		// No shape makes these requests, so their titles are enough to show one that a fix adds.
		SubResourceGet: func(x ctx, c client.Client, name string, obj, into client.Object, opts ...client.SubResourceGetOption) error {
			r.pass.record("get "+name, nil)
			return c.SubResource(name).Get(x, obj, into, opts...)
		},
		List: func(x ctx, c client.WithWatch, list client.ObjectList, opts ...client.ListOption) error {
			r.pass.record("list", nil)
			return c.List(x, list, opts...)
		},
		Delete: func(x ctx, c client.WithWatch, obj client.Object, opts ...client.DeleteOption) error {
			r.pass.record("delete", nil)
			return c.Delete(x, obj, opts...)
		},
	})
}

func (r *recorder) do(ctx context.Context, c call) error {
	kind := reflect.TypeOf(c.obj).Elem()
	req := &request{verb: c.verb, object: kind.Name() + " " + c.key.Name, given: fieldsOf(c.obj)}
	title := fmt.Sprint(c.verb, " ", req.object)
	if c.status {
		title += " status"
	}
	r.pass.record(title, req)
	if c.verb == get {
		req.err = c.send()
	} else {
		req.err = r.write(ctx, c, req, reflect.New(kind).Interface().(client.Object))
	}
	req.returned = fieldsOf(c.obj)
	return req.err
}

// write reads the object into stored, completes the request, and sends it unless it is to fail.
func (r *recorder) write(ctx context.Context, c call, req *request, stored client.Object) error {
	if err := r.server.Get(ctx, c.key, stored); client.IgnoreNotFound(err) != nil {
		return err
	}
	req.stored = fieldsOf(stored).part(c.status)
	req.body = req.given.part(c.status)
	req.wanted = req.body
	if c.verb == patch {
		data, err := c.patch.Data(c.obj)
		if err != nil {
			return err
		}
		req.body = fieldsOf(json.RawMessage(data)).part(c.status)
		req.wanted = req.stored.patched(req.body)
	}
	version := c.obj.GetResourceVersion()
	req.stale = c.verb == update && version != stored.GetResourceVersion()
	if req.object == r.failing.object && slices.Contains(req.changes(), r.failing.path) {
		r.failing = field{}
		return rig.ErrUnavailable
	}
	if !req.stale {
		return c.send()
	}
	c.obj.SetResourceVersion(stored.GetResourceVersion())
	err := c.send()
	if err != nil {
		c.obj.SetResourceVersion(version)
	}
	return err
}
