use crate::difference::{Difference, Gap, contact_point};
use crate::{Hit, Key, Piece, SKIN, Shape};
use pinwheel_geometry::{DVec2, direction};

#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// In world space.
    pub shape: Shape,
    pub layers: Layers,
    pub is_trigger: bool,
    pub one_way: Option<OneWay>,
    pub friction: f64,
}

/// One bit for each layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layers {
    pub own: u16,
    pub meets: u16,
}

impl Layers {
    pub fn meet(self, other: Layers) -> bool {
        self.own & other.meets != 0 && other.own & self.meets != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneWay {
    pub side: DVec2,
    least_cosine: f64,
}

impl OneWay {
    /// It blocks contacts whose normal is at most `degrees` from `side`.
    pub fn new(side: DVec2, degrees: f64) -> Self {
        Self { side: side.normalize_or(DVec2::NEG_Y), least_cosine: direction(degrees).x - 1e-9 }
    }

    pub fn blocks(&self, normal: DVec2) -> bool {
        normal.dot(self.side) >= self.least_cosine
    }
}

impl Collider {
    pub fn is_solid_to(&self, other: &Collider) -> bool {
        !self.is_trigger && !other.is_trigger && self.layers.meet(other.layers)
    }

    /// The geometric mean, so that either surface can make the pair slide freely.
    pub fn friction_with(&self, other: &Collider) -> f64 {
        (self.friction * other.friction).sqrt()
    }

    /// Whether each that is one-way takes a contact whose normal leads from `other` to this one.
    pub(crate) fn faces(&self, other: &Collider, normal: DVec2) -> bool {
        other.one_way.is_none_or(|way| way.blocks(normal)) && self.one_way.is_none_or(|way| way.blocks(-normal))
    }

    /// Whether this one-way collider stands in the way of `body`, which is about to go by `motion`.
    /// The answer is settled while the two are apart and holds while they overlap, so it needs the last one.
    pub fn holds_up(&self, body: &Shape, motion: DVec2, slack: f64, held_before: bool) -> bool {
        let Some(way) = self.one_way else { return true };
        let lift = way.side * slack;
        let Some((gap, lifted)) = body.gap(DVec2::ZERO, &self.shape).zip(body.gap(lift, &self.shape)) else {
            return false;
        };
        if gap.distance <= 0.0 && (held_before || lifted.distance < -SKIN) {
            return held_before && way.blocks(gap.normal);
        }
        let (heading, length) = motion.normalize_and_length();
        let landing = body.sweep(lift, heading, length + slack, SKIN, &self.shape).filter(|_| length > SKIN);
        let is_leaving = gap.distance < 0.0 && motion.dot(way.side) > SKIN;
        !is_leaving && way.blocks(landing.map_or(lifted.normal, |landing| landing.gap.normal))
    }
}

/// A gap, with the two pieces that it lies between.
#[derive(Clone, Copy)]
pub(crate) struct Meeting<'a> {
    pub gap: Gap,
    pub moving: &'a Piece,
    pub still: &'a Piece,
}

impl Meeting<'_> {
    pub fn hit(&self, key: Key, offset: DVec2) -> Hit {
        let Gap { distance, normal } = self.gap;
        // Adding zero turns -0 into 0.
        Hit { key, distance, normal: normal + 0.0, point: contact_point(self.moving, offset, self.still, normal) + 0.0 }
    }
}

impl Shape {
    pub(crate) fn meetings<'a>(
        &'a self,
        offset: DVec2,
        still: &'a Shape,
        ask: impl Fn(&Difference) -> Option<Gap> + Copy,
    ) -> impl Iterator<Item = Meeting<'a>> {
        self.pieces.iter().flat_map(move |moving| {
            let meet = move |still| Some(Meeting { gap: ask(&Difference::new(moving, offset, still))?, moving, still });
            still.pieces.iter().filter_map(meet)
        })
    }

    pub(crate) fn nearest<'a>(&'a self, offset: DVec2, still: &'a Shape) -> Option<Meeting<'a>> {
        least(self.meetings(offset, still, |difference| Some(difference.gap())))
    }

    pub(crate) fn gap(&self, offset: DVec2, still: &Shape) -> Option<Gap> {
        self.nearest(offset, still).map(|meeting| meeting.gap)
    }

    pub(crate) fn sweep<'a>(
        &'a self,
        offset: DVec2,
        direction: DVec2,
        limit: f64,
        skin: f64,
        still: &'a Shape,
    ) -> Option<Meeting<'a>> {
        least(self.meetings(offset, still, |difference| difference.sweep(direction, limit, skin)))
    }

    /// Negative for an overlap, and `None` if either has no pieces.
    pub fn distance_to(&self, other: &Shape) -> Option<f64> {
        self.gap(DVec2::ZERO, other).map(|gap| gap.distance)
    }
}

fn least<'a>(meetings: impl Iterator<Item = Meeting<'a>>) -> Option<Meeting<'a>> {
    meetings.min_by(|a, b| a.gap.distance.total_cmp(&b.gap.distance))
}
