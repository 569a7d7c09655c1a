package advisories

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"moddrift/internal/lists"
	"moddrift/snapshots"
	"moddrift/surface"
	"moddrift/surface/lookup"
)

// each calls a test for every advisory, with the history and the index of its release.
func each(t *testing.T, test func(a Advisory, history surface.History, release int)) {
	shipped, err := snapshots.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	history := shipped.History()
	names, _ := files.ReadDir(".")
	for _, name := range names {
		version := strings.TrimSuffix(name.Name(), ".yaml")
		release := slices.Index(history, history.Find(version))
		if release < 1 {
			t.Fatalf("%s is for no release of the history", name.Name())
		}
		review, _ := Of(version)
		for _, advisory := range review.Advisories {
			test(advisory, history, release)
		}
	}
}

func TestAdvisoriesAreWellFormed(t *testing.T) {
	seen, idSyntax := map[string]bool{}, regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)+$`)
	isEvidence := func(word string) bool {
		return slices.Contains([]string{"comment", "types", "changelog", "guide", "report", "probe", "witness"}, word)
	}
	each(t, func(a Advisory, history surface.History, release int) {
		for fault, isFound := range map[string]bool{
			"its id is taken, or is not words with hyphens":  seen[a.ID] || !idSyntax.MatchString(a.ID),
			"its summary and remedy must end in a full stop": !strings.HasSuffix(a.Summary, ".") || !strings.HasSuffix(a.Remedy, "."),
			"its severity is unknown":                        !slices.Contains([]string{"error", "warning", "notice"}, a.Severity),
			"its evidence is missing or unknown":             len(a.Evidence) == 0 || !lists.All(a.Evidence, isEvidence),
			"until names no later release":                   a.Until != "" && slices.Index(history, history.Find(a.Until)) <= release,
			"a condition needs one of uses and imports, and a known in and severity": !lists.All(a.Affects, func(c Condition) bool {
				return (c.Uses.Member == "") != (c.Imports == "") && (c.In == "" || c.IsForTests()) && (c.Severity == "" || c.Severity == "notice")
			}),
		} {
			if isFound {
				t.Errorf("%s: %s", a.ID, fault)
			}
		}
		seen[a.ID] = true
	})
}

func TestMembersExistAroundTheirRelease(t *testing.T) {
	each(t, func(a Advisory, history surface.History, release int) {
		around := history[release-1 : release+1]
		check := func(member string, releases surface.History) {
			path, err := surface.ParseMember(member)
			if err != nil || !slices.ContainsFunc(releases, func(r *surface.Release) bool { return lookup.On(r).Has(path) }) {
				t.Errorf("%s: %s is not in %s to %s (%v)", a.ID, member, releases[0].Version, releases[len(releases)-1].Version, err)
			}
		}
		for _, member := range a.Members() {
			check(member, around)
		}
		for _, c := range a.Affects {
			if c.Inside != "" {
				check(c.Inside, around)
			}
			for _, pattern := range append(slices.Clone(c.With), optional(c.Foreign, c.When)...) {
				check(pattern.Member, around)
			}
			// A mod can allow for a change with a member that came later.
			for _, pattern := range c.Unless {
				check(pattern.Member, history[release-1:])
			}
		}
	})
}

func optional(patterns ...*Pattern) (given []Pattern) {
	for _, pattern := range patterns {
		if pattern != nil {
			given = append(given, *pattern)
		}
	}
	return given
}

// Affecting and Mentioning read the files as text, so a file in another layout would lose advisories.
func TestSelectingFindsWhatParsingDoes(t *testing.T) {
	each(t, func(a Advisory, history surface.History, release int) {
		check := func(selected func(string, func(string) bool) []Advisory, member string) {
			found := selected(history[release].Version, func(name string) bool { return name == member })
			if !slices.ContainsFunc(found, func(other Advisory) bool { return other.ID == a.ID && other.Remedy == a.Remedy }) {
				t.Errorf("%s is not found by %q: lay it out as the other advisories are", a.ID, member)
			}
		}
		for _, condition := range a.Affects {
			check(Affecting, condition.Uses.Member)
		}
		for _, member := range a.Members() {
			check(Mentioning, member)
		}
	})
}

func TestAReleaseWithNoFileIsNotReviewed(t *testing.T) {
	if _, isReviewed := Of("9.9.9"); isReviewed {
		t.Error("9.9.9 counts as reviewed")
	}
}

func TestWitnessesAndEvidenceAgree(t *testing.T) {
	unclaimed, _ := filepath.Glob("testdata/*.txtar")
	each(t, func(a Advisory, _ surface.History, _ int) {
		i := slices.Index(unclaimed, filepath.Join("testdata", a.ID+".txtar"))
		if slices.Contains(a.Evidence, "witness") != (i >= 0) {
			t.Errorf("%s: its evidence names a witness if, and only if, testdata has one", a.ID)
		}
		if i >= 0 {
			unclaimed = slices.Delete(unclaimed, i, i+1)
		}
	})
	if len(unclaimed) > 0 {
		t.Errorf("these are for no advisory: %v", unclaimed)
	}
}

func TestRecipesAreForWhatTheirReleaseRemovedOrDeprecated(t *testing.T) {
	each(t, func(a Advisory, history surface.History, release int) {
		then, now := lookup.On(history[release-1]), lookup.On(history[release])
		for _, recipe := range a.Recipes {
			old, err := surface.ParseMember(recipe.Member)
			if err != nil || !then.Has(old) || now.Has(old) && !now.Resolve(old).IsDeprecated() {
				t.Fatalf("%s: %s did not go with %s (%v)", a.ID, recipe.Member, history[release].Version, err)
			}
			var successor *surface.Path
			switch {
			case old.IsRootOf(surface.Exports):
				successor = surface.NewPath(surface.Exports, surface.Module+":"+recipe.Becomes)
			case old.IsMethod():
				successor = surface.PathOf(surface.Methods, "$."+recipe.Becomes)
			case recipe.MovesUp:
				successor = old.Parent.Parent.Dot(recipe.Becomes)
			default:
				successor = old.Parent.Dot(recipe.Becomes)
			}
			if recipe.Wraps != "" {
				successor = successor.Argument(0).Dot(recipe.Wraps)
			}
			isSelected := slices.ContainsFunc(RecipesOf(history[release].Version), func(other Recipe) bool { return other.Member == recipe.Member })
			if !now.Has(successor) || !isSelected {
				t.Errorf("%s: %s is not in %s, or the recipe is not laid out as the others are", a.ID, successor, history[release].Version)
			}
		}
	})
}
