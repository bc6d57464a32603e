-- Whoever knows a secret may play its project.
CREATE TABLE play_links (
    project_id TEXT PRIMARY KEY REFERENCES projects (id) ON DELETE CASCADE,
    secret TEXT NOT NULL UNIQUE
);
