package runner

import (
	"sync"
	"time"

	"nextact/pipeline/job"
)

const (
	maxBatchLogBytes = 1 << 20
	maxBatchEvents   = 2000
	// uploadPause lets a chatty log travel in a few batches a second.
	uploadPause = 200 * time.Millisecond
)

// outbox keeps a job's events until the server has them, so that the job never waits for the network.
// The pipeline bounds how much log a step can put into it.
type outbox struct {
	mu      sync.Mutex
	pending []job.Event
	added   chan struct{}
	closed  chan struct{}
}

func newOutbox() *outbox {
	return &outbox{added: make(chan struct{}, 1), closed: make(chan struct{})}
}

func (o *outbox) add(event job.Event) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.pending = append(o.pending, event)
	select {
	case o.added <- struct{}{}:
	default:
	}
}

// close says that nothing more will be added.
func (o *outbox) close() { close(o.closed) }

// deliver sends the events in order, until the outbox is closed and empty or a send fails.
func (o *outbox) deliver(send func([]job.Event) error) error {
	for open := true; open; {
		select {
		case <-o.added:
		case <-o.closed:
			open = false
		}
		for batch := o.take(); len(batch) > 0; batch = o.take() {
			if err := send(batch); err != nil {
				return err
			}
		}
		select {
		case <-time.After(uploadPause):
		case <-o.closed:
		}
	}
	return nil
}

// take removes the next batch. One that carries a change ends with it, as that may be large.
func (o *outbox) take() []job.Event {
	o.mu.Lock()
	defer o.mu.Unlock()
	count, size := 0, 0
	for _, event := range o.pending {
		count++
		if size += len(event.Log); size >= maxBatchLogBytes || count == maxBatchEvents || event.Work != nil {
			break
		}
	}
	batch := o.pending[:count:count]
	o.pending = o.pending[count:]
	return batch
}
