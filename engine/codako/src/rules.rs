//! Rule trees. Codako runs a rule that names something missing where Pinwheel would skip it, so what is missing is
//! declared, or replaced by what it reads as there.

use crate::json::{entries, is_truthy, items, number, point, text, token};
use crate::names::{orientation, title};
use crate::{Importer, key_of, setting_of_global, setting_of_stage_variable};
use pinwheel_model::rules::{
    Action, Animation, Area, Condition, Deed, Figure, MAX_ROUNDS, Operand, Operation, Pattern, Rounds, Rule, RuleKind,
    Setting, Square, Test, Trait, UNSET, key_text,
};
use pinwheel_model::{Code, Edit, from_json};
use pinwheel_rules::text::{number as to_number, print};
use serde_json::{Value as Json, json};
use std::{collections::BTreeMap, sync::Arc};

/// Or what is wrong with the node.
type Read<T> = Result<T, String>;

impl Importer<'_> {
    pub fn character_rules(&mut self) {
        for (key, fields) in entries(&self.data["characters"]) {
            let (id, name) = (self.names.characters[key].clone(), title(&fields["name"], "Character"));
            let mut reader =
                Reader { importer: self, owner: key, name, count: 0, path: String::new(), cast: BTreeMap::new() };
            let rules = reader.list(&fields["rules"], &format!("/characters/{}", token(key)));
            self.edits.push(Edit::SetRules { id, rules });
        }
    }
}

struct Reader<'a, 'b> {
    importer: &'a mut Importer<'b>,
    /// The character's id in the save, and its name.
    owner: &'a str,
    name: String,
    count: usize,
    /// Of the node in hand, with the character of each actor that it has named so far.
    path: String,
    cast: BTreeMap<Arc<str>, String>,
}

fn required(json: &Json, key: &str) -> Read<Arc<str>> {
    text(&json[key]).map(Arc::from).ok_or_else(|| format!("it lacks {key}"))
}

impl Reader<'_, '_> {
    fn warn(&mut self, code: Code, words: &str) {
        self.importer.warn(code, &self.path, format!("A rule of {} {words}", self.name));
    }

    fn list(&mut self, nodes: &Json, parent: &str) -> Vec<Rule> {
        let read = |(index, node): (usize, &Json)| {
            let path = format!("{parent}/rules/{index}");
            (self.count, self.path) = (self.count + 1, path.clone());
            let blank = Rule::new(format!("r{}", self.count).into(), RuleKind::Comment, &title(&node["name"], ""));
            match self.node(node, blank.clone()).and_then(|rule| rule.check().map(|()| rule).map_err(|it| it.message)) {
                Ok(rule) if rule.kind.is_group() => Rule { rules: self.list(&node["rules"], &path), ..rule },
                Ok(rule) => rule,
                Err(cause) => {
                    let cause = cause.trim_end_matches('.');
                    self.warn(Code::RuleInvalid, &format!("could not be read ({cause}), and became a comment."));
                    Rule { name: format!("{} could not be imported: {cause}.", blank.name).trim().into(), ..blank }
                }
            }
        };
        items(nodes).iter().enumerate().map(read).collect()
    }

    fn node(&mut self, node: &Json, blank: Rule) -> Read<Rule> {
        let kind = match (node["type"].as_str(), node["behavior"].as_str(), node["event"].as_str()) {
            (Some("comment"), ..) => return Ok(Rule { name: text(&node["text"]).unwrap_or_default().into(), ..blank }),
            (Some("rule"), ..) => RuleKind::Rule,
            (Some("group-event"), _, Some("idle")) => RuleKind::Idle,
            (Some("group-event"), _, Some("click")) => RuleKind::Click,
            (Some("group-event"), _, Some("key")) => RuleKind::Key(self.key(&node["code"])),
            (Some("group-flow"), Some("random"), _) => RuleKind::Random,
            (Some("group-flow"), Some("all"), _) => RuleKind::All,
            (Some("group-flow"), Some("loop"), _) => RuleKind::Loop(self.rounds(&node["loopCount"])),
            (Some("group-flow"), ..) => RuleKind::First,
            _ => return Err(format!("its type or event {} is unknown", node.get("event").unwrap_or(&node["type"]))),
        };
        let scene = if kind == RuleKind::Rule { Some(node) } else { Some(&node["check"]).filter(|it| it.is_object()) };
        let has_no_rounds = matches!(kind, RuleKind::Loop(Rounds::Count(0)));
        let mut rule = Rule { off: node["enabled"] == false || has_no_rounds, ..blank };
        rule.pattern =
            scene.filter(|_| kind == RuleKind::Rule || kind.takes_check()).map(|it| self.pattern(it)).transpose()?;
        for action in items(&node["actions"]).iter().filter(|_| kind == RuleKind::Rule) {
            let animation = match action["animationStyle"].as_str() {
                Some("none") => Animation::Jump,
                Some("skip") => Animation::Skip,
                _ => Animation::Glide,
            };
            rule.actions.extend(self.deed(action)?.map(|deed| Action { deed, animation }));
        }
        self.drop_absent_extras(&mut rule);
        Ok(Rule { kind, ..rule })
    }

