//! The input log, packed: a key takes about 14 bytes.

use pinwheel_runtime::LoggedInput;

/// In the order of their ticks.
#[derive(Clone, Default)]
pub(crate) struct Log(Vec<u8>);

impl Log {
    pub fn push(&mut self, logged: &LoggedInput) {
        self.0 = postcard::to_extend(logged, std::mem::take(&mut self.0)).expect("a Vec has room");
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    /// Each entry from the byte `start` on, with the byte at which it starts.
    pub fn read(&self, start: usize) -> impl Iterator<Item = (usize, LoggedInput)> {
        let mut rest = &self.0[start..];
        std::iter::from_fn(move || {
            let (offset, logged);
            (offset, (logged, rest)) = (self.0.len() - rest.len(), postcard::take_from_bytes(rest).ok()?);
            Some((offset, logged))
        })
    }

    /// Leaves what has taken effect at `tick`: all before it, and its edits. No entry before `start` is that late.
    /// Answers how many bytes are as they were.
    pub fn cut(&mut self, start: usize, tick: u64) -> usize {
        let Some((end, _)) = self.read(start).find(|(_, logged)| logged.tick >= tick) else { return self.bytes() };
        let of_tick = self.read(end).map(|(_, logged)| logged).take_while(|logged| logged.tick == tick);
        let edits = Vec::from_iter(of_tick.filter(LoggedInput::is_edit));
        self.0.truncate(end);
        edits.iter().for_each(|edit| self.push(edit));
        end
    }

    /// Whether all from the byte `start` on is of `tick` or later.
    pub fn has_nothing_before(&self, start: usize, tick: u64) -> bool {
        self.read(start).next().is_none_or(|(_, next)| next.tick >= tick)
    }

    pub fn prefix(&self, bytes: usize) -> Option<&[u8]> {
        self.0.get(..bytes)
    }

    pub fn common_bytes(&self, other: &Log) -> usize {
        self.0.iter().zip(&other.0).take_while(|(own, theirs)| own == theirs).count()
    }
}
