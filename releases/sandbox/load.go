package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"moddrift/internal/files"
	"moddrift/internal/lazy"
	"moddrift/internal/workspace"
)

const (
	loadTestFile = "moddrift-load.test.ts"
	loadTestName = "the mod loads"
	loadedMark   = "moddrift: loaded"
	// A build loads a mod at a test's first call on $, so an empty test would pass
	// on a broken one. It says which hooks it skipped only when a test fails, so
	// this test fails on purpose once the mod has loaded. Its own time limit is out
	// of reach, since a slow machine is no fault of the mod.
	loadTest = `import { test } from 'claude-code/testing'

test('` + loadTestName + `', { timeoutMs: 86_400_000 }, async ($, on) => {
  on('tool.describe', (_, e) => ({ description: e.description }))
  await $.tool.describe({ tool: 'LoadTest', description: 'A tool.', provider: { plugin: 'engine', tier: 'core' } })
  throw new Error('` + loadedMark + `')
})
`
)

var (
	hasLoaded = lazy.Regexp(`(?m)^\s*Error: ` + loadedMark + `$`)
	// The hook that adds a mod's own nouns to $ runs as the mod loads. If it is skipped, they are missing.
	skippedAtLoad = lazy.Regexp(`(?m)^\s*(.* engine\.\S+ hook was skipped: .*)$`)
)

// unansweredCall is why a hook is skipped when it needs the files or network that a test does not have.
const unansweredCall = ": no implementation for "

// Load finds out whether the build loads the mod.
func (b *Build) Load(ctx context.Context, mod *Mod) (Result, error) {
	reply, err := b.runTests(ctx, mod.forLoading)
	switch {
	case err != nil:
		return Result{}, err
	case reply.lacksCommand():
		return noTestCommand, nil
	case hasLoaded().MatchString(reply.text()):
		if skipped := skippedAtLoad().FindStringSubmatch(reply.text()); skipped != nil && !strings.Contains(skipped[1], unansweredCall) {
			return Result{Fail, mod.forLoading.withOwnPaths(skipped[1])}, nil
		}
		return Result{Outcome: Pass}, nil
	}
	message := strings.TrimPrefix(failuresIn(reply), loadTestFile+":\n(fail) "+loadTestName+"\n  ")
	if len(mod.madeUpOptions) > 0 {
		message += "\n(The load test made up a value for these required options: " + strings.Join(mod.madeUpOptions, ", ") + ".)"
	}
	return b.failure(ctx, reply, mod.forLoading.withOwnPaths(message))
}

func (m *Mod) addLoadTest() (err error) {
	if m.madeUpOptions, err = fillRequiredOptions(m.forLoading.path(workspace.ManifestFile)); err != nil {
		return err
	}
	return os.WriteFile(m.forLoading.path(loadTestFile), []byte(loadTest), 0o600)
}

// checkLoadsMods runs the load test on a mod that does nothing, once for each build.
func (b *Build) checkLoadsMods(ctx context.Context) error {
	b.control.Lock()
	defer b.control.Unlock()
	if b.canLoadMods {
		return nil
	}
	scratch, err := newScratchFolder()
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	empty := modCopy{folder: filepath.Join(scratch, "empty")}
	write := func(name, text string) error { return files.WriteInFolder(empty.path(name), []byte(text)) }
	if err := cmp.Or(
		write(workspace.ManifestFile, `{"name": "empty"}`),
		write(workspace.HooksFile, `{"modules": ["./register.js"]}`),
		write("hooks/register.js", "export function register(on) {}\n"),
		write(loadTestFile, loadTest),
	); err != nil {
		return err
	}
	reply, err := b.runTests(ctx, empty)
	if err != nil {
		return err
	}
	if b.canLoadMods = hasLoaded().MatchString(reply.text()); !b.canLoadMods {
		return fmt.Errorf("the build does not load even an empty mod here, so it can tell nothing of this one. It said: %.500q", failuresIn(reply))
	}
	return nil
}
