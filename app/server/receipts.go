package server

import (
	"context"
	"strconv"
	"time"

	"nextact/storage"
)

func (w *writer) note(ctx context.Context, name, value string) error {
	w.receipts[name] = storage.Receipt{Value: value, At: time.Now()}
	return w.store.PutReceipt(ctx, w.run.ID, name, w.receipts[name])
}

// remember makes a write that is harmless to repeat, unless there is a receipt for it, and returns its result.
func (w *writer) remember(ctx context.Context, name string, write func() (string, error)) (string, error) {
	if done := w.receipts[name].Value; done != "" {
		return done, nil
	}
	value, err := write()
	if err != nil {
		return "", err
	}
	return value, w.note(ctx, name, value)
}

// once is remember for a write that has no result.
func (w *writer) once(ctx context.Context, name string, write func() error) error {
	_, err := w.remember(ctx, name, func() (string, error) { return "done", write() })
	return err
}

// create makes something that must not exist twice, and returns its number.
// A write that failed may have happened, so find, which returns 0 for nothing, is asked before it is repeated.
func (w *writer) create(ctx context.Context, name string, find, write func() (int64, error)) (int64, error) {
	value, err := w.remember(ctx, name, func() (string, error) {
		var number int64
		var err error
		if _, begun := w.receipts[name]; begun {
			number, err = find()
		} else {
			err = w.note(ctx, name, "")
		}
		if err == nil && number == 0 {
			number, err = write()
		}
		return strconv.FormatInt(number, 10), err
	})
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(value, 10, 64)
}
