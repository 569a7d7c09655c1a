package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"moddrift/drift"
	"moddrift/drift/compare"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/surface"
)

func describe(change *compare.Change) string {
	return strings.TrimSpace(fmt.Sprint(change.Severity, " ", change.Rule.ID, " ", change.Path, " ", change.Replacement))
}

func TestRules(t *testing.T) {
	base := fakebuild.Release(t, "1.0.0", fakebuild.API)
	for _, c := range []struct{ old, new, want string }{
		// What a mod reads.
		{"count: () => number", "", "error removed $.house.count"},
		{"count: () => number", "countRooms: () => number", "error removed $.house.count $.house.countRooms; notice added $.house.countRooms"},
		{"count: () => number", "count: () => Promise<number>", "error kind-changed $.house.count()"},
		{"code: string", "code: string | { digits: number[] }", "error widened door.knock:e[kind=back].code"},
		{"code: string", "code: string | null", "warning widened door.knock:e[kind=back].code"},
		{"code: string", "code?: string", "warning now-optional door.knock:e[kind=back].code"},
		{"bell: boolean", "", "error removed door.knock:e[kind=front].bell"},
		{"bell: boolean", "bell: boolean; mat: string", "warning added door.knock:e[kind=front].mat"},
		{"at: number", "at: string", "error kind-changed door.knock:e.at"},
		{"rows?: Row[]", "", "error removed $.house.rooms()[].rows"},
		{"why: string", "", "error removed next.error.why"},
		{"drop: number", "", "error removed tap.run:chunk.drop"},
		{"function atob(data: string): string", "", "error removed globalThis.atob"},
		{"export const keep: <T>(value: T) => T", "", "error removed claude-code:keep"},
		{"Shed: { tools: string[] }", "", "error removed ui.render:e[component=Shed]"},
		// What a mod hands over.
		{"note?: string;", "", "error removed door.knock:result.note"},
		{"note?: string", "note: string", "error now-required door.knock:result.note"},
		{"open: boolean", "open: boolean; by: string", "error added door.knock:result.by"},
		{"open: boolean", "open: true", "error narrowed door.knock:result.open"},
		{" | 'urgent'", "", "error value-removed door.knock:result.tone"},
		{"count: () => number", "count: (room: string) => number", "error added $.house.count(#1)"},
		{"options?: PaintOptions) =>", "options: PaintOptions) =>", "error now-required $.house.paint(#2)"},
		{"'small' | 'large'", "'small'", "error value-removed Label.size"},
		{"phone: { Label: Element<LabelProps> }", "phone: {}", "error removed Label[surface=phone]"},
		{"N extends 'tap.run'", "N extends 'tap.run' | 'door.knock'", "error added door.knock:chunk"},
		{"count: () => number", "count?: () => number", "warning now-optional $.house.count"},
		{"rooms: string[]", "rooms: [string, ...string[]]", "error narrowed $.house.lock(#1)"},
		{"(room: string) => boolean", "(room: string) => Promise<boolean>", "error kind-changed $.house.lock(#2)()"},
		{"($: EngineInterface, e: EventOf[N],", "(e: EventOf[N], $: EngineInterface,", "error kind-changed hook(#1); error kind-changed hook(#2)"},
		{"& Extra) =>", "& Extra, signal: { aborted: boolean }) =>", "notice added hook(#4)"},
		// What breaks only a mod that answers a call.
		{"{ value: { litres: number } }", "{ value: { litres: number; cost: number } }", "warning added house.paint:result.value.cost"},
		// What comments state.
		{"Paints a room.", "@deprecated use `ring`.", "warning deprecated $.house.paint ring; notice doc-changed $.house.paint"},
		{"10 seconds", "12 s", "notice limit-changed $.house.paint(#2).colour; notice doc-changed $.house.paint(#2).colour"},
		{"10 seconds", "10,000 ms", "notice doc-changed $.house.paint(#2).colour"},
		{"The porch.", "One row each.", "notice doc-changed ui.render:e[component=Porch]"},
		// What breaks nothing.
		{"Paints a room.", "Paints\n       * a room.", ""},
		{"'calm' | 'loud' | 'urgent'", "'urgent' | 'calm' | 'loud'", ""},
		{"Stamped", "Timed", ""},
		{"colour: string", "colour: 'red' | (string & {})", ""},
		{"coats?: number", "coats?: number; [Symbol.iterator]?: never", ""},
		{"coats?: number", "coats?: number; gloss?: boolean", "notice added $.house.paint(#2).gloss"},
		{"(tone: Tone) => void", "(tone: Tone) => { heard: boolean }", "notice kind-changed $.house.ring()"},
		{"count: () => number", "count: { (): number; (room: string): Promise<string> }", "notice widened $.house.count; notice added $.house.count(#1)"},
		// What cannot be known.
		{"count: () => number", "count: () => Nowhere", "warning unmodelled $.house.count()"},
	} {
		t.Run(c.old+" to "+c.new, func(t *testing.T) {
			edited := fakebuild.Release(t, "1.0.1", fakebuild.Edited(t, c.old, c.new))
			var got []string
			for _, change := range compare.Diff(surface.History{base, edited}, base, edited) {
				got = append(got, describe(change))
			}
			if difference := cmp.Diff(c.want, strings.Join(got, "; ")); difference != "" {
				t.Error(difference)
			}
		})
	}
}

