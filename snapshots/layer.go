package snapshots

import (
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"

	"moddrift/internal/lists"
	"moddrift/internal/parallel"
	"moddrift/surface"
)

// An entry is one stored state of a member: a stretch of a delta.
type entry struct {
	in           io.ReaderAt
	offset, size int
	// release is the first that has this state, and before is the state that it replaced.
	release   int
	before    *entry
	isRemoved bool

	once   sync.Once
	member *surface.Member
}

func (e *entry) text() []byte {
	text := make([]byte, e.size)
	_, _ = e.in.ReadAt(text, int64(e.offset)) // it is in memory
	return text
}

// A layer is the members of one release: the chain up to a point, then its own.
type layer struct {
	chain *Chain
	at    int
	delta *entry
	// These three are for a branch.
	own    map[surface.Key]*entry
	shared map[string]*entry
	names  parallel.Memo[surface.Section, []string]
}

func (l *layer) span(first, last int) surface.Span {
	return surface.Span{History: &l.chain.id, First: first, Last: last}
}

// Place implements surface.Members.
func (l *layer) Place() surface.Span {
	if l.own != nil {
		return surface.Span{}
	}
	return l.span(l.at, l.at)
}

// entry returns nil for a member that the release lacks.
func (l *layer) entry(key surface.Key) (found *entry, span surface.Span) {
	span = l.span(0, len(l.chain.releases)-1)
	if section := l.chain.sections[key.Section]; section != nil {
		for found = section.newest[key.Name]; found != nil && found.release > l.at; found = found.before {
			span.Last = found.release - 1
		}
	}
	if found != nil {
		span.First = found.release
	}
	if l.own != nil && l.own[key] != nil {
		found = l.own[key]
	}
	if found != nil && found.isRemoved {
		return nil, span
	}
	return found, span
}

// Get implements surface.Members.
func (l *layer) Get(key surface.Key) *surface.Member {
	member, _ := l.GetWithSpan(key)
	return member
}

// GetWithSpan implements surface.Members.
func (l *layer) GetWithSpan(key surface.Key) (*surface.Member, surface.Span) {
	found, span := l.entry(key)
	if found == nil {
		return nil, span
	}
	return l.decode(found, (*decoder).member), span
}

// decode reads an entry once. Its checksum held, so a failure means that another
// program wrote it; the member is then unknown, never absent.
func (l *layer) decode(e *entry, read func(*decoder) *surface.Member) *surface.Member {
	e.once.Do(func() {
		d := newDecoder(e.text(), l.sharedType)
		if e.member = read(d); d.finish() != nil || e.member == nil || e.member.Type == nil {
			e.member = &surface.Member{Type: &surface.Type{Kind: surface.Unmodelled}}
		}
	})
	return e.member
}

// sharedType returns nil for an ordinary name.
func (l *layer) sharedType(name string) *surface.Type {
	if !strings.HasPrefix(name, sharedPrefix) {
		return nil
	}
	found := l.chain.shared[name]
	if found == nil {
		found = l.shared[name]
	}
	if found == nil {
		return &surface.Type{Kind: surface.Unmodelled}
	}
	return l.decode(found, func(d *decoder) *surface.Member { return &surface.Member{Type: d.anyType()} }).Type
}

// MayAdd implements surface.Members.
func (l *layer) MayAdd(field string) bool {
	return bytes.Contains(l.delta.text(), []byte(`"`+field+`":`))
}

// NamesSpan implements surface.Members.
func (l *layer) NamesSpan(section surface.Section) surface.Span {
	span := l.span(0, len(l.chain.releases)-1)
	relisted := l.chain.sections[section].relisted
	later, _ := slices.BinarySearch(relisted, l.at+1)
	if later > 0 {
		span.First = relisted[later-1]
	}
	if later < len(relisted) {
		span.Last = relisted[later] - 1
	}
	return span
}

// Names implements surface.Members.
func (l *layer) Names(section surface.Section) []string {
	all := l.chain.sections[section]
	list := func() []string {
		names := slices.Collect(maps.Keys(all.newest))
		for key := range l.own {
			if key.Section == section {
				names = append(names, key.Name)
			}
		}
		return slices.Clip(lists.Union(slices.DeleteFunc(names, func(name string) bool {
			found, _ := l.entry(surface.Key{Section: section, Name: name})
			return found == nil
		})))
	}
	if l.own != nil || l.at < 0 {
		return l.names.Get(section, list)
	}
	return all.names.Get(l.NamesSpan(section).First, list)
}
