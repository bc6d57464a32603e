use crate::console::Notice;
use crate::icons::LuSettings;
use crate::menus::item;
use crate::{Command, Dialog, Editor, words};
use pinwheel_catalog::NODES;
use pinwheel_model::types::behavior;
use pinwheel_model::{Asset, Edit, Id, Node, Object, PICKS, Project};

#[derive(Clone, Debug, PartialEq)]
pub enum Used {
    Asset(Id),
    /// What declares it, and its name, followed by those of fields within it.
    Variable(Id, Vec<String>),
}

impl Editor {
    /// The selected asset, or the one that the selected object places.
    pub(crate) fn selected_asset(&self) -> Option<&Asset> {
        let id = self.selection.first()?;
        self.project.asset(id).or_else(|| self.project.asset(&self.project.object(id)?.asset_id))
    }

    pub(crate) fn list_uses(&mut self, used: Option<Used>) {
        let (name, mut users) = match used.or_else(|| Some(Used::Asset(self.selected_asset()?.id.clone()))) {
            Some(Used::Asset(id)) => {
                let Some(asset) = self.project.asset(&id) else { return };
                (asset.name.to_string(), self.project.uses(asset))
            }
            Some(Used::Variable(owner, path)) => {
                let unused_name = format!("v{}", self.ids.fresh());
                let users = variable_uses(&self.project, &owner, &path, &unused_name);
                (path.join("."), users.into_iter().map(Some).collect())
            }
            None => return,
        };
        users.dedup();
        let row = |user: Option<Id>| match user {
            Some(id) => self.item_for(&id),
            None => Some(item("Project settings", LuSettings, Command::Show(Dialog::Settings))),
        };
        let rows = Vec::from_iter(users.into_iter().filter_map(row));
        if rows.is_empty() {
            self.console.notice = Some(Notice::plain(format!("Nothing uses {name}.")));
            return;
        }
        let title = format!("{name} is used in {}", words::count(rows.len(), "place"));
        self.open_central_popup("Search these uses", rows.into_iter().map(|row| row.group(&title)).collect());
    }
}

/// A variable is used wherever a new name would have to be carried to, so this tries one on a copy.
fn variable_uses(project: &Project, owner: &Id, path: &[String], unused_name: &str) -> Vec<Id> {
    let mut renamed = project.clone();
    let rename = Edit::RenameVariable { id: owner.clone(), path: path.to_vec(), name: unused_name.into() };
    if renamed.apply(&rename, &NODES).is_err() {
        return Vec::new();
    }
    // A Properties node keeps a name that several behaviors declare, since it may mean any of them.
    let is_public =
        |name| project.asset_of(&behavior::TYPE, owner).is_some_and(|it| it.public_variable(name).is_some());
    let public_name = path.first().filter(|name| path.len() == 1 && is_public(name));
    let may_mean_it = |node: &Node| {
        let names_it = |name: &String| node.lists(PICKS, name) || node.text("property") == name;
        node.text("objectType") == behavior::TYPE.id && public_name.is_some_and(names_it)
    };
    let mut users = Vec::new();
    for (old, new) in project.assets().zip(renamed.assets()) {
        let lost_edge = |node: &Node| {
            let ports =
                old.graph.edges_from(&node.id).filter(|edge| !new.graph.has_edge(edge)).map(|edge| edge.from.clone());
            let inputs = old.graph.edges_to(&node.id).filter(|edge| !new.graph.has_edge(edge)).map(|edge| edge.to);
            ports
                .chain(inputs)
                .any(|port| path.last().is_some_and(|name| port.port.split(['$', '.']).any(|part| part == name)))
        };
        let uses_it = |node: &&Node| new.graph.node(&node.id) != Some(*node) || lost_edge(node) || may_mean_it(node);
        let is_changed = |object: &&Object| new.objects.get(&object.id) != Some(*object);
        users.extend((old.variables != new.variables && old.id != *owner).then(|| old.id.clone()));
        users.extend(old.graph.nodes().filter(uses_it).map(|node| node.id.clone()));
        users.extend(old.rows.values().filter(|row| new.rows.get(&row.id) != Some(row)).map(|row| row.id.clone()));
        users.extend(old.objects.walk().map(|(_, object)| object).filter(is_changed).map(|object| object.id.clone()));
    }
    users
}
