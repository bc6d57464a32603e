//! Each stage becomes a grid in the one scene, since loading a scene would start it afresh.

use crate::json::{entries, is_truthy, number, point, text, token};
use crate::names::{orientation, title};
use crate::pictures::Background;
use crate::{Declarations, Importer, setting_of_stage_variable};
use pinwheel_model::rules::{DOOR_VARIABLES, Setting, Square, UNSET};
use pinwheel_model::types::{camera, grid};
use pinwheel_model::{Bag, Code, Edit, Id, NewObject, Position, Value};
use pinwheel_rules::{Settings, text::print};
use serde_json::Value as Json;

/// What Codako shows of a larger stage while the view follows an actor.
const FOLLOWING_VIEW: [f64; 2] = [880.0, 520.0];
const LARGEST_PICTURE: f64 = 1920.0;

/// From `variableValues`, else from the stage itself as old saves have it, else as Codako starts one.
fn setting(stage: &Json, id: &str) -> Value {
    let old = match id {
        "tileSize" => number(&stage["scale"]).map(|scale| print(scale * 40.0)),
        "wrapX" | "wrapY" => stage.get(id).map(|on| is_truthy(on).to_string()),
        _ => text(&stage[id]),
    };
    let given = text(&stage["variableValues"][id]).or(old).as_deref().map(Value::from).unwrap_or_default();
    let setting = setting_of_stage_variable(id).unwrap_or(Setting::Background);
    Settings::in_effect(setting, &given).unwrap_or(given)
}

