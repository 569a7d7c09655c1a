//go:build real && unix

package main

import (
	"cmp"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestRealNPM(t *testing.T) {
	tools := cmp.Or(os.Getenv("MODDRIFT_TEST_TOOLS"), filepath.Join(os.TempDir(), "moddrift-test-tools"))
	for _, major := range []string{"10", "11", "12"} {
		t.Run(major, func(t *testing.T) {
			m := newMachine(t).withReleases()
			m.remove("../bin/npm")
			for name, path := range map[string]string{"node": "node/bin/node", "npm": "npm-" + major + "/node_modules/npm/bin/npm-cli.js"} {
				if _, err := os.Stat(filepath.Join(tools, path)); err != nil {
					t.Fatalf("%v: .ci/npm installs it", err)
				}
				m.link("../bin/"+name, filepath.Join(tools, path))
			}
			registry := httptest.NewServer(m.npm)
			defer registry.Close()
			m.tryNPMConfigurations("registry="+registry.URL+"\nfetch-retries=0\nupdate-notifier=false\n", major != "10")
		})
	}
}
