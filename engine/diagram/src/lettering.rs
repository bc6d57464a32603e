//! How much room words take on a node. The browser's font is not known here, so these err on the wide side.

pub const MONOSPACE_WIDTH: f64 = 7.0;

/// At 12 pixels.
pub fn width(text: &str) -> f64 {
    let of_letter = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' | '·' => 3.6,
        'f' | 'r' | 't' | '(' | ')' | '"' => 4.9,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 11.0,
        'A'..='Z' => 8.4,
        '0'..='9' | '#' => 7.6,
        ..='\u{2e7f}' => 7.2,
        _ => 12.5,
    };
    text.chars().map(of_letter).sum()
}

pub fn monospace_width(text: &str) -> f64 {
    text.chars().count() as f64 * MONOSPACE_WIDTH
}

/// Breaks between words, and inside a word only if it has a line to itself and is still too long.
pub fn wrap(text: &str, room: f64, measure: fn(&str) -> f64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && measure(&line) + measure(word.trim_end()) > room {
                lines.push(std::mem::take(&mut line));
            }
            for letter in word.chars() {
                if letter != ' ' && !line.is_empty() && measure(&format!("{line}{letter}")) > room {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(letter);
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_then_inside_them() {
        let lines = wrap("one two three\n\nabcdefghijk", 8.0 * MONOSPACE_WIDTH, monospace_width);
        assert_eq!(lines, ["one two ", "three", "", "abcdefgh", "ijk"]);
    }
}
