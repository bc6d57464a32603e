//! The icon on a node's header.

use crate::icons::{self, Icon};
use pinwheel_model::layout_nodes::{COMMENT, GROUP};
use pinwheel_model::types::state_machine::STATE;
use pinwheel_model::{Category, NodeSpec};

pub fn icon_of(spec: &NodeSpec) -> Icon {
    use icons::*;
    match spec.category {
        _ if *spec == GROUP => LuGroup,
        _ if *spec == COMMENT => LuStickyNote,
        _ if *spec == STATE => LuWaypoints,
        _ if spec.id == super::palette::CALL => LuWorkflow,
        _ if spec.id == "start" => LuLogIn,
        _ if spec.id == "end" => LuLogOut,
        _ if matches!(spec.id, "wait" | "cooldown") => LuTimer,
        Category::Events => LuZap,
        Category::Flow => LuSplit,
        Category::Actions => LuPlay,
        Category::Animation => LuFilm,
        Category::Input => LuGamepad2,
        Category::Objects => LuBox,
        Category::States => LuWaypoints,
        Category::Game => LuClapperboard,
        Category::Physics => LuWeight,
        Category::Sound => LuVolume2,
        Category::Data => LuDatabase,
        Category::Texture => LuImage,
        Category::Values => LuVariable,
        Category::Math => LuSigma,
        Category::Logic => LuToggleLeft,
        Category::Text => LuType,
        Category::Lists => LuList,
        Category::Output => LuMonitor,
        Category::Layout => LuSpline,
    }
}
