package snapshots_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"moddrift/drift/compare"
	"moddrift/internal/testsupport/fakebuild"
	"moddrift/snapshots"
	"moddrift/surface"
)

// smallSnapshot has one event, of the given type, and the given named types.
func smallSnapshot(event, types string) []byte {
	return fmt.Appendf(nil, `{"schema":1,"version":"9.0.2","toolList":"none","events":{"door.knock":{"type":{"kind":"object","fields":{"e":{"type":%s}}}}},`+
		`"nouns":{},"methods":{"$.house.ring":{"type":{"kind":"function","calls":[{"parameters":[{"name":"a","type":"'calm'"}],"result":"void"}]}}},`+
		`"hook":{},"sites":{},"elements":{},"tools":{},"exports":{},"globals":{},"types":{%s}}`, event, types)
}

func TestSnapshotsThatCouldNotBeWalkedAreRefused(t *testing.T) {
	doubling := `"T60":{"type":"string"}`
	for i := range 60 {
		doubling += fmt.Sprintf(`,"T%d":{"type":["#T%d","#T%[2]d"]}`, i, i+1)
	}
	for message, data := range map[string][]byte{
		"there is no type T0":      smallSnapshot(`"#T0"`, ""),
		"is defined as itself":     smallSnapshot(`"#T0"`, `"T0":{"type":["string","#T1"]},"T1":{"type":"#T0"}`),
		"a type is missing":        smallSnapshot(`{"kind":"array"}`, ""),
		"T0 in types has no type":  smallSnapshot(`"string"`, `"T0":null`),
		"the limit of 100000 arms": smallSnapshot(`"#T0"`, doubling),
		"exceeded max depth":       smallSnapshot(strings.Repeat("[", 20_000), ""),
	} {
		if _, err := snapshots.Decode(data); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %.200v, want %q", err, message)
		}
	}
}

// FuzzSnapshot requires that what is accepted can be written again, and compared.
func FuzzSnapshot(f *testing.F) {
	known := fakebuild.Release(f, "9.0.1", fakebuild.API)
	f.Add(smallSnapshot(`["string",[],"null","1.5"]`, ""))
	f.Add(smallSnapshot(`"#A"`, `"A":{"type":{"kind":"promise","item":"#A"}}`))
	f.Add(smallSnapshot(`{"kind":"stream","item":"#A","result":"any"}`, `"A":{"type":{"kind":"object","index":"#A","fields":{"kind":{"type":"'front'","optional":true}}}}`))
	f.Add(smallSnapshot(`{"kind":"object","fields":{"at":null}}`, ""))
	f.Fuzz(func(t *testing.T, data []byte) {
		decoded, err := snapshots.Decode(data)
		if err != nil {
			return
		}
		written := need(snapshots.Encode(decoded))
		release, again := &surface.Release{Surface: decoded}, &surface.Release{Surface: need(snapshots.Decode(written))}
		if changes := compare.Diff(surface.History{release, again}, release, again); len(changes) > 0 {
			t.Errorf("it differs from its own copy: %+v", changes[0])
		}
		compare.Diff(surface.History{known, release}, known, release)
	})
}

// FuzzDelta gives each text its right checksum, which would refuse nearly every change.
func FuzzDelta(f *testing.F) {
	chain := snapshots.NewChain()
	if err := chain.Append(need(chain.Delta(fakebuild.Release(f, "9.0.1", fakebuild.API)))); err != nil {
		f.Fatal(err)
	}
	edited := need(chain.Delta(fakebuild.Release(f, "9.0.2", fakebuild.Edited(f, "count: () => number", "", "at: number", "at: string"))))
	f.Add(edited[:bytes.LastIndex(edited, []byte("end\t"))])
	const header = "release\t9.0.2\t{\"toolList\":\"none\"}\n"
	f.Add([]byte(header + "methods\t$.a.b\t{\"type\":\"#@1\"}\nshared\t@1\t{\"kind\":\"object\"}\nreworded\tabc\t3\n"))
	f.Add([]byte(header + "events\tdoor.knock\t{\nnonsense\n\n"))
	f.Add([]byte("methods\t$.a.b\t-"))
	f.Fuzz(func(t *testing.T, body []byte) {
		delta := fmt.Appendf(bytes.Clone(body), "end\tcrc32\t%08x\n", crc32.ChecksumIEEE(body))
		if _, err := chain.Branch(delta[:len(delta)-1]); err == nil {
			t.Error("accepted when cut short")
		}
		release, err := chain.Branch(delta)
		if err != nil {
			return
		}
		for _, section := range surface.Sections {
			for _, name := range release.Names(section) {
				if member := release.Get(surface.Key{Section: section, Name: name}); member == nil || member.Type == nil {
					t.Errorf("%s is listed, but has no type", name)
				}
			}
		}
	})
}
