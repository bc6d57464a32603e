use serde::{Deserialize, Serialize};

/// The kinds of uploaded file, named as in the file routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    Textures,
    Fonts,
    Sounds,
}

impl FileKind {
    pub const ALL: [FileKind; 3] = [Self::Textures, Self::Fonts, Self::Sounds];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Textures => "textures",
            Self::Fonts => "fonts",
            Self::Sounds => "sounds",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.as_str() == text)
    }

    /// Whether `name` has the form `<sha256>.<extension>`.
    pub fn is_stored_name(name: &str) -> bool {
        name.split_once('.').is_some_and(|(hash, extension)| {
            hash.len() == 64
                && hash.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'))
                && (1..=5).contains(&extension.len())
                && extension.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit())
        })
    }
}
