//! The settings of a project.

use crate::{Kind, Property, Schema, Slot};

pub const SCHEMA: Schema = Schema(&[
    Property::new(
        "startScene",
        "Start scene",
        Kind::Reference(&["scene"]),
        "Where the game begins; with none, the first scene.",
    ),
    Property::new(
        "playFrom",
        "Play from",
        Kind::Choice(&["startScene", "activeScene"]),
        "Which scene the Play button runs.",
    ),
    Property::new(
        "actions",
        "Input actions",
        Kind::Actions,
        "Names for what a player can do, each bound to keys, buttons or sticks.",
    ),
    Property::new(
        "layers",
        "Collision layers",
        Kind::LayerNames,
        "Groups of colliders, which choose the groups that they meet.",
    ),
]);

pub const START_SCENE: Slot = SCHEMA.slot("startScene");
pub const PLAY_FROM: Slot = SCHEMA.slot("playFrom");
pub const ACTIONS: Slot = SCHEMA.slot("actions");
pub const LAYERS: Slot = SCHEMA.slot("layers");
