//! A desk with a graph open. Nodes have the ids that the tests give them.

pub use crate::desk::*;
pub use pinwheel_editor::Command;
use pinwheel_editor::graph::{Card, NodeMarks};
pub use pinwheel_geometry::{DVec2, Rect, dvec2};
pub use pinwheel_model::types::{behavior, state_machine};
use pinwheel_model::{AssetType, Edge, Node, PortRef};
pub use pinwheel_model::{Edit, Id, Value, ValueKind, Variable};
use std::rc::Rc;

/// An id, a type and a position.
pub type Sketch<'a> = &'a [(&'a str, &'a str, [i32; 2])];

/// `node.port`
pub fn port(text: &str) -> PortRef {
    let (node, port) = text.split_once('.').unwrap();
    PortRef::new(node, port)
}

/// `node.port > node.port`
pub fn edge(text: &str) -> Edge {
    let (from, to) = text.split_once(" > ").unwrap();
    Edge { from: port(from), to: port(to) }
}

pub fn names(names: &[&str]) -> Value {
    names.iter().map(|name| Value::from(*name)).collect()
}

/// The asset's id is its name.
pub fn add_graph(game: &mut Builder, asset_type: &AssetType, name: &str, nodes: Sketch, wires: &[&str]) {
    game.apply(Edit::add_asset(&name.into(), asset_type, name));
    for (id, node_type, [x, y]) in nodes {
        game.apply(Edit::add_node(&name.into(), &(*id).into(), node_type, (*x).into(), (*y).into()));
    }
    game.apply(Edit::batch(wires.iter().map(|wire| Edit::Connect(edge(wire)))));
}

/// With the behavior `Logic` open.
pub fn logic(nodes: Sketch, wires: &[&str]) -> Desk {
    let mut game = boxes(&[]);
    add_graph(&mut game, &behavior::TYPE, "Logic", nodes, wires);
    showing(game, "Logic")
}

pub fn showing(game: Builder, graph: &str) -> Desk {
    let mut desk = Desk::new(game);
    desk.resize_stage(dvec2(2400.0, 1600.0));
    desk.open(graph);
    desk
}

impl Desk {
    #[track_caller]
    pub fn edit(&mut self, edit: Edit) {
        assert!(self.perform(edit), "{}", self.notice());
    }

    #[track_caller]
    pub fn set(&mut self, id: &str, key: &str, value: impl Into<Value>) {
        self.edit(Edit::set(&id.into(), key, value));
    }

    #[track_caller]
    pub fn node(&self, id: &str) -> &Node {
        self.project().node(id).expect("a node has that id")
    }

    #[track_caller]
    pub fn card(&self, id: &str) -> Rc<Card> {
        self.placed_node(&id.into()).expect("the node is laid out").card
    }

    #[track_caller]
    pub fn rect(&self, id: &str) -> Rect {
        self.placed_node(&id.into()).expect("the node is laid out").rect
    }

    /// A point of the node that is no port.
    pub fn handle(&self, id: &str) -> [f64; 2] {
        let rect = self.rect(id);
        [rect.centre().x, (rect.min.y + 15.0).min(rect.centre().y)]
    }

    #[track_caller]
    fn grip(&self, name: &str, is_output: bool) -> [f64; 2] {
        let PortRef { node, port } = port(name);
        let placed = self.placed_node(&node).expect("the node is laid out");
        let pin = placed.card.pin(&port, is_output).expect("the node has that port");
        (placed.at + placed.card.grip(pin, is_output).centre()).into()
    }

    #[track_caller]
    pub fn input(&self, name: &str) -> [f64; 2] {
        self.grip(name, false)
    }

    #[track_caller]
    pub fn output(&self, name: &str) -> [f64; 2] {
        self.grip(name, true)
    }

    #[track_caller]
    pub fn wire(&mut self, from: &str, to: &str) {
        self.drag(self.output(from), self.input(to));
    }

    #[track_caller]
    pub fn middle_of(&self, link: &str) -> [f64; 2] {
        self.link(&edge(link)).expect("the edge is laid out").curve.at(0.5).into()
    }

    /// Sorted. A node that the editor made goes by its type in brackets.
    pub fn wires(&self) -> Vec<String> {
        let graph = self.graph().unwrap().graph;
        let end = |PortRef { node, port }: &PortRef| match node.len() {
            10 => format!("[{}].{port}", graph.node(node).unwrap().spec.id),
            _ => format!("{node}.{port}"),
        };
        let mut wires: Vec<_> = graph.edges().map(|edge| format!("{} > {}", end(&edge.from), end(&edge.to))).collect();
        wires.sort();
        wires
    }

    pub fn labels(&self, id: &str, is_output: bool) -> Vec<String> {
        self.card(id).side(is_output).iter().map(|pin| pin.label.clone()).collect()
    }

    pub fn marks(&self, id: &str) -> NodeMarks {
        let look = self.graph_picture().nodes.into_iter().find(|look| *look.item.id == *id);
        look.expect("the node is on screen").marks.as_deref().cloned().unwrap_or_default()
    }

    pub fn selected_ids(&self) -> Vec<String> {
        self.selection().iter().map(Id::to_string).collect()
    }

    pub fn select_ids(&mut self, ids: &[&str]) {
        self.select(ids.iter().map(|id| Id::from(*id)));
    }

    pub fn search(&mut self, query: &str) {
        self.popup.as_mut().expect("the palette is open").search(query.into());
    }

    pub fn double_click(&mut self, at: [f64; 2]) {
        self.click(at);
        self.click(at);
        self.editor.double_click_graph(&self.pointer(at));
    }

    pub fn type_and_enter(&mut self, text: &str) {
        assert!(self.node_typing().is_some(), "no field is open");
        for (end, letter) in text.char_indices() {
            self.type_onto_node(&text[..end + letter.len_utf8()]);
        }
        self.finish_node_typing(true);
    }

    /// Why a menu item is greyed out.
    #[track_caller]
    pub fn refusal(&self, label: &str) -> Option<String> {
        let items = self.popup.as_ref().expect("a menu is open").shown();
        items.into_iter().find(|item| item.label == label).expect("the menu has that item").refusal
    }
}
