//! Colours for Luau. Whether a text is valid is for the real compiler to say.

use std::ops::Range;

#[rustfmt::skip]
pub(super) const KEYWORDS: &[&str] = &[
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if", "in", "local", "nil", "not", "or",
    "repeat", "return", "then", "true", "until", "while",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Plain,
    Keyword,
    /// `self`, and the namespaces of the engine and the language.
    Engine,
    Call,
    Number,
    Text,
    Comment,
}

impl Token {
    pub fn class(self) -> &'static str {
        ["", "keyword", "engine", "call", "number", "text", "comment"][self as usize]
    }
}

pub(super) fn is_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Of `[==[ … ]==]`, if the text starts with such a bracket.
fn long_length(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.bytes().take_while(|byte| *byte == b'=').count();
    let close = format!("]{}]", "=".repeat(level));
    text[level + 1..].starts_with('[').then(|| text.find(&close).map_or(text.len(), |at| at + close.len()))
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in text.char_indices().skip(1) {
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '\n' => return at,
            _ if letter == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// The pieces add up to the text.
pub(super) fn tokens(source: &str) -> impl Iterator<Item = (Token, &str)> {
    let (mut rest, mut is_member) = (source, false);
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let until = |ends: &dyn Fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (token, length) = match first {
            '-' if rest.starts_with("--") => {
                (Token::Comment, long_length(&rest[2..]).map_or(until(&|letter| letter == '\n'), |long| long + 2))
            }
            '"' | '\'' | '`' => (Token::Text, quoted_length(rest, first)),
            '[' => long_length(rest).map_or((Token::Plain, 1), |length| (Token::Text, length)),
            '0'..='9' => (Token::Number, until(&|letter| !is_word(letter) && letter != '.')),
            '.' if rest.starts_with("..") => (Token::Plain, 2),
            _ if is_word(first) => {
                let (word, after) = rest.split_at(until(&|letter| !is_word(letter)));
                let token = match () {
                    _ if !is_member && KEYWORDS.contains(&word) => Token::Keyword,
                    _ if !is_member && super::assist::is_namespace(word) => Token::Engine,
                    _ if after.starts_with('(') => Token::Call,
                    _ => Token::Plain,
                };
                (token, word.len())
            }
            _ => (Token::Plain, first.len_utf8()),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        is_member = piece == ".";
        Some((token, piece))
    })
}

/// The pieces of those of the `wanted` lines that exist, counted from 0.
pub fn highlight(source: &str, wanted: Range<usize>) -> Vec<Vec<(Token, String)>> {
    let (mut lines, mut number) = (Vec::<Vec<(Token, String)>>::new(), 0);
    for (token, piece) in tokens(source).chain([(Token::Plain, "")]) {
        for (index, part) in piece.split('\n').enumerate() {
            number += usize::from(index > 0);
            if !wanted.contains(&number) {
                continue;
            }
            lines.resize_with(number - wanted.start + 1, Vec::new);
            let line = &mut lines[number - wanted.start];
            match line.last_mut() {
                Some((last, text)) if *last == token => text.push_str(part),
                _ => line.extend((!part.is_empty()).then(|| (token, part.into()))),
            }
        }
        if number >= wanted.end {
            break;
        }
    }
    lines
}
