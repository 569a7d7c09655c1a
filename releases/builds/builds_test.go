package builds_test

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"moddrift/internal/testsupport/fakebuild"
	"moddrift/releases/builds"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

var (
	want       = declarations.Text{Version: "9.0.1", Main: fakebuild.API, Tools: fakebuild.Tools, ToolList: surface.CompleteTools}
	executable = fakebuild.Executable(fakebuild.ELF, fakebuild.Assets(want.Version, want.Main))
	tarball    = fakebuild.Tarball(want.Version, want.Main)
)

func saved(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "build")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExecutableCutAnywhereIsRefused(t *testing.T) {
	end := bytes.LastIndex(executable, []byte(fakebuild.Trailer)) + len(fakebuild.Trailer)
	for size := range len(executable) {
		if _, err := builds.OpenExecutable(bytes.NewReader(executable), int64(size)); (err == nil) != (size >= end) {
			t.Errorf("the first %d bytes, where the trailer ends at %d: %v", size, end, err)
		}
	}
}

func TestTarballCutOrAlteredIsNeverMisread(t *testing.T) {
	for at := 0; at < len(tarball); at += 7 {
		if _, err := builds.ReadTarball(t.Context(), bytes.NewReader(tarball[:at])); err == nil {
			t.Errorf("the first %d bytes were accepted", at)
		}
		altered := bytes.Clone(tarball)
		altered[at] ^= 0x10
		if got, err := builds.ReadTarball(t.Context(), bytes.NewReader(altered)); err == nil && got != want {
			t.Errorf("a change to byte %d gave other declarations", at)
		}
	}
}

// repeated is a gzip file of a head and then a block, many times over. Gzip files
// may be joined, so no large input has to be compressed.
func repeated(head, block []byte, count int) []byte {
	return append(fakebuild.Gzip(head), bytes.Repeat(fakebuild.Gzip(block), count)...)
}

func tarHeader(t *testing.T, name string, size int64) []byte {
	var header bytes.Buffer
	if err := tar.NewWriter(&header).WriteHeader(&tar.Header{Name: name, Size: size}); err != nil {
		t.Fatal(err)
	}
	return header.Bytes()
}

// zstdBomb is a frame of zeros that does not state its size.
func zstdBomb(t *testing.T, mebibytes int) []byte {
	var frame bytes.Buffer
	encoder, err := zstd.NewWriter(&frame, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		t.Fatal(err)
	}
	zeros := make([]byte, 1<<20)
	for range mebibytes {
		_, _ = encoder.Write(zeros) // Close reports it
	}
	if err := encoder.Close(); err != nil {
		t.Fatal(err)
	}
	return frame.Bytes()
}

func TestBombsAreRefusedInLittleMemory(t *testing.T) {
	const budget = 256 << 20 // all that is allocated, freed or not
	zeros, small := make([]byte, 1<<20), zstdBomb(t, 1)
	withAssets := func(data []byte, count int) []byte {
		return fakebuild.Executable(fakebuild.ELF, slices.Repeat([]fakebuild.File{{Name: "claude-code.d.ts-0.txt.zst", Data: data}}, count))
	}
	hugeTable := slices.Concat([]byte(fakebuild.ELF), binary.LittleEndian.AppendUint64(nil, 4), bytes.Repeat([]byte{0xff}, 24), []byte(fakebuild.Trailer))
	for name, c := range map[string]struct {
		data    []byte
		message string
	}{
		"an entry of 8 GiB":          {repeated(tarHeader(t, "package/claude", 8<<30-1), zeros, 8<<10), "more than the limit of 1024 MiB"},
		"an executable of zeros":     {repeated(tarHeader(t, "package/claude", 1000<<20), zeros, 1000), "holds no Claude Code executable"},
		"endless entries":            {repeated(nil, bytes.Repeat(tarHeader(t, "a", 0), 2048), 8<<10), "limit of 10000 entries"},
		"endless padding":            {append(bytes.Clone(tarball), repeated(nil, zeros, 8<<10)...), "goes on after its last entry"},
		"an asset of one long frame": {withAssets(zstdBomb(t, 300), 1), "larger than the limit of 32 MiB"},
		"an asset of many frames":    {withAssets(bytes.Repeat(small, 8<<10), 1), "larger than the limit of 32 MiB"},
		"many assets":                {withAssets(small, 8<<10), "larger than the limit of 32 MiB"},
		"a table of 4 GiB":           {hugeTable, "layout"},
	} {
		path := saved(t, c.data)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := builds.Read(t.Context(), path)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %v, want %q", name, err, c.message)
		}
		if used := after.TotalAlloc - before.TotalAlloc; used > budget {
			t.Errorf("%s: allocated %d MiB", name, used>>20)
		}
	}
}

