use crate::{Code, Error, Result};
use rand_core::Rng;
use rand_pcg::Pcg64Mcg;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

const MAX_ID_BYTES: usize = 4096;
pub(crate) const SEPARATORS: [char; 2] = ['~', '/'];

/// Names one thing in a document. Content of a placed container has a derived id: `placement~inner/object`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Id(Arc<str>);

impl Id {
    /// Whether the id may be created; any text may be looked up.
    pub(crate) fn check_form(&self) -> Result<()> {
        let is_word =
            |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-:".contains(&b));
        let well_formed = match self.split_once('~') {
            Some((first, path)) => is_word(first) && path.split('/').all(is_word),
            None => is_word(self),
        };
        if well_formed && self.len() <= MAX_ID_BYTES {
            return Ok(());
        }
        Err(Error::new(Code::ParamsInvalid, format!("{self:?} cannot be an id."))
            .hint("Use letters, digits, _, - and :."))
    }

    /// The id that the template object `inner` has inside this placement.
    pub fn content(&self, inner: &Id) -> Id {
        let separator = if self.contains('~') { '/' } else { '~' };
        format!("{self}{separator}{}", inner.as_path()).into()
    }

    /// The form that keys a placement's instance edits.
    pub(crate) fn as_path(&self) -> String {
        self.replacen('~', "/", 1)
    }

    pub(crate) fn from_path(path: &str) -> Id {
        path.replacen('/', "~", 1).into()
    }

    /// Each way to read this id as a placement followed by a path.
    pub(crate) fn splits(id: &str) -> impl Iterator<Item = (&str, &str)> {
        id.match_indices(SEPARATORS).map(|(at, _)| (&id[..at], &id[at + 1..]))
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Id {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&Id> for Id {
    fn from(id: &Id) -> Self {
        id.clone()
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&*self.0, f)
    }
}

/// Makes ids at random, so that two copies of a project can be edited apart and merged.
#[derive(Clone, Debug)]
pub struct IdSource(Pcg64Mcg);

impl IdSource {
    pub fn new(seed: u128) -> Self {
        // The generator ignores its lowest bit.
        Self(Pcg64Mcg::new(seed.rotate_left(1)))
    }

    pub fn fresh(&mut self) -> Id {
        const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        let bits = self.0.next_u64();
        (0..10).map(|place| char::from(DIGITS[(bits >> (5 * place)) as usize % 32])).collect::<String>().into()
    }
}
