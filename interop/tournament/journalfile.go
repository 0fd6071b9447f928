package tournament

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// journal is a journal file that is open, and locked, for adding games.
type journal struct {
	file  *os.File
	lines lineWriter
}

// openJournal makes a journal for the results' settings or, to resume, fills
// the results from one. It changes no file that it refuses.
func openJournal(path string, resume bool, results *Results) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	j := &journal{file, lineWriter{w: file, name: path}}
	if err := j.prepare(resume, results); err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

func (j *journal) prepare(resume bool, results *Results) error {
	path := j.file.Name()
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return errors.Join(err, fmt.Errorf("%s cannot be a journal, which must be a regular file", path))
	}
	if !tryLock(j.file) {
		return fmt.Errorf("another tournament is writing to %s; give each shard a journal of its own", path)
	}
	read, err := readJournal(path, j.file)
	if err != nil {
		return err
	}
	if read.results != nil && len(read.results.Games) > 0 && !resume {
		return fmt.Errorf("%s already has games; go on with them with --resume, or name another file", path)
	}
	if read.results == nil || !resume {
		return j.restart(results.Settings)
	}
	if difference := read.results.Settings.difference(&results.Settings); difference != "" {
		return fmt.Errorf("%s was made with other settings: %s; repeat those, or name another file", path, difference)
	}
	results.Games = read.results.Games
	j.lines.held = read.whole
	if err := j.cut(read.whole.bytes); err != nil || !read.unended {
		return err
	}
	j.lines.held.bytes++
	if err := j.lines.held.check(path); err != nil {
		return err
	}
	_, err = j.file.WriteString("\n")
	return err
}

func (j *journal) restart(settings Settings) error {
	if err := j.cut(0); err != nil {
		return err
	}
	return j.lines.writeHeader(settings)
}

// cut drops a torn line, and puts the next write at the end.
func (j *journal) cut(length int64) error {
	if err := j.file.Truncate(length); err != nil {
		return err
	}
	_, err := j.file.Seek(length, io.SeekStart)
	return err
}

// add returns once the game would survive a power cut.
func (j *journal) add(result Result) error {
	if err := j.lines.writeGame(result); err != nil {
		return err
	}
	return j.file.Sync()
}

func (j *journal) close() error { return j.file.Close() }
