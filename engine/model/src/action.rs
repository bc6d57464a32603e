use crate::types::settings;
use crate::{Code, Edit, Error, Fields, Key, Kind, Project, Result, Value, variable};
use std::{collections::BTreeSet, sync::Arc};

/// Something that a player can do, whatever they press to do it. Its value runs from -1 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Action {
    pub name: Arc<str>,
    pub positive: Vec<Key>,
    pub negative: Vec<Key>,
}

impl Action {
    /// Reads the `actions` setting: a list of `{name, positive, negative}`, each with a name of its own.
    pub fn list_from(value: &Value) -> Option<Vec<Action>> {
        let Value::List(items) = value else { return None };
        let mut names = BTreeSet::new();
        items.iter().map(|item| Self::from_value(item).filter(|action| names.insert(action.name.clone()))).collect()
    }

    fn from_value(value: &Value) -> Option<Action> {
        let keys = |side: &str| match value.field(side) {
            None => Some(Vec::new()),
            Some(Value::List(keys)) => keys.iter().map(|key| Key::parse(key.text()).ok()).collect(),
            Some(_) => None,
        };
        let name = value.field("name")?.text();
        let has_only_known_fields =
            value.fields()?.keys().all(|key| ["name", "positive", "negative"].contains(&&**key));
        (has_only_known_fields && variable::check_name(name).is_ok()).then_some(Action {
            name: name.into(),
            positive: keys("positive")?,
            negative: keys("negative")?,
        })
    }

    pub fn to_value(&self) -> Value {
        let keys = |keys: &[Key]| keys.iter().map(|key| Value::from(key.name())).collect::<Value>();
        let fields = [
            ("name", Value::Text(self.name.clone())),
            ("positive", keys(&self.positive)),
            ("negative", keys(&self.negative)),
        ];
        Fields::from(fields.map(|(key, value)| (key.into(), value))).into()
    }
}

impl Project {
    /// Renames an input action, in the settings and in every node that names it.
    pub fn rename_action(&self, old: &str, new: &str) -> Result<Edit> {
        let (mut actions, new) = (self.actions(), new.trim());
        variable::check_name(new)?;
        if old != new && actions.iter().any(|action| *action.name == *new) {
            return Err(Error::new(Code::EditRefused, format!("Another action is named {new}.")));
        }
        let renamed = actions.iter_mut().find(|action| *action.name == *old);
        renamed.ok_or_else(|| Error::new(Code::ActionUnknown, format!("There is no action {old:?}.")))?.name =
            new.into();
        let value = Some(actions.iter().map(Action::to_value).collect());
        let mut edits = vec![Edit::Set { id: None, key: settings::SCHEMA.0[settings::ACTIONS].key.into(), value }];
        for node in self.assets().flat_map(|asset| asset.graph.nodes()) {
            let settings = node.spec.settings.0.iter();
            let naming = settings.filter(|setting| setting.kind == Kind::Action && node.text(setting.key) == old);
            edits.extend(naming.map(|setting| Edit::set(&node.id, setting.key, new)));
        }
        Ok(Edit::batch(edits))
    }
}