    /// An actor of a deleted character does not keep a rule from firing if it is optional.
    fn drop_absent_extras(&self, rule: &mut Rule) {
        let whole = rule.clone();
        let Some(Pattern { actors, frame, ignored, .. }) = &mut rule.pattern else { return };
        actors.retain(|figure| {
            let is_named = whole.operands().any(|operand| operand.actor() == Some(&figure.id))
                || whole.actions.iter().any(|action| action.deed.needs(&figure.id));
            let is_known = self.importer.names.characters.contains_key(&self.cast[&figure.id]);
            is_known || is_named || frame.contains(figure.at) && !ignored.contains(&figure.at)
        });
    }

    fn key(&mut self, code: &Json) -> Arc<str> {
        let (spelled, key) = (text(code).unwrap_or_default(), key_of(code));
        match key {
            Some(key) => drop(self.importer.names.keys.insert(spelled.clone(), key)),
            None => self.warn(Code::KeyUnknown, &format!("waits for the key {spelled:?}. Choose another for it.")),
        }
        key.map_or(spelled, key_text).into()
    }

    fn rounds(&mut self, count: &Json) -> Rounds {
        match (number(&count["constant"]).filter(|_| is_truthy(&count["constant"])), text(&count["variableId"])) {
            (Some(count), _) => Rounds::Count(count.ceil().clamp(0.0, MAX_ROUNDS.into()) as u32),
            (None, Some(id)) if !id.is_empty() => Rounds::Variable(self.variable(self.owner, &id)),
            _ => Rounds::Count(1),
        }
    }

    fn variable(&mut self, character: &str, id: &str) -> Arc<str> {
        self.importer.names.variables.get_mut(character).map_or(id.into(), |declared| declared.require(id))
    }

    fn upright(&self, Square { x, y }: Square) -> Square {
        Square::new(x, if self.importer.has_old_coordinates { -y } else { y })
    }

    fn offset(&self, json: &Json, key: &str) -> Read<Square> {
        point(&json[key]).map(|square| self.upright(square)).ok_or_else(|| format!("it lacks {key}"))
    }

    fn figure(&mut self, id: Arc<str>, actor: &Json, at: Square) -> Read<Figure> {
        let key = required(actor, "characterId")?;
        self.cast.insert(id.clone(), key.to_string());
        Ok(Figure {
            id,
            character: self
                .importer
                .names
                .characters
                .get(&*key)
                .cloned()
                .unwrap_or_else(|| format!("deleted {key}").into()),
            at,
            appearance: text(&actor["appearance"]).unwrap_or_default().into(),
            orientation: orientation(&actor["transform"]).unwrap_or_default(),
        })
    }

    fn pattern(&mut self, rule: &Json) -> Read<Pattern> {
        self.cast.clear();
        let extent = &rule["extent"];
        let corner = |x: &str, y: &str| self.offset(&json!({ "extent": { "x": extent[x], "y": extent[y] } }), "extent");
        let [first, second] = [corner("xmin", "ymin")?, corner("xmax", "ymax")?];
        let ignored =
            entries(&extent["ignored"]).filter(|(_, is_ignored)| is_truthy(is_ignored)).filter_map(|(key, _)| {
                let (x, y) = key.split_once(',')?;
                Some(
                    self.upright(Square::new(
                        x.trim().parse().ok()?,
                        y.trim().parse().ok().filter(|y| *y != i32::MIN)?,
                    )),
                )
            });
        let ignored = ignored.collect();
        let actors =
            entries(&rule["actors"]).map(|(id, actor)| self.figure(id.into(), actor, self.offset(actor, "position")?));
        let actors = actors.collect::<Read<_>>()?;
        let conditions = conditions_of(rule).iter().map(|condition| self.condition(condition)).collect::<Read<_>>()?;
        let frame = Area { min: first, max: first }.including(second);
        Ok(Pattern { main: required(rule, "mainActorId")?, frame, ignored, actors, conditions })
    }

