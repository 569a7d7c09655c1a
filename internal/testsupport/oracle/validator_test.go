//go:build real

package oracle

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"moddrift/internal/testsupport/realbuild"
)

func TestFootprintAgreesWithTheValidator(t *testing.T) {
	history, unpacked := shipped(t), t.TempDir()
	must(t, exec.Command("tar", "-xzf", realbuild.Tarball(t, realbuild.Newest), "-C", unpacked).Run())
	for _, mod := range allMods(t) {
		// With an empty environment, a scratch home and no network.
		validate := exec.Command("unshare", "--net", "--map-root-user", filepath.Join(unpacked, "package/claude"), "plugin", "validate", "--json", mod)
		validate.Env = []string{"HOME=" + t.TempDir()}
		output, runErr := validate.Output()
		var validated struct {
			Contents []struct {
				Modules []struct {
					Uses struct {
						Events []string `json:"events"`
						Calls  []string `json:"calls"`
					} `json:"uses"`
				} `json:"modules"`
			} `json:"contents"`
		}
		if err := json.Unmarshal(output, &validated); err != nil {
			t.Fatalf("the validator gave no report for %s: %v, %v", mod, runErr, err)
		}
		want, got := validated.Contents[0].Modules[0].Uses, usesIn(t, history, mod)[0]
		calls := slices.Clone(got.Calls)
		for i, call := range calls {
			calls[i] = strings.TrimPrefix(call, "$.")
		}
		inAnyOrder := []cmp.Option{cmpopts.SortSlices(strings.Compare), cmpopts.EquateEmpty()}
		if difference := cmp.Diff(want.Events, got.Hooks, inAnyOrder...) + cmp.Diff(want.Calls, calls, inAnyOrder...); difference != "" {
			t.Errorf("%s (-validator +moddrift):\n%s", mod, difference)
		}
	}
}
