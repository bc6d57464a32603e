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
mod http;
mod lifecycle;
mod live;
mod mcp;
mod play;
mod projects;
mod replays;
mod scenarios;
mod scripts;
mod sessions;
mod shaders;
mod stores;
