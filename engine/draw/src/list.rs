use crate::Emission;
use pinwheel_geometry::{DVec2, Pose, Rect, Vec2, convex_contains};
use pinwheel_model::Id;
use pinwheel_model::types::placeable::anchored;
use pinwheel_text::{TextBlock, Typesetter};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    pub background: u32,
    pub camera: Option<Camera>,
    /// Game time, if any item looks different as it passes.
    pub seconds: Option<f64>,
    /// Back to front, in world space, unculled.
    pub items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub centre: Vec2,
    /// Of the picture, in pixels.
    pub size: Vec2,
    pub zoom: f32,
    /// A change is a cut, and is never interpolated.
    pub continuity: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// The same from tick to tick, and small enough to index a table.
    pub id: u32,
    /// A change is a cut, and is never interpolated.
    pub continuity: u32,
    pub position: Vec2,
    pub degrees: f32,
    pub scale: f32,
    pub flipped: bool,
    /// Unused by a text, which is as large as it measures.
    pub size: Vec2,
    pub color: u32,
    pub opacity: f32,
    /// A convex polygon in world space.
    pub clip: Option<Arc<[Vec2]>>,
    pub look: Arc<Look>,
    /// Of a particle source.
    pub emission: Option<Arc<Emission>>,
}

/// The part of an item that seldom changes, and that many items share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub body: Body,
    pub anchor: Vec2,
    pub shader: Option<Id>,
    pub blend: Blend,
    pub nearest: bool,
    /// The shader's number and colour parameters, in the order of their nodes.
    pub values: Vec<f32>,
    /// The shader's second texture.
    pub second: Option<Picture>,
    pub is_second_nearest: bool,
}

/// Lets two `Arc`s of one look compare by their addresses. Its numbers are finite.
impl Eq for Look {}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Body {
    #[default]
    Box,
    Picture(Picture),
    Text(TextBlock),
    Particles(Source),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The particles asset.
    pub graph: Id,
    pub picture: Option<Picture>,
    /// The graph's parameters, in the order of their nodes.
    pub values: Vec<f32>,
    pub lifetime: f64,
    pub max_particles: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub file: Arc<str>,
    /// x, y, width and height in image pixels.
    pub frame: Option<[f32; 4]>,
    /// Left, top, right and bottom.
    pub borders: Option<[f32; 4]>,
    pub repeat: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blend {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
}

impl Blend {
    pub fn name(self) -> &'static str {
        ["normal", "add", "multiply", "screen"][self as usize]
    }

    pub fn parse(name: &str) -> Self {
        [Self::Add, Self::Multiply, Self::Screen].into_iter().find(|blend| blend.name() == name).unwrap_or_default()
    }
}

impl Item {
    /// An unturned item that covers `rect`, if its look is anchored at the top left.
    pub fn covering(rect: Rect, color: u32, opacity: f32, look: Arc<Look>) -> Self {
        let (position, size) = (rect.min.as_vec2(), rect.size().as_vec2());
        Self {
            id: 0,
            continuity: 0,
            position,
            degrees: 0.0,
            scale: 1.0,
            flipped: false,
            size,
            color,
            opacity,
            clip: None,
            look,
            emission: None,
        }
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.position.as_dvec2(), self.degrees.into(), self.scale.into(), self.flipped)
    }

    /// What the item covers, before its pose.
    pub fn rect(&self, typesetter: &Typesetter) -> Rect {
        let size = if let Body::Text(block) = &self.look.body { typesetter.measure(block).into() } else { self.size };
        anchored(size.as_dvec2(), self.look.anchor.as_dvec2())
    }

    pub fn clip_polygon(&self) -> Option<Vec<DVec2>> {
        self.clip.as_ref().map(|clip| clip.iter().copied().map(Vec2::as_dvec2).collect())
    }

    /// Particles cannot be pointed at.
    pub fn contains(&self, point: DVec2, typesetter: &Typesetter) -> bool {
        self.emission.is_none()
            && self.rect(typesetter).contains(self.pose().local_point(point))
            && self.clip_polygon().is_none_or(|clip| convex_contains(&clip, point))
    }
}

/// Finds the items of a list by id.
#[derive(Default)]
pub(crate) struct ItemIndex(Vec<u32>);

impl ItemIndex {
    pub fn new(items: &[Item]) -> Self {
        let mut indices = vec![u32::MAX; items.iter().map(|item| item.id as usize + 1).max().unwrap_or(0)];
        (0..).zip(items).for_each(|(index, item)| indices[item.id as usize] = index);
        Self(indices)
    }

    pub fn get(&self, id: u32) -> Option<usize> {
        self.0.get(id as usize).filter(|&&index| index != u32::MAX).map(|&index| index as usize)
    }
}
