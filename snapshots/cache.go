package snapshots

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/gzip"

	"moddrift/internal/files"
	"moddrift/surface"
	"moddrift/surface/declarations"
)

// A Cache is a folder that holds what was fetched. Every entry is written
// atomically, checked when read, and can be made again, so runs may share it and
// the user may delete it. The empty Cache holds nothing.
type Cache string

const (
	declarationsFolder    = "declarations"
	declarationsExtension = ".json.gz"
	maxCacheEntry         = 128 << 20
)

var errNoCache = errors.New("there is no folder for a cache")

// Declarations are what is kept of a downloaded build.
type Declarations struct {
	declarations.Text
	Published string
	Follows   string
}

// Read returns a file of the cache, and its age.
func (c Cache) Read(name string) ([]byte, time.Duration, error) {
	if c == "" {
		return nil, 0, errNoCache
	}
	info, err := fs.Stat(os.DirFS(string(c)), name)
	if err != nil {
		return nil, 0, err
	}
	data, err := files.ReadBytes(os.DirFS(string(c)), name, maxCacheEntry)
	return data, time.Since(info.ModTime()), err
}

// Write stores a file in the cache.
func (c Cache) Write(name string, data []byte) error {
	if c == "" {
		return errNoCache
	}
	return files.WriteInFolder(filepath.Join(string(c), name), data)
}

// Versions lists the releases whose declarations are in the cache, oldest first.
func (c Cache) Versions() []string {
	if c == "" {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(filepath.Join(string(c), declarationsFolder)), "*"+declarationsExtension)
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, declarationsExtension)
	}
	slices.SortFunc(names, surface.CompareVersions)
	return names
}

// Declarations fails for an entry that is absent or damaged.
func (c Cache) Declarations(version string) (stored Declarations, err error) {
	data, _, err := c.Read(path.Join(declarationsFolder, version+declarationsExtension))
	if err != nil {
		return stored, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return stored, err
	}
	if err = json.UnmarshalRead(io.LimitReader(unzipped, maxCacheEntry), &stored); err == nil && stored.Version != version {
		err = fmt.Errorf("the entry for %s holds %s", version, stored.Version)
	}
	return stored, err
}

// PutDeclarations stores a build's declarations.
func (c Cache) PutDeclarations(stored Declarations) error {
	var data bytes.Buffer
	zipped := gzip.NewWriter(&data)
	if err := errors.Join(json.MarshalWrite(zipped, stored), zipped.Close()); err != nil {
		return err
	}
	return c.Write(path.Join(declarationsFolder, stored.Version+declarationsExtension), data.Bytes())
}

// A delta means nothing without its base, so each shipped history has its own folder.
func deltaName(base *Chain, version string) string {
	return path.Join("history", base.ID(), version+DeltaExtension)
}

// Release opens a release that PutRelease stored for the same chain.
func (c Cache) Release(base *Chain, version string) (*surface.Release, error) {
	delta, _, err := c.Read(deltaName(base, version))
	if err != nil {
		return nil, err
	}
	release, err := base.Branch(delta)
	if err == nil && release.Version != version {
		return nil, fmt.Errorf("the entry for %s holds %s", version, release.Version)
	}
	return release, err
}

// PutRelease stores a delta from the chain.
func (c Cache) PutRelease(base *Chain, version string, delta []byte) error {
	return c.Write(deltaName(base, version), delta)
}
