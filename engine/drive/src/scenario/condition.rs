use pinwheel_model::{Code, Error, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

const DEFAULT_PATIENCE_TICKS: u64 = 600;

/// Looks at the value at a pointer. All the conditions that are given must hold.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("oneOf" = [{ "required": ["expect"] }, { "required": ["until"] }]))]
pub(super) struct Check {
    /// The conditions hold now.
    expect: Option<String>,
    /// Steps until they hold.
    until: Option<String>,
    /// The most ticks that `until` takes. The default is 600.
    within: Option<u64>,
    /// Of an object, only the keys that are given are compared.
    #[serde(default, deserialize_with = "present")]
    equals: Option<Json>,
    /// How far each number in `equals` may be off.
    tolerance: Option<f64>,
    above: Option<f64>,
    below: Option<f64>,
    /// A part of a text, or an item of a list.
    contains: Option<Json>,
    exists: Option<bool>,
}

/// Null is something to expect.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

fn matches(expected: &Json, actual: &Json, tolerance: f64) -> bool {
    match (expected, actual) {
        (Json::Number(a), Json::Number(b)) => {
            a.as_f64().zip(b.as_f64()).is_some_and(|(a, b)| (a - b).abs() <= tolerance)
        }
        (Json::Array(a), Json::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| matches(a, b, tolerance))
        }
        (Json::Object(a), Json::Object(b)) if !a.is_empty() => {
            a.iter().all(|(key, a)| b.get(key).is_some_and(|b| matches(a, b, tolerance)))
        }
        _ => expected == actual,
    }
}

impl Check {
    pub fn checked(self) -> Result<Self> {
        let problem = match () {
            _ if self.expect.is_none() && self.until.is_none() => "The step needs a pointer.",
            _ if self.expectation().is_empty() => "The step needs one of equals, above, below, contains and exists.",
            _ if self.within.is_some() && self.until.is_none() => "within goes with until.",
            _ if self.tolerance.is_some_and(|it| it < 0.0 || self.equals.is_none()) => {
                "tolerance is 0 or more, and goes with equals."
            }
            _ => return Ok(self),
        };
        Err(Error::new(Code::ScenarioSchema, problem))
    }

    pub fn pointer(&self) -> &str {
        self.expect.as_deref().or(self.until.as_deref()).unwrap_or_default()
    }

    pub fn patience_ticks(&self) -> u64 {
        self.until.as_ref().map_or(0, |_| self.within.unwrap_or(DEFAULT_PATIENCE_TICKS))
    }

    pub fn asks_only_whether(&self) -> bool {
        self.equals.is_none() && self.contains.is_none() && self.above.or(self.below).is_none()
    }

    /// `None` stands for a pointer that leads nowhere.
    pub fn holds(&self, actual: Option<&Json>) -> bool {
        let Some(actual) = actual else { return self.exists == Some(false) };
        let contains = |part: &Json| match (actual, part) {
            (Json::String(text), Json::String(part)) => text.contains(part),
            _ => actual.as_array().is_some_and(|items| items.iter().any(|item| matches(part, item, 0.0))),
        };
        self.exists != Some(false)
            && self.equals.as_ref().is_none_or(|expected| matches(expected, actual, self.tolerance.unwrap_or_default()))
            && self.above.is_none_or(|bound| actual.as_f64().is_some_and(|number| number > bound))
            && self.below.is_none_or(|bound| actual.as_f64().is_some_and(|number| number < bound))
            && self.contains.as_ref().is_none_or(contains)
    }

    pub fn expectation(&self) -> String {
        let tolerance = self.tolerance.map(|tolerance| format!(" ± {tolerance}")).unwrap_or_default();
        let parts = [
            self.equals.as_ref().map(|expected| format!("{expected}{tolerance}")),
            self.above.map(|bound| format!("above {bound}")),
            self.below.map(|bound| format!("below {bound}")),
            self.contains.as_ref().map(|part| format!("something that contains {part}")),
            self.exists.map(|exists| if exists { "anything" } else { "nothing" }.to_owned()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(" and ")
    }
}
