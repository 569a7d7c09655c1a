package snapshots

import (
	"bytes"
	"embed"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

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
	sections map[surface.Section]*states
	shared   map[string]*entry
	checksum uint32
	id       int
}

// states holds every stored state of the members of one section.
type states struct {
	// newest leads to each member's earlier states.
	newest map[string]*entry
	// relisted are the releases in which a member came or went.
	relisted []int
	// names has a list for each of those.
	names parallel.Memo[int, []string]
}

// NewChain returns an empty chain.
func NewChain() *Chain {
	chain := &Chain{sections: map[surface.Section]*states{}, shared: make(map[string]*entry, 1024)}
	for _, section := range surface.Sections {
		chain.sections[section] = &states{newest: map[string]*entry{}}
	}
	return chain
}

// Shipped opens the history inside the binary, once.
var Shipped = sync.OnceValues(openShipped)

func openShipped() (*Chain, error) {
	// Most of the text is never asked for, so one buffer serves to index every file.
	var buffer bytes.Buffer
	return open(shipped, "history", func(name string) ([]byte, io.ReaderAt, error) {
		file, err := shipped.Open(name)
		if err != nil {
			return nil, nil, err
		}
		buffer.Reset()
		_, err = buffer.ReadFrom(file)
		return buffer.Bytes(), file.(io.ReaderAt), err
	})
}

// Open reads a folder of deltas.
func Open(folder fs.FS) (*Chain, error) {
	return open(folder, ".", func(name string) ([]byte, io.ReaderAt, error) {
		delta, err := fs.ReadFile(folder, name)
		return delta, bytes.NewReader(delta), err
	})
}

func open(disk fs.FS, folder string, read func(name string) (delta []byte, kept io.ReaderAt, err error)) (*Chain, error) {
	names, err := fs.Glob(disk, path.Join(folder, "*"+DeltaExtension))
	if err != nil {
		return nil, err
	}
	versionOf := func(name string) string { return strings.TrimSuffix(path.Base(name), DeltaExtension) }
	slices.SortFunc(names, func(a, b string) int { return surface.CompareVersions(versionOf(a), versionOf(b)) })
	chain := NewChain()
	for _, name := range names {
		delta, kept, err := read(name)
		if err == nil {
			err = chain.index(delta, kept)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path.Base(name), err)
		}
	}
	return chain, nil
}

// History lists the chain's releases.
func (c *Chain) History() surface.History { return slices.Clone(c.releases) }

// ID differs between chains that a delta could not be applied to alike.
func (c *Chain) ID() string { return fmt.Sprintf("%08x", c.checksum) }

// Append adds a delta that Delta made from this chain.
func (c *Chain) Append(delta []byte) error { return c.index(delta, bytes.NewReader(delta)) }

func (c *Chain) index(delta []byte, kept io.ReaderAt) error {
	at := len(c.releases)
	release, err := readDelta(delta, kept, func(kind, name []byte, e *entry) {
		if section := c.sections[surface.Section(kind)]; section != nil {
			section.add(string(name), e, at)
		} else if string(kind) == sharedLine {
			c.shared[string(name)] = e
		}
	})
	if err != nil {
		return err
	}
	release.Members = &layer{chain: c, at: at, delta: &entry{in: kept, size: len(delta)}}
	c.releases = append(c.releases, release)
	c.checksum = crc32.Update(c.checksum, crc32.IEEETable, delta[len(delta)-9:])
	return nil
}

func (s *states) add(name string, e *entry, release int) {
	e.release, e.before = release, s.newest[name]
	s.newest[name] = e
	if wasAbsent := e.before == nil || e.before.isRemoved; wasAbsent != e.isRemoved && !slices.Contains(s.relisted, release) {
		s.relisted = append(s.relisted, release)
	}
}

// Branch opens a delta that Delta made from this chain, leaving the chain as it
// is. The cache keeps releases this way, so that none depends on another.
func (c *Chain) Branch(delta []byte) (*surface.Release, error) {
	whole := &entry{in: bytes.NewReader(delta), size: len(delta)}
	branch := &layer{chain: c, at: len(c.releases) - 1, delta: whole, own: map[surface.Key]*entry{}, shared: map[string]*entry{}}
	release, err := readDelta(delta, whole.in, func(kind, name []byte, e *entry) {
		if string(kind) == sharedLine {
			branch.shared[string(name)] = e
		} else {
			branch.own[surface.Key{Section: surface.Section(kind), Name: string(name)}] = e
		}
	})
	if err != nil {
		return nil, err
	}
	release.Members = branch
	return release, nil
}
