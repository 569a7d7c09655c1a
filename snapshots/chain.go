package snapshots

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"moddrift/internal/parallel"
	"moddrift/surface"
)

// DeltaExtension ends the name of a release's file.
const DeltaExtension = ".tsv"

//go:embed history
var shipped embed.FS

// A Chain is a history in which each release is a delta from the one before.
// Opening it only indexes lines. A member is decoded when first asked for, and
// every release that has it unchanged returns the same pointer.
type Chain struct {
	releases surface.History
	members  map[surface.Key][]*entry
	shared   map[string]*entry
	sorted   func() map[surface.Section][]string
	checksum uint32
	id       int
}

// An entry is one stored state of a member.
type entry struct {
	span   surface.Span
	text   []byte
	once   sync.Once
	member *surface.Member
}

// NewChain returns an empty chain.
func NewChain() *Chain {
	chain := &Chain{members: make(map[surface.Key][]*entry, 4096), shared: make(map[string]*entry, 4096)}
	chain.sorted = sync.OnceValue(chain.sortNames)
	return chain
}

// Shipped opens the history inside the binary.
func Shipped() (*Chain, error) {
	folder, err := fs.Sub(shipped, "history")
	if err != nil {
		return nil, err
	}
	return Open(folder)
}

// Open reads a folder of deltas.
func Open(folder fs.FS) (*Chain, error) {
	names, err := fs.Glob(folder, "*"+DeltaExtension)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(names, func(a, b string) int {
		return surface.CompareVersions(strings.TrimSuffix(a, DeltaExtension), strings.TrimSuffix(b, DeltaExtension))
	})
	chain := NewChain()
	deltas, failures := make([][]byte, len(names)), make([]error, len(names))
	parallel.Each(len(names), func(i int) { deltas[i], failures[i] = fs.ReadFile(folder, names[i]) })
	for i, name := range names {
		err := failures[i]
		if err == nil {
			err = chain.Append(deltas[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return chain, nil
}

// History lists the chain's releases.
func (c *Chain) History() surface.History { return slices.Clone(c.releases) }

// ID differs between chains that a delta could not be applied to alike.
func (c *Chain) ID() string { return fmt.Sprintf("%08x", c.checksum) }

// Append adds a delta that Delta made from this chain.
func (c *Chain) Append(delta []byte) error {
	at := len(c.releases)
	release, err := readDelta(delta, func(kind, name, text []byte) {
		if string(kind) == sharedLine {
			c.shared[string(name)] = &entry{text: text}
			return
		}
		key := keyOf(kind, name)
		states := c.members[key]
		if len(states) > 0 {
			states[len(states)-1].span.Last = at - 1
		}
		c.members[key] = append(states, &entry{span: surface.Span{History: &c.id, First: at, Last: math.MaxInt}, text: text})
	})
	if err != nil {
		return err
	}
	release.Members = &layer{chain: c, at: at, delta: delta}
	c.releases = append(c.releases, release)
	c.sorted = sync.OnceValue(c.sortNames)
	c.checksum = crc32.Update(c.checksum, crc32.IEEETable, delta[len(delta)-9:])
	return nil
}

// Branch opens a delta that Delta made from this chain, leaving the chain as it
// is. The cache keeps releases this way, so that none depends on another.
func (c *Chain) Branch(delta []byte) (*surface.Release, error) {
	branch := &layer{chain: c, at: len(c.releases) - 1, delta: delta, own: map[surface.Key]*entry{}, shared: map[string]*entry{}}
	release, err := readDelta(delta, func(kind, name, text []byte) {
		if string(kind) == sharedLine {
			branch.shared[string(name)] = &entry{text: text}
		} else {
			branch.own[keyOf(kind, name)] = &entry{text: text}
		}
	})
	if err != nil {
		return nil, err
	}
	release.Members = branch
	return release, nil
}

func keyOf(kind, name []byte) surface.Key {
	for _, section := range surface.Sections {
		if string(section) == string(kind) {
			return surface.Key{Section: section, Name: string(name)}
		}
	}
	return surface.Key{}
}

func (c *Chain) sortNames() map[surface.Section][]string {
	names := map[surface.Section][]string{}
	for key := range c.members {
		names[key.Section] = append(names[key.Section], key.Name)
	}
	for _, section := range names {
		slices.Sort(section)
	}
	return names
}

// A layer is the members of one release: the chain up to a point, then its own.
type layer struct {
	chain  *Chain
	at     int
	delta  []byte
	own    map[surface.Key]*entry
	shared map[string]*entry
	names  sync.Map
}

func (l *layer) entry(key surface.Key) *entry {
	found := l.own[key]
	if found == nil {
		for _, candidate := range slices.Backward(l.chain.members[key]) {
			if candidate.span.First <= l.at {
				found = candidate
				break
			}
		}
	}
	if found == nil || string(found.text) == removed {
		return nil
	}
	return found
}

// trusting skips the checks that a checksum makes needless.
var trusting = jsontext.AllowDuplicateNames(true)

// Get implements surface.Members.
func (l *layer) Get(key surface.Key) *surface.Member {
	found := l.entry(key)
	if found == nil {
		return nil
	}
	found.once.Do(func() {
		found.member = &surface.Member{Span: &found.span}
		l.decode(found, json.Unmarshal(found.text, found.member, trusting))
	})
	return found.member
}

// Has implements surface.Members.
func (l *layer) Has(key surface.Key, member *surface.Member) bool {
	if member != nil && member.Span != nil && member.Span.History == &l.chain.id && l.own[key] == nil {
		return member.Span.First <= l.at && l.at <= member.Span.Last
	}
	found := l.entry(key)
	return found == nil && member == nil || found != nil && member != nil && member.Span == &found.span
}

// MayAdd implements surface.Members.
func (l *layer) MayAdd(field string) bool { return bytes.Contains(l.delta, []byte(`"`+field+`":`)) }

// decode finishes an entry. Its checksum held, so a failure means that another
// program wrote it; the member is then unknown, never absent.
func (l *layer) decode(e *entry, err error) {
	switch {
	case err != nil || e.member.Type == nil:
		e.member.Type = &surface.Type{Kind: surface.Unmodelled}
	case bytes.Contains(e.text, []byte(`"#`+sharedPrefix)):
		e.member.Type = l.unshare(e.member.Type)
	}
}

func (l *layer) unshare(t *surface.Type) *surface.Type {
	if t.Kind != surface.Ref || !strings.HasPrefix(t.Name, sharedPrefix) {
		t.EachPart(func(part **surface.Type) { *part = l.unshare(*part) })
		return t
	}
	found := l.chain.shared[t.Name]
	if found == nil {
		found = l.shared[t.Name]
	}
	if found == nil {
		return &surface.Type{Kind: surface.Unmodelled}
	}
	found.once.Do(func() {
		found.member = &surface.Member{}
		l.decode(found, json.Unmarshal(found.text, &found.member.Type, trusting))
	})
	return found.member.Type
}

// Names implements surface.Members.
func (l *layer) Names(section surface.Section) []string {
	names, isKnown := l.names.Load(section)
	if !isKnown {
		names, _ = l.names.LoadOrStore(section, l.list(section))
	}
	return slices.Clip(names.([]string))
}

func (l *layer) list(section surface.Section) []string {
	names := slices.Clone(l.chain.sorted()[section])
	if len(l.own) > 0 {
		for key := range l.own {
			if key.Section == section {
				names = append(names, key.Name)
			}
		}
		slices.Sort(names)
		names = slices.Compact(names)
	}
	return slices.DeleteFunc(names, func(name string) bool { return l.entry(surface.Key{Section: section, Name: name}) == nil })
}
