package snapshots

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"moddrift/surface"
)

// A release is stored as a delta: one line for each top-level member that
// differs from the base release. The three columns are separated by tabs.
//
//	release   2.1.307  {"published":"2026-10-21","follows":"2.1.306",...}
//	methods   $.fs.read  {"type":...}     added or changed
//	methods   $.fs.readFile  -            removed
//	shared    @1f0c...  {"kind":"object",...}
//	reworded  <doc hash>  <words changed>
//	end       crc32  <of every line before it>
const (
	releaseLine  = "release"
	sharedLine   = "shared"
	rewordedLine = "reworded"
	endLine      = "end"
	removed      = "-"
)

// An unnamed object at least this long is stored once, under its hash, so that a
// change to one arm of a large union does not store the others again.
const (
	sharedSize   = 300
	sharedPrefix = "@"
)

type header struct {
	Published string           `json:"published"`
	Follows   string           `json:"follows,omitzero"`
	Digest    string           `json:"digest"`
	ToolList  surface.ToolList `json:"toolList"`
}

func checksumLine(body []byte) string {
	return fmt.Sprintf("%s\tcrc32\t%08x\n", endLine, crc32.ChecksumIEEE(body))
}

// Delta encodes a release as its changes from the newest one in the chain.
func (c *Chain) Delta(release *surface.Release) ([]byte, error) {
	w := deltaWriter{known: c.shared, fresh: map[string][]byte{}}
	w.line(releaseLine, release.Version, w.encode(header{release.Published, release.Follows, release.Digest, release.ToolList}))
	base := &layer{chain: c, at: len(c.releases) - 1}
	for _, section := range surface.Sections {
		names := slices.Concat(release.Names(section), base.Names(section))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			key := surface.Key{Section: section, Name: name}
			text := []byte(removed)
			if member := release.Get(key); member != nil {
				stored := *member
				stored.Type = member.Type.Map(w.share)
				text = w.encode(&stored)
			}
			if before, _ := base.entry(key); before == nil || !bytes.Equal(before.text(), text) {
				w.line(string(section), name, text)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.fresh)) {
		w.line(sharedLine, name, w.fresh[name])
	}
	for _, doc := range slices.Sorted(maps.Keys(release.Reworded)) {
		w.line(rewordedLine, doc, []byte(strconv.Itoa(release.Reworded[doc])))
	}
	return append(w.text, checksumLine(w.text)...), w.err
}

type deltaWriter struct {
	text  []byte
	err   error
	known map[string]*entry
	fresh map[string][]byte
}

func (w *deltaWriter) line(kind, name string, value []byte) {
	if strings.ContainsAny(name, "\t\n") {
		w.err = errors.Join(w.err, fmt.Errorf("the name %q cannot be stored", name))
	}
	w.text = fmt.Appendf(w.text, "%s\t%s\t%s\n", kind, name, value)
}

func (w *deltaWriter) encode(value any) []byte {
	text, err := json.Marshal(value, json.Deterministic(true))
	w.err = errors.Join(w.err, err)
	return text
}

func (w *deltaWriter) share(t *surface.Type) *surface.Type {
	t = t.Map(w.share)
	if t.Kind != surface.Object {
		return t
	}
	text := w.encode(t)
	if len(text) < sharedSize {
		return t
	}
	sum := sha256.Sum256(text)
	name := sharedPrefix + hex.EncodeToString(sum[:8])
	if w.known[name] == nil {
		w.fresh[name] = text
	}
	return &surface.Type{Kind: surface.Ref, Name: name}
}

// readDelta checks a delta and passes on its member lines, without decoding them.
// Their entries read the text again from kept, so data may be reused.
func readDelta(data []byte, kept io.ReaderAt, member func(kind, name []byte, e *entry)) (*surface.Release, error) {
	body := data[:max(0, len(data)-len(checksumLine(nil)))]
	if string(data[len(body):]) != checksumLine(body) {
		return nil, errors.New("its checksum does not match")
	}
	release := &surface.Release{Surface: &surface.Surface{}, Reworded: map[string]int{}}
	end := 0
	for line := range bytes.Lines(body) {
		end += len(line)
		kind, rest, _ := bytes.Cut(line[:len(line)-1], []byte("\t"))
		name, text, _ := bytes.Cut(rest, []byte("\t"))
		switch string(kind) {
		case releaseLine:
			var h header
			if err := json.Unmarshal(text, &h); err != nil {
				return nil, err
			}
			release.Version, release.ToolList = string(name), h.ToolList
			release.Published, release.Follows, release.Digest = h.Published, h.Follows, h.Digest
		case rewordedLine:
			release.Reworded[string(name)], _ = strconv.Atoi(string(text))
		default:
			member(kind, name, &entry{in: kept, offset: end - 1 - len(text), size: len(text), isRemoved: string(text) == removed})
		}
	}
	if release.Version == "" {
		return nil, errors.New("it names no release")
	}
	return release, nil
}
