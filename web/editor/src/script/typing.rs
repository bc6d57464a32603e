//! What Enter, Tab and Ctrl+/ do to a text.

use super::syntax::{Token, is_word, tokens};
use std::ops::Range;

/// In bytes.
#[derive(Debug, PartialEq)]
pub struct Replacement {
    pub range: Range<usize>,
    pub text: String,
    /// Afterwards, within the new text. Otherwise the caret is at its end.
    pub selection: Option<Range<usize>>,
}

impl Replacement {
    pub(super) fn of(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into(), selection: None }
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
/// One more letter takes that back, as in `ending`.
pub fn close_block(source: &str, caret: usize) -> Option<Replacement> {
    let start = line_start(source, caret);
    let (line, above) = (&source[start..caret], source[..start].lines().rfind(|line| !line.trim().is_empty())?);
    let (word, depth) =
        (line.trim_start(), format!("{}{}", indentation(above), if opens_block(above) { "\t" } else { "" }));
    let is_keyword = |word: &str| ["end", "else", "until"].contains(&word);
    let (from, to) = match word.strip_suffix(is_word) {
        _ if is_keyword(word) || word == "}" => (&*depth, outdented(&depth)),
        Some(before) if is_keyword(before) && word != "elsei" => (outdented(&depth), &*depth),
        _ => return None,
    };
    (!depth.is_empty() && indentation(line) == from).then(|| Replacement::of(start..caret, format!("{to}{word}")))
}

fn whole_lines(source: &str, selection: &Range<usize>) -> Range<usize> {
    let last = selection.end - usize::from(!selection.is_empty() && source[..selection.end].ends_with('\n'));
    line_start(source, selection.start)..source[last..].find('\n').map_or(source.len(), |end| last + end)
}

/// A selection becomes the changed lines, and a caret stays on its letter.
fn change_lines(source: &str, selection: Range<usize>, change: impl Fn(&str) -> String) -> Replacement {
    let range = whole_lines(source, &selection);
    let is_skipped = |line: &str| line.trim().is_empty() && !selection.is_empty();
    let lines = source[range.clone()].split('\n').map(|line| if is_skipped(line) { line.into() } else { change(line) });
    let text = Vec::from_iter(lines).join("\n");
    let caret = text.floor_char_boundary(text.len().saturating_sub(range.end.saturating_sub(selection.end)));
    Replacement { selection: Some(if selection.is_empty() { caret..caret } else { 0..text.len() }), range, text }
}

pub fn tab(source: &str, selection: Range<usize>, backwards: bool) -> Replacement {
    match backwards {
        true => change_lines(source, selection, |line| outdented(line).into()),
        false if selection.is_empty() => Replacement::of(selection, "\t"),
        false => change_lines(source, selection, |line| format!("\t{line}")),
    }
}

pub fn toggle_comment(source: &str, selection: Range<usize>) -> Replacement {
    let mut lines = source[whole_lines(source, &selection)].lines();
    let are_comments = lines.all(|line| line.trim().is_empty() || line.trim_start().starts_with("--"));
    change_lines(source, selection, |line| {
        let (indent, code) = line.split_at(indentation(line).len());
        match code.strip_prefix("-- ").or(code.strip_prefix("--")).filter(|_| are_comments) {
            Some(code) => format!("{indent}{code}"),
            None => format!("{indent}-- {code}"),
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

/// With a tab stop every four columns. Letters from East Asia on, and emoji, count as two.
fn columns(line: &str) -> usize {
    line.chars().fold(0, |column, letter| match letter {
        '\t' => column / 4 * 4 + 4,
        '\u{2600}'.. => column + 2,
        _ => column + 1,
    })
}

/// How many lines a text has, and the columns of the longest.
pub fn extent(source: &str) -> (usize, usize) {
    source.split('\n').fold((0, 0), |(lines, widest), line| (lines + 1, columns(line).max(widest)))
}

/// The line and the column of a place, both from 0.
pub fn line_and_column(source: &str, at: usize) -> (usize, usize) {
    (source[..at].matches('\n').count(), columns(&source[line_start(source, at)..at]))
}