impl Importer<'_> {
    pub fn grid(&mut self) {
        self.grid = self.add_asset("stage", &grid::TYPE, "Stage");
        self.edits.push(Edit::set(&self.grid, "matching", "codako"));
        self.names.stage_variables = Declarations::new(self.grid.clone(), &grid::TYPE);
        let world = &self.data["world"];
        for (id, declared) in
            entries(&world["stageVariables"]).filter(|(id, _)| setting_of_stage_variable(id).is_none())
        {
            let default = self.names.value(&text(&declared["defaultValue"]).unwrap_or("0".into()));
            self.names.stage_variables.declare(id, &declared["name"], Some(default));
        }
    }

    /// The edits that place them, for when all variables are declared.
    pub fn stages(&mut self) -> Vec<Edit> {
        let world = &self.data["world"];
        let global = |id: &str| text(&world["globals"][id]["value"]).unwrap_or_default();
        let mut keys = entries(&world["stages"]).map(|(key, _)| key);
        let current = keys.clone().find(|key| *key == global("selectedStageId")).or(keys.next());
        let followed = self.names.actors.iter().filter(|((_, actor), _)| *actor == global("cameraFollow"));
        let followed = followed.max_by_key(|((stage, _), _)| Some(&**stage) == current).map(|(_, id)| id.clone());
        self.moves_camera |= followed.is_some();
        let (camera, mut edits) = (self.add_asset("camera", &camera::TYPE, "Camera"), Vec::new());
        for (key, stage) in entries(&world["stages"]) {
            let (id, name) = (self.names.stages[key].clone(), title(&stage["name"], "Stage"));
            let mut overrides = self.stage_values(key, &name, stage);
            overrides.insert("enabled".into(), (current == Some(key)).into());
            let [columns, rows, size] = ["columns", "rows", "squareSize"].map(|key| overrides[key].number());
            let (width, height) = (columns * size, rows * size);
            let (position, name) = (Position { x: -width / 2.0, y: height / 2.0, z: 0.0 }, Some(name.into()));
            edits.push(Edit::AddObject(NewObject {
                name,
                position,
                overrides,
                ..NewObject::new(&self.scene, &id, &self.grid)
            }));
            edits.push(self.camera(&camera, &id, [width, height]));
            let actors =
                entries(&stage["actors"]).filter_map(|(actor, fields)| self.actor((key, stage), actor, fields));
            edits.extend(actors.map(Edit::AddObject));
        }
        let is_placed = |id: &Id| edits.iter().any(|edit| matches!(edit, Edit::AddObject(new) if new.id == *id));
        let follow = current.zip(followed.filter(is_placed));
        edits.extend(
            follow.map(|(stage, actor)| Edit::set(&self.names.stages[stage], "follow", Value::object(Some(&actor)))),
        );
        edits
    }

    fn stage_values(&mut self, key: &str, name: &str, stage: &Json) -> Bag {
        let built_in = [
            ("columns", "width"),
            ("rows", "height"),
            ("squareSize", "tileSize"),
            ("wrapX", "wrapX"),
            ("wrapY", "wrapY"),
        ];
        let mut values = Bag::from(built_in.map(|(property, id)| (property.into(), setting(stage, id))));
        let (css, path) = (setting(stage, "background"), format!("/world/stages/{}", token(key)));
        let (color, texture) = match self.background(name, css.text(), &path).unwrap_or(Background::SKY) {
            Background::Color(color) => (color, "".into()),
            Background::Picture(texture) => (0xffffff, texture),
        };
        values.extend([("color".into(), f64::from(color).into()), ("texture".into(), (&texture).into())]);
        for (id, value) in entries(&stage["variableValues"]).filter(|(id, _)| setting_of_stage_variable(id).is_none()) {
            let name = self.names.stage_variables.require(id);
            values.extend(text(value).map(|value| (name.to_string(), Value::Text(self.names.value(&value)))));
        }
        values
    }

    /// Each stage has its own, which is on whenever the stage is.
    fn camera(&mut self, camera: &Id, stage: &Id, [width, height]: [f64; 2]) -> Edit {
        let view = if self.moves_camera {
            [width.min(FOLLOWING_VIEW[0]), height.min(FOLLOWING_VIEW[1])]
        } else {
            [width, height]
        };
        let zoom = (LARGEST_PICTURE / view[0].max(view[1])).clamp(0.01, 1.0);
        let [across, down] = view.map(|side| (side * zoom).round().max(1.0));
        let (id, overrides) =
            (self.claim(&format!("{stage}-camera")), [("width", across), ("height", down), ("zoom", zoom)]);
        Edit::AddObject(NewObject {
            position: Position { x: width / 2.0, y: -height / 2.0, z: 0.0 },
            parent_id: Some(stage.clone()),
            overrides: overrides.map(|(key, value)| (key.into(), value.into())).into(),
            ..NewObject::new(&self.scene, &id, camera)
        })
    }

    fn actor(&mut self, (stage_key, stage): (&str, &Json), key: &str, fields: &Json) -> Option<NewObject> {
        let owner = text(&fields["characterId"]).unwrap_or_default();
        let path = || format!("/world/stages/{}/actors/{}", token(stage_key), token(key));
        let (Some(character), Some(mut square)) =
            (self.names.characters.get(&owner).cloned(), point(&fields["position"]))
        else {
            self.warn(
                Code::IdUnknown,
                &path(),
                format!("Left out the actor {key}, which has no character or no position."),
            );
            return None;
        };
        if ["x", "y"].iter().any(|axis| number(&fields["position"][axis]).is_some_and(|at| at.fract() != 0.0)) {
            self.warn(Code::ImportUnsupported, &path(), "An actor between two squares is now on the nearest.".into());
        }
        let mut values = fields["variableValues"].clone();
        if self.has_old_coordinates {
            let rows = |stage: &Json| setting(stage, "height").number();
            square = Square::new(square.x + 1, rows(stage) as i32 - square.y);
            let [x, y, destination] = DOOR_VARIABLES;
            let destination = text(&values[destination]).and_then(|id| self.data["world"]["stages"].get(id));
            for (axis, start, sign) in [(x, 1.0, 1.0), (y, rows(destination.unwrap_or(stage)), -1.0)] {
                if let Some(old) = number(&values[axis]).filter(|_| self.data["characters"][&owner]["kind"] == "door") {
                    values[axis] = print(start + sign * old).into();
                }
            }
        }
        let transform = orientation(&fields["transform"]).unwrap_or_default().transform(1.0);
        let mut overrides = Bag::from([
            ("appearance".into(), Value::Text(self.names.value(&text(&fields["appearance"]).unwrap_or_default()))),
            ("rotation".into(), transform.rotation.into()),
            ("mirrorX".into(), transform.mirror_x.into()),
        ]);
        // A null hides the default. It is how old saves hold NaN.
        for (id, value) in values.as_object().into_iter().flatten() {
            let value = Value::Text(self.names.value(text(value).as_deref().unwrap_or(UNSET)));
            overrides.insert(self.names.variables.get_mut(&owner)?.require(id).to_string(), value);
        }
        Some(NewObject {
            position: Position::tidy(grid::centre_of(square, setting(stage, "tileSize").number()), 0.0),
            parent_id: Some(self.names.stages[stage_key].clone()),
            overrides,
            ..NewObject::new(&self.scene, &self.names.actors[&(stage_key.into(), key.into())], &character)
        })
    }
}
