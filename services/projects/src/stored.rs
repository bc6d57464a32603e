//! How a document is stored: a text that is rewritten now and then, and a patch for each revision since.
//! Whatever a rewrite replaces goes into the history.

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use pinwheel_model::{Code, Error, Result};
use std::io::{Read, Write};

/// A document below this size is cheap to rewrite at every save.
const SMALL_BYTES: usize = 256 << 10;
const MAX_PATCHES: usize = 200;
const REWRITE_INTERVAL_US: i64 = 60_000_000;

/// Names one state of a project. The revision alone would not once a backup has been restored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    pub revision: u64,
    pub modified_us: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    pub head: Head,
    /// With all patches applied. The revision that it names may be an earlier one.
    pub text: String,
    pub backlog: Backlog,
}

/// The patches since the text was last written whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Backlog {
    written_us: i64,
    patches: usize,
    bytes: usize,
}

pub enum Change {
    Patch(Patch),
    Rewrite { outgoing: Packed },
}

#[derive(Debug, PartialEq)]
pub struct Patch {
    pub start: usize,
    pub removed: usize,
    pub inserted: String,
}

/// A gzipped document.
pub struct Packed(pub Vec<u8>);

impl Backlog {
    pub fn empty(written_us: i64) -> Self {
        Self { written_us, patches: 0, bytes: 0 }
    }

    fn with(self, patch: &Patch) -> Self {
        Self { patches: self.patches + 1, bytes: self.bytes + patch.inserted.len(), ..self }
    }
}

impl Stored {
    /// The next revision, as a patch unless a rewrite is due.
    pub fn edited(&self, text: String, now_us: i64) -> (Self, Change) {
        if text.len() < SMALL_BYTES || now_us - self.backlog.written_us >= REWRITE_INTERVAL_US {
            return self.rewritten(text, now_us);
        }
        let patch = Patch::between(&self.text, &text);
        let backlog = self.backlog.with(&patch);
        // What a large removal takes away is what people look for in a history.
        if backlog.patches > MAX_PATCHES
            || backlog.bytes > text.len()
            || patch.removed > patch.inserted.len() + text.len() / 10
        {
            return self.rewritten(text, now_us);
        }
        (Self { head: self.next_head(now_us), text, backlog }, Change::Patch(patch))
    }

    pub fn rewritten(&self, text: String, now_us: i64) -> (Self, Change) {
        let head = self.next_head(now_us);
        (Self { head, text, backlog: Backlog::empty(head.modified_us) }, Change::Rewrite { outgoing: self.pack() })
    }

    /// Time never runs backwards in a history, though the clocks of replicas differ.
    fn next_head(&self, now_us: i64) -> Head {
        Head { revision: self.head.revision + 1, modified_us: now_us.max(self.head.modified_us + 1) }
    }

    pub fn patched(mut self, patch: Patch) -> Result<Self> {
        let range = patch.start..patch.start.saturating_add(patch.removed);
        self.text.get(range.clone()).ok_or_else(|| damaged("a patch does not fit"))?;
        self.text.replace_range(range, &patch.inserted);
        self.backlog = self.backlog.with(&patch);
        Ok(self)
    }

    pub fn pack(&self) -> Packed {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
        Packed(encoder.write_all(self.text.as_bytes()).and_then(|()| encoder.finish()).expect("it writes to memory"))
    }
}

impl Packed {
    pub fn unpack(&self) -> Result<String> {
        let mut text = String::new();
        GzDecoder::new(self.0.as_slice()).read_to_string(&mut text).map(|_| text).map_err(damaged)
    }
}

impl Patch {
    /// Replaces what lies between the common start and the common end.
    fn between(old: &str, new: &str) -> Self {
        let same = |(a, b): &(&[u8], &[u8])| a == b;
        let length = |(a, _): (&[u8], &[u8])| a.len();
        let (mut start, mut end) = (0, 0);
        // Blocks first, which compare far quicker than bytes.
        for size in [4096, 1] {
            let (a, b) = (&old.as_bytes()[start..], &new.as_bytes()[start..]);
            start += a.chunks_exact(size).zip(b.chunks_exact(size)).take_while(same).map(length).sum::<usize>();
        }
        start = new.floor_char_boundary(start);
        for size in [4096, 1] {
            let (a, b) = (&old.as_bytes()[start..old.len() - end], &new.as_bytes()[start..new.len() - end]);
            end += a.rchunks_exact(size).zip(b.rchunks_exact(size)).take_while(same).map(length).sum::<usize>();
        }
        end = new.len() - new.ceil_char_boundary(new.len() - end);
        Self { start, removed: old.len() - end - start, inserted: new[start..new.len() - end].to_owned() }
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::Io, format!("The stored project is damaged: {cause}."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(text: &str) -> Stored {
        Stored { head: Head { revision: 1, modified_us: 0 }, text: text.to_owned(), backlog: Backlog::empty(0) }
    }

    fn large(middle: &str) -> String {
        ["x".repeat(SMALL_BYTES).as_str(), middle, "y".repeat(SMALL_BYTES).as_str()].concat()
    }

    #[test]
    fn a_patch_turns_any_text_into_any_other() {
        // These letters share their first or their last byte.
        let letters = ["", "a", "é", "è", "©"];
        let texts = Vec::from_iter(
            letters.iter().flat_map(|a| letters.iter().flat_map(move |b| letters.map(|c| [*a, *b, c].concat()))),
        );
        for (old, new) in texts.iter().flat_map(|old| texts.iter().map(move |new| (old, new))) {
            assert_eq!(&stored(old).patched(Patch::between(old, new)).unwrap().text, new);
        }
    }

    #[test]
    fn a_small_edit_of_a_large_document_writes_only_itself_and_reads_back_the_same() {
        let old = stored(&large("Größe"));
        let (new, Change::Patch(patch)) = old.edited(large("Grüße"), 5) else { panic!("it was rewritten") };
        assert_eq!(patch, Patch { start: SMALL_BYTES + 2, removed: 2, inserted: "ü".into() });
        assert!(Stored { head: new.head, ..old }.patched(patch).unwrap() == new);
    }

    #[test]
    fn a_rewrite_is_due_when_cheap_after_a_minute_or_after_much_change_and_keeps_what_it_replaces() {
        let old = stored(&large(""));
        let worn = |patches, bytes| Stored { backlog: Backlog { written_us: 0, patches, bytes }, ..old.clone() };
        for (old, text, now_us) in [
            (stored("a"), "b".to_owned(), 1),
            (old.clone(), large("a"), REWRITE_INTERVAL_US),
            (worn(MAX_PATCHES, 0), large("a"), 1),
            (worn(1, 2 * SMALL_BYTES + 1), large("a"), 1),
            (stored(&large(&"z".repeat(SMALL_BYTES / 2))), large(""), 1),
        ] {
            let (new, Change::Rewrite { outgoing }) = old.edited(text, now_us) else { panic!("it was patched") };
            assert!(outgoing.unpack().unwrap() == old.text);
            assert_eq!((new.head.revision, new.backlog), (2, Backlog::empty(now_us)));
        }
    }

    #[test]
    fn a_slow_clock_cannot_reorder_revisions_and_damage_is_an_error() {
        assert_eq!(stored("a").edited("b".into(), -100).0.head, Head { revision: 2, modified_us: 1 });
        let patch = Patch { start: 1, removed: usize::MAX, inserted: String::new() };
        assert_eq!(stored("é").patched(patch).unwrap_err().code, Code::Io);
        assert_eq!(Packed(vec![1, 2, 3]).unpack().unwrap_err().code, Code::Io);
    }
}
