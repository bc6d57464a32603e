//! One straight sweep of a character's colliders against the solids of a space.

use crate::collider::Meeting;
use crate::difference::{Difference, Gap};
use crate::{Character, Collider, Hit, Key, Piece, SKIN};
use pinwheel_geometry::{DVec2, Rect};

/// How near a one-way collider has to be for a character to remember which side of it it is on.
const WATCHED_DISTANCE: f64 = 64.0;

#[derive(Clone, Copy)]
pub(crate) struct Obstacle<'a> {
    pub hit: Hit,
    pub piece: &'a Piece,
    pub friction: f64,
}

#[derive(Clone, Copy)]
struct Pair<'a> {
    key: Key,
    own: &'a Collider,
    other: &'a Collider,
}

fn shifted(area: Rect, offset: DVec2) -> Rect {
    Rect { min: area.min + offset, max: area.max + offset }
}

impl<'a> Character<'a> {
    fn pairs<I>(&self, offset: DVec2, near: impl Fn(Rect) -> I + Copy) -> impl Iterator<Item = Pair<'a>>
    where
        I: Iterator<Item = (Key, &'a Collider)>,
    {
        let own = self.colliders.iter().filter_map(|&key| self.space.get(key));
        let with_areas = own.filter_map(move |own| Some((own, shifted(own.shape.bounds()?, offset))));
        with_areas.flat_map(move |(own, area)| near(area).map(move |(key, other)| Pair { key, own, other })).filter(
            |pair| {
                pair.own.is_solid_to(pair.other)
                    && !self.colliders.contains(&pair.key)
                    && !(self.ignores_one_way && pair.other.one_way.is_some())
                    && (self.is_obstacle)(pair.key)
            },
        )
    }

    /// A one-way collider lets go of what is inside it, unless it rose into something that was above it.
    fn can_block(&self, pair: &Pair, offset: DVec2) -> bool {
        (pair.own.one_way.is_none() && pair.other.one_way.is_none())
            || self.above.contains(&pair.key)
            || pair.own.shape.gap(offset, &pair.other.shape).is_some_and(|gap| gap.distance >= -SKIN)
    }

    fn meetings(
        &self,
        pair: Pair<'a>,
        offset: DVec2,
        ask: impl Fn(&Difference) -> Option<Gap> + Copy,
    ) -> impl Iterator<Item = (Pair<'a>, Meeting<'a>)> {
        let all = pair.own.shape.meetings(offset, &pair.other.shape, ask);
        all.filter(move |meeting| pair.own.faces(pair.other, meeting.gap.normal) && self.can_block(&pair, offset))
            .map(move |meeting| (pair, meeting))
    }

    /// Of several obstacles at one distance it gives the most glancing, so that sliding along it finds the others.
    pub(crate) fn sweep(&self, offset: DVec2, direction: DVec2, limit: f64) -> Option<Obstacle<'a>> {
        let space = self.space;
        let ask = |difference: &Difference| difference.sweep(direction, limit, SKIN);
        let pairs = self.pairs(offset, |area| space.along(area, direction, limit));
        let rank = |meeting: &Meeting| meeting.gap.distance - meeting.gap.normal.dot(direction) * 1e-9;
        let first =
            pairs.flat_map(|pair| self.meetings(pair, offset, ask)).min_by(|a, b| rank(&a.1).total_cmp(&rank(&b.1)))?;
        let distance = first.1.gap.distance;
        let stop = offset + direction * distance;
        let (pair, meeting) = self.across_seam(first.1, stop, direction).unwrap_or(first);
        let hit = Hit { distance, ..meeting.hit(pair.key, stop) };
        Some(Obstacle { hit, piece: meeting.still, friction: pair.own.friction_with(pair.other) })
    }

    /// A corner that is flush with a surface which the character also touches is no obstacle: that surface is.
    fn across_seam(&self, corner: Meeting, offset: DVec2, direction: DVec2) -> Option<(Pair<'a>, Meeting<'a>)> {
        let normal = Difference::new(corner.moving, offset, corner.still).around_the_corner(corner.gap.normal)?;
        let space = self.space;
        let ask = |difference: &Difference| {
            Some(difference.gap()).filter(|gap| gap.distance <= SKIN && gap.normal.dot(normal) > 0.9999)
        };
        let pairs = self.pairs(offset, |area| space.within(area.grown(SKIN)));
        let mut surfaces = pairs.flat_map(|pair| self.meetings(pair, offset, ask));
        surfaces.find(|(_, surface)| {
            !std::ptr::eq(surface.still, corner.still) && surface.gap.normal.dot(direction) < -1e-9
        })
    }

    /// The one-way colliders nearby that the character is on the blocking side of.
    pub(crate) fn one_ways_below(&self, offset: DVec2) -> Vec<Key> {
        let space = self.space;
        let pairs = self.pairs(offset, |area| {
            space.within(area.grown(WATCHED_DISTANCE)).filter(|(_, other)| other.one_way.is_some())
        });
        let is_below = |pair: &Pair| {
            let gap = pair.own.shape.gap(offset, &pair.other.shape);
            gap.is_some_and(|gap| pair.own.faces(pair.other, gap.normal)) && self.can_block(pair, offset)
        };
        pairs.filter(is_below).map(|pair| pair.key).collect()
    }

    /// How far up the character would have to go to stand on `ground` rather than in it.
    pub fn sunk_into(&self, ground: Key, up: DVec2) -> f64 {
        let own = self.colliders.iter().filter_map(|&key| self.space.get(key));
        let gaps = own.filter_map(|own| {
            own.shape.gap(DVec2::ZERO, &self.space.get(ground).filter(|ground| own.is_solid_to(ground))?.shape)
        });
        gaps.filter(|gap| gap.normal.dot(up) > 0.5).map(|gap| -gap.distance / gap.normal.dot(up)).fold(0.0, f64::max)
    }
}
