//! The input log as people write it.

use super::{Input, InputKind, LoggedInput};
use crate::live::LoggedEdit;
use pinwheel_model::{Code, Edit, Error, Result, Value, from_json, json_text, parse_json, utf8};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

/// One input: a key, an action, the pointer, the wheel, a click on an actor, an edit, a snippet or the date.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = [
    { "required": ["key", "value"] }, { "required": ["action", "value"] },
    { "required": ["pointer"] }, { "required": ["wheel"] }, { "required": ["click"] }, { "required": ["edit"] },
    { "required": ["evaluate", "object"] }, { "required": ["date"] },
]))]
pub struct InputForm {
    /// A key, a mouse button or a gamepad button, such as "Right".
    key: Option<String>,
    /// One of the project's input actions.
    action: Option<String>,
    /// From the top left of the camera's picture, in its pixels.
    pointer: Option<Point>,
    /// In notches; positive is scrolling down.
    wheel: Option<f64>,
    /// The id of an actor, whose picture rules hear a click on it.
    click: Option<String>,
    /// For a key, 1 is down and 0 is up. For an action, from -1 to 1.
    #[schemars(with = "Option<Json>", extend("type" = ["number", "boolean"]))]
    value: Option<Value>,
    player: Option<u32>,
    /// A change to the running game.
    edit: Option<Edit>,
    /// What the edit does to the document itself. Left out, it is worked out.
    lasting: Option<Edit>,
    /// Luau to run in the script of `object`.
    evaluate: Option<String>,
    /// A handle, an id or a name.
    object: Option<String>,
    /// The seconds since 1970.
    date: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Point {
    x: f64,
    y: f64,
}

impl InputForm {
    pub fn read(self) -> Result<Input> {
        let invalid = |message| Error::new(Code::ParamsInvalid, message);
        let value = || match self.value {
            Some(ref value @ (Value::Number(_) | Value::Boolean(_))) => Ok(value.number()),
            _ => Err(invalid("A key or an action needs a value: 1 for down, 0 for up.")),
        };
        let player = self.player.unwrap_or_default();
        let is_plain = self.key.is_some()
            || self.action.is_some()
            || self.pointer.is_some()
            || self.wheel.is_some()
            || self.edit.is_some()
            || self.click.is_some();
        match (&self.evaluate, &self.object, self.date, is_plain) {
            (None, None, None, _) => {}
            (Some(code), Some(object), None, false) => {
                return Ok(Input { player, kind: InputKind::Snippet((**object).into(), (**code).into()) });
            }
            (None, None, Some(seconds), false) => return Input::date(seconds),
            _ => return Err(invalid("evaluate goes with object, and date stands alone.")),
        }
        match (&self.key, &self.action, self.pointer, self.wheel, self.edit, &self.click) {
            (Some(key), None, None, None, None, None) => Input::key(key, value()?, player),
            (None, Some(action), None, None, None, None) => Input::action(action, value()?, player),
            (None, None, Some(Point { x, y }), None, None, None) => Input::pointer(x, y, player),
            (None, None, None, Some(notches), None, None) => Input::wheel(notches, player),
            (None, None, None, None, Some(running), None) => {
                let json = json_text(&LoggedEdit { running, lasting: self.lasting });
                Ok(Input { player, kind: InputKind::Edit(json.into()) })
            }
            (None, None, None, None, None, Some(actor)) => Ok(Input::click(actor, player)),
            _ => Err(invalid("Give exactly one of key, action, pointer, wheel, click and edit.")),
        }
    }
}

impl LoggedInput {
    /// The input without its tick, as [`InputForm`] reads it.
    pub fn form(&self) -> Json {
        let mut form = InputForm { player: Some(self.input.player).filter(|player| *player != 0), ..<_>::default() };
        match &self.input.kind {
            InputKind::Key(key, value) => (form.key, form.value) = (Some(key.name().into()), Some((*value).into())),
            InputKind::Action(name, value) => {
                (form.action, form.value) = (Some(name.to_string()), Some((*value).into()))
            }
            InputKind::Pointer(at) => form.pointer = Some(Point { x: at.x, y: at.y }),
            InputKind::Wheel(notches) => form.wheel = Some(*notches),
            InputKind::Click(actor) => form.click = Some(actor.to_string()),
            InputKind::Snippet(object, code) => {
                (form.object, form.evaluate) = (Some(object.to_string()), Some(code.to_string()))
            }
            InputKind::Date(seconds) => form.date = Some(*seconds),
            InputKind::Edit(_) => (form.edit, form.lasting) = self.edit().map(|it| (it.running, it.lasting)).unzip(),
        }
        let mut json = json!(form);
        json.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
        json
    }

    /// A line of the input log.
    pub fn line(&self) -> String {
        format!("{{\"tick\":{},{}\n", self.tick, &self.form().to_string()[1..])
    }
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
    let mut fields: serde_json::Map<String, Json> = parse_json(line.as_bytes())
        .map_err(|error| Error { message: error.message.replace("line 1 ", ""), ..error.hint(FORM) })?;
    let tick = fields.remove("tick").and_then(|tick| tick.as_f64()).filter(|tick| *tick >= 0.0 && tick.fract() == 0.0);
    let tick = tick.ok_or_else(|| invalid("tick must be a whole number, 0 or more."))? as u64;
    let input = from_json(fields.into()).and_then(InputForm::read).map_err(|error| error.or_hint(FORM))?;
    Ok(LoggedInput { tick, input })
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
