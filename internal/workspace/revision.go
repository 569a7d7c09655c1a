package workspace

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// maxRevisionSize bounds what one revision may put on the disk.
const maxRevisionSize = 1 << 30

// A blob is one file of a revision.
type blob struct {
	name, id string
	isLink   bool
	size     int64
}

// ExportRevision writes what a git revision has at a path into an empty folder, and returns the
// path's place there. That does not exist if the revision lacks it.
//
// The repository may be a stranger's, so only commands that read objects are used. Unlike
// checkout and archive, they run no hook, filter or other program that a configuration names.
func ExportRevision(ctx context.Context, name, revision, into string) (exported string, err error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	absolute = withoutLinks(absolute)
	top := repositoryOf(absolute)
	if top == "" {
		return "", fmt.Errorf("%s is in no git repository", name)
	}
	// A file of a plugin stands for the whole plugin.
	whole := absolute
	if plugin := nearest(absolute, func(above string) bool { return exists(filepath.Join(above, ManifestFile)) }); len(plugin) >= len(top) {
		whole = plugin
	} else if IsSource(absolute) {
		whole = filepath.Dir(absolute)
	}
	inside, _ := under(top, whole)
	blobs, err := listBlobs(ctx, top, revision, inside)
	if err != nil {
		return "", err
	}
	if err := writeBlobs(ctx, top, blobs, into); err != nil {
		return "", fmt.Errorf("cannot copy the revision's files: %w", err)
	}
	inside, _ = under(top, absolute)
	return filepath.Join(into, inside), nil
}

// IsRevision reports whether a name is a revision of the repository that a path is in.
func IsRevision(ctx context.Context, name, revision string) bool {
	absolute, _ := filepath.Abs(name)
	top := repositoryOf(withoutLinks(absolute))
	return top != "" && !strings.HasPrefix(revision, "-") && git(ctx, top, "rev-parse", "--verify", "--quiet", revision).Run() == nil
}

func git(ctx context.Context, repository string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-pager", "--no-replace-objects", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-C", repository}, args...)...)
	// A hook that runs moddrift has these set for its own repository.
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "GIT_DIR=") || strings.HasPrefix(entry, "GIT_WORK_TREE=")
	})
	// A partial clone would fetch what it lacks, with a program that its configuration names.
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0")
	return command
}

func listBlobs(ctx context.Context, repository, revision, folder string) (blobs []blob, err error) {
	if strings.HasPrefix(revision, "-") {
		return nil, errors.New("a revision cannot start with a dash")
	}
	listing, err := git(ctx, repository, "ls-tree", "-r", "-l", "-z", "--full-tree", revision, "--", folder).Output()
	if exit, hasRun := errors.AsType[*exec.ExitError](err); hasRun {
		return nil, fmt.Errorf("git says: %s", cmp.Or(strings.TrimSpace(string(exit.Stderr)), exit.Error()))
	} else if err != nil {
		return nil, fmt.Errorf("cannot run git: %w", err)
	}
	var total int64
	for line := range bytes.SplitSeq(listing, []byte{0}) {
		// MODE TYPE ID SIZE, a tab, and the name. A submodule's type is "commit".
		about, name, _ := strings.Cut(string(line), "\t")
		fields := strings.Fields(about)
		if len(fields) != 4 || fields[1] != "blob" || slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git") {
			continue
		}
		size, err := strconv.ParseInt(fields[3], 10, 64)
		if err != nil {
			return nil, fmt.Errorf("the repository lacks the content of %s; fetch it in full", name)
		}
		if total += min(size, MaxFileSize); total > maxRevisionSize {
			return nil, fmt.Errorf("its files are larger than the limit of %d GiB; name the mods' own folders", maxRevisionSize>>30)
		}
		blobs = append(blobs, blob{name, fields[2], fields[0] == "120000", size})
	}
	return blobs, nil
}

func writeBlobs(ctx context.Context, repository string, blobs []blob, into string) (err error) {
	root, err := os.OpenRoot(into)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	// With this, the folder is the edge of its tree, as the repository is of the other.
	if err := root.Mkdir(".git", 0o700); err != nil {
		return err
	}
	var ids strings.Builder
	for _, b := range blobs {
		if b.size <= MaxFileSize {
			ids.WriteString(b.id + "\n")
		}
	}
	ctx, stop := context.WithCancel(ctx)
	command := git(ctx, repository, "cat-file", "--batch")
	command.Stdin = strings.NewReader(ids.String())
	output, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	defer func() { stop(); _ = command.Wait() }()
	contents := bufio.NewReader(output)
	for i := 0; err == nil && i < len(blobs); i++ {
		err = writeBlob(root, blobs[i], contents)
	}
	return err
}

// writeBlob leaves a file that is too large to be read empty.
func writeBlob(root *os.Root, b blob, contents *bufio.Reader) error {
	var data []byte
	if b.size <= MaxFileSize {
		// A line of header, the content, and a line break.
		header, err := contents.ReadString('\n')
		if err != nil || !strings.HasSuffix(header, " blob "+strconv.FormatInt(b.size, 10)+"\n") {
			return fmt.Errorf("git did not give the content of %s", b.name)
		}
		data = make([]byte, b.size+1)
		if _, err := io.ReadFull(contents, data); err != nil {
			return err
		}
		data = data[:b.size]
	}
	if err := root.MkdirAll(path.Dir(b.name), 0o700); err != nil {
		return err
	}
	if b.isLink {
		return root.Symlink(string(data), b.name)
	}
	return root.WriteFile(b.name, data, 0o600)
}
