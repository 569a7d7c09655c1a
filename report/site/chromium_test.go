//go:build real

package site

import (
	"bufio"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A browser is one tab of headless Chromium, driven by the DevTools protocol over a pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	session  string
	lastID   int
	address  string
	// requests and complaints are what the page has fetched, and has thrown or logged.
	requests, complaints []string
}

// parameters is a JSON object whose fields differ with each command.
type parameters map[string]any

// openPage shows a page from file://, and fails the test if it fetches or throws anything.
func openPage(t *testing.T, page []byte) *browser {
	t.Helper()
	path := filepath.Join(t.TempDir(), "index.html")
	must(t, os.WriteFile(path, page, 0o644))
	theirCommands, commands, err := os.Pipe()
	must(t, err)
	replies, theirReplies, err := os.Pipe()
	must(t, err)
	profile, err := os.MkdirTemp("", "moddrift-chromium")
	must(t, err)
	process := exec.Command(cmp.Or(os.Getenv("CHROMIUM"), "chromium"), "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile,
		"--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		process.Args = append(process.Args, "--no-sandbox") // it refuses to start as root otherwise
	}
	process.ExtraFiles = []*os.File{theirCommands, theirReplies}
	must(t, process.Start())
	_, _ = theirCommands.Close(), theirReplies.Close()

	b := &browser{t: t, commands: commands, replies: replies, reader: bufio.NewReader(replies), address: "file://" + path}
	t.Cleanup(func() {
		_ = commands.Close() // which tells it to quit
		_ = process.Wait()
		_, _ = replies.Close(), os.RemoveAll(profile)
		for _, request := range b.requests {
			if request != b.address {
				t.Errorf("the page requested %s", request)
			}
		}
		for _, complaint := range b.complaints {
			t.Errorf("the page complained: %s", complaint)
		}
	})
	target := send[map[string]string](b, "Target.createTarget", parameters{"url": "about:blank"})["targetId"]
	b.session = send[map[string]string](b, "Target.attachToTarget", parameters{"targetId": target, "flatten": true})["sessionId"]
	for _, domain := range []string{"Network", "Runtime", "Log"} {
		b.do(domain+".enable", nil)
	}
	b.do("Emulation.setFocusEmulationEnabled", parameters{"enabled": true})
	b.resize(1200, 800)
	return b
}

func send[Result any](b *browser, method string, params parameters) (result Result) {
	b.t.Helper()
	b.lastID++
	command, err := json.Marshal(struct {
		ID      int        `json:"id"`
		Session string     `json:"sessionId,omitzero"`
		Method  string     `json:"method"`
		Params  parameters `json:"params"`
	}{b.lastID, b.session, method, params})
	must(b.t, err)
	_, err = b.commands.Write(append(command, 0))
	must(b.t, err)
	must(b.t, b.replies.SetReadDeadline(time.Now().Add(time.Minute)))
	for {
		line, err := b.reader.ReadBytes(0)
		must(b.t, err)
		var message struct {
			ID                    int
			Method                string
			Params, Result, Error jsontext.Value
		}
		must(b.t, json.Unmarshal(line[:len(line)-1], &message, json.MatchCaseInsensitiveNames(true)))
		switch {
		case message.Error != nil:
			b.t.Fatalf("%s: %s", method, message.Error)
		case message.ID == b.lastID:
			must(b.t, json.Unmarshal(message.Result, &result, json.MatchCaseInsensitiveNames(true)))
			return result
		case message.Method == "Runtime.exceptionThrown", message.Method == "Log.entryAdded":
			b.complaints = append(b.complaints, string(message.Params))
		case message.Method == "Network.requestWillBeSent":
			var event struct{ Request struct{ URL string } }
			must(b.t, json.Unmarshal(message.Params, &event, json.MatchCaseInsensitiveNames(true)))
			b.requests = append(b.requests, event.Request.URL)
		}
	}
}

func (b *browser) do(method string, params parameters) {
	b.t.Helper()
	send[struct{}](b, method, params)
}

func evaluate[Value any](b *browser, expression string) Value {
	b.t.Helper()
	reply := send[struct {
		Result           struct{ Value Value }
		ExceptionDetails jsontext.Value
	}](b, "Runtime.evaluate", parameters{"expression": expression, "returnByValue": true})
	if reply.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, reply.ExceptionDetails)
	}
	return reply.Result.Value
}

// await fails the test unless the condition comes true.
func (b *browser) await(condition string) {
	b.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !evaluate[bool](b, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatalf("never true: %s\nat %s", condition, evaluate[string](b, "location.hash + '\\n' + document.body.innerText.slice(0, 1500)"))
		}
	}
}

// visit loads the page afresh, as a shared link does.
func (b *browser) visit(fragment string) {
	b.t.Helper()
	b.do("Page.navigate", parameters{"url": "about:blank"})
	b.await("location.href === 'about:blank'")
	b.do("Page.navigate", parameters{"url": b.address + fragment})
	b.await("document.querySelector('h1')")
}

// shows waits for an element with that text in it.
func (b *browser) shows(selector, text string) {
	b.t.Helper()
	b.await("[...document.querySelectorAll(" + b.quote(selector) + ")].some((e) => e.textContent.includes(" + b.quote(text) + "))")
}

func (b *browser) quote(text string) string {
	quoted, err := json.Marshal(text)
	must(b.t, err)
	return string(quoted)
}

var keyCodes = map[string]int{"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

// press takes the names of keys, or single characters.
func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		event := parameters{"type": "keyDown", "key": key, "windowsVirtualKeyCode": keyCodes[key]}
		if keyCodes[key] == 0 {
			event["text"] = key
		}
		b.do("Input.dispatchKeyEvent", event)
		b.do("Input.dispatchKeyEvent", parameters{"type": "keyUp", "key": key, "windowsVirtualKeyCode": keyCodes[key]})
	}
}

func (b *browser) resize(width, height int) {
	b.do("Emulation.setDeviceMetricsOverride", parameters{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600})
}

func (b *browser) prefer(scheme string) {
	b.do("Emulation.setEmulatedMedia", parameters{"features": []parameters{{"name": "prefers-color-scheme", "value": scheme}}})
}

func (b *browser) screenshot(path string) {
	must(b.t, os.WriteFile(path, send[struct{ Data []byte }](b, "Page.captureScreenshot", nil).Data, 0o644))
}
