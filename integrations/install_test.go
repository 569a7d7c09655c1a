//go:build real && integrations

package integrations

import (
	"debug/elf"
	"path/filepath"
	"runtime"
	"testing"
)

func TestInstalledFromAClone(t *testing.T) {
	user := newUser(t).withProgram()
	user.writeMod(t, ".")
	requireParts(t, user.expect(t, 1, "moddrift check"), breakage)
}

// TestRelease builds for this machine alone, since each other target costs minutes.
func TestRelease(t *testing.T) {
	t.Cleanup(func() { newShell(clone).expect(t, 0, "git clean -qfdx") })
	newShell(clone).expect(t, 0, `sed "s/targets: .*/targets: [$1]/" .goreleaser.yaml | goreleaser release --snapshot --clean --config -
		node npm/pack.js`, runtime.GOOS+"_"+runtime.GOARCH)
	dist := filepath.Join(clone, "dist")

	t.Run("archive", func(t *testing.T) {
		user, unpacked := newUser(t), t.TempDir()
		user.writeMod(t, ".")
		requireParts(t, user.expect(t, 1, `tar -xzf "$1"/*.tar.gz -C "$2" && "$2/moddrift" --version && "$2/moddrift" check`, dist, unpacked), "SNAPSHOT", breakage)
		requireParts(t, readFile(t, unpacked, "THIRD-PARTY-LICENSES.txt"), "typescript-go", "Apache License", "NOTICE.txt", "urfave/cli", "The Go Authors")
		if binary, err := elf.Open(filepath.Join(unpacked, "moddrift")); runtime.GOOS == "linux" && (err != nil || binary.Section(".interp") != nil) {
			t.Errorf("the binary is not static: %v", err)
		}
	})

	t.Run("npm", func(t *testing.T) {
		user := newUser(t).with("npm_config_cache="+t.TempDir(), "npm_config_prefix="+t.TempDir())
		user.writeMod(t, ".")
		requireParts(t, user.expect(t, 1, `npm install --offline --global "$1"/npm/*.tgz && "$npm_config_prefix/bin/moddrift" check`, dist), breakage)
		user.expect(t, 0, `npm uninstall --offline --global moddrift && echo {} >package.json && npm install --offline --save-dev "$1"/npm/*.tgz`, dist)
		requireParts(t, user.expect(t, 1, "npx --offline moddrift check"), breakage)
		user.expect(t, 0, "npx --offline moddrift check --to 2.1.306 && test -f node_modules/moddrift-*/THIRD-PARTY-LICENSES.txt")
		requireParts(t, user.expect(t, 2, `rm -r node_modules/moddrift-* && npx --offline moddrift check`), "is not installed")
	})
}

func TestCompletionInEachShell(t *testing.T) {
	user := newUser(t).withProgram()
	for _, script := range []string{
		`eval "$(moddrift completion bash)"; COMP_WORDS=(moddrift check --format sa) COMP_CWORD=3; _moddrift; echo "${COMPREPLY[@]}"`,
		`fish --no-config -c 'moddrift completion fish | source; complete -C "moddrift check --format sa"'`,
		// Zsh completes only in a terminal.
		`timeout 30 zsh -fc 'zmodload zsh/zpty; zpty z zsh -f
			zpty -w z "autoload compinit; compinit -u -D; eval \"\$(moddrift completion zsh)\"; echo \$((6*7))ready"; zpty -r z seen "*42ready*"
			zpty -w -n z "moddrift check --format sa"$'"'\t'"'; zpty -r z seen "*sarif*"; zpty -d z; print -r $seen'`,
	} {
		requireParts(t, user.expect(t, 0, script), "sarif")
	}
}
