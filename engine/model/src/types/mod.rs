//! The asset types. A new one is a module here and a row of [`ASSET_TYPES`].

pub mod animation;
pub mod behavior;
pub mod camera;
pub mod character;
pub mod clip;
pub mod collider;
pub mod container;
pub mod curve;
pub mod data_table;
pub mod font;
pub mod frame;
pub mod grid;
pub mod joint;
pub mod particles;
pub mod placeable;
pub mod rigidbody;
pub mod scene;
pub mod script;
pub mod settings;
pub mod shader;
pub mod sound;
pub mod sprite;
pub mod state_machine;
pub mod structure;
pub mod text;
pub mod texture;
pub mod variables;

use crate::{Code, Error, FileKind, GraphKind, Kind, Result, Schema, Value};
use pinwheel_geometry::{Rect, Transform};

pub static ASSET_TYPES: &[&AssetType] = &[
    &scene::TYPE,
    &sprite::TYPE,
    &text::TYPE,
    &camera::TYPE,
    &clip::TYPE,
    &collider::TYPE,
    &rigidbody::TYPE,
    &joint::TYPE,
    &container::TYPE,
    &behavior::TYPE,
    &particles::TYPE,
    &grid::TYPE,
    &character::TYPE,
    &script::TYPE,
    &texture::TYPE,
    &font::TYPE,
    &sound::TYPE,
    &state_machine::TYPE,
    &animation::TYPE,
    &curve::TYPE,
    &variables::TYPE,
    &structure::TYPE,
    &data_table::TYPE,
    &shader::TYPE,
];

#[derive(Debug)]
pub struct AssetType {
    /// Permanent: documents use it.
    pub id: &'static str,
    pub label: &'static str,
    pub plural: &'static str,
    pub help: &'static str,
    pub schema: Schema,
    pub content: Content,
    pub placement: Placement,
    pub shape: Option<Shape>,
}

/// What an asset holds beside its properties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Nothing,
    Objects,
    Graph(GraphKind),
    Frames,
    /// The rows of a timeline.
    Rows,
    /// Nothing, but its points are drawn in a tab.
    Curve,
    /// Appearances, a rule tree and declarations.
    Rules,
    /// The text of a script.
    Source,
    /// Declarations and nothing else.
    Variables,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    Never,
    /// Follows its parents' position only. The schema starts with [`placeable::ENABLED`].
    Positioned,
    /// The schema goes on with scale, rotation and the two mirrors.
    Transformed,
}

/// The rectangle that an object takes up, for types whose properties alone decide it.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub rect: fn(&[Value]) -> Rect,
    /// How the scene view outlines an object that draws nothing in the game.
    pub outline: fn(&[Value]) -> Option<Outline>,
    /// Whether handles may set its width and height.
    pub resizable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    pub color: u32,
    pub dashed: bool,
}

impl AssetType {
    pub fn find(id: &str) -> Result<&'static AssetType> {
        ASSET_TYPES.iter().copied().find(|asset_type| asset_type.id == id).ok_or_else(|| {
            let ids: Vec<_> = ASSET_TYPES.iter().map(|asset_type| asset_type.id).collect();
            Error::new(Code::TypeUnknown, format!("There is no asset type {id:?}."))
                .hint(format!("Use one of {}.", ids.join(", ")))
        })
    }

    pub fn is(&self, other: &AssetType) -> bool {
        std::ptr::eq(self, other)
    }

    pub fn is_placeable(&self) -> bool {
        self.placement != Placement::Never
    }

    pub fn has_tab(&self) -> bool {
        !matches!(self.content, Content::Nothing | Content::Variables)
    }

    pub fn declares(&self) -> bool {
        matches!(self.content, Content::Variables | Content::Rules) || self.is_behavior()
    }

    /// Whether it hears events and acts on its parent, as a graph or as a script.
    pub fn is_behavior(&self) -> bool {
        matches!(self.content, Content::Graph(GraphKind::Behavior) | Content::Source)
    }

    /// Whether a reference to one of `types` may name an asset of this type.
    pub fn is_among(&self, types: &[&str]) -> bool {
        types.contains(&self.id) || self.is_placeable() && types.contains(&"placeable")
    }

    /// The kind of upload that an asset of this type stands for.
    pub fn file_kind(&self) -> Option<FileKind> {
        self.schema.0.iter().find_map(|property| if let Kind::File(kind) = property.kind { Some(kind) } else { None })
    }

    pub fn transform(&self, values: &[Value]) -> Option<Transform> {
        (self.placement == Placement::Transformed).then(|| placeable::transform(values))
    }
}

impl PartialEq for AssetType {
    fn eq(&self, other: &Self) -> bool {
        self.is(other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Properties and variables share one set of keys, and stored projects may use any other name for a variable.
    #[test]
    fn a_type_that_declares_variables_gains_only_keys_that_no_variable_can_have() {
        let released = [
            ("behavior", "enabled runWhilePaused tags"),
            ("variables", "scope persistent"),
            (
                "character",
                "enabled scale rotation mirrorX mirrorY appearance layer color opacity blend shader sortWithParent tags",
            ),
            (
                "grid",
                "enabled scale rotation mirrorX mirrorY columns rows squareSize wrapX wrapY interval seed matching \
                 follow color texture opacity blend sortWithParent tags",
            ),
        ];
        for asset_type in ASSET_TYPES.iter().filter(|asset_type| asset_type.declares()) {
            let keys = asset_type.schema.0.iter().map(|property| property.key);
            let taken: Vec<_> = keys.filter(|key| crate::variable::check_name(key).is_ok()).collect();
            let family = if asset_type.is_behavior() { "behavior" } else { asset_type.id };
            let allowed = released.iter().find(|(id, _)| *id == family).map_or("", |(_, keys)| keys);
            assert_eq!(taken.join(" "), allowed, "start a new key of {} with $", asset_type.id);
        }
    }

    #[test]
    fn schemas_start_with_the_shared_slots_and_accept_their_defaults() {
        for asset_type in ASSET_TYPES {
            let shared = match asset_type.placement {
                Placement::Never => 0,
                Placement::Positioned => 1,
                Placement::Transformed => 5,
            };
            assert_eq!(asset_type.schema.0[..shared], container::SCHEMA.0[..shared], "{}", asset_type.id);
            assert_eq!(asset_type.schema.find("tags").is_some(), asset_type.is_placeable(), "{}", asset_type.id);
            for (slot, property) in asset_type.schema.0.iter().enumerate() {
                let default = property.kind.default_value();
                assert_eq!(property.kind.accept(&default), Some(default));
                assert_eq!(asset_type.schema.slot(property.key), slot, "{} is declared twice", property.key);
            }
        }
    }
}
