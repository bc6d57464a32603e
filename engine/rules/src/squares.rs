//! Lists of numbers by square, on a plane without edges.

use pinwheel_model::rules::Square;

const END: u32 = u32::MAX;

/// A hash table with chains, whose order follows from what was put in alone. Neighbours land side by side.
pub(crate) struct SquareLists {
    heads: Vec<u32>,
    links: Vec<Link>,
    /// Odd, so that rows spread over the whole table.
    stride: i32,
    len: usize,
}

#[derive(Clone, Copy)]
struct Link {
    square: Square,
    item: u32,
    next: u32,
}

impl SquareLists {
    pub fn new(capacity: usize, columns: i32) -> Self {
        let heads = vec![END; (4 * capacity).next_power_of_two().max(64)];
        Self { heads, links: Vec::with_capacity(capacity), stride: (columns + 2) | 1, len: 0 }
    }

    fn bucket(&self, square: Square) -> usize {
        square.y.wrapping_mul(self.stride).wrapping_add(square.x) as usize & (self.heads.len() - 1)
    }

    fn chain(&self, bucket: usize) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.links.get(self.heads[bucket] as usize), |link| self.links.get(link.next as usize))
    }

    /// Newest first.
    pub fn at(&self, square: Square) -> impl Iterator<Item = u32> {
        self.chain(self.bucket(square)).filter(move |link| link.square == square).map(|link| link.item)
    }

    pub fn add(&mut self, square: Square, item: u32) {
        if self.len > self.heads.len() || self.links.len() > 4 * self.heads.len() {
            let kept = Vec::from_iter((0..self.heads.len()).flat_map(|bucket| self.chain(bucket)).copied());
            *self = Self::new(self.len.max(self.heads.len() / 4), self.stride - 2);
            kept.iter().rev().for_each(|link| self.add(link.square, link.item));
        }
        let bucket = self.bucket(square);
        let next = std::mem::replace(&mut self.heads[bucket], self.links.len() as u32);
        self.links.push(Link { square, item, next });
        self.len += 1;
    }

    /// Removes the items of a square for which `goes` holds.
    pub fn take(&mut self, square: Square, mut goes: impl FnMut(u32) -> bool) {
        let (bucket, mut previous) = (self.bucket(square), END);
        let mut at = self.heads[bucket];
        while let Some(&link) = self.links.get(at as usize) {
            if link.square == square && goes(link.item) {
                *self.links.get_mut(previous as usize).map_or(&mut self.heads[bucket], |it| &mut it.next) = link.next;
                self.len -= 1;
            } else {
                previous = at;
            }
            at = link.next;
        }
    }
}
