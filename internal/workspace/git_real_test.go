//go:build real && unix

package workspace

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// enterRepository keeps git and the walk from the user's own configuration.
func enterRepository(t *testing.T, options string) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("GIT_CONFIG_GLOBAL", "")
	_ = os.Unsetenv("GIT_CONFIG_GLOBAL")
	t.Chdir(t.TempDir())
	shell(t, "git config --global user.name test; git config --global user.email test@example.com; git init -q "+options)
}

func shell(t *testing.T, script string) string {
	t.Helper()
	command := exec.Command("sh", "-ec", script)
	command.Stderr = t.Output()
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	return string(output)
}

func seenByGit(t *testing.T) []string {
	names := strings.Split(shell(t, "git ls-files -z --cached --others --exclude-standard"), "\x00")
	return slices.Sorted(slices.Values(slices.DeleteFunc(names, func(name string) bool {
		return !isDoc(name) || !exists(name)
	})))
}

func TestGeneratedPatternsAgreeWithGit(t *testing.T) {
	enterRepository(t, "")
	for _, folder := range []string{".", "docs", "foo", "foo/docs", "foo/docs/a", "a b", "B"} {
		for _, name := range []string{"a", "b", "keep", "!a", "#a", "[a]", "a b", "é", "B-"} {
			write(t, folder+"/"+name+".md", "")
		}
	}
	shell(t, "git add foo/docs/keep.md B/a.md")
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	segment := func() string {
		return pick("docs", "foo", "a", "b", "B", "*", "*", "**", "**", "***", "keep.md", "a.md", "*.md", "?.md", "??.md", "[!a].md", "[^a].md", "[a-k]*", "[[:upper:]]*",
			"[]a].md", `\[a].md`, `\!a.md`, `\#a.md`, "#a.md", "a b", `a\ b*`, "**.md", "*o**", "é.md", "*-.md", ".", "")
	}
	patterns := func() (text string) {
		for range random.IntN(4) {
			text += pick("", "", "!") + pick("", "", "/") + segment()
			for range random.IntN(3) * random.IntN(2) {
				text += "/" + segment()
			}
			// The library differs from git on a slash that is in brackets or escaped, so these come only at the end.
			text += pick("", "", "", "", "/", "/", "/", "[a", `\`) + pick("\n", "\n", "\r\n", "  \n")
		}
		return text
	}
	known := []string{"docs/**\n!docs/keep.md", "foo/**/", "[!a].md", "*\n!*/\n!a.md", "\ufeffdocs"}
	for i := range 2000 {
		lists := map[string]string{".gitignore": patterns(), "foo/.gitignore": patterns(), ".git/info/exclude": patterns()}
		if i < len(known) {
			lists = map[string]string{".gitignore": known[i]}
		}
		for name, text := range lists {
			write(t, name, text)
		}
		if difference := cmp.Diff(seenByGit(t), docsUnder(t, ".")); difference != "" {
			t.Errorf("%q (-git +walk):\n%s", lists, difference)
		}
	}
}

func TestEveryKindOfRepositoryAgreesWithGit(t *testing.T) {
	for name, c := range map[string]struct{ options, script string }{
		"plain":            {},
		"SHA-256":          {"--object-format=sha256", ""},
		"index 3":          {"", "git add -fN out/new.md"},
		"index 4":          {"", "git update-index --index-version 4"},
		"split index":      {"", "git update-index --split-index; git add -f out/new.md"},
		"sparse index":     {"", "git sparse-checkout set --sparse-index out"},
		"separate folder":  {"--separate-git-dir ../elsewhere", ""},
		"worktree":         {"", "git worktree add -q ../tree; echo x.md >>.git/info/exclude; touch ../tree/x.md ../tree/out/y.md"},
		"personal ignores": {"", "mkdir -p ~/.config/git; echo free.md >~/.config/git/ignore"},
		"excludesFile":     {"", "git config --global core.excludesFile '~/mine'; echo free.md >~/mine"},
		"ignoreCase":       {"", "git config core.ignoreCase true; echo FREE.md >>.gitignore"},
		"linked list":      {"", "mv .gitignore list; ln -s list .gitignore"},
	} {
		t.Run(name, func(t *testing.T) {
			enterRepository(t, c.options)
			for _, name := range []string{"out/" + strings.Repeat("long", 50) + ".md", "out/mod/Tracked.md", "out.md", "other/deep/a.md"} {
				write(t, name, "")
			}
			write(t, ".gitignore", "out*\nother\n")
			shell(t, "git add -f .; git commit -qm first; touch free.md out/new.md out/mod/new.md outer.md; "+c.script)
			if name == "worktree" {
				t.Chdir("../tree")
			}
			if difference := cmp.Diff(seenByGit(t), docsUnder(t, ".")); difference != "" {
				t.Errorf("(-git +walk):\n%s", difference)
			}
		})
	}
}

func TestInnerRepositoryHasItsOwnRulesAndRunsNothing(t *testing.T) {
	enterRepository(t, "")
	shell(t, `git init -q inner; echo a.md >.gitignore; echo '[bc].md' >inner/.gitignore; touch a.md inner/a.md inner/b.md inner/c.md
		git -C inner add -f c.md; for folder in . inner; do git -C $folder config core.fsmonitor "touch '$PWD/ran'"; done`)
	if got := docsUnder(t, "."); !slices.Equal(got, []string{"inner/a.md", "inner/c.md"}) || exists("ran") {
		t.Errorf("found %q; a program ran: %v", got, exists("ran"))
	}
}
