//! What each visible asset type looks like. A new one is a row of [`PAINTERS`].

use crate::{Blend, Body, Item, Look, Picture, Source};
use pinwheel_geometry::{DVec2, Rect, Vec2};
use pinwheel_model::rules::Appearance;
use pinwheel_model::types::placeable::pair;
use pinwheel_model::types::{character, font, frame, grid, particles, shader, sprite, text, texture};
use pinwheel_model::{Asset, AssetType, Id, Parameter, Project, Value};
use pinwheel_text::{Align, TextBlock, Typesetter};
use std::sync::Arc;

/// All that an object's values say about how it is drawn.
#[derive(Clone)]
pub(crate) struct Paint {
    pub look: Arc<Look>,
    pub size: Vec2,
    pub color: u32,
    pub opacity: f32,
    pub sorts_with_parent: bool,
    /// It looks different as time passes.
    pub is_timed: bool,
    /// Of an actor: added to its z, and its size in squares.
    pub layer: f64,
    squares: Option<Vec2>,
}

/// Gives the body, its size, and whether it is sampled nearest.
type Painter = fn(&Project, &[Value]) -> (Body, Vec2, bool);

static PAINTERS: &[(&AssetType, Painter)] = &[
    (&sprite::TYPE, sprite_body),
    (&text::TYPE, text_body),
    (&particles::TYPE, particle_body),
    (&grid::TYPE, grid_body),
    (&character::TYPE, |_, _| Default::default()),
];

pub(crate) fn painter_of(asset_type: &AssetType) -> Option<Painter> {
    PAINTERS.iter().find(|(painted, _)| painted.is(asset_type)).map(|(_, painter)| *painter)
}

pub(crate) fn paint(project: &Project, asset_type: &AssetType, painter: Painter, values: &[Value]) -> Paint {
    let slot = |key| asset_type.schema.slot(key);
    let (body, size, nearest) = painter(project, values);
    let shader =
        asset_type.schema.find("shader").and_then(|(slot, _)| project.asset_of(&shader::TYPE, values[slot].text()));
    let corner = if asset_type.is(&grid::TYPE) { Vec2::Y } else { Vec2::ZERO };
    let anchor = asset_type.schema.find("anchorX").map_or(corner, |(slot, _)| pair(values, slot).as_vec2());
    let mut look = Look { body, anchor, blend: Blend::parse(values[slot("blend")].text()), nearest, ..Look::default() };
    shader.inspect(|shader| look.wear(project, shader, |parameter| parameter.value(asset_type, values)));
    Paint {
        look: Arc::new(look),
        layer: 0.0,
        squares: None,
        is_timed: shader.is_some_and(|shader| shader::reads_time(&shader.graph)),
        size,
        color: values[slot("color")].color(),
        opacity: values[slot("opacity")].number() as f32,
        sorts_with_parent: values[slot("sortWithParent")].is_on(),
    }
}

impl Paint {
    /// Gives a character's paint the appearance that its values name.
    pub fn of_actor(mut self, project: &Project, asset: &Id, values: &[Value]) -> Self {
        let (plain, id) = (Appearance::default(), values[character::APPEARANCE].text());
        let appearance = project.asset(asset).and_then(|asset| character::appearance(asset, id)).unwrap_or(&plain);
        let (look, squares) = (Arc::make_mut(&mut self.look), Vec2::from(appearance.size().map(|side| side as f32)));
        Look { body: look.body, nearest: look.nearest, .. } = Look::of_picture(project, &appearance.picture);
        look.anchor = (Vec2::from(appearance.anchor.map(f32::from)) + 0.5) / squares;
        let size = squares * grid::DEFAULT_SQUARE_SIZE as f32;
        Self { size, squares: Some(squares), layer: values[character::LAYER].number(), ..self }
    }

    /// Under a grid with squares of this size, or under anything else.
    pub fn size_on(&self, square_size: Option<f32>) -> Vec2 {
        self.squares.zip(square_size).map_or(self.size, |(squares, side)| squares * side)
    }
    /// Makes many particles of the paint of one.
    pub fn of_source(mut self, project: &Project, asset: &Id, values: &[Value]) -> Self {
        let (look, parameters) = (Arc::make_mut(&mut self.look), project.asset(asset).map(Asset::parameters));
        let number = |parameter: &Parameter| parameter.value(&particles::TYPE, values).number() as f32;
        look.body = Body::Particles(Source {
            graph: asset.clone(),
            picture: look.picture().cloned(),
            values: parameters.iter().flatten().map(number).collect(),
            lifetime: values[particles::LIFETIME].number(),
            max_particles: values[particles::MAX_PARTICLES].number() as u32,
        });
        Self { is_timed: true, ..self }
    }
}

