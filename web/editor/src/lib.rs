//! The editor without a browser: its state, tools and gestures. Views read it, and send it input and commands.

pub mod assets;
mod carry;
mod clipboard;
mod command;
pub mod console;
pub mod curve;
mod editor;
pub mod find;
mod gizmo;
pub mod graph;
pub mod graph_preview;
pub mod hierarchy;
mod history;
pub mod icons;
mod input;
pub mod inspector;
mod layers;
pub mod library;
mod menus;
pub mod outbox;
pub mod overlay;
pub mod popup;
pub mod run;
mod scene;
pub mod shortcuts;
pub mod sound;
pub mod tabs;
pub mod texture;
pub mod timeline;
mod viewport;

pub use command::Command;
pub use editor::{Dialog, Editor, Effect};
pub use input::{Button, Feedback, Keystroke, Over, Pointer};
pub use pinwheel_diagram::words;
pub use scene::CheckedTexts;
pub use viewport::Viewport;