    fn condition(&mut self, condition: &Json) -> Read<Condition> {
        let test: Test = from_json(condition.get("comparator").cloned().unwrap_or("=".into()))
            .map_err(|_| format!("the comparator {} is unknown", condition["comparator"]))?;
        let [left, right] = ["left", "right"].map(|side| self.operand(&condition[side], "undefined"));
        let (left, right) = (self.suited(left.clone(), &right), self.suited(right, &left));
        Ok(Condition { left, test, right, off: !is_truthy(&condition["enabled"]) })
    }

    /// `unknown` is what a global that does not exist reads as.
    fn operand(&mut self, value: &Json, unknown: &str) -> Operand {
        let field = |key: &str| text(&value[key]);
        let names = &mut self.importer.names;
        if let Some(constant) = value.get("constant").or(Some(value).filter(|value| !value.is_object())) {
            return Operand::Text(
                names.value(&text(constant).unwrap_or(if value.is_null() { "" } else { UNSET }.into())),
            );
        }
        if let Some(id) = field("globalId").filter(|_| value["actorId"].is_null()) {
            let declared =
                names.globals.name(&id).map(|name| Operand::Global(names.globals.asset.clone(), name.clone()));
            return setting_of_global(&id).map(Operand::Setting).or(declared).unwrap_or_else(|| Operand::text(unknown));
        }
        if let Some(id) = field("stageVariableId") {
            let setting = setting_of_stage_variable(&id).map(Operand::Setting);
            return setting.unwrap_or_else(|| Operand::Grid(names.stage_variables.require(&id)));
        }
        let actor = Arc::<str>::from(field("actorId").unwrap_or_default());
        let Some(character) = self.cast.get(&actor).cloned() else { return Operand::text(UNSET) };
        let wanted = match &*field("variableId").unwrap_or_default() {
            "appearance" => Trait::Appearance,
            "transform" => Trait::Orientation,
            "x" => Trait::X,
            "y" => Trait::Y,
            id => Trait::Variable(self.variable(&character, id)),
        };
        Operand::Actor(actor, wanted)
    }

    /// A constant in the spelling of what it is compared with, or written to.
    fn suited(&mut self, operand: Operand, other: &Operand) -> Operand {
        let Operand::Text(constant) = &operand else { return operand };
        let respelled = match other {
            Operand::Setting(Setting::Keys) => {
                let is_old = constant.len() == 1 || constant.parse::<u8>().is_ok();
                key_of(&constant.to_string().into()).filter(|_| is_old).map(key_text)
            }
            Operand::Setting(Setting::Background) => {
                self.importer.background("a background", constant, &self.path).map(|background| background.text())
            }
            Operand::Actor(_, Trait::X | Trait::Y) if self.importer.has_old_coordinates => {
                self.warn(Code::RuleInvalid, "has a fixed x or y from when rows were counted from the top. Check it.");
                None
            }
            _ => None,
        };
        respelled.map_or(operand, |text| Operand::text(&text))
    }

    /// `None` for an action that Codako skips.
    fn deed(&mut self, action: &Json) -> Read<Option<Deed>> {
        let actor = || required(action, "actorId");
        Ok(Some(match action["type"].as_str().unwrap_or_default() {
            "move" if action["delta"].is_object() => Deed::Shift { actor: actor()?, by: self.offset(action, "delta")? },
            "move" => Deed::Move { actor: actor()?, to: self.offset(action, "offset")? },
            "create" => {
                let id = actor().or_else(|_| required(&action["actor"], "id"))?;
                Deed::Create(self.figure(id, &action["actor"], self.offset(action, "offset")?)?)
            }
            "delete" => Deed::Delete { actor: actor()? },
            "teleport" => match required(action, "doorActorId") {
                Ok(door) if self.cast.contains_key(&door) => Deed::Teleport { actor: actor()?, door },
                _ => return Ok(None),
            },
            kind @ ("appearance" | "transform" | "variable" | "global" | "stageVariable") => {
                return self.set(kind, action);
            }
            other => {
                self.warn(
                    Code::ImportUnsupported,
                    &format!("has an action of the type {other:?}, which was left out."),
                );
                return Ok(None);
            }
        }))
    }

