//! The editor's gestures and commands, without a browser.

mod assets;
mod clipboard;
mod desk;
mod frames;
mod gizmo;
mod hierarchy;
mod node_rows;
mod outbox;
mod panel;
mod popups;
mod random_input;
mod scene;
mod variables;
