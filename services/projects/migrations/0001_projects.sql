CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    revision BIGINT NOT NULL,
    modified_us BIGINT NOT NULL,
    document TEXT NOT NULL
);

-- The answers to recent batches of edits, for a client that never got its answer and asks again.
CREATE TABLE batches (
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    batch_id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (project_id, batch_id)
);
