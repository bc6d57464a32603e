//! The tools that play a game.

use super::{Answer, Desk, answer};
use crate::{Code, Config, Error, Game, Level, Result, Runtime};
use base64::prelude::{BASE64_STANDARD, Engine};
use pinwheel_archive::Archive;
use pinwheel_drive::scenario::{Failure, Scenario};
use rmcp::model::ContentBlock;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};
use tokio::task::block_in_place;

const MAX_SHOWN_EVENTS: usize = 50;

pub struct Playing {
    game: Game,
    run: Runtime,
    subscription: u64,
}

/// Starts the project as it is stored now, at tick 0, in place of any earlier run. It moves only when stepped.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Play {
    /// An id or a name.
    project: String,
    #[serde(default)]
    seed: u64,
    /// An id or a name. The default is the project's start scene.
    scene: Option<String>,
}

/// Gives inputs and then takes steps of 1/60 s. Answers the tick, the hash, the events and any values.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// The default is 1.
    ticks: Option<u64>,
    /// Such as {"key":"Right","value":1}, {"action":"move","value":-1} or {"pointer":{"x":10,"y":20}}. A key stays
    /// down until it gets the value 0.
    #[serde(default)]
    inputs: Vec<Map<String, Json>>,
    /// Pointers to read afterwards.
    #[serde(default)]
    get: Vec<String>,
}

/// Reads the running game by JSON Pointer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Get {
    /// Such as "/Hero/position/x", or "/Hero" for all of it. The empty pointer lists the objects.
    pointers: Vec<String>,
}

/// Takes the steps of a scenario, all or none: {"set":"/Hero/position/x","value":5}, {"patch":…,"value":…},
/// {"remove":"/Coin"}, {"spawn":"Coin","value":{"position":{"x":9}}}, {"tap":"Space","ticks":5}, {"step":60},
/// {"until":"/Hero/position/x","above":100,"within":600}, {"expect":"/Score/text","equals":"3"}.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunSteps {
    steps: Vec<Map<String, Json>>,
}

/// Goes to an earlier tick of the run. The next step plays on from there.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Seek {
    tick: u64,
}

/// Shows what the game's camera sees.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Capture {}

impl Playing {
    /// A pointer that leads nowhere has its error for a value, as the steps before it have been taken all the same.
    fn report(&mut self, pointers: &[String]) -> Result<Json> {
        let run = &mut self.run;
        let mut report = json!({ "tick": run.tick(), "hash": run.hash_hex(), "ended": run.has_ended() });
        let events = run.poll(self.subscription)?.events;
        if !events.is_empty() {
            report["events"] = json!(events[events.len().saturating_sub(MAX_SHOWN_EVENTS)..]);
        }
        for pointer in pointers {
            report["values"][pointer] = run.get(pointer).unwrap_or_else(|error| json!({ "error": error }));
        }
        Ok(report)
    }

    fn take(&mut self, steps: Vec<Map<String, Json>>) -> Result<()> {
        let scenario = Scenario::parse(json!({ "steps": steps }).to_string().as_bytes())?;
        let no_images =
            || Error::new(Code::ParamsInvalid, "Only `pinwheel test` compares images.").hint("Use capture.");
        let transaction = self.run.begin()?;
        let Err(Failure { error, step, difference }) =
            block_in_place(|| scenario.play(&mut self.run, |_, _| Err(no_images().into())))
        else {
            return self.run.commit(transaction);
        };
        self.run.rollback(transaction)?;
        let step = step.map(|(number, _)| format!("Step {number}: ")).unwrap_or_default();
        let difference =
            difference.map(|[expected, actual]| format!(" Expected {expected}, got {actual}.")).unwrap_or_default();
        Err(Error { message: format!("{step}{}{difference} No step was kept.", error.message), ..*error })
    }
}

impl Desk {
    fn playing(&mut self) -> Result<&mut Playing> {
        self.playing
            .as_mut()
            .ok_or_else(|| Error::new(Code::SessionUnknown, "No game is running.").hint("Call play first."))
    }

    pub async fn play(&mut self, Play { project, seed, scene }: Play) -> Answer {
        let (id, _) = self.studio.find(&project).await?;
        let game = Game::of(Archive::read(&self.studio.bytes(&format!("projects/{id}/archive")).await?)?, Vec::new())?;
        let mut config = Config::seeded(seed);
        config.scene = scene;
        let mut run = game.start(config)?;
        let playing = self.playing.insert(Playing { subscription: run.subscribe(Level::Info, &[], 0), game, run });
        let mut report = playing.report(&[])?;
        report["warnings"] = json!(playing.game.warnings());
        answer(report)
    }

    pub async fn step(&mut self, Step { ticks, mut inputs, get }: Step) -> Answer {
        inputs.push(Map::from_iter([("step".to_owned(), ticks.unwrap_or(1).into())]));
        self.playing()?.take(inputs)?;
        answer(self.playing()?.report(&get)?)
    }

    pub async fn get(&mut self, Get { pointers }: Get) -> Answer {
        let playing = self.playing()?;
        pointers.iter().try_for_each(|pointer| playing.run.get(pointer).map(drop))?;
        answer(playing.report(&pointers)?)
    }

    pub async fn run_steps(&mut self, RunSteps { steps }: RunSteps) -> Answer {
        self.playing()?.take(steps)?;
        answer(self.playing()?.report(&[])?)
    }

    pub async fn seek(&mut self, Seek { tick }: Seek) -> Answer {
        self.playing()?.run.seek(tick)?;
        answer(self.playing()?.report(&[])?)
    }

    pub async fn capture(&mut self, _: Capture) -> Answer {
        let Playing { game, run, .. } = self.playing()?;
        Ok(vec![ContentBlock::image(BASE64_STANDARD.encode(block_in_place(|| game.capture(run))?), "image/png")])
    }
}
