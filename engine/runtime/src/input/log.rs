//! The input log as people write it.

use super::{Input, LoggedInput};
use pinwheel_model::{Code, Error, Result, Value, utf8};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    tick: f64,
    key: Option<String>,
    action: Option<String>,
    pointer: Option<Point>,
    wheel: Option<f64>,
    value: Option<Value>,
    #[serde(default)]
    player: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Point {
    x: f64,
    y: f64,
}

/// Reads JSON lines such as `{"tick": 0, "key": "Right", "value": 1}`, and orders them by tick.
pub fn parse_input_log(bytes: &[u8]) -> Result<Vec<LoggedInput>> {
    let text = String::from_utf8_lossy(&utf8(bytes)).replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let on_line = |number: usize, error: Error| Error { message: format!("Line {number}: {}", error.message), ..error };
    let mut log = lines
        .map(|(number, line)| parse_line(line).map_err(|error| on_line(number, error)))
        .collect::<Result<Vec<_>>>()?;
    log.sort_by_key(|logged| logged.tick);
    Ok(log)
}

fn parse_line(line: &str) -> Result<LoggedInput> {
    const FORM: &str = r#"Each line is one object, such as {"tick": 0, "key": "Right", "value": 1}."#;
    let invalid = |message: &str| Error::new(Code::ParamsInvalid, message).hint(FORM);
    if line.trim_start().starts_with('[') {
        return Err(invalid("The inputs must not be wrapped in a list."));
    }
    let line: Line = pinwheel_model::parse_json(line.as_bytes())
        .map_err(|error| Error { message: error.message.replace("line 1 ", ""), ..error.hint(FORM) })?;
    if line.tick < 0.0 || line.tick.fract() != 0.0 {
        return Err(invalid("tick must be a whole number, 0 or more."));
    }
    let value = || match line.value {
        Some(ref value @ (Value::Number(_) | Value::Boolean(_))) => Ok(value.number()),
        _ => Err(invalid("A key or an action needs a value: 1 for down, 0 for up.")),
    };
    let input = match (&line.key, &line.action, &line.pointer, line.wheel) {
        (Some(key), None, None, None) => Input::key(key, value()?, line.player)?,
        (None, Some(action), None, None) => Input::action(action, value()?, line.player)?,
        (None, None, Some(Point { x, y }), None) => Input::pointer(*x, *y, line.player)?,
        (None, None, None, Some(notches)) => Input::wheel(notches, line.player)?,
        _ => return Err(invalid("Give exactly one of key, action, pointer and wheel.")),
    };
    Ok(LoggedInput { tick: line.tick as u64, input })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logs_load_as_people_save_them() {
        let text = "\u{feff}{\"tick\": 5.0, \"pointer\": [3, 4]}\r\n\r\n{\"value\": true, \"key\": \"arrowleft\", \"tick\": 2, \"player\": 1.0}";
        let expected = [(2, Input::key("Left", 1.0, 1)), (5, Input::pointer(3.0, 4.0, 0))];
        assert_eq!(
            parse_input_log(text.as_bytes()).unwrap(),
            expected.map(|(tick, input)| LoggedInput { tick, input: input.unwrap() })
        );
    }

    #[test]
    fn a_bad_line_is_named() {
        let cases = [
            (r#"{"tick": 0, "key": "Rigth", "value": 1}"#, Code::KeyUnknown),
            (r#"{"tick": 0, "key": "Right", "value": "0"}"#, Code::ParamsInvalid),
            (r#"{"tick": -1, "key": "Right", "value": 1}"#, Code::ParamsInvalid),
            (r#"{"tick": 0, "action": "jump"}"#, Code::ParamsInvalid),
            ("[", Code::ParamsInvalid),
            (r#"{"tick": 0, "key""#, Code::Parse),
        ];
        for (line, code) in cases {
            let error = parse_input_log(format!("\n{line}").as_bytes()).unwrap_err();
            assert_eq!((error.code, &error.message[..7]), (code, "Line 2:"));
        }
    }
}
