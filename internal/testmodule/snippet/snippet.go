// Package snippet loads code that a test has made up, on the real Kubernetes libraries.
package snippet

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconcilelint/reconcilelint/internal/config"
	"github.com/reconcilelint/reconcilelint/internal/driver"
	"github.com/reconcilelint/reconcilelint/internal/driver/load"
	"github.com/reconcilelint/reconcilelint/internal/testmodule"
)

// Path is the import path of the folder that the files are in.
const Path = "example.com/operator/generated"

// Load loads files, by their names in that folder. They are never written to disk.
func Load(t testing.TB, files map[string]string) *driver.Project {
	t.Helper()
	dir := testmodule.Dir(t)
	overlay := map[string][]byte{}
	for name, text := range files {
		overlay[filepath.Join(dir, "generated", name)] = []byte(text)
	}
	request := load.Request{Dir: dir, Patterns: []string{"./generated/..."}, Overlay: overlay, Progress: func(string) {}}
	project, err := driver.Load(t.Context(), request, config.Default())
	if err != nil {
		t.Fatal(err)
	}
	if len(project.Failures) > 0 {
		t.Fatal(project.Failures)
	}
	return project
}

const header = `package generated

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	widgetv1 "example.com/operator/api/v1"
)

var _, _, _, _ = errors.New, fmt.Errorf, apierrors.IsConflict, controllerutil.AddFinalizer
var _, _, _, _ = maps.Keys[map[int]int], reflect.DeepEqual, slices.Contains[[]int], strings.Cut
var _, _, _ = time.Now, meta.SetStatusCondition, metav1.Now

var (
	errWait = errors.New("wait")
	table   = map[string]bool{"on": true}
)

type Reconciler struct {
	client.Client
	unseen func(*widgetv1.Widget, error) bool
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	widget := &widgetv1.Widget{}
	if err := r.Get(ctx, req.NamespacedName, widget); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{}, r.step0(ctx, widget)
}
`

// Chain loads a reconciler that reads widget, and passes it to the first of
// some steps with the given bodies. NEXT calls the following step.
func Chain(t testing.TB, bodies ...string) *driver.Project {
	t.Helper()
	return Load(t, map[string]string{"generated.go": source(bodies)})
}

// Each loads such a reconciler for each of some named cases. That takes hardly longer than one does.
func Each(t testing.TB, cases map[string][]string) *driver.Project {
	t.Helper()
	files := map[string]string{}
	for name, bodies := range cases {
		files[filepath.Join(name, "generated.go")] = source(bodies)
	}
	return Load(t, files)
}

// CaseOf returns the name of the case that has a file.
func CaseOf(file string) string { return filepath.Base(filepath.Dir(file)) }

func source(bodies []string) string {
	var text strings.Builder
	text.WriteString(header)
	for i, body := range bodies {
		body = strings.ReplaceAll(body, "NEXT", fmt.Sprintf("r.step%d(ctx, widget)", (i+1)%len(bodies)))
		fmt.Fprintf(&text, "func (r *Reconciler) step%d(ctx context.Context, widget *widgetv1.Widget) error {\n%s\n}\n", i, body)
	}
	return text.String()
}
