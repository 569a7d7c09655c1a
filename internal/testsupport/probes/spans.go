package probes

import (
	"context"
	"maps"
	"slices"

	"moddrift/releases/sandbox"
	"moddrift/snapshots/loadrules"
	"moddrift/surface"
)

// sampleEvery bounds what sampling can miss: a rule that comes and goes within fewer releases.
const sampleEvery = 12

// A Survey finds out who refuses a probe, and on which releases.
type Survey struct {
	// Versions are all the releases, oldest first.
	Versions []string
	Ask      func(ctx context.Context, version string, probe *Probe, step Step) (sandbox.Outcome, error)
}

// Refuser asks one build. The first builds cannot run a test, so their loader is out of reach.
// There the probe is taken to fare as on a later build, if the two validators agree on it.
func (s Survey) Refuser(ctx context.Context, version string, probe *Probe) (loadrules.Refuser, error) {
	loaded, err := s.Ask(ctx, version, probe, Load)
	if err != nil || loaded == sandbox.Fail {
		return loadrules.Loader, err
	}
	validated, err := s.Ask(ctx, version, probe, Validate)
	switch {
	case err != nil:
		return "", err
	case loaded == sandbox.None:
		later := s.Versions[min(len(s.Versions)-1, (slices.Index(s.Versions, version)/sampleEvery+1)*sampleEvery)]
		if laterValidated, err := s.Ask(ctx, later, probe, Validate); err != nil {
			return "", err
		} else if laterValidated == validated && later != version {
			return s.Refuser(ctx, later, probe)
		}
		if validated == sandbox.Fail {
			return loadrules.Loader, nil // the two shared one scanner then
		}
	case validated == sandbox.Fail:
		return loadrules.Validator, nil
	}
	return loadrules.Nobody, nil
}

// verdicts are one release's, for each rule.
type verdicts map[*Probe]loadrules.Refuser

func (s Survey) askAll(ctx context.Context, version string, all []*Probe) (found verdicts, err error) {
	found = verdicts{}
	for _, probe := range all {
		if found[probe], err = s.Refuser(ctx, version, probe); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// Extend brings a table up to date. A rule that it lacks is run on the sampled releases, and
// each flip is bisected. Every rule is run on each release after those. An empty table is sampled anew.
func (s Survey) Extend(ctx context.Context, table *loadrules.Table, all []*Probe) error {
	var firsts, unmeasured []*Probe
	known := table.Spans
	table.Spans = map[string][]loadrules.Span{}
	for _, probe := range all {
		if _, isTaken := table.Spans[probe.Rule]; isTaken || probe.Rule == Loadable {
			continue
		}
		if firsts, table.Spans[probe.Rule] = append(firsts, probe), known[probe.Rule]; known[probe.Rule] == nil {
			unmeasured = append(unmeasured, probe)
		}
	}
	if table.Sampled == nil {
		for i, version := range s.Versions {
			if i%sampleEvery == 0 || i == len(s.Versions)-1 || version == surface.Launch {
				table.Sampled = append(table.Sampled, version)
			}
		}
	}
	if err := s.sample(ctx, table, unmeasured); err != nil {
		return err
	}
	for _, version := range s.Versions[slices.Index(s.Versions, table.Sampled[len(table.Sampled)-1])+1:] {
		found, err := s.askAll(ctx, version, firsts)
		if err != nil {
			return err
		}
		note(table, version, found)
		table.Sampled = append(table.Sampled, version)
	}
	return nil
}

func (s Survey) sample(ctx context.Context, table *loadrules.Table, all []*Probe) error {
	// Newest first, so that an old build finds the later one's answers in the cache.
	found := make([]verdicts, len(table.Sampled))
	for i, version := range slices.Backward(table.Sampled) {
		var err error
		if found[i], err = s.askAll(ctx, version, all); err != nil {
			return err
		}
	}
	note(table, table.Sampled[0], found[0])
	for i := 1; i < len(found); i++ {
		from, to := slices.Index(s.Versions, table.Sampled[i-1]), slices.Index(s.Versions, table.Sampled[i])
		if err := s.bisect(ctx, table, from, to, found[i-1], found[i]); err != nil {
			return err
		}
	}
	return nil
}

// bisect takes all the rules together, so that each build is unpacked once.
func (s Survey) bisect(ctx context.Context, table *loadrules.Table, from, to int, before, after verdicts) error {
	differing := slices.DeleteFunc(slices.Collect(maps.Keys(after)), func(probe *Probe) bool { return before[probe] == "" || before[probe] == after[probe] })
	if len(differing) == 0 {
		return nil
	}
	if to-from == 1 {
		note(table, s.Versions[to], after)
		return nil
	}
	middle := (from + to) / 2
	between, err := s.askAll(ctx, s.Versions[middle], differing)
	if err != nil {
		return err
	}
	if err := s.bisect(ctx, table, from, middle, before, between); err != nil {
		return err
	}
	return s.bisect(ctx, table, middle, to, between, after)
}

// note starts a span for each rule whose verdict is not that of its last one.
func note(table *loadrules.Table, version string, found verdicts) {
	for probe, refuser := range found {
		if spans := table.Spans[probe.Rule]; len(spans) == 0 || spans[len(spans)-1].Refuser != refuser {
			table.Spans[probe.Rule] = append(spans, loadrules.Span{From: version, Refuser: refuser})
		}
	}
}
