-- name: ListReceipts :many
SELECT name, value, written_at FROM receipts WHERE run_id = $1;

-- name: PutReceipt :exec
INSERT INTO receipts (run_id, name, value, written_at) VALUES ($1, $2, $3, $4)
ON CONFLICT (run_id, name) DO UPDATE SET value = excluded.value, written_at = excluded.written_at;

-- name: InsertPullRequest :exec
INSERT INTO pull_requests (repository_id, number, issue_number, branch, head_commit, opened_by)
VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING;
