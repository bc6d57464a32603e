use glam::{DVec2, dvec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn new(min: DVec2, size: DVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn centred(centre: DVec2, size: DVec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        let at = |point| Self { min: point, max: point };
        points.into_iter().map(at).reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [DVec2; 4] {
        [self.min, dvec2(self.max.x, self.min.y), self.max, dvec2(self.min.x, self.max.y)]
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn overlaps(&self, other: &Rect) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
