package fakebuild

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

// RegistryVariable tells the stand-in npm which Registry it serves.
const RegistryVariable = "FAKE_NPM_REGISTRY"

// A Registry is the folder that a stand-in npm serves. It is reached by no network.
type Registry string

// How the stand-in can be told to misbehave.
const (
	Works = ""
	Fails = "fail"
	// Hangs leaves half a tarball, starts a child, and waits.
	Hangs   = "hang"
	Babbles = "babble"
)

func (r Registry) file(name string) string { return filepath.Join(string(r), name) }

func (r Registry) write(t testing.TB, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(r.file(name), data, 0o644); err != nil {
		t.Fatal(err)
	}
}

// Publish adds a version.
func (r Registry) Publish(t testing.TB, version string, tarball []byte) {
	t.Helper()
	r.write(t, version+".tgz", tarball)
}

// Tag points a tag at a version.
func (r Registry) Tag(t testing.TB, tag, version string) {
	t.Helper()
	r.write(t, tag+".tag", []byte(version))
}

// Behave sets what npm does for a request: "view", or a version to pack.
func (r Registry) Behave(t testing.TB, request, behaviour string) {
	t.Helper()
	r.write(t, request+".behaviour", []byte(behaviour))
}

// Requests lists what npm has been asked for, in order.
func (r Registry) Requests() []string { return r.lines("requests") }

// Folders lists where npm has been run.
func (r Registry) Folders() []string { return r.lines("folders") }

// IsHanging reports whether an npm that Hangs has got as far as waiting.
func (r Registry) IsHanging() bool { return len(r.lines("hanging")) > 0 }

func (r Registry) lines(name string) []string {
	data, _ := os.ReadFile(r.file(name))
	return strings.FieldsFunc(string(data), func(c rune) bool { return c == '\n' })
}

func (r Registry) note(name, line string) {
	if file, err := os.OpenFile(r.file(name), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644); err == nil {
		_, _ = file.WriteString(line + "\n")
		_ = file.Close()
	}
}

// ActAsNPM, called first in TestMain, makes a test binary that is run by the
// name npm act as one, and exit.
func ActAsNPM() {
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") != "npm" {
		return
	}
	if err := Registry(os.Getenv(RegistryVariable)).serve(os.Args[1:]); err != nil {
		fmt.Fprintf(os.Stderr, "npm warn about something else\nnpm error %v\n", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (r Registry) serve(args []string) error {
	request := args[0]
	switch request {
	case "wait":
		r.note("hanging", "yes")
		time.Sleep(5 * time.Minute)
		return nil
	case "pack":
		request = args[1][strings.LastIndex(args[1], "@")+1:]
	}
	here, _ := os.Getwd()
	r.note("requests", request)
	r.note("folders", here)
	switch strings.Join(r.lines(request+".behaviour"), "") {
	case Fails:
		return fmt.Errorf("code E503")
	case Hangs:
		return cmp.Or(os.WriteFile("half.tgz", []byte{0x1f, 0x8b}, 0o644), exec.Command("npm", "wait").Run())
	case Babbles:
		_, err := fmt.Println("<html>Sign in</html>")
		return err
	}
	if request == "view" {
		return r.view()
	}
	tarball, err := os.ReadFile(r.file(request + ".tgz"))
	if err != nil {
		return fmt.Errorf("code ETARGET")
	}
	return os.WriteFile(filepath.Join(os.Getenv("npm_config_pack_destination"), "build-"+request+".tgz"), tarball, 0o644)
}

func (r Registry) view() error {
	entries, err := os.ReadDir(string(r))
	if err != nil {
		return err
	}
	versions, tags, times := []string{}, map[string]string{}, map[string]string{}
	for _, entry := range entries {
		if version, isBuild := strings.CutSuffix(entry.Name(), ".tgz"); isBuild {
			versions, times[version] = append(versions, version), "2030-01-02T03:04:05.000Z"
		} else if tag, isTag := strings.CutSuffix(entry.Name(), ".tag"); isTag {
			tags[tag] = r.lines(entry.Name())[0]
		}
	}
	return json.MarshalWrite(os.Stdout, map[string]any{"versions": versions, "dist-tags": tags, "time": times})
}