/// What an object that follows this asset would draw over, before its pose.
pub fn drawn_rect(project: &Project, asset: &Asset, typesetter: &Typesetter) -> Option<Rect> {
    let painter = painter_of(asset.asset_type).filter(|_| !asset.is(&particles::TYPE))?;
    let mut paint = paint(project, asset.asset_type, painter, &asset.values());
    if asset.is(&character::TYPE) {
        paint = paint.of_actor(project, &asset.id, &asset.values());
    }
    Some(Item::covering(Rect::new(DVec2::ZERO, paint.size.as_dvec2()), paint.color, 1.0, paint.look).rect(typesetter))
}

impl Look {
    pub fn picture(&self) -> Option<&Picture> {
        if let Body::Picture(picture) = &self.body { Some(picture) } else { None }
    }

    pub(crate) fn wear(&mut self, project: &Project, shader: &Asset, value_of: impl Fn(&Parameter) -> Value) {
        let (pictures, numbers): (Vec<_>, Vec<_>) = shader.parameters().into_iter().partition(Parameter::is_picture);
        let second = pictures.first().map(|parameter| Look::of_picture(project, value_of(parameter).text()));
        self.shader = Some(shader.id.clone());
        self.values = numbers.iter().map(|parameter| value_of(parameter).number() as f32).collect();
        self.second = second.as_ref().and_then(Look::picture).cloned();
        self.is_second_nearest = second.is_some_and(|second| second.nearest);
    }
    /// A texture or one of its frames, anchored at the top left; a plain box if `reference` names neither.
    pub fn of_picture(project: &Project, reference: &str) -> Look {
        let Some((asset, frame)) = project.picture(reference) else { return Look::default() };
        let values = frame.map(|frame| frame.values());
        let four = |first: usize| {
            values.as_ref().map(|values| [0, 1, 2, 3].map(|offset| values[first + offset].number() as f32))
        };
        let picture = Picture {
            file: asset.value(texture::FILE).text().into(),
            frame: four(frame::ORIGIN),
            borders: four(frame::BORDERS).filter(|borders| *borders != [0.0; 4]),
            repeat: values.as_ref().is_some_and(|values| values[frame::FILL].text() == "repeat"),
        };
        let body = if picture.file.is_empty() { Body::Box } else { Body::Picture(picture) };
        Look { body, nearest: asset.value(texture::FILTER).text() == "nearest", ..Look::default() }
    }
}

fn sprite_body(project: &Project, values: &[Value]) -> (Body, Vec2, bool) {
    let Look { body, nearest, .. } = Look::of_picture(project, values[sprite::TEXTURE].text());
    (body, pair(values, sprite::SIZE).as_vec2(), nearest)
}

fn grid_body(project: &Project, values: &[Value]) -> (Body, Vec2, bool) {
    let Look { body, nearest, .. } = Look::of_picture(project, values[grid::TEXTURE].text());
    (body, grid::rect(values).size().as_vec2(), nearest)
}

fn particle_body(project: &Project, values: &[Value]) -> (Body, Vec2, bool) {
    let Look { body, nearest, .. } = Look::of_picture(project, values[particles::TEXTURE].text());
    (body, Vec2::splat(values[particles::SIZE].number() as f32), nearest)
}

fn text_body(project: &Project, values: &[Value]) -> (Body, Vec2, bool) {
    let font = project.asset_of(&font::TYPE, values[text::FONT].text());
    let file = font.map(|font| font.value(font::FILE));
    let file = file.as_ref().map(Value::text).filter(|file| !file.is_empty());
    let (size, align) = (values[text::FONT_SIZE].number() as f32, Align::parse(values[text::ALIGN].text()));
    let nearest = font.is_some_and(|font| font.value(font::FILTER).text() == "nearest");
    (Body::Text(TextBlock::new(values[text::TEXT].text(), file, size, align)), Vec2::ZERO, nearest)
}
