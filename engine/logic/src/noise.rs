//! Smooth random fields. Saved games depend on their values, so these must never change.

use pinwheel_geometry::{DVec2, DVec3, dvec2, dvec3};

/// SplitMix64's finaliser over a lattice point and a seed.
fn scramble(point: DVec3, seed: f64) -> u64 {
    [point.x, point.y, point.z, seed].into_iter().fold(0, |sum: u64, part| {
        let bits = (sum ^ (part + 0.0).to_bits()).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    })
}

/// One of the twelve directions to the edges of a cube.
fn gradient(point: DVec3, seed: f64) -> DVec3 {
    let pick = scramble(point, seed) % 12;
    let [a, b] = [pick & 1, pick & 2].map(|bit| if bit == 0 { 1.0 } else { -1.0 });
    [dvec3(a, b, 0.0), dvec3(a, 0.0, b), dvec3(0.0, a, b)][pick as usize / 4]
}

pub(crate) fn perlin(at: DVec3, seed: f64) -> f64 {
    let (cell, within) = (at.floor(), at - at.floor());
    let fade = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    let share = |corner: u8| {
        let offset = dvec3((corner & 1).into(), (corner >> 1 & 1).into(), (corner >> 2).into());
        let weight = (offset * fade + (1.0 - offset) * (1.0 - fade)).element_product();
        if weight == 0.0 { 0.0 } else { weight * gradient(cell + offset, seed).dot(within - offset) }
    };
    (0..8).map(share).sum::<f64>().clamp(-1.0, 1.0)
}

pub(crate) fn simplex(at: DVec2, seed: f64) -> f64 {
    let (skew, unskew) = ((3f64.sqrt() - 1.0) / 2.0, (3.0 - 3f64.sqrt()) / 6.0);
    let cell = (at + at.element_sum() * skew).floor();
    let from = |corner: DVec2| at - (corner - corner.element_sum() * unskew);
    let middle = if from(cell).x > from(cell).y { DVec2::X } else { DVec2::Y };
    let share = |corner: DVec2| {
        let falloff = (0.5 - from(corner).length_squared()).max(0.0);
        falloff * falloff * falloff * falloff * gradient(corner.extend(0.0), seed).truncate().dot(from(corner))
    };
    (70.0 * [cell, cell + middle, cell + 1.0].map(share).iter().sum::<f64>()).clamp(-1.0, 1.0)
}

/// The distances to the two nearest of the points that lie one in each cell, and a share that belongs to the nearest.
pub(crate) fn cellular(at: DVec2, seed: f64) -> [f64; 3] {
    let mut found = [f64::MAX, f64::MAX, 0.0];
    for around in 0..25 {
        let cell = at.floor() + dvec2((around % 5 - 2).into(), (around / 5 - 2).into());
        let bits = scramble(cell.extend(0.0), seed);
        let [x, y, region] = [0, 21, 42].map(|shift| (bits >> shift & 0x1f_ffff) as f64 / f64::from(1 << 21));
        let distance = at.distance(cell + dvec2(x, y));
        found = if distance < found[0] {
            [distance, found[0], region]
        } else {
            [found[0], found[1].min(distance), found[2]]
        };
    }
    found
}
