-- +goose Up

-- Documents are json, not jsonb, and logs are bytea: users' text may hold a NUL.

CREATE TABLE deliveries (
    guid        text PRIMARY KEY,
    event       text NOT NULL,
    payload     bytea NOT NULL,
    received_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE join_tokens (
    hash       bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

CREATE TABLE runners (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name            text NOT NULL,
    credential_hash bytea NOT NULL UNIQUE,
    tags            text[] NOT NULL,
    registered_at   timestamptz NOT NULL DEFAULT now(),
    seen_at         timestamptz,
    revoked_at      timestamptz
);
CREATE UNIQUE INDEX runners_name ON runners (name) WHERE revoked_at IS NULL;

CREATE TABLE runs (
    id             bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    repository_id  bigint NOT NULL,
    issue_number   integer NOT NULL,
    label_event_id bigint NOT NULL,
    -- Frozen at admission.
    request        json NOT NULL,
    spec           json NOT NULL,
    tags           text[] NOT NULL,
    -- Changed only by run.Step.
    state          text NOT NULL CHECK (state IN ('waiting', 'queued', 'leased', 'concluding', 'ended')),
    wake_at        timestamptz,
    lease          integer NOT NULL DEFAULT 0,
    runner_id      bigint REFERENCES runners,
    renewed_at     timestamptz,
    recorded       integer NOT NULL DEFAULT 0,
    losses         integer NOT NULL DEFAULT 0,
    spent          json NOT NULL DEFAULT '{}',
    class          text NOT NULL DEFAULT '',
    -- Why the run waits, or why it ended.
    reason         text NOT NULL DEFAULT '',
    outcome        json,
    created_at     timestamptz NOT NULL DEFAULT now(),
    ended_at       timestamptz,
    UNIQUE (repository_id, issue_number, label_event_id)
);
CREATE UNIQUE INDEX runs_one_per_issue ON runs (repository_id, issue_number) WHERE state <> 'ended';
CREATE INDEX runs_claimable ON runs (id) WHERE state IN ('waiting', 'queued');
CREATE INDEX runs_due ON runs (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE events (
    run_id  bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    lease   integer NOT NULL,
    seq     integer NOT NULL,
    at      timestamptz NOT NULL,
    kind    text NOT NULL,
    attempt integer NOT NULL,
    step    text NOT NULL,
    log     bytea,
    PRIMARY KEY (run_id, lease, seq)
);

CREATE TABLE attempts (
    run_id      bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    number      integer NOT NULL,
    cost_usd    double precision NOT NULL,
    duration_ms bigint NOT NULL,
    diagnosis   bytea NOT NULL,
    -- Null unless the agent finished and the guard passed.
    change      json,
    PRIMARY KEY (run_id, number)
);

CREATE TABLE phases (
    run_id      bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    lease       integer NOT NULL,
    seq         integer NOT NULL,
    attempt     integer NOT NULL,
    name        text NOT NULL,
    command     text NOT NULL,
    -- Empty if the phase ran without the change.
    tree        text NOT NULL,
    exit_code   integer NOT NULL,
    timed_out   boolean NOT NULL,
    duration_ms bigint NOT NULL,
    PRIMARY KEY (run_id, lease, seq)
);

-- What has been written to GitHub for a run. An empty value is a write whose result is unknown.
CREATE TABLE receipts (
    run_id     bigint NOT NULL REFERENCES runs ON DELETE CASCADE,
    name       text NOT NULL,
    value      text NOT NULL,
    written_at timestamptz NOT NULL,
    PRIMARY KEY (run_id, name)
);

-- Pull requests outlive the runs that opened them.
CREATE TABLE pull_requests (
    repository_id bigint NOT NULL,
    number        integer NOT NULL,
    issue_number  integer NOT NULL,
    branch        text NOT NULL,
    head_commit   text NOT NULL,
    opened_by     bigint REFERENCES runs ON DELETE SET NULL,
    PRIMARY KEY (repository_id, number)
);
