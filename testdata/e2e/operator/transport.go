package main

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

// transport reports writes, and holds back what watches deliver.
type transport struct {
	next http.RoundTripper
	lag  time.Duration
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	switch {
	case err != nil:
	case request.Method == http.MethodPut || request.Method == http.MethodPatch:
		fmt.Println("write")
		fmt.Println(response.StatusCode)
	case t.lag > 0 && request.URL.Query().Get("watch") == "true":
		response.Body = delay(response.Body, t.lag)
	}
	return response, err
}

func delay(body io.ReadCloser, lag time.Duration) io.ReadCloser {
	type chunk struct {
		data []byte
		due  time.Time
	}
	chunks := make(chan chunk, 4096)
	reader, writer := io.Pipe()
	go func() {
		defer close(chunks)
		for {
			data := make([]byte, 32<<10)
			n, err := body.Read(data)
			chunks <- chunk{data[:n], time.Now().Add(lag)}
			if err != nil {
				return
			}
		}
	}()
	go func() {
		for c := range chunks {
			time.Sleep(time.Until(c.due))
			_, _ = writer.Write(c.data) // fails only once the watch is closed
		}
		writer.CloseWithError(body.Close())
	}()
	return reader
}
