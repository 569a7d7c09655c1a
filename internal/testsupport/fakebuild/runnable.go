package fakebuild

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
)

// What can be wrong with a Runnable build.
const (
	Sound         = ""
	NoTestCommand = "no test command"
	LoadsNothing  = "loads nothing"
)

// startFolder is inside the module, wherever a test goes later.
var startFolder, _ = os.Getwd()

var standIn = sync.OnceValues(func() ([]byte, error) {
	folder, err := os.MkdirTemp("", "standin")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	program := filepath.Join(folder, "standin")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", program, "moddrift/internal/testsupport/fakebuild/standin")
	build.Dir = startFolder
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot build the stand-in: %w: %s", err, output)
	}
	return os.ReadFile(program)
})

// Runnable is the program in the folder standin, laid out as a build with these declarations.
func Runnable(t testing.TB, version, main, defect string) []byte {
	t.Helper()
	program, err := standIn()
	if err != nil {
		t.Fatal(err)
	}
	assets := Assets(version, main)
	assets[0].Data = append(assets[0].Data, "// Defect: "+defect+"\n"...)
	return slices.Concat(program, Executable(ELF, assets))
}

// Package is the npm package of an executable.
func Package(version string, executable []byte) []byte {
	return Gzip(Tar(File{"package/claude", executable}, File{"package/package.json", []byte(`{"version": "` + version + `"}`)}))
}
