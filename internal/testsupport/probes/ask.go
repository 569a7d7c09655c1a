package probes

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"moddrift/internal/files"
	"moddrift/internal/testsupport/realbuild"
	"moddrift/releases/sandbox"
)

// A Step is one of the two ways to ask a build about a mod.
type Step string

// The steps.
const (
	Validate Step = "validate"
	Load     Step = "load"
)

// Builds runs probes on real builds, one build at a time.
type Builds struct {
	// Cache is a folder that keeps every answer, or empty.
	Cache string
	// unpacked has the build last used at its end.
	unpacked []*sandbox.Build
	// cannotTest are the builds that have been seen to lack the test command.
	cannotTest []string
}

// keptUnpacked is two, since a build with no test command is asked in turns with a later one.
const keptUnpacked = 2

// Close removes the builds that are unpacked.
func (b *Builds) Close() {
	for _, build := range b.unpacked {
		build.Close()
	}
	b.unpacked = nil
}

func (b *Builds) open(ctx context.Context, version string) (*sandbox.Build, error) {
	if i := slices.IndexFunc(b.unpacked, func(build *sandbox.Build) bool { return build.Version == version }); i >= 0 {
		build := b.unpacked[i]
		b.unpacked = append(slices.Delete(b.unpacked, i, i+1), build)
		return build, nil
	}
	if len(b.unpacked) == keptUnpacked {
		b.unpacked[0].Close()
		b.unpacked = b.unpacked[1:]
	}
	tarball, err := realbuild.Fetch(ctx, version)
	if err != nil {
		return nil, err
	}
	build, err := sandbox.Open(ctx, tarball)
	if err == nil {
		build.Version, b.unpacked = version, append(b.unpacked, build)
	}
	return build, err
}

// Ask gives sandbox.None for a step that the build has no command for.
func (b *Builds) Ask(ctx context.Context, version string, probe *Probe, step Step) (sandbox.Outcome, error) {
	kept := filepath.Join(b.Cache, version, fmt.Sprintf("%x.%s", sha256.Sum256(fmt.Appendf(nil, "%q", probe.Files)), step))
	if outcome, err := os.ReadFile(kept); err == nil && b.Cache != "" {
		return sandbox.Outcome(outcome), nil
	}
	if step == Load && slices.Contains(b.cannotTest, version) {
		return sandbox.None, nil
	}
	result, err := b.run(ctx, version, probe, step)
	if step == Load && result.Outcome == sandbox.None {
		b.cannotTest = append(b.cannotTest, version)
	}
	if err != nil {
		return "", fmt.Errorf("%s of %s on %s: %w", step, probe.Name, version, err)
	}
	if b.Cache != "" {
		err = files.WriteInFolder(kept, []byte(result.Outcome))
	}
	return result.Outcome, err
}

func (b *Builds) run(ctx context.Context, version string, probe *Probe, step Step) (sandbox.Result, error) {
	build, err := b.open(ctx, version)
	if err != nil {
		return sandbox.Result{}, err
	}
	scratch, err := os.MkdirTemp("", files.ScratchPattern())
	if err != nil {
		return sandbox.Result{}, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	folder := filepath.Join(scratch, "probe")
	if err := probe.Write(folder); err != nil {
		return sandbox.Result{}, err
	}
	mod, err := sandbox.Copy(ctx, folder)
	if err != nil {
		return sandbox.Result{}, err
	}
	defer mod.Close()
	if step == Validate {
		return build.Validate(ctx, mod)
	}
	return build.Load(ctx, mod)
}
