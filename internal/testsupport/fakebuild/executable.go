package fakebuild

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// How an executable starts on each system.
const (
	ELF   = "\x7fELF"
	MachO = "\xcf\xfa\xed\xfe"
	PE    = "MZ\x90\x00"
)

// Trailer ends the part of an executable that Bun appends.
const Trailer = "\n---- Bun! ----\n"

// A File is an asset of an executable, or an entry of a tarball.
type File struct {
	Name string
	Data []byte
}

// Zstd compresses text as an asset is.
func Zstd(text string) []byte {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1)) // it fails only on a bad option
	return encoder.EncodeAll([]byte(text), nil)
}

// Assets are what a build embeds: its program, its declarations, and others that are not the mod API's.
func Assets(version, main string) []File {
	return []File{
		{"cli", []byte("// A program.\n// Version: " + version + "\n")},
		{"claude-code.d.ts-0a1b2c3d.txt.zst", Zstd(main)},
		{"tools-external.d.ts-4e5f6a7b.txt.zst", Zstd(Tools)},
		{"other.d.ts-8c9d0e1f.txt.zst", Zstd("declare const $: { unrelated(): void }\n")},
	}
}

// Executable lays assets out as Bun does, with the trailer's text also earlier
// and other bytes after it. It is not a program.
func Executable(system string, assets []File) []byte {
	root := "/$bunfs/root/"
	if system == PE {
		root = "B:/~BUN/root/"
	}
	var payload, table []byte
	place := func(row, data []byte) []byte {
		row = binary.LittleEndian.AppendUint32(row, uint32(len(payload)))
		payload = append(payload, data...)
		return binary.LittleEndian.AppendUint32(row, uint32(len(data)))
	}
	for _, asset := range assets {
		table = slices.Concat(place(place(table, []byte(root+asset.Name)), asset.Data), make([]byte, 36))
	}
	tablePlace := place(nil, table)
	offsets := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(payload))), tablePlace, make([]byte, 16))
	return slices.Concat([]byte(system+"a runtime that looks for "+Trailer), payload, offsets, []byte(Trailer+"a signature"))
}

// Tar archives files.
func Tar(files ...File) []byte {
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, file := range files { // writing to memory cannot fail
		_ = archive.WriteHeader(&tar.Header{Name: file.Name, Mode: 0o755, Size: int64(len(file.Data))})
		_, _ = archive.Write(file.Data)
	}
	_ = archive.Close()
	return packed.Bytes()
}

// Gzip compresses data.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	_, _ = zipped.Write(data)
	_ = zipped.Close()
	return packed.Bytes()
}

// Tarball is the npm package of a build for Linux.
func Tarball(version, main string) []byte {
	return Package(version, Executable(ELF, Assets(version, main)))
}