    fn set(&mut self, kind: &str, action: &Json) -> Read<Option<Deed>> {
        let id = || required(action, kind);
        let (target, is_declared) = match kind {
            "global" => (json!({ "globalId": id()? }), true),
            "stageVariable" => {
                let is_declared = self.importer.data["world"]["stageVariables"].get(&*id()?).is_some();
                (json!({ "stageVariableId": id()? }), is_declared || setting_of_stage_variable(&id()?).is_some())
            }
            "variable" => (json!({ "actorId": action["actorId"], "variableId": id()? }), true),
            _ => (json!({ "actorId": action["actorId"], "variableId": kind }), true),
        };
        let target = Some(target).filter(|_| is_declared).map(|target| self.operand(&target, ""));
        let Some(target) = target.filter(|target| !matches!(target, Operand::Text(_))) else {
            self.warn(Code::IdUnknown, "sets something that no longer exists. That action was left out.");
            return Ok(None);
        };
        let operation = match &action["operation"] {
            Json::Null => Operation::Set,
            given => from_json(given.clone()).map_err(|_| format!("the operation {given} is unknown"))?,
        };
        let value = match action.get("to").or(action.get("value")) {
            Some(Json::Null) => Operand::text("0"),
            Some(bare) if kind == "transform" && orientation(bare).is_some() => {
                Operand::text(orientation(bare).unwrap_or_default().name())
            }
            None if action.get("transform").is_some() => Operand::text("0"),
            value => self.operand(value.unwrap_or(&Json::Null), ""),
        };
        self.importer.moves_camera |= target == Operand::Setting(Setting::Follow);
        if let (Operand::Actor(_, Trait::X | Trait::Y), Operand::Text(step)) = (&target, &value)
            && to_number(step).fract().abs() > 0.0
        {
            self.warn(Code::ImportUnsupported, "moves by a part of a square. Actors now land on the nearest.");
        }
        let value = match (&target, &value) {
            _ if operation == Operation::Set => self.suited(value, &target),
            (Operand::Actor(_, Trait::Y), Operand::Text(step)) if self.importer.has_old_coordinates => {
                Operand::text(&print(-to_number(step)))
            }
            _ => value,
        };
        Ok(Some(Deed::Set { target, operation, value }))
    }
}

/// As a list. Old saves have a map instead: by actor, then by what has to be as it is pictured.
fn conditions_of(rule: &Json) -> Vec<Json> {
    let modern = |actor: &str, key: &str, old: &Json| {
        if old.get("left").is_some() {
            return Some(old.clone());
        }
        let (pictured, kind) = (&rule["actors"][actor], old["type"].as_str().unwrap_or(key));
        let id = text(&old["variableId"]).unwrap_or(key.into());
        let (left, right) = match kind {
            _ if actor == "globals" => {
                (json!({ "globalId": old.get("globalId").unwrap_or(&key.into()) }), old["value"].clone())
            }
            _ if pictured.is_null() => return None,
            "appearance" => (json!({ "actorId": actor, "variableId": kind }), pictured["appearance"].clone()),
            "transform" => {
                let name = orientation(&pictured["transform"]).unwrap_or_default().name();
                (json!({ "actorId": actor, "variableId": kind }), name.into())
            }
            _ => {
                let value = Some(&pictured["variableValues"][&id]).filter(|value| is_truthy(value));
                (json!({ "actorId": actor, "variableId": id }), value.cloned().unwrap_or("0".into()))
            }
        };
        let given = |key: &str, default: Json| old.get(key).filter(|it| is_truthy(it)).cloned().unwrap_or(default);
        let is_enabled = old.get("enabled").is_none_or(is_truthy);
        Some(
            json!({ "left": left, "comparator": given("comparator", "=".into()), "right": given("right", right), "enabled": is_enabled }),
        )
    };
    let old =
        entries(&rule["conditions"]).flat_map(|(actor, own)| entries(own).map(move |(key, old)| (actor, key, old)));
    items(&rule["conditions"])
        .iter()
        .cloned()
        .chain(old.filter_map(|(actor, key, old)| modern(actor, key, old)))
        .collect()
}
