use crate::Draft;
use pinwheel_catalog::NODES;
use pinwheel_diagram::words::unique_name;
use pinwheel_model::types::behavior;
use pinwheel_model::{Action, Edit, Id, IdSource, Key, Project, Result};

#[derive(Debug, PartialEq)]
pub struct Ready {
    pub name: &'static str,
    pub help: &'static str,
    /// It does nothing for an owner without a collider.
    pub needs_collider: bool,
    source: &'static str,
}

macro_rules! ready {
    ($($name:literal $file:literal $needs_collider:literal $help:literal;)*) => {
        &[$(Ready { name: $name, help: $help, needs_collider: $needs_collider, source: include_str!(concat!("../behaviors/", $file)) }),*]
    };
}

pub static BEHAVIORS: &[Ready] = ready! {
    "Platformer movement" "platformer.graph" true "Runs and jumps with the arrows or A, D and Space, and forgives a late or an early press.";
    "Top-down movement" "top-down.graph" true "Walks in any direction with the arrows or W, A, S and D, and slides along walls.";
    "Camera follow" "camera-follow.graph" false "Glides after an object within bounds, and shakes on the event Shake.";
    "Patrol" "patrol.graph" false "Goes to a point and back, with a pause at each end.";
    "Seek" "seek.graph" false "Heads for the nearest object with a tag, once that is in range.";
    "Projectile" "projectile.graph" false "Flies the way it faces, until it hits something.";
    "Health" "health.graph" false "Takes damage and healing, and says when it is hurt and when it dies.";
    "Damage" "damage.graph" true "Hurts whatever has Health and touches it.";
    "Spawner" "spawner.graph" false "Places an asset again and again.";
    "Lifetime" "lifetime.graph" false "Destroys its owner after some seconds.";
    "Wrap at bounds" "wrap.graph" false "Leaves by one side and comes back by the other.";
    "Clamp at bounds" "clamp.graph" false "Stays within a rectangle.";
    "Spin" "spin.graph" false "Turns at a steady speed.";
    "Oscillate" "oscillate.graph" false "Swings to and fro, or bobs up and down.";
    "Button" "button.graph" false "Grows under the pointer, and sends an event when it is clicked.";
};

/// The input actions that ready behaviors use: a name, then its positive and its negative keys.
const ACTIONS: [(&str, [&str; 2]); 3] = [
    ("move x", ["Right D GamepadRight LeftStickRight", "Left A GamepadLeft LeftStickLeft"]),
    ("move y", ["Down S GamepadDown LeftStickDown", "Up W GamepadUp LeftStickUp"]),
    ("jump", ["Space Up W GamepadSouth", ""]),
];

impl Ready {
    pub fn find(name: &str) -> Option<&'static Ready> {
        BEHAVIORS.iter().find(|ready| ready.name == name)
    }

    /// The new asset, and the edit that adds it with any input action that it needs and the project lacks.
    pub fn plan(&self, project: &Project, ids: &mut IdSource) -> Result<(Id, Edit)> {
        let name = unique_name(self.name, project.assets_of(&behavior::TYPE).map(|asset| &*asset.name));
        let (id, mut copy) = (ids.fresh(), project.clone());
        let start = Edit::batch([Edit::add_asset(&id, &behavior::TYPE, &name), self.bind_actions(project)?]);
        copy.apply(&start, &NODES)?;
        let graph = Draft::new(&mut copy, ids, &id).write(self.source)?.edits;
        Ok((id, Edit::batch([start].into_iter().chain(graph))))
    }

    fn bind_actions(&self, project: &Project) -> Result<Edit> {
        let mut actions = project.actions();
        for (name, sides) in ACTIONS {
            if self.source.contains(&format!("action:{name:?}")) && actions.iter().all(|own| *own.name != *name) {
                let [positive, negative] =
                    sides.map(|keys| keys.split_whitespace().map(Key::parse).collect::<Result<_>>());
                actions.push(Action { name: name.into(), positive: positive?, negative: negative? });
            }
        }
        Ok(Edit::Set { id: None, key: "actions".into(), value: Some(actions.iter().map(Action::to_value).collect()) })
    }
}
