//! Cutting a picture into the cells that a nine-slice draws.

use pinwheel_geometry::{Rect, dvec2};

/// Beyond this many repeats along one axis, the middle stretches instead.
const MAX_TILES: f64 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cell {
    /// In the item's own space.
    pub target: Rect,
    /// In texels.
    pub source: Rect,
}

/// A target and a source interval along one axis.
type Span = ([f64; 2], [f64; 2]);

pub(crate) fn nine_slice(Cell { target, source }: Cell, borders: [f32; 4], repeat: bool) -> Vec<Cell> {
    let along = |axis: usize| {
        let borders = [borders[axis], borders[axis + 2]].map(f64::from);
        spans(([target.min[axis], target.max[axis]], [source.min[axis], source.max[axis]]), borders, repeat)
    };
    let rect =
        |[left, right]: [f64; 2], [top, bottom]: [f64; 2]| Rect { min: dvec2(left, top), max: dvec2(right, bottom) };
    let columns = along(0);
    let cells = along(1).into_iter().flat_map(|row| columns.iter().map(move |column| (*column, row)));
    cells.map(|(column, row)| Cell { target: rect(column.0, row.0), source: rect(column.1, row.1) }).collect()
}

fn spans(([start, end], [from, to]): Span, borders: [f64; 2], repeat: bool) -> Vec<Span> {
    let fit = |[near, far]: [f64; 2], room: f64| {
        if near + far > room { [near, far].map(|side| side * room / (near + far)) } else { [near, far] }
    };
    let [near, far] = fit(borders, to - from);
    let [drawn_near, drawn_far] = fit([near, far], end - start);
    let (middle, tile) = ([start + drawn_near, end - drawn_far], [from + near, to - far]);
    let (length, tile_length) = (middle[1] - middle[0], tile[1] - tile[0]);

    let mut spans = vec![([start, middle[0]], [from, tile[0]])];
    if repeat && length <= tile_length * MAX_TILES {
        spans.extend((0..(length / tile_length).ceil() as usize).map(|count| {
            let offset = count as f64 * tile_length;
            let covered = tile_length.min(length - offset);
            ([middle[0] + offset, middle[0] + offset + covered], [tile[0], tile[0] + covered])
        }));
    } else {
        spans.push((middle, tile));
    }
    spans.push(([middle[1], end], [tile[1], to]));
    spans.retain(|([start, end], _)| end > start);
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn borders_keep_their_size_while_the_middle_stretches_or_repeats() {
        let (whole, first, last) =
            (([0.0, 20.0], [100.0, 112.0]), ([0.0, 2.0], [100.0, 102.0]), ([16.0, 20.0], [108.0, 112.0]));
        assert_eq!(spans(whole, [2.0, 4.0], false), [first, ([2.0, 16.0], [102.0, 108.0]), last]);
        let tiles = [([2.0, 8.0], [102.0, 108.0]), ([8.0, 14.0], [102.0, 108.0]), ([14.0, 16.0], [102.0, 104.0])];
        assert_eq!(spans(whole, [2.0, 4.0], true), [&[first][..], &tiles, &[last]].concat());
    }

    #[test]
    fn borders_shrink_together_when_there_is_no_room() {
        assert_eq!(
            spans(([0.0, 3.0], [0.0, 12.0]), [2.0, 4.0], true),
            [([0.0, 1.0], [0.0, 2.0]), ([1.0, 3.0], [8.0, 12.0])]
        );
    }
}
