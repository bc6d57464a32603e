//! The back end as its clients see it: each service alone over gRPC, the gateway, and the commands.

mod acceptance;
mod archives;
mod assets;
mod commands;
mod compose;
mod dependencies;
mod driving;
mod examples;
mod fixtures;
mod full_disk;
mod history;
mod http;
mod kills;
mod lifecycle;
mod live;
mod mcp;
mod play;
mod projects;
mod released;
mod replays;
mod s3;
mod scenarios;
mod scripts;
mod sessions;
mod shaders;
mod stores;
