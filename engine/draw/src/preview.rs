//! One shader or one source on its own, for the editor's tabs and the shader service alike.

use crate::looks::{paint, painter_of};
use crate::{Body, DrawList, Emitter, Item, Look, Picture};
use pinwheel_geometry::{DVec2, Pose, Rect, Vec2};
use pinwheel_model::types::{particles, shader};
use pinwheel_model::{Asset, AssetType, Project, Value, parameter};
use pinwheel_text::Typesetter;
use std::sync::Arc;

/// The name of a picture that every renderer has, and its width and height.
pub const TEST_IMAGE: &str = "test-image";
pub const TEST_IMAGE_SIDE: u32 = 64;
const BACKGROUND: u32 = 0x14161c;

/// What a shader is shown on.
pub enum Subject<'a> {
    TestImage,
    /// A texture or a frame, and its size.
    Picture(&'a str, DVec2),
    /// The type and the resolved values of a sprite or a text.
    Wearer(&'a AssetType, &'a [Value]),
}

/// Straight RGBA: a ball of all hues with a chequered band, on nothing.
pub fn test_image() -> Vec<u8> {
    let pixel = |at: u32| {
        let (x, y, middle) = (at % TEST_IMAGE_SIDE, at / TEST_IMAGE_SIDE, f64::from(TEST_IMAGE_SIDE) / 2.0);
        let offset = DVec2::new(x.into(), y.into()) + 0.5 - middle;
        let hue = pinwheel_geometry::degrees_of(offset) / 60.0;
        let channel = |peak: f64| (2.0 - ((hue - peak + 3.0).rem_euclid(6.0) - 3.0).abs()).clamp(0.2, 1.0);
        let [red, green, blue] = match offset.y.abs() < 8.0 {
            true => [if (x / 8 + y / 8) % 2 == 0 { 0.95 } else { 0.2 }; 3],
            false => [0.0, 2.0, 4.0].map(channel),
        };
        [red, green, blue, (middle - 4.0 - offset.length()).clamp(0.0, 1.0)].map(|share| (share * 255.0).round() as u8)
    };
    (0..TEST_IMAGE_SIDE * TEST_IMAGE_SIDE).flat_map(pixel).collect()
}

impl DrawList {
    /// The subject in the middle, wearing the shader with these values; and how large it is.
    pub fn of_shader(
        project: &Project,
        worn: &Asset,
        subject: Subject,
        values: &[(Arc<str>, Value)],
        seconds: f64,
        typesetter: &Typesetter,
    ) -> (Self, DVec2) {
        let drawn = match subject {
            Subject::TestImage => None,
            Subject::Picture(picture, size) => Some((Look::of_picture(project, picture), size, 0xffffff)),
            Subject::Wearer(asset_type, values) => painter_of(asset_type)
                .map(|painter| paint(project, asset_type, painter, values))
                .map(|paint| (Arc::unwrap_or_clone(paint.look), paint.size.as_dvec2(), paint.color)),
        };
        let (mut look, size, color) = drawn.unwrap_or_else(|| {
            let body = Body::Picture(Picture { file: TEST_IMAGE.into(), frame: None, borders: None, repeat: false });
            (Look { body, ..Look::default() }, DVec2::splat(TEST_IMAGE_SIDE.into()), 0xffffff)
        });
        let given = |name: &str| values.iter().find(|(own, _)| **own == *name).map(|(_, value)| value);
        look.wear(project, worn, |parameter| parameter.fit(given(&parameter.name)));
        look.anchor = Vec2::splat(0.5);
        let item = Item::covering(Rect::new(DVec2::ZERO, size), color, 1.0, Arc::new(look));
        let (size, seconds) = (item.rect(typesetter).size(), shader::reads_time(&worn.graph).then_some(seconds));
        (Self { background: BACKGROUND, camera: None, seconds, items: vec![item] }, size)
    }

    /// A source at the origin, this long after its start, whether or not the asset is emitting.
    pub fn of_particles(project: &Project, asset: &Asset, values: &[(Arc<str>, Value)], seconds: f64) -> Self {
        let mut own = asset.values();
        (own[particles::EMITTING], own[particles::TIME_SCALE]) = (true.into(), 1.into());
        let set = |own: Arc<[Value]>, (name, value): &(Arc<str>, Value)| {
            parameter::with_value(&particles::TYPE, &own, name, value.clone())
        };
        let own = values.iter().fold(own.into(), set);
        let item = painter_of(&particles::TYPE).map(|painter| {
            let paint = paint(project, &particles::TYPE, painter, &own).of_source(project, &asset.id, &own);
            let emission = Emitter::start(&asset.id, &own, &Pose::IDENTITY, 0, 0.0).emission().clone();
            let rect = Rect::new(DVec2::ZERO, paint.size.as_dvec2());
            Item { emission: Some(emission), ..Item::covering(rect, paint.color, paint.opacity, paint.look) }
        });
        Self { background: BACKGROUND, camera: None, seconds: Some(seconds), items: Vec::from_iter(item) }
    }
}