func TestOversizedTextIsRefused(t *testing.T) {
	path := saved(t, []byte(fakebuild.API))
	if err := os.Truncate(path, 33<<20); err != nil {
		t.Fatal(err)
	}
	if _, err := builds.Read(t.Context(), path); err == nil || !strings.Contains(err.Error(), "larger than the limit of 32 MiB") {
		t.Errorf("got %v", err)
	}
}

// countedReader is a long run of zeros and then an executable.
type countedReader struct{ padding, count int64 }

func (r *countedReader) ReadAt(buffer []byte, offset int64) (int, error) {
	r.count += int64(len(buffer))
	zeros := min(int64(len(buffer)), max(0, r.padding-offset))
	clear(buffer[:zeros])
	if n := int(zeros) + copy(buffer[zeros:], executable[max(0, offset-r.padding):]); n < len(buffer) {
		return n, io.EOF
	}
	return len(buffer), nil
}

func TestExecutableIsNeverReadWhole(t *testing.T) {
	file := &countedReader{padding: 500 << 20}
	e, err := builds.OpenExecutable(file, file.padding+int64(len(executable)))
	if err != nil {
		t.Fatal(err)
	}
	texts, err := e.Assets("claude-code.d.ts-*")
	if err != nil || texts["claude-code.d.ts-0a1b2c3d.txt.zst"] != fakebuild.API || file.count > 9<<20 {
		t.Errorf("read %d bytes, and got %d assets: %v", file.count, len(texts), err)
	}
}

// tiny keeps the fuzzer's inputs short.
const tiny = "declare module 'claude-code' {}\n"

func FuzzExecutable(f *testing.F) {
	for _, system := range []string{fakebuild.ELF, fakebuild.MachO, fakebuild.PE} {
		whole := fakebuild.Executable(system, fakebuild.Assets("9.0.1", tiny))
		f.Add(whole)
		f.Add(whole[:len(whole)/2])
		f.Add(slices.Concat(whole[:60], whole[90:]))
	}
	f.Add(fakebuild.Executable(fakebuild.ELF, []fakebuild.File{{Name: "claude-code.d.ts-0.txt", Data: []byte(tiny + "prints 9.0.1 (Claude Code)")}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		path := saved(t, data)
		build, err := builds.Read(t.Context(), path)
		if err == nil && build.Main == "" && build.Snapshot == nil {
			t.Error("accepted with no declarations")
		} else if err != nil && !strings.HasPrefix(err.Error(), path+": ") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}

// FuzzTarball changes the archive inside the gzip, whose CRC would refuse nearly every other change.
func FuzzTarball(f *testing.F) {
	program := fakebuild.File{Name: "package/claude", Data: fakebuild.Executable(fakebuild.ELF, fakebuild.Assets("9.0.1", tiny))}
	for _, manifest := range []string{`{"version": "9.0.1"}`, `{"version": 1}`, `{`} {
		whole := fakebuild.Tar(fakebuild.File{Name: "package/package.json", Data: []byte(manifest)}, program)
		f.Add(whole)
		f.Add(whole[:1600])
	}
	f.Add(fakebuild.Tar(program, program))
	f.Fuzz(func(t *testing.T, archive []byte) {
		if text, err := builds.ReadTarball(t.Context(), bytes.NewReader(fakebuild.Gzip(archive))); err == nil && text.Main == "" {
			t.Error("accepted with no declarations")
		}
	})
}
