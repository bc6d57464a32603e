use super::Square;
use pinwheel_geometry::Transform;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const NAMES: [&str; 8] = ["0", "90", "180", "270", "flip-x", "d2", "flip-y", "d1"];

/// One of the eight ways to lie on a square: mirrored left to right or not, then turned clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "&str")]
#[schemars(with = "String", extend("enum" = NAMES))]
pub struct Orientation(u8);

impl Orientation {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    fn new(is_mirrored: bool, quarter_turns: i32) -> Self {
        Self(u8::from(is_mirrored) * 4 + quarter_turns.rem_euclid(4) as u8)
    }

    pub fn parse(name: &str) -> Option<Self> {
        Self::all().find(|orientation| orientation.name() == name)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    /// Its place in [`Self::all`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_upright(&self) -> bool {
        self.0 == 0
    }

    pub fn is_mirrored(self) -> bool {
        self.0 >= 4
    }

    pub fn quarter_turns(self) -> i32 {
        (self.0 % 4).into()
    }

    /// The nearest to how an object is turned.
    pub fn of(transform: Transform) -> Self {
        let turns = (transform.rotation / 90.0).round() as i32 % 4;
        Self::new(transform.mirror_x != transform.mirror_y, turns + 2 * i32::from(transform.mirror_y))
    }

    pub fn transform(self, scale: f64) -> Transform {
        let rotation = f64::from(self.quarter_turns() * 90);
        Transform { scale, rotation, mirror_x: self.is_mirrored(), mirror_y: false }
    }

    pub fn then(self, next: Self) -> Self {
        let own = if next.is_mirrored() { -self.quarter_turns() } else { self.quarter_turns() };
        Self::new(self.is_mirrored() != next.is_mirrored(), next.quarter_turns() + own)
    }

    pub fn inverse(self) -> Self {
        if self.is_mirrored() { self } else { Self::new(false, -self.quarter_turns()) }
    }

    pub fn apply(self, offset: Square) -> Square {
        let mirrored = Square::new(if self.is_mirrored() { -offset.x } else { offset.x }, offset.y);
        (0..self.quarter_turns()).fold(mirrored, |offset, _| Square::new(offset.y, -offset.x))
    }
}

impl TryFrom<String> for Orientation {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::parse(&name).ok_or_else(|| format!("an orientation is one of {}", NAMES.join(", ")))
    }
}

impl From<Orientation> for &'static str {
    fn from(orientation: Orientation) -> Self {
        orientation.name()
    }
}
