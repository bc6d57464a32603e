//! A project written as JSON, to which every edit is checked to undo, redo and reload exactly.

use pinwheel_catalog::{NODES, load};
use pinwheel_model::{Code, Edit, Project, Scope, from_json};
use serde_json::{Value as Json, json};

pub struct Bench(pub Project);

/// Each as `from.port > to.port`.
pub fn edges(edges: &[&str]) -> Json {
    let end = |end: &str| end.split_once('.').map(|(node, port)| json!({ "node": node, "port": port }));
    let edge = |edge: &&str| edge.split_once(" > ").map(|(from, to)| json!({ "from": end(from), "to": end(to) }));
    json!(edges.iter().map(edge).collect::<Vec<_>>())
}

impl Bench {
    #[track_caller]
    pub fn new(assets: Json) -> Self {
        let loaded = load(json!({ "format": 1, "assets": assets }).to_string().as_bytes()).unwrap();
        assert_eq!(loaded.repairs, []);
        Self(loaded.project)
    }

    #[track_caller]
    pub fn apply(&mut self, edit: Edit) {
        let before = self.0.to_json();
        let mut inverse = self.0.apply(&edit, &NODES).unwrap();
        let after = self.0.to_json();
        assert_ne!(after, before, "nothing changed");
        for expected in [&before, &after, &before, &after] {
            inverse = self.0.apply(&from_json(json!(inverse)).unwrap(), &NODES).unwrap();
            let reloaded = load(self.0.to_json().as_bytes()).unwrap();
            assert_eq!((&self.0.to_json(), &reloaded.project.to_json()), (expected, expected));
            assert_eq!(reloaded.repairs, []);
        }
    }

    #[track_caller]
    pub fn edit(&mut self, edit: Json) {
        self.apply(from_json(edit).unwrap());
    }

    #[track_caller]
    pub fn set(&mut self, id: &str, key: &str, value: Json) {
        self.edit(json!({ "op": "set", "id": id, "key": key, "value": value }));
    }

    #[track_caller]
    pub fn rename(&mut self, id: &str, path: &[&str], name: &str) {
        self.edit(json!({ "op": "renameVariable", "id": id, "path": path, "name": name }));
    }

    #[track_caller]
    pub fn undeclare(&mut self, id: &str, path: &[&str]) {
        self.edit(json!({ "op": "removeVariable", "id": id, "path": path }));
    }

    /// The edit that declares what `id` does now, but for a change.
    pub fn redeclared(&self, id: &str, change: impl FnOnce(&mut Vec<Json>)) -> Json {
        let mut variables = self.declared(id).as_array().unwrap().clone();
        change(&mut variables);
        json!({ "op": "declare", "id": id, "variables": variables })
    }

    #[track_caller]
    pub fn refusal(&mut self, edit: Json) -> Code {
        let before = self.0.to_json();
        let error = from_json(edit).and_then(|edit| self.0.apply(&edit, &NODES)).unwrap_err();
        assert_eq!(self.0.to_json(), before);
        error.code
    }

    pub fn declared(&self, id: &str) -> Json {
        json!(self.0.variables_of(id))
    }

    /// What an asset or a placed object shows, by looking it up and by weaving its holder.
    #[track_caller]
    pub fn variable(&self, id: &str, name: &str) -> Json {
        let object = self.0.object(id);
        let asset = self.0.asset(object.as_ref().map_or(id, |object| &object.asset_id)).unwrap();
        let declared = pinwheel_model::variable::find(&asset.variables, name).unwrap();
        let value = self.0.variable_value(asset, object.as_deref(), declared);
        if object.is_some() {
            let woven = crate::shown(&self.0, id).variables.remove(name);
            assert_eq!(woven.unwrap_or_else(|| declared.initial(&self.0)), value);
        }
        json!(value)
    }

    pub fn overrides(&self, id: &str) -> Json {
        json!(self.0.object(id).unwrap().overrides)
    }

    pub fn values(&self, node: &str) -> Json {
        json!(self.0.node(node).unwrap().values)
    }

    pub fn edges(&self, graph: &str) -> Vec<String> {
        let edges = self.0.asset(graph).unwrap().graph.edges();
        edges.map(|edge| format!("{}.{} > {}.{}", edge.from.node, edge.from.port, edge.to.node, edge.to.port)).collect()
    }

    /// As `inputs > outputs`.
    pub fn ports(&self, graph: &str, node: &str) -> String {
        let ports = Scope::of(&self.0, self.0.asset(graph).unwrap()).ports(self.0.node(node).unwrap());
        let sides =
            [ports.inputs, ports.outputs].map(|side| Vec::from_iter(side.into_iter().map(|it| it.name)).join(" "));
        sides.join(" > ").trim().into()
    }
}
