-- A project's JSON as it was last written whole. The `revision` inside it does not count: that of `projects` does.
CREATE TABLE documents (
    project_id TEXT PRIMARY KEY REFERENCES projects (id) ON DELETE CASCADE,
    written_us BIGINT NOT NULL,
    content TEXT NOT NULL
);
INSERT INTO documents (project_id, written_us, content) SELECT id, modified_us, document FROM projects;
ALTER TABLE projects DROP COLUMN document;

-- What each revision since then did to that text, in bytes of UTF-8.
CREATE TABLE patches (
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    start BIGINT NOT NULL,
    removed BIGINT NOT NULL,
    inserted TEXT NOT NULL,
    PRIMARY KEY (project_id, revision)
);

-- The history. `packed` is the whole JSON, gzipped. An empty name means none.
CREATE TABLE revisions (
    project_id TEXT NOT NULL REFERENCES projects (id) ON DELETE CASCADE,
    revision BIGINT NOT NULL,
    modified_us BIGINT NOT NULL,
    name TEXT NOT NULL,
    packed_bytes BIGINT NOT NULL,
    packed BYTEA NOT NULL,
    PRIMARY KEY (project_id, revision)
);

-- Set while the project is in the bin.
ALTER TABLE projects ADD COLUMN deleted_us BIGINT;
