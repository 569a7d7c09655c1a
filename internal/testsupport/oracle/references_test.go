//go:build real

package oracle

import (
	"fmt"
	"testing"

	tsgo "github.com/microsoft/typescript-go/moddrift"

	"moddrift/internal/testsupport/realbuild"
)

func TestUsesFindsWhatTheCheckerResolves(t *testing.T) {
	text := realbuild.Declarations(t, realbuild.Newest)
	total, missed := 0, 0
	for _, mod := range allMods(t) {
		found := map[string]bool{}
		for _, use := range usesIn(t, mod)[0].Uses {
			found[fmt.Sprint("/", use.At.Source.Path, use.At.Offset)] = true
		}
		p := compile(text, sourcesIn(t, mod))
		if errors := p.errors(); len(errors) > 0 {
			t.Fatalf("%s does not compile: %v", mod, errors)
		}
		for _, r := range p.references() {
			// In $.noun.method, the method's use stands for the noun too.
			isNoun := r.name.Parent.Parent.Kind == tsgo.KindPropertyAccessExpression && r.declarations[0].Parent.Name() != nil &&
				r.declarations[0].Parent.Name().Text() == "CoreEngineInterface"
			if isNoun {
				continue
			}
			if total++; !found[fmt.Sprint(r.file.FileName(), r.offset())] {
				missed++
				t.Logf("missed %s at %s", r.name.Text(), placeOf(r.file, r.offset()))
			}
		}
	}
	share := 100 * float64(total-missed) / float64(total)
	t.Logf("uses finds %d of %d references (%.2f%%)", total-missed, total, share)
	if share < 99.5 || total < 1000 {
		t.Error("that is below 99.5%, or too few to tell")
	}
}
