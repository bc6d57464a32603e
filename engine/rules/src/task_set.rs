//! A set of small numbers that is read in order.

/// A bit for each number, and one for each word of those that is not 0.
#[derive(Default)]
pub(crate) struct TaskSet {
    words: Vec<u64>,
    used_words: Vec<u64>,
}

/// The place of the first set bit from `from` on.
fn first_bit(words: &[u64], from: usize) -> Option<usize> {
    let (word, rest) = words.get(from / 64..)?.split_first()?;
    let mut all = (from / 64..).zip(std::iter::once(word & (u64::MAX << (from % 64))).chain(rest.iter().copied()));
    all.find(|(_, bits)| *bits != 0).map(|(index, bits)| index * 64 + bits.trailing_zeros() as usize)
}

impl TaskSet {
    pub fn insert(&mut self, task: u32) {
        let word = task as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
            self.used_words.resize(word / 64 + 1, 0);
        }
        self.words[word] |= 1 << (task % 64);
        self.used_words[word / 64] |= 1 << (word % 64);
    }

    /// It must be in the set.
    pub fn remove(&mut self, task: u32) {
        let word = task as usize / 64;
        self.words[word] &= !(1 << (task % 64));
        if self.words[word] == 0 {
            self.used_words[word / 64] &= !(1 << (word % 64));
        }
    }

    pub fn first_from(&self, from: u32) -> Option<u32> {
        let (from, word) = (from as usize, from as usize / 64);
        let later = || first_bit(&self.words, 64 * first_bit(&self.used_words, word + 1)?);
        first_bit(self.words.get(..=word)?, from).or_else(later).map(|task| task as u32)
    }
}

#[test]
fn numbers_come_in_order_across_words() {
    let mut set = TaskSet::default();
    [9000, 63, 64, 0, 4096, 5].into_iter().for_each(|task| set.insert(task));
    [64, 5].into_iter().for_each(|task| set.remove(task));
    let all = std::iter::successors(set.first_from(0), |task| set.first_from(task + 1));
    assert_eq!(Vec::from_iter(all), [0, 63, 4096, 9000]);
}
