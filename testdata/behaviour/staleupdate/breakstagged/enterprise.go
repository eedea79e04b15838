//go:build enterprise

package breakstagged

import (
	"context"

	widgetv1 "example.com/operator/api/v1"
)

// Hook runs after a licence check.
var Hook func(*Reconciler, context.Context, *widgetv1.Widget) = (*Reconciler).setPhase
