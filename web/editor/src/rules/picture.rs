//! A few squares with actors on them, for the views to lay out.

use pinwheel_geometry::{DVec2, Rect};
use pinwheel_model::rules::{Appearance, Area, Figure, Operand, Orientation, Pattern, Square, Test, Trait};
use pinwheel_model::types::{character, frame, placeable, texture};
use pinwheel_model::{Asset, Project};
use std::sync::Arc;

/// Of an actor whose character has been deleted.
const MISSING_COLOR: u32 = 0x5a2b33;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// All that is shown.
    pub view: Area,
    pub frame: Area,
    pub ignored: Vec<Square>,
    /// Back to front.
    pub sprites: Vec<Sprite>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sprite {
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub at: Square,
    /// In squares; the anchor counts from the top left.
    pub size: [usize; 2],
    pub anchor: [u8; 2],
    pub orientation: Orientation,
    /// For a plain box.
    pub color: u32,
    /// A stored file, and the part of it that is shown, from 0 to 1.
    pub image: Option<(Arc<str>, Rect)>,
    pub is_main: bool,
}

impl Sprite {
    pub(super) fn of_appearance(project: &Project, asset: &Asset, appearance: &Appearance) -> Self {
        let image = project.picture(&appearance.picture).map(|(texture, cut)| {
            let whole = placeable::pair(&texture.values(), texture::SIZE).max(DVec2::ONE);
            let [min, size] = cut.map_or([DVec2::ZERO, whole], |cut| {
                [frame::ORIGIN, frame::SIZE].map(|slot| placeable::pair(&cut.values(), slot))
            });
            (Arc::<str>::from(texture.value(texture::FILE).text()), Rect::new(min / whole, size / whole))
        });
        Self {
            id: appearance.id.clone(),
            name: asset.name.clone(),
            size: appearance.size(),
            anchor: appearance.anchor,
            color: asset.value(character::TINT).color(),
            image: image.filter(|(file, _)| !file.is_empty()),
            ..Self::default()
        }
    }

    pub(super) fn of_figure(project: &Project, figure: &Figure) -> Self {
        let plain = Appearance::default();
        let sprite = match project.asset_of(&character::TYPE, &figure.character) {
            Some(asset) => {
                Self::of_appearance(project, asset, character::appearance(asset, &figure.appearance).unwrap_or(&plain))
            }
            None => Self { name: "A deleted character".into(), size: [1, 1], color: MISSING_COLOR, ..Self::default() },
        };
        Self { id: figure.id.clone(), at: figure.at, orientation: figure.orientation, ..sprite }
    }
}

/// The squares that it covers.
pub(super) fn squares_of(project: &Project, figure: &Figure) -> impl Iterator<Item = Square> + use<> {
    let at = figure.at;
    let footprint = character::footprint(project.asset(&figure.character), &figure.appearance, figure.orientation);
    footprint.into_iter().map(move |offset| at + offset)
}

/// Gives each actor the look and the turn that a condition asks of it, so that the picture shows what fits.
pub(super) fn picture_the_conditions(project: &Project, pattern: &mut Pattern) {
    for condition in pattern.conditions.iter().rev().filter(|it| !it.off && it.test == Test::Equal) {
        let (Operand::Actor(actor, part), Operand::Text(text)) = (&condition.left, &condition.right) else { continue };
        let Some(figure) = pattern.actors.iter_mut().find(|figure| figure.id == *actor) else { continue };
        let is_look = |asset: &Asset| asset.appearances.iter().any(|appearance| appearance.id == *text);
        match part {
            Trait::Appearance if project.asset(&figure.character).is_some_and(is_look) => {
                figure.appearance = text.clone()
            }
            Trait::Orientation => figure.orientation = Orientation::parse(text).unwrap_or(figure.orientation),
            _ => {}
        }
    }
}

/// By layer, and the main actor in front of its like.
pub(super) fn back_to_front<'a>(project: &Project, pattern: &Pattern, figures: &'a [Figure]) -> Vec<&'a Figure> {
    let mut sorted = Vec::from_iter(figures);
    sorted.sort_by_cached_key(|figure| {
        let layer = project.asset_of(&character::TYPE, &figure.character).map(|asset| asset.value(character::LAYER));
        (layer.map(|layer| layer.number() as u32), figure.id == pattern.main)
    });
    sorted
}

impl Picture {
    pub(super) fn new(project: &Project, pattern: &Pattern, figures: &[Figure], view: Area) -> Self {
        let sprite =
            |figure: &Figure| Sprite { is_main: figure.id == pattern.main, ..Sprite::of_figure(project, figure) };
        Self {
            view,
            frame: pattern.frame,
            ignored: pattern.ignored.iter().copied().filter(|square| pattern.frame.contains(*square)).collect(),
            sprites: back_to_front(project, pattern, figures).into_iter().map(sprite).collect(),
        }
    }
}
