//! Adding nodes: from the palette, and by dropping an asset on the graph.

use super::node_icons::icon_of;
use super::{Card, GraphCommand, PortSide};
use crate::command::require;
use crate::popup::MenuItem;
use crate::{Command, Editor, Pointer, assets, words};
use pinwheel_catalog::NODES;
use pinwheel_geometry::DVec2;
use pinwheel_model::types::state_machine::{self, STATE, state_name};
use pinwheel_model::types::{Content, behavior, scene, sound, texture, variables};
use pinwheel_model::{
    Asset, Bag, Category, Edit, GraphKind, Node, NodeSpec, PICKS, Parameter, PortRef, Result, SETS, Scope, Value,
    parameter,
};

pub(super) const CALL: &str = "run_behavior";

/// A node that is in no graph yet.
#[derive(Clone, Debug, PartialEq)]
pub struct NewNode {
    pub spec: &'static NodeSpec,
    pub values: Bag,
}

impl NewNode {
    fn of(kind: GraphKind, id: &str, values: &[(&str, Value)]) -> Result<Self> {
        let values = values.iter().map(|(key, value)| (key.to_string(), value.clone())).collect();
        Ok(Self { spec: NODES.find(kind, id)?, values })
    }

    fn unplaced(&self) -> Node {
        Node { id: "".into(), spec: self.spec, x: 0.0, y: 0.0, values: self.values.clone(), variables: Vec::new() }
    }

    /// Of its ports that could take the wire, the one of the same name, or else the first.
    fn counterpart(&self, scope: Scope, wire: &PortSide) -> Option<String> {
        let mut ports = scope.ports(&self.unplaced());
        // Properties shows its flow only once it sets something or is wired into one.
        if self.spec.offers.is_some() && self.values.is_empty() {
            (ports.inputs, ports.outputs) = (self.spec.inputs.to_vec(), self.spec.outputs.to_vec());
        }
        let facing = if wire.is_output { ports.inputs } else { ports.outputs };
        let fitting = facing.into_iter().filter(|port| wire.takes(port.kind));
        let nearest = fitting.min_by_key(|port| port.bare_name() != wire.port.port.trim_start_matches('$'));
        nearest.map(|port| port.name.into_owned())
    }
}

/// The properties that get a Get and a Set of their own in the palette, by the Type that has them.
const COMMON_PROPERTIES: [(&str, &[&str]); 3] = [
    ("text", &["text"]),
    ("sprite", &["color", "opacity", "texture", "width", "height"]),
    ("any", &["enabled", "rotation", "scale", "mirrorX"]),
];

struct Entry {
    node: NewNode,
    label: String,
    group: String,
    help: String,
}

fn catalogue(kind: GraphKind) -> Vec<Entry> {
    let mut specs: Vec<_> = NODES.of(kind).collect();
    specs.sort_by_key(|spec| spec.category);
    let entry = |spec: &'static NodeSpec| Entry {
        node: NewNode { spec, values: Bag::new() },
        label: spec.name.into(),
        group: if *spec == STATE { String::new() } else { spec.category.label() },
        help: spec.help.into(),
    };
    specs.into_iter().map(entry).collect()
}

/// Nodes that come set up for the project's own variables and behaviors.
fn shortcuts(scope: Scope, staged: &Asset) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |id: &str, values: &[(&str, Value)], label: String, group: &str, help: String| {
        let node = NewNode::of(GraphKind::Behavior, id, values);
        entries.extend(node.map(|node| Entry { node, label, group: group.into(), help }));
    };
    for source in std::iter::once(staged).chain(assets::by_name(scope.project.assets_of(&variables::TYPE))) {
        let from = ("variables", if source.id == staged.id { "".into() } else { Value::from(&source.id) });
        for name in source.variables.iter().map(|variable| &*variable.name) {
            let [picks, sets] = [PICKS, SETS].map(|key| (key, Value::from(vec![name.into()])));
            let help = |verb| format!("{verb} the variable {name} of {}.", source.name);
            add("variables", &[from.clone(), picks.clone()], format!("Get {name}"), &source.name, help("Reads"));
            add("variables", &[from.clone(), picks, sets], format!("Set {name}"), &source.name, help("Writes"));
        }
    }
    for (object_type, name) in
        COMMON_PROPERTIES.iter().flat_map(|(of, names)| names.iter().map(move |name| (*of, *name)))
    {
        let [picks, sets] = [PICKS, SETS].map(|key| (key, Value::from(vec![name.into()])));
        let (of, name) = (("objectType", object_type.into()), words::spaced(name));
        let help = |verb| format!("{verb} this property of the owner, or of another object.");
        add("properties", &[of.clone(), picks.clone()], format!("Get {name}"), "Properties", help("Reads"));
        add("properties", &[of, picks, sets], format!("Set {name}"), "Properties", help("Writes"));
    }
    let can_be_called =
        |asset: &&Asset| asset.id != staged.id && asset.graph.nodes().any(|node| node.spec.id == "start");
    for Asset { id, name, .. } in assets::by_name(scope.project.assets_of(&behavior::TYPE).filter(can_be_called)) {
        add(
            CALL,
            &[("behavior", id.into())],
            format!("Run {name}"),
            "Behaviors",
            format!("Calls the behavior {name}."),
        );
    }
    entries
}

