package storage

import (
	"context"
	"strconv"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"nextact/storage/db"
)

const (
	signalChannel  = "nextact"
	reconnectPause = time.Second
)

// Topic names something to wait for, on any replica.
type Topic string

// Claimable is signalled when a run becomes ready for a runner.
const Claimable Topic = "claimable"

// StateOf is signalled when a run changes state.
func StateOf(run int64) Topic { return Topic(strconv.FormatInt(run, 10)) }

// signals passes Postgres's notifications to the requests that wait for them.
type signals struct {
	mu      sync.Mutex
	waiting map[Topic]map[chan struct{}]bool
}

// Watch returns a channel that receives when the topic may have changed. Watch first, then look.
func (s *Store) Watch(topic Topic) (changed <-chan struct{}, stop func()) {
	signal := make(chan struct{}, 1)
	s.signals.mu.Lock()
	defer s.signals.mu.Unlock()
	if s.signals.waiting[topic] == nil {
		s.signals.waiting[topic] = map[chan struct{}]bool{}
	}
	s.signals.waiting[topic][signal] = true
	return signal, func() {
		s.signals.mu.Lock()
		defer s.signals.mu.Unlock()
		if delete(s.signals.waiting[topic], signal); len(s.signals.waiting[topic]) == 0 {
			delete(s.signals.waiting, topic)
		}
	}
}

// wake signals one topic, or every topic if it is empty.
func (s *signals) wake(topic Topic) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for watched, waiters := range s.waiting {
		if topic != "" && topic != watched {
			continue
		}
		for waiter := range waiters {
			select {
			case waiter <- struct{}{}:
			default:
			}
		}
	}
}

// Listen feeds Watch until ctx ends.
func (s *Store) Listen(ctx context.Context) {
	for {
		err := s.listen(ctx)
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectPause):
			s.log.Warn("listening to the database again", "error", err)
		}
	}
}

func (s *Store) listen(ctx context.Context) error {
	conn, err := pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "LISTEN "+signalChannel); err != nil {
		return err
	}
	s.signals.wake("") // anything may have happened while nobody listened
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		s.signals.wake(Topic(notification.Payload))
	}
}

func (tx transaction) signal(ctx context.Context, topic Topic) error {
	return tx.Notify(ctx, db.NotifyParams{Channel: signalChannel, Payload: string(topic)})
}
