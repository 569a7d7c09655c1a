// Package advisories holds what each reviewed release changed in behaviour, which no
// type shows: one YAML file for each release. docs/writing-advisories.md has the format.
package advisories

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"moddrift/internal/parallel"
)

// A Review is what reading one release's comments, changelog and guide found.
type Review struct {
	// Additions is a few sentences on what is new and worth knowing. It may be empty.
	Additions  string     `yaml:"additions"`
	Advisories []Advisory `yaml:"advisories"`
}

// An Advisory is one change after which code or a doc that was right does or means something else.
type Advisory struct {
	ID string `yaml:"id"`
	// Summary and Remedy are whole sentences, which name no release: the file's name does.
	Summary string `yaml:"summary"`
	Remedy  string `yaml:"remedy"`
	// Severity is "error", "warning" or "notice".
	Severity string `yaml:"severity"`
	// Until is the release that undid the change, if one has.
	Until string `yaml:"until"`
	// Affects picks out the code that is told: any one condition will do. It is empty
	// where the change cannot be seen in a mod's code.
	Affects []Condition `yaml:"affects"`
	// About names further members that the change is about, for release notes and docs.
	About []string `yaml:"about"`
	// Recipes rewrite the code that uses a member which the release removed or deprecated.
	Recipes []Recipe `yaml:"recipes"`
	// Retired lists commands, variables and files that do nothing from this release on.
	Retired []string `yaml:"retired"`
	// StaleWords are the ways in which a sentence about one of the members tells the old story.
	StaleWords []Story `yaml:"stale-words"`
	// StaleAnywhere are those that need no member near them, in a doc that is surely about mods.
	StaleAnywhere []Story `yaml:"stale-anywhere"`
	// TopicWords, near a member, show that a doc touches on the change and is worth rereading.
	TopicWords []string `yaml:"topic-words"`
	// Evidence has some of "comment", "types", "changelog", "guide", "report", "probe" and "witness".
	Evidence []string `yaml:"evidence"`
}

// Members lists the members that the advisory is about, as surface.ParseMember reads them.
func (a Advisory) Members() []string {
	var members []string
	for _, condition := range a.Affects {
		if member := condition.Uses.Member; member != "" && !slices.Contains(members, member) {
			members = append(members, member)
		}
	}
	return append(members, a.About...)
}

//go:embed *.yaml
var files embed.FS

var reviews parallel.Memo[string, Review]

// Of returns a release's review. A release with nothing to say has an empty one.
func Of(version string) (review Review, isReviewed bool) {
	text, isReviewed := textOf(version)
	return parse(version, text), isReviewed
}

func textOf(version string) (string, bool) {
	data, err := files.ReadFile(version + ".yaml")
	return string(data), err == nil
}

func parse(version, text string) Review {
	return reviews.Get(text, func() (review Review) {
		decoder := yaml.NewDecoder(strings.NewReader(text))
		decoder.KnownFields(true)
		if err := decoder.Decode(&review); err != nil && !errors.Is(err, io.EOF) {
			panic(fmt.Sprintf("the built-in %s.yaml is damaged: %v", version, err)) // a test reads every file
		}
		return review
	})
}
