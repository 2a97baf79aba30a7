package storage

import (
	"context"

	"nextact/storage/db"
)

// Delivery is a webhook as GitHub sent it.
type Delivery struct {
	GUID, Event string
	Payload     []byte
}

// Receive stores a delivery together with the job that will look at it.
// It reports false, and changes nothing, for a delivery that is already stored.
func (s *Store) Receive(ctx context.Context, d Delivery) (fresh bool, err error) {
	err = s.transact(ctx, func(tx transaction) error {
		inserted, err := tx.InsertDelivery(ctx, db.InsertDeliveryParams(d))
		if fresh = inserted > 0; !fresh {
			return err
		}
		_, err = s.jobs.InsertTx(ctx, tx.Tx, admitJob{Delivery: d.GUID}, nil)
		return err
	})
	return fresh, err
}

// Delivery returns a stored delivery.
func (s *Store) Delivery(ctx context.Context, guid string) (Delivery, error) {
	row, err := s.queries.GetDelivery(ctx, guid)
	return Delivery{GUID: guid, Event: row.Event, Payload: row.Payload}, found(err)
}
