package races_test

import (
	"context"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
)

// wire sits between an operator and the server. It counts requests, and can hold
// back what the watches deliver, which freezes the operator's cache.
type wire struct {
	next    http.RoundTripper
	writes  atomic.Int64
	watches atomic.Int64
	// beforeWrite, if set, runs just before each write is sent.
	beforeWrite func()

	mu   sync.Mutex
	held chan struct{} // closed on release; nil while events flow
}

func (w *wire) hold() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.held == nil {
		w.held = make(chan struct{})
	}
}

func (w *wire) release() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.held != nil {
		close(w.held)
		w.held = nil
	}
}

func (w *wire) gate() chan struct{} {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.held
}

func (w *wire) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		w.writes.Add(1)
		if w.beforeWrite != nil {
			w.beforeWrite()
		}
	}
	response, err := w.next.RoundTrip(request)
	if query := request.URL.Query(); err == nil && query.Get("watch") == "true" && response.StatusCode == http.StatusOK {
		w.watches.Add(1)
		body := &heldBody{ReadCloser: response.Body, ctx: request.Context(), wire: w}
		// An informer that starts during a hold may get its first list through the watch.
		if query.Get("sendInitialEvents") == "true" {
			body.exempt = w.gate()
		}
		response.Body = body
	}
	return response, err
}

type heldBody struct {
	io.ReadCloser
	ctx    context.Context
	wire   *wire
	exempt chan struct{}
}

// Read looks at the gate after the bytes have arrived, so nothing written during a hold gets past it.
func (b *heldBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if gate := b.wire.gate(); gate != nil && gate != b.exempt {
		select {
		case <-gate:
		case <-b.ctx.Done():
			return 0, b.ctx.Err()
		}
	}
	return n, err
}
