use super::condition::Check;
use super::{Golden, Scenario, Step};
use crate::Runtime;
use pinwheel_model::{Code, Error};
use serde_json::Value as Json;

/// Why a scenario did not pass.
#[derive(Debug)]
pub struct Failure {
    pub error: Box<Error>,
    /// Its number, from 1, and what it says.
    pub step: Option<(usize, String)>,
    /// The expected and the actual.
    pub difference: Option<[String; 2]>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error: error.into(), step: None, difference: None }
    }
}

impl Failure {
    pub fn unmet(error: Error, expected: String, actual: String) -> Self {
        Self { difference: Some([expected, actual]), ..error.into() }
    }
}

impl Scenario {
    /// Stops at the first step that fails. Images are left to `compare`.
    pub fn play(
        &self,
        runtime: &mut Runtime,
        mut compare: impl FnMut(&Golden, &mut Runtime) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        (1..).zip(&self.steps).try_for_each(|(number, (step, json))| {
            let outcome = if let Step::Image(golden) = step { compare(golden, runtime) } else { take(step, runtime) };
            outcome.map_err(|failure| Failure { step: Some((number, super::record::spaced(json))), ..failure })
        })
    }
}

fn take(step: &Step, runtime: &mut Runtime) -> Result<(), Failure> {
    match step {
        Step::Input(input) => runtime.input(input.clone())?,
        Step::Tap(tap) => {
            runtime.set_key(&tap.tap, true)?;
            runtime.step(tap.ticks.unwrap_or(1))?;
            runtime.set_key(&tap.tap, false)?;
        }
        Step::Advance(advance) => drop(runtime.step(advance.step)?),
        Step::Check(check) => wait_for(check, runtime)?,
        Step::Set(write) => runtime.set(&write.set, write.value.clone())?,
        Step::Patch(write) => runtime.patch(&write.patch, write.value.clone())?,
        Step::Remove(write) => runtime.remove(&write.remove)?,
        Step::Spawn(write) => drop(runtime.spawn(&write.spawn, write.value.clone())?),
        Step::Hash(expected) if !expected.hash.eq_ignore_ascii_case(&runtime.hash_hex()) => {
            let error = Error::new(Code::AssertFailed, "The state has another hash.");
            let error = error.hint("Any change to the game's objects or logic changes it.");
            return Err(Failure::unmet(error, expected.hash.clone(), runtime.hash_hex()));
        }
        Step::Hash(_) | Step::Image(_) => {}
    }
    Ok(())
}

fn wait_for(check: &Check, runtime: &mut Runtime) -> Result<(), Failure> {
    runtime.check_ceiling(check.patience_ticks())?;
    let start = runtime.tick();
    loop {
        let actual = match runtime.get(check.pointer()) {
            Err(error) if ![Code::EntityUnknown, Code::EntityStale, Code::PathNotFound].contains(&error.code) => {
                // An object that others share a name with is there all the same.
                if error.code != Code::EntityAmbiguous || !check.asks_only_whether() {
                    return Err(error.into());
                }
                Ok(Json::from("several objects"))
            }
            other => other,
        };
        if check.holds(actual.as_ref().ok()) {
            return Ok(());
        }
        let waited = runtime.tick() - start;
        if waited == check.patience_ticks() || runtime.has_ended() {
            let message = match (check.patience_ticks(), runtime.has_ended()) {
                (0, _) => "The value is not as expected.".to_owned(),
                (_, true) => format!("The game ended after {waited} ticks of waiting."),
                (_, false) => format!("The value did not come within {waited} ticks."),
            };
            let absent = |error: Error| format!("nothing. {} {}", error.message, error.hint.unwrap_or_default());
            let (error, actual) =
                (Error::new(Code::AssertFailed, message), actual.map_or_else(absent, |it| it.to_string()));
            return Err(Failure::unmet(error.at(check.pointer()), check.expectation(), actual));
        }
        runtime.step(1)?;
    }
}
