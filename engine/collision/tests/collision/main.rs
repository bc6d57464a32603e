mod characters;
mod queries;
mod random;

use pinwheel_collision::{Character, Collider, Gait, Key, Layers, Moved, OneWay, SKIN, Shape, Space};
use pinwheel_geometry::{DVec2, Figure, Pose, direction, dvec2};

const UP: DVec2 = DVec2::NEG_Y;
const PLAIN: Gait = Gait::plain(UP);

fn solid(figure: &Figure, pose: Pose) -> Collider {
    let layers = Layers { own: 1, meets: u16::MAX };
    Collider { shape: Shape::new(figure).placed(&pose), layers, is_trigger: false, one_way: None, friction: 0.0 }
}

fn block([left, top, right, bottom]: [f64; 4]) -> Collider {
    let (min, max) = (dvec2(left, top), dvec2(right, bottom));
    solid(&Figure::Box(max - min), Pose::at(min.midpoint(max)))
}

fn polygon(points: &[[f64; 2]]) -> Figure {
    Figure::Polygon(points.iter().copied().map(DVec2::from).collect())
}

/// Keys count from 1, which leaves 0 for a character.
fn space_of(colliders: impl IntoIterator<Item = Collider>) -> Space {
    let mut space = Space::default();
    (1..).zip(colliders).for_each(|(key, collider)| space.set(key, collider));
    space
}

struct Hero {
    space: Space,
    figure: Figure,
    pose: Pose,
    friction: f64,
    ignores_one_way: bool,
    above: Vec<Key>,
}

impl Hero {
    fn new(figure: Figure, at: [f64; 2], world: impl IntoIterator<Item = Collider>) -> Self {
        let (space, pose) = (space_of(world), Pose::at(at.into()));
        Self { space, figure, pose, friction: 0.0, ignores_one_way: false, above: Vec::new() }
    }

    fn go(&mut self, motion: impl Into<DVec2>, gait: &Gait) -> Moved {
        self.space.set(0, Collider { friction: self.friction, ..solid(&self.figure, self.pose) });
        let Self { space, ignores_one_way, above, .. } = &*self;
        let character =
            Character { space, colliders: &[0], is_obstacle: &|_| true, ignores_one_way: *ignores_one_way, above };
        let moved = character.travel(motion.into(), gait);
        self.pose.position += moved.offset;
        self.above.clone_from(&moved.above);
        moved
    }

    fn repeat(&mut self, times: u32, motion: impl Into<DVec2> + Copy, gait: &Gait) -> DVec2 {
        (0..times).for_each(|_| drop(self.go(motion, gait)));
        self.pose.position
    }
}

#[track_caller]
fn assert_near(actual: DVec2, expected: impl Into<DVec2>, tolerance: f64) {
    let expected = expected.into();
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
