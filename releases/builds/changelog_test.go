package builds_test

import (
	"bytes"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases/builds"
)

func TestChangelog(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(
		"## Some other heading\n\x00## 9.0.2\n\n- Added bells\n- Fixed “doors”\n\n## 9.0.1\n- Added rooms\nOther text")
	// The odd byte in front puts the string off the boundary of its code units.
	data := fakebuild.Executable(fakebuild.ELF, []fakebuild.File{{Name: "cli", Data: []byte("x" + wide)}})
	e, err := builds.OpenExecutable(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	want := map[string][]string{"9.0.2": {"- Added bells", "- Fixed “doors”"}, "9.0.1": {"- Added rooms"}}
	if diff := cmp.Diff(want, e.Changelog()); diff != "" {
		t.Error(diff)
	}
}
