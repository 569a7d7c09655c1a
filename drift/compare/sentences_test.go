package compare

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDiffSentences(t *testing.T) {
	for name, c := range map[string]struct {
		old, new string
		want     []Rewrite
	}{
		"wrapped anew": {"It rings. It\nstops.", "It rings.\nIt stops.", []Rewrite{}},
		"moved":        {"It rings. It stops.", "It stops. It rings.", []Rewrite{}},
		"changed":      {"It rings. It is loud, e.g. at night. It stops.", "It rings. It is soft, e.g. at night. It stops.", []Rewrite{{[]string{"It is loud, e.g. at night."}, []string{"It is soft, e.g. at night."}}}},
		"a name":       {"Call `$.bell.ring`.", "Call `$.bell.ring`. `next` waits.", []Rewrite{{New: []string{"`next` waits."}}}},
		"a tag":        {"A bell @example ring(1)", "A bell @example ring(2)", []Rewrite{{[]string{"@example ring(1)"}, []string{"@example ring(2)"}}}},
		"a list":       {"Bells:\n- tin\n- brass", "Bells:\n- tin", []Rewrite{{Old: []string{"- brass"}}}},
		"from nothing": {"", "It rings.", []Rewrite{{New: []string{"It rings."}}}},
	} {
		if diff := cmp.Diff(c.want, DiffSentences(c.old, c.new)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
