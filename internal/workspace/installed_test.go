package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"moddrift/internal/testsupport/homes"
)

func TestFindInstalled(t *testing.T) {
	for _, home := range homes.All(t) {
		t.Run(home.Name, func(t *testing.T) {
			root, here, env := home.Lay(t)
			for _, name := range []string{"CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PLUGIN_DIRS", "CLAUDE_CODE_PLUGIN_CACHE_DIR", "CLAUDE_CODE_PLUGIN_SEED_DIR"} {
				t.Setenv(name, "")
			}
			for _, variable := range env {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, value)
			}
			t.Chdir(here)
			system := managedFolder
			managedFolder = func() string { return filepath.Join(root, homes.Managed) }
			t.Cleanup(func() { managedFolder = system })

			var said []string
			w, err := FindInstalled(nil, func(message string) { said = append(said, "warning: "+message) })
			if err != nil {
				t.Fatal(err)
			}
			defer w.Close()
			var runs []string
			for _, plugin := range w.Plugins {
				runs = append(runs, plugin.Install.ID+" "+shownFrom(root, plugin.Folder.Path()))
				if isCopy := !slices.Contains(home.InPlace, plugin.Install.ID); plugin.Install.IsCopy != isCopy {
					t.Errorf("%s: IsCopy is not %t", plugin.Install.ID, isCopy)
				}
			}
			slices.Sort(runs)
			if difference := cmp.Diff(home.Runs, runs); difference != "" {
				t.Errorf("what runs (-want +got):\n%s", difference)
			}
			for _, problem := range w.Problems {
				said = append(said, fmt.Sprintf("problem: %s: %s", filepath.Base(problem.Path), problem.Message))
			}
			for _, remote := range w.Remote {
				said = append(said, "remote: "+remote.Name)
			}
			if !slices.EqualFunc(said, home.Says, strings.HasPrefix) {
				t.Errorf("it says %q, want lines that start with %q", said, home.Says)
			}
		})
	}
}
