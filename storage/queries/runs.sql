-- name: InsertRun :one
INSERT INTO runs (repository_id, issue_number, label_event_id, request, spec, tags, state)
VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id;

-- name: UpdateRun :exec
UPDATE runs SET state = $2, wake_at = $3, lease = $4, runner_id = $5, renewed_at = $6, recorded = $7,
    losses = $8, spent = $9, class = $10, reason = $11, outcome = $12, ended_at = $13
WHERE id = $1;

-- name: GetRun :one
SELECT * FROM runs WHERE id = $1;

-- name: GetRequest :one
SELECT request FROM runs WHERE id = $1;

-- name: LockRun :one
SELECT * FROM runs WHERE id = $1 FOR NO KEY UPDATE;

-- name: LockClaimableRun :one
SELECT * FROM runs
WHERE state IN ('waiting', 'queued')
  AND tags <@ (SELECT runners.tags FROM runners WHERE runners.id = @runner_id AND revoked_at IS NULL)
ORDER BY id LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED;

-- name: GetUnendedRun :one
SELECT * FROM runs WHERE repository_id = $1 AND issue_number = $2 AND state <> 'ended';

-- name: LabelEventHasRun :one
SELECT EXISTS (SELECT FROM runs WHERE repository_id = $1 AND issue_number = $2 AND label_event_id = $3);

-- name: ListDueRuns :many
SELECT id, tags FROM runs WHERE wake_at <= @now::timestamptz ORDER BY wake_at LIMIT 500;

-- name: ListRuns :many
SELECT id, request, state, class, reason, spent, created_at FROM runs ORDER BY id DESC LIMIT @most::integer;

-- name: DatabaseStartedAt :one
SELECT pg_postmaster_start_time()::timestamptz;

-- name: Notify :exec
SELECT pg_notify(@channel::text, @payload::text);
