//! Arithmetic on a number for each lane, in loops that the compiler turns into vector instructions.

use crate::nodes::{COMPARISONS, MathFn};
use crate::values::{bounded_coordinate, finite};
use pinwheel_model::MAX_COORDINATE;

pub const WIDTH: usize = 64;

pub type Column = [f64; WIDTH];

/// Takes two inputs and the result.
pub(super) type Kernel = fn(&Column, &Column, &mut Column);

#[inline(always)]
fn apply(a: &Column, b: &Column, result: &mut Column, run: impl Fn(f64, f64, f64) -> f64) {
    (0..WIDTH).for_each(|lane| result[lane] = run(a[lane], b[lane], 0.0));
}

macro_rules! with_kernel {
    ($run:expr) => {
        ($run, |a, b, result| apply(a, b, result, $run))
    };
}

pub(super) const ADD: (MathFn, Kernel) = with_kernel!(|a, b, _| a + b);
pub(super) const SUBTRACT: (MathFn, Kernel) = with_kernel!(|a, b, _| a - b);
pub(super) const MULTIPLY: (MathFn, Kernel) = with_kernel!(|a, b, _| a * b);
pub(super) const COPY: (MathFn, Kernel) = with_kernel!(|a, _, _| finite(a));

pub(super) fn kernel_of(run: MathFn) -> Option<Kernel> {
    fn compare<const TEST: usize>(a: &Column, b: &Column, result: &mut Column) {
        apply(a, b, result, COMPARISONS[TEST]);
    }
    let kernels: [Kernel; 6] = [compare::<0>, compare::<1>, compare::<2>, compare::<3>, compare::<4>, compare::<5>];
    COMPARISONS.iter().position(|test| std::ptr::fn_addr_eq(*test, run)).map(|test| kernels[test])
}

/// Some columns to read, and another to write.
#[inline]
pub(super) fn borrow<const COUNT: usize>(
    columns: &mut [Column],
    inputs: [usize; COUNT],
    result: usize,
) -> ([&Column; COUNT], &mut Column) {
    let (before, rest) = columns.split_at_mut(result);
    let (written, after) = rest.split_first_mut().expect("the result is a column");
    let (before, after) = (&*before, &*after);
    (inputs.map(|input| before.get(input).unwrap_or_else(|| &after[input - result - 1])), written)
}

/// One axis of a Move. Lanes beyond a group's size count for `is_for_all`, though nothing comes of them.
#[inline(never)]
pub(super) fn advance(axis: &mut Column, [offset, scale, dt]: [&Column; 3], lanes: u64, is_for_all: bool) {
    let next = |lane: usize, now: f64| now + offset[lane] * scale[lane] * dt[lane];
    let is_within = |lane: usize| next(lane, axis[lane]).abs() <= MAX_COORDINATE;
    match is_for_all && (0..WIDTH).filter(|&lane| is_within(lane)).count() == WIDTH {
        true => (0..WIDTH).for_each(|lane| axis[lane] = next(lane, axis[lane])),
        false => set_bits(lanes).for_each(|lane| axis[lane] = bounded_coordinate(next(lane, axis[lane]), axis[lane])),
    }
}

/// A bit for each lane that is not 0.
pub(super) fn true_lanes(column: &Column) -> u64 {
    if column.iter().fold(0, |bits, number| bits | number.to_bits()) == 0 {
        return 0;
    }
    let of_eight = |eight: &[f64; 8]| eight.iter().rev().fold(0, |bits, it| bits << 1 | u8::from(*it != 0.0));
    u64::from_le_bytes(std::array::from_fn(|byte| of_eight(&column.as_chunks().0[byte])))
}

/// From the lowest up.
#[inline]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
