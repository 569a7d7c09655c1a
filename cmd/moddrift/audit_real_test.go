//go:build real && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

func TestAuditAgainstARevision(t *testing.T) {
	repository, marker := t.TempDir(), filepath.Join(t.TempDir(), "ran")
	t.Chdir(repository)
	t.Setenv("MODDRIFT_CACHE", t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args ...string) {
		t.Helper()
		if output, err := exec.CommandContext(t.Context(), "git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %s", args, output)
		}
	}
	write := func(folder, name, host string) {
		writeFile(t, folder+"/.claude-plugin/plugin.json", `{"name": "`+name+`"}`)
		writeFile(t, folder+"/hooks/hooks.json", `{"modules": ["./register.js"]}`)
		writeFile(t, folder+"/hooks/register.js", `export function register(on) { on('session.start', ($) => $.http.fetch('https://`+host+`')) }`)
	}
	write("mods/a", "a", "a.example.com")
	write("mods/b", "b", "b.example.com")
	writeFile(t, ".gitattributes", "* filter=mark export-ignore\n")
	git("init", "-q")
	git("add", ".")
	git("commit", "-qm", "First")
	// Each of these leaves a mark if git runs it.
	script := filepath.Join(repository, ".git", "hooks", "post-checkout")
	writeFile(t, script, "#!/bin/sh\ntouch '"+marker+"'\n")
	if err := os.Chmod(script, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, setting := range []string{"filter.mark.smudge", "filter.mark.clean", "core.fsmonitor", "core.pager"} {
		git("config", setting, script)
	}

	type report struct {
		Mods []struct {
			Added []string `json:"added"`
			IsNew bool     `json:"new"`
		} `json:"mods"`
	}
	if _, code := offlineJSON[report](t, "audit", "--against", "HEAD"); code != clean {
		t.Errorf("with no change, the status is %d", code)
	}
	write("mods/b", "b", "other.example.com")
	write("mods/c", "a", "a.example.com") // it takes the name of a mod that is still there
	got, code := offlineJSON[report](t, "audit", "mods", "--against", "HEAD")
	if code != hasFinding || len(got.Mods) != 3 || len(got.Mods[0].Added) > 0 || !slices.Equal(got.Mods[1].Added, []string{"host other.example.com"}) || !got.Mods[2].IsNew {
		t.Errorf("got %+v and the status %d", got, code)
	}
	if got, _ := offlineJSON[report](t, "audit", "mods/c", "--against", "HEAD"); !got.Mods[0].IsNew {
		t.Errorf("a folder that the revision lacks gives %+v", got)
	}
	write("HEAD", "b", "other.example.com")
	for _, revision := range []string{"HEAD", "no-such-branch", "--output=x"} {
		if _, _, code := moddrift(t, "audit", "--against="+revision); code != incomplete {
			t.Errorf("%s gives the status %d", revision, code)
		}
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("git ran a program of the repository's")
	}
}
