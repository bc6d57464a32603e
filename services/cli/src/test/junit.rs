use super::Outcome;

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let escape = |letter| match letter {
        '&' | '<' | '>' | '"' | '\n' | '\t' => format!("&#{};", u32::from(letter)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER.into(),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

pub fn report(game: &str, outcomes: &[Outcome]) -> String {
    let game = escaped(game);
    let case = |outcome: &Outcome| {
        let failure = outcome.failure.as_ref().map(|failure| {
            let (code, message) = (failure.error.code.as_str(), escaped(&failure.error.message));
            format!(r#"<failure type="{code}" message="{message}">{}</failure>"#, escaped(&outcome.details()))
        });
        let (name, seconds, failure) = (escaped(&outcome.name), outcome.seconds, failure.unwrap_or_default());
        format!("    <testcase name=\"{name}\" classname=\"{game}\" time=\"{seconds:.3}\">{failure}</testcase>\n")
    };
    let (tests, seconds) = (outcomes.len(), outcomes.iter().map(|outcome| outcome.seconds).sum::<f64>());
    let failures = outcomes.iter().filter(|outcome| outcome.failure.is_some()).count();
    let totals = format!(r#"name="{game}" tests="{tests}" failures="{failures}" errors="0" time="{seconds:.3}""#);
    let cases: String = outcomes.iter().map(case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals}>\n{cases}  </testsuite>\n</testsuites>\n"
    )
}
