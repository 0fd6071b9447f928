package klic97

import "github.com/rejudge/rejudge/engines/life"

// A feeder adds strips to a universe. Storing a large pattern takes nearly as
// long as reading it, so after the first few it does so on another goroutine,
// and reports an error some strips after the one that caused it.
type feeder struct {
	cells         *life.Universe
	alone         bool         // no other goroutine is allowed
	direct        int          // strips added without that goroutine
	filling, busy []life.Strip // the second belongs to it while pending is set
	pending       chan error
}

const feedBatch = 1 << 13

func (f *feeder) add(strip life.Strip) error {
	if f.alone || f.direct < feedBatch {
		f.direct++
		return f.cells.Add(strip)
	}
	if f.filling = append(f.filling, strip); len(f.filling) < feedBatch {
		return nil
	}
	if err := f.wait(); err != nil {
		return err
	}
	f.busy, f.filling, f.pending = f.filling, f.busy[:0], make(chan error, 1)
	go func(cells *life.Universe, strips []life.Strip, done chan<- error) {
		done <- addStrips(cells, strips)
	}(f.cells, f.busy, f.pending)
	return nil
}

func (f *feeder) wait() error {
	if f.pending == nil {
		return nil
	}
	err := <-f.pending
	f.pending = nil
	return err
}

// finish adds what is left. The universe may not be used before it returns.
func (f *feeder) finish() error {
	if err := f.wait(); err != nil {
		return err
	}
	return addStrips(f.cells, f.filling)
}

func addStrips(cells *life.Universe, strips []life.Strip) error {
	for _, strip := range strips {
		if err := cells.Add(strip); err != nil {
			return err
		}
	}
	return nil
}
