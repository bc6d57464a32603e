//! Cutting the notation into its parts.

/// Cuts at each separator that is outside quotes and brackets. Empty parts are left out.
pub(super) fn split(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut is_quoted) = (0, false);
    let cuts = |letter: char| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '(' | '[' | '{' if !is_quoted => depth += 1,
            ')' | ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        depth <= 0 && !is_quoted && is_separator(letter)
    };
    text.split(cuts).filter(|part| !part.is_empty()).collect()
}

pub(super) fn words(text: &str) -> Vec<&str> {
    split(text, char::is_whitespace)
}

/// `label.port` as both, and `label` as only that.
pub(super) fn label_and_port(word: &str) -> (&str, Option<&str>) {
    word.split_once('.').map_or((word, None), |(label, port)| (label, Some(port)))
}

/// Without its quotes, and with line breaks and indents as single spaces.
pub(super) fn prose(quoted: &str) -> String {
    quoted.trim_matches('"').split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A formula with a plain name for each source that it spells out, and those sources by their names.
pub(super) fn name_the_sources(formula: &str) -> (String, Vec<(String, String)>) {
    let formula = prose(formula);
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '.' || letter == '_';
    let mut parts = Vec::new();
    let mut rest = formula.as_str();
    while let Some(first) = rest.chars().next() {
        let end = rest.find(|letter| is_in_name(letter) != is_in_name(first)).unwrap_or(rest.len());
        let (part, after) = rest.split_at(end);
        let is_source = first.is_alphabetic() && !after.starts_with('(') && !["pi", "and", "or", "not"].contains(&part);
        parts.push((part, is_source));
        rest = after;
    }
    let last = |path: &str| path.rsplit('.').next().unwrap_or(path).to_owned();
    let name = |path: &str| {
        let is_shared =
            parts.iter().any(|(other, is_source)| *is_source && *other != path && last(other) == last(path));
        match label_and_port(path) {
            (label, Some("value" | "item")) => label.to_owned(),
            (label, Some(port)) if is_shared || port == "down" => {
                format!("{}{}{}", label.to_lowercase(), last(path)[..1].to_uppercase(), &last(path)[1..])
            }
            _ => last(path),
        }
    };
    let mut sources = Vec::new();
    for (path, _) in parts.iter().filter(|(_, is_source)| *is_source) {
        let source = (name(path), path.to_string());
        sources.extend((!sources.contains(&source)).then_some(source));
    }
    (parts.iter().map(|(part, is_source)| if *is_source { name(part) } else { part.to_string() }).collect(), sources)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_outside_brackets_and_quotes() {
        assert_eq!(words(r#" a b<(c d:"e ) f") > {g > h}"#), ["a", r#"b<(c d:"e ) f")"#, ">", "{g > h}"]);
    }

    #[test]
    fn sources_that_end_alike_get_names_of_their_own() {
        let (formula, sources) = name_the_sources("min(x + hero.x, 1.5) * tick.dt or not x");
        assert_eq!(formula, "min(x + heroX, 1.5) * dt or not x");
        let sources: Vec<_> = sources.iter().map(|(name, path)| format!("{name}={path}")).collect();
        assert_eq!(sources, ["x=x", "heroX=hero.x", "dt=tick.dt"]);
    }
}
