//! Views hold no logic: they show what the editor derives, and pass input on to it.

mod assets;
mod bin;
mod console;
mod curve;
mod dialogs;
mod fields;
mod graph;
pub mod graph_preview;
mod hierarchy;
mod home;
mod inspector;
mod layers;
mod login;
mod player;
mod popup;
mod projects;
mod revisions;
mod row_tools;
mod rules;
mod script;
mod share;
mod shell;
mod stage;
mod time_bar;
mod timeline;
mod toolbar;
mod waveform;
mod widgets;

pub use fields::focus_field;
pub use home::home;
pub use login::login;
pub use player::player;
pub use projects::opening;
pub use shell::shell;
pub use widgets::reveal_row;

mod prelude {
    pub use super::widgets::*;
    pub(crate) use crate::dom;
    pub use crate::ui::Ui;
    pub use pinwheel_editor::{Command, Dialog, Editor, icons};
    pub use sycamore::prelude::*;
    pub use sycamore::web::events as on;
    pub use sycamore::web::tags::{self, button, div, h2, input, p, section, span};
    pub use web_sys::{HtmlElement, KeyboardEvent, MouseEvent, PointerEvent};
}
