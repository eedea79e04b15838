package reconcileutil

import (
	"context"
	"errors"
	"testing"
)

func TestNotedConflictReplacesOnlyASuccess(t *testing.T) {
	for _, row := range []struct{ written, returned, want error }{
		{nil, nil, nil},
		{errOther, nil, nil},
		{errStale, nil, errStale},
		{errStale, errOther, errOther},
	} {
		ctx, err := WithNotes(context.Background()), row.returned
		if _, got := NoteTyped[int](ctx)(0, row.written); !errors.Is(got, row.written) {
			t.Errorf("noting %v gave %v", row.written, got)
		}
		if ReturnNoted(ctx, &err); !errors.Is(err, row.want) {
			t.Errorf("%+v: the pass returned %v", row, err)
		}
	}
}

func TestNoteOutsideAPass(t *testing.T) {
	if err := Note(context.Background(), errStale); !errors.Is(err, errStale) || Noted(context.Background(), errStale) {
		t.Errorf("got %v, or a retry that will not come", err)
	}
}