impl Editor {
    pub(super) fn graph_kind(&self) -> Option<GraphKind> {
        if let Content::Graph(kind) = self.staged_asset()?.asset_type.content { Some(kind) } else { None }
    }

    /// With a wire, only the nodes that could take it.
    pub(crate) fn palette_items(&self, at: DVec2, wire: &Option<PortSide>) -> Vec<MenuItem> {
        let (Some(kind), Some(scope)) = (self.graph_kind(), self.graph()) else { return Vec::new() };
        let mut entries = catalogue(kind);
        if let Some(staged) = scope.asset.filter(|_| kind == GraphKind::Behavior) {
            let layout = entries.partition_point(|entry| entry.node.spec.category < Category::Layout);
            entries.splice(layout..layout, shortcuts(scope, staged));
        }
        entries.retain(|entry| wire.as_ref().is_none_or(|wire| entry.node.counterpart(scope, wire).is_some()));
        let item = |Entry { node, label, group, help }: Entry| {
            let icon = icon_of(node.spec);
            let command = Command::Graph(GraphCommand::Add { node, at, wire: wire.clone() });
            MenuItem::new(label, command).icon(icon).group(group).help(&help)
        };
        entries.into_iter().map(item).collect()
    }

    pub(super) fn open_palette(&mut self, pointer: &Pointer, wire: Option<PortSide>) {
        let at = self.graph_point(pointer);
        let loose = wire.as_ref().map(|from| self.loose_wire(from, at));
        self.open_popup("Add node", pointer.window, true, self.palette_items(at, &wire));
        self.popup.iter_mut().for_each(|popup| popup.wire = loose.clone());
    }

    /// With a wire, the node goes where its port meets the wire's end, and both are one undo step.
    pub(super) fn add_node(&mut self, mut node: NewNode, at: DVec2, wire: Option<PortSide>) {
        let id = self.ids.fresh();
        let (Some(scope), Some(graph)) = (self.graph(), self.staged_id()) else { return };
        if *node.spec == STATE {
            let name = words::unique_name(STATE.name, scope.graph.nodes().map(state_name));
            node.values.insert("name".into(), name.as_str().into());
        }
        if let Some(Parameter { name, .. }) = Parameter::of_node(&node.unplaced()).filter(|it| !it.is_picture()) {
            let taken = Vec::from_iter(scope.graph.nodes().filter_map(Parameter::of_node));
            let name = words::unique_name(&name, taken.iter().map(|parameter| &*parameter.name));
            node.values.insert(parameter::NAME.into(), name.as_str().into());
        }
        let joined = wire.and_then(|wire| node.counterpart(scope, &wire).map(|port| (wire, port)));
        let card = Card::of(scope, &node.unplaced());
        let pin = joined.as_ref().and_then(|(wire, port)| card.pin(port, !wire.is_output));
        let DVec2 { x, y } = self.snapped(at - pin.map_or(DVec2::ZERO, |pin| pin.at));
        let (node_type, values) = (node.spec.id.into(), node.values);
        let add = Edit::AddNode { graph, id: id.clone(), node_type, x, y, values, index: None };
        let connect = joined.map(|(wire, port)| Edit::Connect(wire.edge_to(PortRef::new(&id, &port))));
        if self.perform(Edit::batch([add].into_iter().chain(connect))) {
            self.select([id]);
            if card.is_note() || *card.spec == STATE {
                self.retitle_node();
            }
        }
    }

    /// What dropping an asset on the staged graph adds.
    pub(crate) fn node_for_asset(&self, asset: &Asset) -> Result<NewNode> {
        require(self.graph_kind() == Some(GraphKind::Behavior), "Only a behavior's graph takes assets.")?;
        require(self.staged_id().as_ref() != Some(&asset.id), "A behavior cannot run itself.")?;
        let uses = [
            (asset.is(&behavior::TYPE), CALL, "behavior"),
            (asset.is(&variables::TYPE), "variables", "variables"),
            (asset.is(&state_machine::TYPE), "state_branch", "machine"),
            (asset.is(&texture::TYPE), "texture", "value"),
            (asset.is(&sound::TYPE), "play_sound", "sound"),
            (asset.is(&scene::TYPE), "scene", "value"),
            (asset.asset_type.is_placeable(), "asset", "value"),
        ];
        let found = uses.into_iter().find(|(fits, ..)| *fits);
        require(found.is_some(), "No node stands for this kind of asset.")?;
        let (_, id, key) = found.unwrap_or_default();
        NewNode::of(GraphKind::Behavior, id, &[(key, (&asset.id).into())])
    }
}
