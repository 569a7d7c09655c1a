package drift

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"moddrift/internal/files"
	"moddrift/internal/parallel"
	"moddrift/surface"
)

// A Finding is one thing to tell the author, at one place.
type Finding struct {
	At files.Position
	// Origin is where the value came from, or went to, if that is on another line.
	Origin   files.Position
	Severity Severity
	Rule     *Rule
	Member   string
	Dating
	// Targets are the checked releases that the finding holds for.
	Targets []string
	Message string
	// Words is how many words of a doc comment changed.
	Words int
}

// A Subject is a mod, its tests, or a doc.
type Subject struct {
	Uses []*surface.Use
	// Provides reports whether a plugin adds a noun or a method, named without "$.".
	// It may be nil.
	Provides func(name string) bool
	Role     Role
	// Ignores keep the errors that they accept from bounding a range.
	Ignores []Ignore
}

// A Role decides how hard a subject is judged.
type Role uint8

// The roles.
const (
	Mod Role = iota
	// Test files do not ship, so they get warnings at most.
	Test
	// Doc is silent on names that no release has, which are mostly not about Claude Code.
	Doc
)

// A Judge judges uses against a history. It works out each distinct claim once,
// and may be used from several goroutines.
type Judge struct {
	History surface.History

	claims     memo[*claim]
	conditions memo[[]reach]
	words      memo[explanation]
	notices    memo[[]Finding]
	names      memo[string]
	nouns      func() map[string]bool
}

// NewJudge takes every release that a use may be found to fit, targets included.
func NewJudge(history surface.History) *Judge {
	j := &Judge{History: history}
	j.nouns = sync.OnceValue(func() map[string]bool {
		nouns := map[string]bool{}
		for _, release := range history {
			for _, name := range slices.Concat(release.Names(surface.Events), release.Names(surface.Nouns)) {
				noun, _, _ := strings.Cut(strings.TrimPrefix(name, "$."), ".")
				nouns[noun] = true
			}
		}
		return nouns
	})
	return j
}

// IsOwnNoun reports whether some release has events or methods under the noun.
func (j *Judge) IsOwnNoun(noun string) bool { return j.nouns()[noun] }

type memo[T any] struct{ known sync.Map }

func (m *memo[T]) get(key string, work func() T) T {
	value, ok := m.known.Load(key)
	if !ok {
		value, _ = m.known.LoadOrStore(key, work())
	}
	return value.(T)
}

// A claim is what some uses have in common. Most fit the target, so their
// verdicts on the other releases are worked out only when needed.
type claim struct {
	key       string
	use       *surface.Use
	mutex     sync.Mutex
	single    map[int]verdict
	timeline  []verdict
	isPlanned atomic.Bool
}

func (j *Judge) claim(use *surface.Use) *claim {
	key := claimKey(use)
	return j.claims.get(key, func() *claim {
		bare := &surface.Use{Path: use.Path, Action: use.Action, Value: use.Value, As: use.As}
		return &claim{key: key, use: bare, single: map[int]verdict{}}
	})
}

// claimsOf can also work out, on every core, the timelines that are still to do.
func (j *Judge) claimsOf(uses []*surface.Use, needsTimelines bool) []*claim {
	var fresh []*claim
	claims := make([]*claim, len(uses))
	for i, use := range uses {
		if claims[i] = j.claim(use); needsTimelines && !claims[i].isPlanned.Swap(true) {
			fresh = append(fresh, claims[i])
		}
	}
	parallel.Each(len(fresh), func(i int) { j.timeline(fresh[i]) })
	return claims
}

func (j *Judge) verdict(c *claim, release int) verdict {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.timeline != nil {
		return c.timeline[release]
	}
	result, ok := c.single[release]
	if !ok {
		result = (&view{Surface: j.History[release].Surface}).judge(c.use)
		c.single[release] = result
	}
	return result
}

func (j *Judge) timeline(c *claim) []verdict {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.timeline == nil {
		c.timeline = across(j.History, func(v *view) verdict { return v.judge(c.use) })
	}
	return c.timeline
}

// Exists reports, for each release, whether the member at a path is there.
func (j *Judge) Exists(path *surface.Path) []bool {
	timeline := j.timeline(j.claim(&surface.Use{Path: path}))
	exists := make([]bool, len(timeline))
	for i, result := range timeline {
		exists[i] = result.outcome == fits || result.outcome == unread
	}
	return exists
}

// A Scope says which releases of the history to check against.
type Scope struct {
	// From is the release that the author last saw.
	From    *surface.Release
	Targets []*surface.Release
	// Promised releases are checked for what does not work, but give no notices.
	Promised []*surface.Release
}

// Check returns the subject's findings, in order of position.
func (j *Judge) Check(subject Subject, scope Scope) []Finding {
	from := slices.Index(j.History, scope.From)
	var targets, all []int
	for i, release := range j.History {
		if slices.Contains(scope.Targets, release) {
			targets = append(targets, i)
		}
		if slices.Contains(scope.Targets, release) || slices.Contains(scope.Promised, release) {
			all = append(all, i)
		}
	}
	var faults []fault
	collected := collector{index: map[findingKey]int{}}
	claims := j.claimsOf(subject.Uses, len(all) > 2)
	for i, use := range subject.Uses {
		c := claims[i]
		for _, target := range all {
			if f, isFault := j.assess(subject, use, c, target); isFault {
				faults = append(faults, f)
			} else if slices.Contains(targets, target) {
				for _, notice := range j.remarks(use, c, from, target) {
					collected.add(notice, j.History[target].Label())
				}
			}
		}
	}
	for _, f := range withoutEchoes(faults) {
		collected.add(j.describe(f), j.History[f.target].Label())
	}
	slices.SortStableFunc(collected.findings, func(a, b Finding) int { return a.At.Compare(b.At) })
	return oneNoticePerMember(collected.findings)
}

// withoutEchoes drops a missing field's fault where a field of the same object
// is at fault too: that is one rename, and the line to edit is the old name's.
func withoutEchoes(faults []fault) []fault {
	type object struct {
		at     files.Position
		target int
	}
	renamed := map[object]bool{}
	for _, f := range faults {
		if f.use.Action == surface.Write {
			renamed[object{f.use.Object, f.target}] = true
		}
	}
	return slices.DeleteFunc(faults, func(f fault) bool {
		return f.use.Action == surface.Build && renamed[object{f.use.Object, f.target}]
	})
}

type findingKey struct {
	at      files.Position
	rule    *Rule
	version string
}

// A collector makes one finding of the same fault on several targets, or
// reached by several paths.
type collector struct {
	findings []Finding
	index    map[findingKey]int
}

func (c *collector) add(finding Finding, target string) {
	key := findingKey{finding.At.Start(), finding.Rule, finding.Version}
	i, isKnown := c.index[key]
	if !isKnown {
		i, c.index[key] = len(c.findings), len(c.findings)
		c.findings = append(c.findings, finding)
	}
	if finding.Severity > c.findings[i].Severity {
		finding.Targets = c.findings[i].Targets
		c.findings[i] = finding
	}
	if !slices.Contains(c.findings[i].Targets, target) {
		c.findings[i].Targets = append(c.findings[i].Targets, target)
	}
}

func oneNoticePerMember(findings []Finding) []Finding {
	seen := map[string]bool{}
	for _, f := range findings {
		seen[f.Member] = seen[f.Member] || f.Severity == Error // which says more
	}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		isRepeat := f.Severity == Notice && seen[f.Member]
		seen[f.Member] = seen[f.Member] || f.Severity == Notice
		return isRepeat
	})
}
