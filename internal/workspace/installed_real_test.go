//go:build real && linux

package workspace

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"

	"moddrift/internal/testsupport/homes"
	"moddrift/internal/testsupport/realbuild"
)

// A session with no login lists its plugins and loads their modules before it gives up.
func TestARealSessionLoadsWhatIsFound(t *testing.T) {
	claude := realbuild.Executable(t, realbuild.Newest)
	for _, home := range homes.All(t) {
		if home.Unreal != "" {
			continue
		}
		t.Run(home.Name, func(t *testing.T) {
			root, here, env := home.Lay(t)
			log := filepath.Join(root, "debug.log")
			session := realbuild.Session{Executable: claude, Folder: here, Env: env, Managed: filepath.Join(root, homes.Managed)}
			session.Run(t, "--print", "hello") // the first session registers a seed's marketplaces
			output, _ := session.Run(t, "--print", "hello", "--output-format", "stream-json", "--verbose", "--debug-file", log)
			var start struct {
				Plugins []struct {
					ID   string `json:"source"`
					Path string `json:"path"`
				} `json:"plugins"`
			}
			if err := json.Unmarshal([]byte(regexp.MustCompile(`.*"subtype":"init".*`).FindString(output)), &start); err != nil {
				t.Fatalf("the session did not start: %s", output)
			}
			debug, err := os.ReadFile(log)
			if err != nil {
				t.Fatal(err)
			}
			var runs []string
			for _, plugin := range start.Plugins {
				if !strings.HasSuffix(plugin.ID, "@builtin") && strings.Contains(string(debug), plugin.ID+" loaded") {
					runs = append(runs, plugin.ID+" "+shownFrom(root, plugin.Path))
				}
			}
			slices.Sort(runs)
			if difference := cmp.Diff(home.Runs, runs); difference != "" {
				t.Errorf("what runs (-home +build):\n%s", difference)
			}
		})
	}
}
