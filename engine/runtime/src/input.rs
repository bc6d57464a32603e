use pinwheel_geometry::{DVec2, dvec2};
use pinwheel_model::{Code, Error, Key, MAX_COORDINATE, Result, Value, utf8};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// One thing that reached the run from outside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub player: u32,
    kind: InputKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum InputKind {
    Key {
        key: Key,
        down: bool,
    },
    /// From the top left of the camera's picture, in its pixels.
    Pointer(DVec2),
}

impl Input {
    pub fn key(name: &str, down: bool, player: u32) -> Result<Self> {
        Ok(Self { player, kind: InputKind::Key { key: Key::parse(name)?, down } })
    }

    pub fn pointer(x: f64, y: f64, player: u32) -> Result<Self> {
        if !(x.abs() <= MAX_COORDINATE && y.abs() <= MAX_COORDINATE) {
            return Err(Error::new(
                Code::RuntimeArg,
                format!("A pointer's x and y must be within {MAX_COORDINATE} of 0."),
            ));
        }
        Ok(Self { player, kind: InputKind::Pointer(dvec2(x, y)) })
    }
}

/// An input at tick N comes before step N + 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LoggedInput {
    pub tick: u64,
    pub input: Input,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct InputState {
    pub held: BTreeSet<(u32, Key)>,
    pub pointer: DVec2,
    /// This tick's key changes, so that a tap shorter than a tick still gives both.
    pub changes: Vec<(Key, bool)>,
    pub queued: Vec<Input>,
}

impl InputState {
    pub fn begin_tick(&mut self) {
        self.changes.clear();
        for Input { player, kind } in self.queued.drain(..) {
            match kind {
                InputKind::Pointer(position) => self.pointer = position,
                InputKind::Key { key, down } => {
                    let changed = if down { self.held.insert((player, key)) } else { self.held.remove(&(player, key)) };
                    self.changes.extend(changed.then_some((key, down)));
                }
            }
        }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.held.iter().any(|(_, held)| *held == key)
    }

    /// The inputs that let go of every key that is down, or will be once the queue is read.
    pub fn releases(&self) -> Vec<Input> {
        let mut ahead = self.clone();
        ahead.begin_tick();
        ahead
            .held
            .into_iter()
            .map(|(player, key)| Input { player, kind: InputKind::Key { key, down: false } })
            .collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    tick: f64,
    key: Option<String>,
    action: Option<String>,
    pointer: Option<Point>,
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
    let input = match (line.key, line.action, line.pointer, line.value) {
        (Some(_), None, None, None | Some(Value::Text(_))) => {
            return Err(invalid("A key needs a value: 1 for down, 0 for up."));
        }
        (Some(key), None, None, Some(value)) => Input::key(&key, value.number() != 0.0, line.player)?,
        (None, Some(action), None, _) => {
            return Err(Error::new(Code::ActionUnknown, format!("The project has no input action {action:?}.")));
        }
        (None, None, Some(Point { x, y }), _) => Input::pointer(x, y, line.player)?,
        _ => return Err(invalid("Give exactly one of key, action and pointer.")),
    };
    Ok(LoggedInput { tick: line.tick as u64, input })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logs_load_as_people_save_them() {
        let text = "\u{feff}{\"tick\": 5.0, \"pointer\": [3, 4]}\r\n\r\n{\"value\": true, \"key\": \"arrowleft\", \"tick\": 2, \"player\": 1.0}";
        let expected = [(2, Input::key("Left", true, 1)), (5, Input::pointer(3.0, 4.0, 0))];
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
            (r#"{"tick": 0, "action": "jump", "value": 1}"#, Code::ActionUnknown),
            ("[", Code::ParamsInvalid),
            (r#"{"tick": 0, "key""#, Code::Parse),
        ];
        for (line, code) in cases {
            let error = parse_input_log(format!("\n{line}").as_bytes()).unwrap_err();
            assert_eq!((error.code, &error.message[..7]), (code, "Line 2:"));
        }
    }
}
