//! The editor's gestures and commands, without a browser.

mod assets;
mod clipboard;
mod desk;
mod find;
mod frames;
mod gizmo;
mod graph_collapse;
mod graph_desk;
mod graph_layout;
mod graph_marks;
mod graph_nodes;
mod graph_preview;
mod graph_tidy;
mod graph_wires;
mod hierarchy;
mod node_rows;
mod outbox;
mod panel;
mod physics;
mod popups;
mod random_input;
mod scene;
mod sound;
mod state_machines;
mod variables;
