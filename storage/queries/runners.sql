-- name: InsertJoinToken :exec
INSERT INTO join_tokens (hash, expires_at) VALUES ($1, $2);

-- name: SpendJoinToken :execrows
DELETE FROM join_tokens WHERE hash = $1 AND expires_at > now();

-- name: InsertRunner :execrows
INSERT INTO runners (name, credential_hash, tags) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING;

-- name: SeeRunner :one
UPDATE runners SET seen_at = now() WHERE credential_hash = $1 AND revoked_at IS NULL RETURNING *;

-- name: RevokeRunner :one
UPDATE runners SET revoked_at = now() WHERE name = $1 AND revoked_at IS NULL RETURNING id;

-- name: ListRunners :many
SELECT * FROM runners WHERE revoked_at IS NULL ORDER BY name;

-- name: RunnerOnline :one
SELECT EXISTS (SELECT FROM runners WHERE revoked_at IS NULL AND seen_at > @since::timestamptz AND tags @> @tags::text[]);
