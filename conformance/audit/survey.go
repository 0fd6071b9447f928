package audit

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
)

const claimsName = "claims.csv"

// archive is what a folder holds.
type archive struct {
	files      []file
	entries    []entry
	claims     []string // paths of claims files
	unreadable []Leftover
}

type file struct {
	path string
	game games.Table // the one game that recognised it, or all those sought
	kind interop.Kind
}

type entry struct {
	path string
	game interop.Game
}

// survey walks the folder and recognises what is in it.
func survey(ctx context.Context, dir string, opt Options) (*archive, error) {
	found := &archive{}
	var folders []string
	// The separator makes the walk follow dir if it is a link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, item fs.DirEntry, err error) error {
		switch {
		case err != nil && path == root:
			return err
		case err != nil:
			found.unreadable = append(found.unreadable, Leftover{path, err.Error()})
		case path == root:
		case strings.HasPrefix(item.Name(), "."), item.Name() == "__MACOSX":
			if item.IsDir() {
				return fs.SkipDir
			}
		case item.IsDir():
			folders = append(folders, path)
		case strings.EqualFold(item.Name(), claimsName):
			found.claims = append(found.claims, path)
		case item.Type()&fs.ModeSymlink != 0 && isDir(path):
			found.unreadable = append(found.unreadable, Leftover{path, "a link to a folder, which is not followed"})
		default:
			found.files = append(found.files, file{path: path, game: opt.Games})
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	if err := inParallel(ctx, opt.Jobs, found.files, (*file).recognise); err != nil {
		return nil, err
	}
	found.findEntries(folders, opt.Games)
	return found, nil
}

// findEntries starts from the files that are programs, since a folder whose Lisp
// files are all cards and answers is no entry. Each belongs to the outermost
// folder that is an entry, or else stands alone.
func (a *archive) findEntries(folders []string, table games.Table) {
	for _, f := range a.files {
		if f.kind != interop.Foreign || isInputName(f.path) || isAnswerName(f.path) ||
			slices.ContainsFunc(a.entries, func(e entry) bool { return holds(e.path, f.path) }) {
			continue
		}
		i := slices.IndexFunc(table, func(game interop.Game) bool { return game.Expects != nil && game.Expects(f.path) })
		if i < 0 {
			continue
		}
		found := entry{f.path, table[i]}
		if at := slices.IndexFunc(folders, func(dir string) bool { return holds(dir, f.path) && found.game.Expects(dir) }); at >= 0 {
			found.path = folders[at]
		}
		a.entries = append(a.entries, found)
	}
}

// holds reports whether path is root itself, or lies in it.
func holds(root, path string) bool {
	rest, ok := strings.CutPrefix(path, root)
	return ok && (rest == "" || rest[0] == filepath.Separator)
}

// recognise reads leniently and keeps no error: the check itself reports what
// is wrong with a file that matters.
func (f *file) recognise() {
	var files opener
	defer files.close()
	text, err := files.open(f.path)
	if err != nil {
		return
	}
	if game, kind, err := f.game.Identify(text); err == nil && kind != interop.Foreign {
		f.game, f.kind = games.Table{game}, kind
	}
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// splitName gives a path without its extension, and that extension in lower
// case. A final .gz is no part of either.
func splitName(path string) (stem, extension string) {
	if extension = filepath.Ext(path); strings.EqualFold(extension, ".gz") {
		path = strings.TrimSuffix(path, extension)
		extension = filepath.Ext(path)
	}
	return strings.TrimSuffix(path, extension), strings.ToLower(extension)
}

func isInputName(path string) bool {
	_, extension := splitName(path)
	return extension == ".in" || extension == ".life"
}

func isAnswerName(path string) bool {
	_, extension := splitName(path)
	return extension == ".out"
}
