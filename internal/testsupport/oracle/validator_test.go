//go:build real

package oracle

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/sandbox"
)

func TestFootprintAgreesWithTheValidator(t *testing.T) {
	build, err := sandbox.Open(t.Context(), realbuild.Tarball(t, realbuild.Newest))
	must(t, err)
	defer build.Close()
	for _, mod := range allMods(t) {
		copied, err := sandbox.Copy(t.Context(), mod)
		must(t, err)
		_, report, err := build.ValidateWithReport(t.Context(), copied)
		copied.Close()
		must(t, err)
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
		must(t, json.Unmarshal([]byte(report), &validated))
		want, got := validated.Contents[0].Modules[0].Uses, usesIn(t, mod)[0]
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
