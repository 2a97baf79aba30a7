-- name: InsertEvents :copyfrom
INSERT INTO events (run_id, lease, seq, at, kind, attempt, step, log) VALUES ($1, $2, $3, $4, $5, $6, $7, $8);

-- name: InsertAttempt :exec
INSERT INTO attempts (run_id, number, cost_usd, duration_ms, diagnosis, change) VALUES ($1, $2, $3, $4, $5, $6);

-- name: InsertPhase :exec
INSERT INTO phases (run_id, lease, seq, attempt, name, command, tree, exit_code, timed_out, duration_ms)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10);

-- name: GetKeptChange :one
SELECT change FROM attempts WHERE run_id = $1 AND change IS NOT NULL ORDER BY number DESC LIMIT 1;

-- name: ListEvents :many
SELECT * FROM events
WHERE run_id = @run_id AND (lease, seq) > (@lease::integer, @seq::integer)
ORDER BY lease, seq LIMIT 200;
