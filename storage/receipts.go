package storage

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"nextact/pipeline/job"
	"nextact/storage/db"
)

// Receipt records one write to GitHub.
type Receipt struct {
	// Value is empty while the write's result is unknown.
	Value string
	At    time.Time
}

// Receipts returns a run's receipts by name.
func (s *Store) Receipts(ctx context.Context, run int64) (map[string]Receipt, error) {
	rows, err := s.queries.ListReceipts(ctx, run)
	receipts := make(map[string]Receipt, len(rows))
	for _, row := range rows {
		receipts[row.Name] = Receipt{Value: row.Value, At: row.WrittenAt}
	}
	return receipts, err
}

// PutReceipt adds or replaces a receipt.
func (s *Store) PutReceipt(ctx context.Context, run int64, name string, receipt Receipt) error {
	return s.queries.PutReceipt(ctx, db.PutReceiptParams{RunID: run, Name: name, Value: receipt.Value, WrittenAt: receipt.At})
}

// AddPullRequest notes the pull request that a run opened. It is safe to repeat.
func (s *Store) AddPullRequest(ctx context.Context, r Run, number int, branch string, head job.Commit) error {
	return s.queries.InsertPullRequest(ctx, db.InsertPullRequestParams{
		RepositoryID: r.Request.RepositoryID, Number: number, IssueNumber: r.Request.Issue,
		Branch: branch, HeadCommit: string(head), OpenedBy: zeronull.Int8(r.ID),
	})
}
