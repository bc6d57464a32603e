/// A set of slots, with a bit for each.
#[derive(Clone, Default)]
pub(crate) struct Slots(Vec<u64>);

impl Slots {
    pub fn make_room(&mut self, count: usize) {
        self.0.resize(self.0.len().max(count.div_ceil(64)), 0);
    }

    /// For a slot that room has been made for.
    #[inline]
    pub fn insert(&mut self, slot: usize) {
        self.0[slot / 64] |= 1 << (slot % 64);
    }

    /// For slots that room has been made for.
    #[inline]
    pub fn insert_all(&mut self, slots: impl Iterator<Item = usize>) {
        let (mut at, mut word) = (0, 0);
        for slot in slots {
            if slot / 64 != at {
                self.0[std::mem::replace(&mut at, slot / 64)] |= std::mem::take(&mut word);
            }
            word |= 1 << (slot % 64);
        }
        if word != 0 {
            self.0[at] |= word;
        }
    }

    pub fn contains(&self, slot: u32) -> bool {
        self.0.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 == 1)
    }

    pub fn add(&mut self, other: &Slots) {
        self.make_room(other.0.len() * 64);
        self.0.iter_mut().zip(&other.0).for_each(|(own, word)| *own |= word);
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// From the lowest up.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (at, &word) in self.0.iter().enumerate() {
            pinwheel_logic::set_bits(word).for_each(|bit| visit(at * 64 + bit));
        }
    }

    pub fn to_vec(&self) -> Vec<u32> {
        let mut slots = Vec::with_capacity(self.0.iter().map(|word| word.count_ones() as usize).sum());
        self.for_each(|slot| slots.push(slot as u32));
        slots
    }
}

impl FromIterator<u32> for Slots {
    fn from_iter<I: IntoIterator<Item = u32>>(slots: I) -> Self {
        let mut set = Self::default();
        for slot in slots {
            set.make_room(slot as usize + 1);
            set.insert(slot as usize);
        }
        set
    }
}
