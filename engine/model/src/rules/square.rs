use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Sub};

/// A square of a grid, or the way from one to another. y goes up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

impl Square {
    pub const ORIGIN: Self = Self::new(0, 0);
    /// Leaves room to add any few squares.
    pub const MAX: i32 = 1_000_000;

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn nearest(x: f64, y: f64) -> Self {
        [x, y].map(|axis| ((axis + 0.5).floor() as i32).clamp(-Self::MAX, Self::MAX)).into()
    }

    pub(super) fn is_in_range(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= Self::MAX.unsigned_abs()
    }
}

impl From<[i32; 2]> for Square {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Square> for [i32; 2] {
    fn from(square: Square) -> Self {
        [square.x, square.y]
    }
}

impl Add for Square {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Square {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A rectangle of squares, from the bottom left one to the top right one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub min: Square,
    pub max: Square,
}

impl Area {
    pub fn contains(self, square: Square) -> bool {
        self.clamp(square) == square
    }

    pub fn clamp(self, square: Square) -> Square {
        Square::new(square.x.max(self.min.x).min(self.max.x), square.y.max(self.min.y).min(self.max.y))
    }

    pub fn including(self, square: Square) -> Self {
        Self {
            min: Square::new(self.min.x.min(square.x), self.min.y.min(square.y)),
            max: Square::new(self.max.x.max(square.x), self.max.y.max(square.y)),
        }
    }

    /// In columns and rows.
    pub fn size(self) -> Square {
        self.max - self.min + Square::new(1, 1)
    }

    /// Column by column from the left, each from the bottom.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.min.x..=self.max.x).flat_map(move |x| (self.min.y..=self.max.y).map(move |y| Square::new(x, y)))
    }
}
