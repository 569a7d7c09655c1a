package fakebuild

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	if slices.ContainsFunc(args, func(arg string) bool { return strings.Contains(arg, " ") }) {
		return errors.New("npm.cmd could not be started with a space in an argument")
	}
	config, behaviour := readConfig(args), r.behaviour(request)
	cache := Registry(config["cache"])
	isOffline := config["offline"] == "true"
	if cached := cache.lines(request); len(cached) > 0 && (isOffline || config["prefer-offline"] == "true" || behaviour == Fails) {
		_, err := fmt.Println(cached[len(cached)-1])
		return err
	} else if isOffline {
		return errors.New("code ENOTCACHED")
	}
	switch behaviour {
	case Fails:
		return fmt.Errorf("code E503")
	case Hangs:
		return cmp.Or(os.WriteFile("half.tgz", []byte{0x1f, 0x8b}, 0o644), exec.Command("npm", "wait").Run())
	case Babbles:
		_, err := fmt.Println("<html>Sign in</html>")
		return err
	}
	if request == "view" {
		// An array, as from npm 12. The tests on real npm have the bare object of earlier ones.
		listing, err := json.Marshal([]Listing{r.Listing()})
		err = cmp.Or(err, os.MkdirAll(string(cache), 0o755))
		cache.note(request, string(listing))
		fmt.Println(string(listing))
		return err
	}
	tarball, err := os.ReadFile(r.file(request + ".tgz"))
	if err != nil {
		return errors.New("code ETARGET")
	}
	if cmp.Or(config["min-release-age"], config["before"], "0") != "0" {
		return errors.New("code ETARGET\nnpm error notarget nothing matches with a date before the limit")
	}
	return os.WriteFile(filepath.Join(config["pack-destination"], "build-"+request+".tgz"), tarball, 0o644)
}

func (r Registry) behaviour(request string) string {
	return strings.Join(r.lines(request+".behaviour"), "")
}

// readConfig ranks the sources as npm does: flags, then the environment, then ~/.npmrc.
func readConfig(args []string) map[string]string {
	home := Registry(os.Getenv("HOME"))
	config := map[string]string{"cache": home.file(".npm")}
	read := func(prefix string, settings []string) {
		for _, setting := range settings {
			if setting, isOne := strings.CutPrefix(setting, prefix); isOne {
				key, value, _ := strings.Cut(setting, "=")
				config[strings.ReplaceAll(key, "_", "-")] = value
			}
		}
	}
	read("", home.lines(".npmrc"))
	read("npm_config_", os.Environ())
	read("--", args)
	return config
}

// A Listing is what npm view says of the registry.
type Listing struct {
	Versions []string          `json:"versions"`
	Tags     map[string]string `json:"dist-tags"`
	Time     map[string]string `json:"time"`
}

// Listing has what was published and tagged.
func (r Registry) Listing() Listing {
	listing := Listing{Tags: map[string]string{}, Time: map[string]string{}}
	entries, _ := os.ReadDir(string(r))
	for _, entry := range entries {
		if version, isBuild := strings.CutSuffix(entry.Name(), ".tgz"); isBuild {
			listing.Versions, listing.Time[version] = append(listing.Versions, version), "2030-01-02T03:04:05.000Z"
		} else if tag, isTag := strings.CutSuffix(entry.Name(), ".tag"); isTag {
			listing.Tags[tag] = r.lines(entry.Name())[0]
		}
	}
	return listing
}

// ServeHTTP serves the same registry to a real npm, under any package's name.
func (r Registry) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	name := strings.TrimPrefix(request.URL.Path, "/")
	if strings.HasSuffix(name, ".tgz") {
		http.ServeFile(w, request, r.file(filepath.Base(name)))
		return
	}
	if r.behaviour("view") == Fails {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	listing, manifests := r.Listing(), map[string]any{}
	for _, version := range listing.Versions {
		manifests[version] = map[string]any{"name": name, "version": version, "dist": map[string]string{"tarball": "http://" + request.Host + "/" + version + ".tgz"}}
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "public, max-age=300")
	_ = json.MarshalWrite(w, map[string]any{"name": name, "versions": manifests, "dist-tags": listing.Tags, "time": listing.Time})
}
