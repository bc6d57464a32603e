//! What a save may hold. The import repeats ids and compares names, so a small file could otherwise cost a vast amount.

use crate::json::{entries, items};
use pinwheel_model::{Code, Error, Result};
use serde_json::Value as Json;

const MAX_ID_BYTES: usize = 1000;
/// Of characters, of stages, of appearances and of variables, each in the whole save.
const MAX_OF_A_KIND: usize = 5000;
/// Of the actors, the conditions and the actions of one rule.
const MAX_RULE_PARTS: usize = 1000;

fn too_many(count: usize, most: usize, what: &str) -> Result<()> {
    if count > most {
        return Err(Error::new(Code::Limit, format!("A Codako game has at most {most} {what}.")));
    }
    Ok(())
}

fn count(json: &Json) -> usize {
    items(json).len() + entries(json).count()
}

pub(crate) fn check(data: &Json) -> Result<()> {
    let (characters, world) = (&data["characters"], &data["world"]);
    let of_characters =
        |pointer| entries(characters).filter_map(|(_, it)| it.pointer(pointer)).map(count).sum::<usize>();
    let variables = of_characters("/variables") + count(&world["globals"]) + count(&world["stageVariables"]);
    let appearances = of_characters("/spritesheet/appearances").max(of_characters("/spritesheet/appearanceInfo"));
    too_many(count(characters).max(count(&data["characterZOrder"])), MAX_OF_A_KIND, "characters")?;
    too_many(count(&world["stages"]), MAX_OF_A_KIND, "stages")?;
    too_many(appearances, MAX_OF_A_KIND, "appearances")?;
    too_many(variables, MAX_OF_A_KIND, "variables")?;
    let mut pending = vec![characters, &world["stages"]];
    while let Some(json) = pending.pop() {
        if !json["mainActorId"].is_null() {
            let most = ["actors", "conditions", "actions"].map(|part| count(&json[part])).into_iter().max();
            too_many(most.unwrap_or_default(), MAX_RULE_PARTS, "actors, conditions or actions in a rule")?;
        }
        entries(json).try_for_each(|(id, _)| too_many(id.len(), MAX_ID_BYTES, "bytes in an id"))?;
        pending.extend(entries(json).map(|(_, inner)| inner).chain(items(json)));
    }
    Ok(())
}