var mirrors = map[*drift.Rule]*drift.Rule{
	drift.Removed: drift.Added, drift.Widened: drift.Narrowed, drift.ValueAdded: drift.ValueRemoved,
	drift.NowRequired: drift.NowOptional, drift.Deprecated: drift.Undeprecated,
	drift.KindChanged: drift.KindChanged, drift.DocChanged: drift.DocChanged, drift.LimitChanged: drift.LimitChanged, drift.Unmodelled: drift.Unmodelled,
	drift.BehaviourChanged: drift.BehaviourChanged,
}

func mirrorOf(rule *drift.Rule) *drift.Rule {
	for one, other := range mirrors {
		if other == rule {
			return one
		}
	}
	return mirrors[rule]
}

func TestEveryRuleHasAMirror(t *testing.T) {
	for _, rule := range drift.Rules {
		if rule.InDiff && mirrorOf(rule) == nil {
			t.Errorf("%s has no mirror image", rule.ID)
		}
	}
}

// asymmetry compares a diff with the mirror image of its reverse. Which of a
// change's paths comes first depends on the severities, so it goes by all of them.
func asymmetry(a, b *surface.Release) string {
	list := func(changes []*compare.Change, rule func(*drift.Rule) *drift.Rule) (lines []string) {
		for _, change := range changes {
			for _, path := range append(change.Also, change.Path) {
				lines = append(lines, rule(change.Rule).ID+" "+path.String())
			}
		}
		slices.Sort(lines)
		return slices.Compact(lines)
	}
	return cmp.Diff(list(compare.Releases(a, b), func(rule *drift.Rule) *drift.Rule { return rule }), list(compare.Releases(b, a), mirrorOf))
}

func TestReversingADiffMirrorsIt(t *testing.T) {
	fakebuild.Seeded(t, func(t *rapid.T) {
		a, b := fakebuild.Random(t, 0), fakebuild.Random(t, 1)
		if difference := asymmetry(a, b); difference != "" {
			t.Fatal(difference)
		}
		if changes := compare.Releases(a, a); len(changes) > 0 {
			t.Fatalf("a build differs from itself: %s", describe(changes[0]))
		}
	})
}

func TestAChangeIsDatedWithTheReleaseThatMadeIt(t *testing.T) {
	without := fakebuild.Edited(t, "count: () => number", "")
	history := surface.History{
		fakebuild.Release(t, "1.0.0", fakebuild.API), fakebuild.Release(t, "1.0.1", without), fakebuild.Release(t, "1.0.2", fakebuild.API),
		fakebuild.Release(t, "1.0.5", without), fakebuild.Release(t, "1.0.6", without),
	}
	dated := func(from, to int) (lines []string) {
		for _, change := range compare.Diff(history, history[from], history[to]) {
			lines = append(lines, change.Rule.ID+" "+change.Dating.String())
		}
		return lines
	}
	want := [][]string{{"removed in 1.0.1"}, nil, {"removed after 1.0.2, by 1.0.5"}, {"added after 1.0.2, by 1.0.5"}}
	if difference := cmp.Diff(want, [][]string{dated(0, 1), dated(0, 2), dated(0, 4), dated(4, 0)}); difference != "" {
		t.Error(difference)
	}
	if history[3].Follows = "1.0.2"; dated(0, 4)[0] != "removed in 1.0.5" {
		t.Errorf("with no release in between, got %v", dated(0, 4))
	}
}
