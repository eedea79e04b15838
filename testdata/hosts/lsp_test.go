package hosts

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

type (
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range       span   `json:"range"`
		Severity    int    `json:"severity"`
		Source      string `json:"source"`
		Code        string `json:"code"`
		Message     string `json:"message"`
		Description struct {
			Href string `json:"href"`
		} `json:"codeDescription"`
	}
	textEdit struct {
		Range   span
		NewText string
	}
	object = map[string]any
)

// editor is a minimal LSP client, with buffers of its own.
type editor struct {
	*module
	in      io.Writer
	out     *bufio.Reader
	id      int
	buffers map[string]string
	// published holds the latest diagnostics that gopls pushed for the latest edit.
	published map[string][]diagnostic
	version   int
	quit      func()
}

func newEditor(m *module) *editor {
	cmd := m.command(gopls)
	in, err := cmd.StdinPipe()
	m.must(err)
	out, err := cmd.StdoutPipe()
	m.must(err)
	m.must(cmd.Start())
	e := &editor{module: m, in: in, out: bufio.NewReader(out), buffers: map[string]string{}, published: map[string][]diagnostic{}}
	hung := time.AfterFunc(5*time.Minute, func() { _ = cmd.Process.Kill() })
	e.quit = func() { _, _, _ = hung.Stop(), in.Close(), cmd.Wait() }
	e.call("initialize", object{
		"rootUri": e.uri(""), "initializationOptions": e.options(),
		"capabilities": object{"workspace": object{"workspaceEdit": object{"documentChanges": true}}},
	})
	e.send(object{"method": "initialized", "params": object{}})
	return e
}

func (e *editor) options() object {
	options := object{"pullDiagnostics": true}
	if e.goplsAnalyses != nil {
		options["analyses"] = e.goplsAnalyses
	}
	return options
}

func (e *editor) uri(file string) string {
	return (&url.URL{Scheme: "file", Path: filepath.Join(e.dir, file)}).String()
}

func (e *editor) send(message object) {
	message["jsonrpc"] = "2.0"
	body, err := json.Marshal(message)
	e.must(err)
	_, err = fmt.Fprintf(e.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	e.must(err)
}

// receive handles one message, and returns its result if it answers the latest call.
func (e *editor) receive() (json.RawMessage, bool) {
	header, err := textproto.NewReader(e.out).ReadMIMEHeader()
	e.must(err)
	length, err := strconv.ParseInt(header.Get("Content-Length"), 10, 64)
	e.must(err)
	body, err := io.ReadAll(io.LimitReader(e.out, length))
	e.must(err)
	var message struct {
		ID, Result, Params, Error json.RawMessage
		Method                    string
	}
	e.must(json.Unmarshal(body, &message))
	switch {
	case message.Error != nil:
		e.Fatalf("gopls: %s", message.Error)
	case message.Method == "textDocument/publishDiagnostics":
		var params struct {
			URI         string
			Version     int
			Diagnostics []diagnostic
		}
		if e.must(json.Unmarshal(message.Params, &params)); params.Version == e.version {
			e.published[params.URI] = params.Diagnostics
		}
	case message.Method != "" && message.ID != nil:
		e.send(object{"id": message.ID, "result": nil})
	}
	return message.Result, message.Method == "" && string(message.ID) == strconv.Itoa(e.id)
}

func (e *editor) call(method string, params object) json.RawMessage {
	e.id++
	e.send(object{"id": e.id, "method": method, "params": params})
	for {
		if result, ok := e.receive(); ok {
			return result
		}
	}
}

// set changes a buffer, and not the file.
func (e *editor) set(file, text string) {
	e.version++
	clear(e.published)
	document := object{"uri": e.uri(file), "version": e.version}
	if _, open := e.buffers[file]; open {
		e.send(object{"method": "textDocument/didChange", "params": object{"textDocument": document, "contentChanges": []object{{"text": text}}}})
	} else {
		document["languageId"], document["text"] = "go", text
		e.send(object{"method": "textDocument/didOpen", "params": object{"textDocument": document}})
	}
	e.buffers[file] = text
}

// closeAll closes the buffers, since gopls analyses every open package after each edit.
func (e *editor) closeAll() {
	for file := range e.buffers {
		e.send(object{"method": "textDocument/didClose", "params": object{"textDocument": object{"uri": e.uri(file)}}})
	}
	clear(e.buffers)
}

func ours(all []diagnostic) []diagnostic {
	return slices.DeleteFunc(all, func(d diagnostic) bool {
		return !strings.HasPrefix(d.Source, "reconcilelint") && d.Source != "compiler"
	})
}

func (e *editor) diagnostics(file string) []diagnostic {
	var report struct{ Items []diagnostic }
	e.must(json.Unmarshal(e.call("textDocument/diagnostic", object{"textDocument": object{"uri": e.uri(file)}}), &report))
	return ours(report.Items)
}

// quickFix applies a diagnostic's fix to the buffer, and reports whether it had one.
func (e *editor) quickFix(file string, d diagnostic) bool {
	for !slices.Contains(e.published[e.uri(file)], d) {
		e.receive() // gopls offers fixes for the diagnostics that it has pushed
	}
	var actions []struct {
		Diagnostics []diagnostic
		Edit        struct{ DocumentChanges []documentChange }
	}
	e.must(json.Unmarshal(e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri(file)}, "range": d.Range,
		"context": object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	}), &actions))
	for _, action := range actions {
		if !slices.Contains(action.Diagnostics, d) {
			continue
		}
		for _, change := range action.Edit.DocumentChanges {
			e.apply(change)
		}
		return true
	}
	return false
}

type documentChange struct {
	TextDocument struct{ URI string }
	Edits        []textEdit
}

// apply edits a buffer, which it opens if need be.
func (e *editor) apply(change documentChange) {
	file := strings.TrimPrefix(change.TextDocument.URI, e.uri("")+"/")
	text, open := e.buffers[file]
	if !open {
		text = e.read(file)
	}
	lines := strings.SplitAfter(text, "\n")
	offset := func(p position) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }
	for _, edit := range slices.Backward(change.Edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	e.set(file, text)
}
