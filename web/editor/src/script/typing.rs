//! What Enter, Tab and Ctrl+/ do to a text.

use super::syntax::{Token, tokens};
use std::ops::Range;

/// In bytes.
#[derive(Debug, PartialEq)]
pub struct Replacement {
    pub range: Range<usize>,
    pub text: String,
    /// Whether the new text is selected afterwards.
    pub stays_selected: bool,
}

impl Replacement {
    pub(super) fn of(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), stays_selected: false }
    }
}

fn line_start(source: &str, at: usize) -> usize {
    source[..at].rfind('\n').map_or(0, |end| end + 1)
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn outdented(line: &str) -> &str {
    line.strip_prefix('\t').unwrap_or_else(|| &line[line.bytes().take(4).take_while(|byte| *byte == b' ').count()..])
}

fn opens_block(line: &str) -> bool {
    let words = Vec::from_iter(
        tokens(line)
            .filter(|(token, piece)| *token != Token::Comment && !piece.trim().is_empty())
            .map(|(_, piece)| piece),
    );
    match words.last() {
        Some(&")") => words.contains(&"function") && !words.contains(&"end"),
        last => last.is_some_and(|last| ["then", "do", "else", "repeat", "{", "("].contains(last)),
    }
}

pub fn new_line(source: &str, selection: Range<usize>) -> Replacement {
    let line = &source[line_start(source, selection.start)..selection.start];
    Replacement::of(selection, format!("\n{}{}", indentation(line), if opens_block(line) { "\t" } else { "" }))
}

/// For a line on which `end`, `else` or a brace has just been typed, and which is still as deep as the block.
pub fn close_block(source: &str, caret: usize) -> Option<Replacement> {
    let start = line_start(source, caret);
    let (line, above) = (&source[start..caret], source[..start].lines().rfind(|line| !line.trim().is_empty())?);
    let depth = format!("{}{}", indentation(above), if opens_block(above) { "\t" } else { "" });
    let closes =
        ["end", "else", "until", "}"].contains(&line.trim_start()) && !depth.is_empty() && indentation(line) == depth;
    closes.then(|| Replacement::of(start..caret, outdented(line)))
}

fn change_lines(source: &str, selection: Range<usize>, change: impl Fn(&str, &str) -> String) -> Replacement {
    let last = selection.end - usize::from(!selection.is_empty() && source[..selection.end].ends_with('\n'));
    let range = line_start(source, selection.start)..source[last..].find('\n').map_or(source.len(), |end| last + end);
    let all = &source[range.clone()];
    let lines = all.split('\n').map(|line| if line.trim().is_empty() { line.into() } else { change(all, line) });
    Replacement { text: Vec::from_iter(lines).join("\n"), range, stays_selected: !selection.is_empty() }
}

pub fn tab(source: &str, selection: Range<usize>, backwards: bool) -> Replacement {
    match backwards {
        true => change_lines(source, selection, |_, line| outdented(line).into()),
        false if selection.is_empty() => Replacement::of(selection, "\t"),
        false => change_lines(source, selection, |_, line| format!("\t{line}")),
    }
}

pub fn toggle_comment(source: &str, selection: Range<usize>) -> Replacement {
    change_lines(source, selection, |all, line| {
        let (indent, code) = line.split_at(indentation(line).len());
        match all.lines().all(|line| line.trim().is_empty() || line.trim_start().starts_with("--")) {
            true => format!("{indent}{}", code.strip_prefix("-- ").unwrap_or(&code[2..])),
            false => format!("{indent}-- {code}"),
        }
    })
}

/// Browsers count UTF-16 units.
pub fn byte_of_unit(source: &str, unit: u32) -> usize {
    let mut starts = source.char_indices().flat_map(|(at, letter)| std::iter::repeat_n(at, letter.len_utf16()));
    starts.nth(unit as usize).unwrap_or(source.len())
}

pub fn unit_of_byte(source: &str, byte: usize) -> u32 {
    source[..byte].encode_utf16().count() as u32
}

/// The line and the column of a place, both from 0, with a tab stop every four columns.
pub fn line_and_column(source: &str, at: usize) -> (usize, usize) {
    let column = source[line_start(source, at)..at]
        .chars()
        .fold(0, |column, letter| if letter == '\t' { column / 4 * 4 + 4 } else { column + 1 });
    (source[..at].matches('\n').count(), column)
}
