-- The examples that have been stored. A row outlives its project, so that a deleted example stays deleted.
CREATE TABLE seeds (
    example_id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL
);
