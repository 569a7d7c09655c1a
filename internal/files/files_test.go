package files

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

func TestWriteSweepsOnlyWhatEndedRunsLeft(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.list=none")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	folder, deadOwner := t.TempDir(), strconv.Itoa(ended.Process.Pid)+"-1"
	kept := []string{".moddrift-elsewhere-" + deadOwner, ".moddriftrc", scratchPrefix() + strconv.Itoa(os.Getpid()) + "-1", "file"}
	for _, name := range append([]string{scratchPrefix() + deadOwner}, kept...) {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := Write(filepath.Join(folder, "file"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(folder)
	var left []string
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	if slices.Sort(kept); !slices.Equal(left, kept) {
		t.Errorf("left %q, want %q", left, kept)
	}
}
