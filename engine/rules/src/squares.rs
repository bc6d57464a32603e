//! Sets of numbers by square, on a plane without edges.

use pinwheel_model::rules::Square;

const END: u32 = u32::MAX;
const BUCKET_ITEMS: usize = 4;

/// A hash table with chains, whose order follows from what was put in alone. Neighbours land side by side, and the
/// first few items of a square lie in the table itself.
pub(crate) struct SquareLists {
    /// The first bucket of each chain, and then all the others.
    buckets: Vec<Bucket>,
    chain_count: usize,
    /// Those of the others that are in no chain.
    spare: Vec<u32>,
    /// Odd, so that rows spread over the whole table.
    stride: i32,
    len: usize,
}

#[derive(Clone, Copy)]
struct Bucket {
    square: Square,
    items: [u32; BUCKET_ITEMS],
    len: u32,
    next: u32,
}

impl Bucket {
    const EMPTY: Self = Self { square: Square::ORIGIN, items: [0; BUCKET_ITEMS], len: 0, next: END };

    fn items(&self) -> &[u32] {
        &self.items[..self.len as usize]
    }

    fn has_room_for(&self, square: Square) -> bool {
        self.len == 0 || self.square == square && (self.len as usize) < BUCKET_ITEMS
    }
}

impl SquareLists {
    pub fn new(capacity: usize, columns: i32) -> Self {
        let chain_count = (2 * capacity).next_power_of_two().max(64);
        let buckets = vec![Bucket::EMPTY; chain_count];
        Self { buckets, chain_count, spare: Vec::new(), stride: (columns + 2) | 1, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn head(&self, square: Square) -> usize {
        square.y.wrapping_mul(self.stride).wrapping_add(square.x) as usize & (self.chain_count - 1)
    }

    /// A few at a time.
    pub fn at(&self, square: Square) -> impl Iterator<Item = &[u32]> {
        let next = |bucket: &&Bucket| self.buckets.get(bucket.next as usize);
        let chain = std::iter::successors(Some(&self.buckets[self.head(square)]), next);
        chain.filter(move |bucket| bucket.square == square).map(Bucket::items)
    }

    /// For each square, likely one of its items. No branch depends on what is read, so no read waits for another.
    pub fn guesses(&self, squares: &[Square]) -> Vec<u32> {
        squares.iter().map(|&square| self.buckets[self.head(square)].items[0]).collect()
    }

    pub fn add(&mut self, square: Square, item: u32) {
        if self.buckets.len() > 2 * self.chain_count {
            self.grow();
        }
        let head = self.head(square);
        let second = self.buckets[head].next;
        let has_room = |at: &usize| self.buckets.get(*at).is_some_and(|bucket| bucket.has_room_for(square));
        let roomy = [head, second as usize].into_iter().find(has_room);
        let at = roomy.unwrap_or_else(|| self.insert_after(head));
        let bucket = &mut self.buckets[at];
        (bucket.square, bucket.items[bucket.len as usize]) = (square, item);
        bucket.len += 1;
        self.len += 1;
    }

    fn insert_after(&mut self, head: usize) -> usize {
        let at = self.spare.pop().unwrap_or_else(|| {
            self.buckets.push(Bucket::EMPTY);
            self.buckets.len() as u32 - 1
        });
        self.buckets[at as usize].next = std::mem::replace(&mut self.buckets[head].next, at);
        at as usize
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self::new(self.chain_count, self.stride - 2);
        for bucket in std::mem::replace(self, larger).buckets {
            bucket.items().iter().for_each(|&item| self.add(bucket.square, item));
        }
    }

    /// Removes the items of a square for which `goes` holds.
    pub fn take(&mut self, square: Square, mut goes: impl FnMut(u32) -> bool) {
        let head = self.head(square);
        let (mut previous, mut at) = (head, head);
        while let Some(bucket) = self.buckets.get_mut(at) {
            for place in (0..bucket.len as usize).rev() {
                if bucket.square == square && goes(bucket.items[place]) {
                    bucket.len -= 1;
                    bucket.items[place] = bucket.items[bucket.len as usize];
                    self.len -= 1;
                }
            }
            let next = bucket.next;
            if bucket.len == 0 && at != head {
                self.buckets[previous].next = next;
                self.spare.push(at as u32);
            } else {
                previous = at;
            }
            at = next as usize;
        }
    }
}

#[test]
fn squares_keep_their_items_through_piles_collisions_and_growth() {
    let (mut lists, mut plain) = (SquareLists::new(0, 9), Vec::new());
    for item in 0..3000 {
        let square = Square::new(item as i32 * 64 % 1024, item as i32 % 23 - 9);
        lists.add(square, item);
        plain.push((square, item));
        let (thinned, _) = plain[item as usize * 7 % plain.len()];
        lists.take(thinned, |other| other % 3 == 0);
        plain.retain(|(own, other)| *own != thinned || other % 3 != 0);
    }
    assert_eq!(lists.len(), plain.len());
    assert!(plain.iter().all(|(square, item)| lists.at(*square).any(|items| items.contains(item))));
}
