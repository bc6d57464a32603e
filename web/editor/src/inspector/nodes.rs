//! The sections of a selected node: settings, picks, declared ports, inline values and transitions.

use super::collections::Held;
use super::{Field, Look, Row, Section, Tool};
use crate::menus::{item, sections};
use crate::popup::MenuItem;
use crate::{Command, Editor, icons, words};
use pinwheel_model::types::{state_machine, structure};
use pinwheel_model::{Edge, Edit, Id, Kind, Node, Offer, PICKS, Port, SETS, Scope, Value};

const FORMULA: &str = "formula";
const TWEENED: &str = "property";
/// The setting that names the Variables asset to pick from.
const SOURCE: &str = "variables";

fn picks_variables(node: &Node) -> bool {
    node.spec.settings.find(SOURCE).is_some()
}

impl Editor {
    fn node_in_scope(&self, id: &Id) -> Option<(Scope<'_>, &Node)> {
        Some((Scope::of(&self.project, self.project.asset(&self.home_of(id)?)?), self.project.node(id)?))
    }

    pub(super) fn node_value(&self, id: &Id, key: &str) -> Option<Value> {
        let (scope, node) = self.node_in_scope(id)?;
        let input = scope.whole_ports(node).inputs.into_iter().find(|port| port.name == key);
        input.and_then(|port| port.inline_value(node)).or_else(|| node.value(key))
    }

    pub(super) fn node_sections(&self, id: &Id) -> Option<Vec<Section>> {
        let (scope, node) = self.node_in_scope(id)?;
        let mut sections = vec![("Settings", self.setting_rows(scope, node))];
        if *node.spec == state_machine::STATE {
            sections.push(("Transitions out", transition_rows(scope.graph.edges_from(id).cloned(), true)));
            sections.push(("Transitions in", transition_rows(scope.graph.edges_to(id), false)));
        }
        if node.spec.offers.is_some() {
            sections.push((if picks_variables(node) { "Variables" } else { "Properties" }, pick_rows(node)));
        }
        let is_typed = self.project.struct_fields(node.text(structure::TYPE_SETTING.key)).is_some();
        if (node.spec.declares || !node.variables.is_empty()) && !is_typed {
            let (title, noun) = match (structure::can_type(node.spec), node.spec.inputs) {
                (true, _) => ("Fields", "Field"),
                (_, []) => ("Inputs of a call", "Input"),
                _ => ("Outputs of a call", "Output"),
            };
            sections.push((title, self.declaration_rows(id, &[], noun)));
        }
        let wired: Vec<_> = scope.graph.edges_to(id).map(|edge| edge.to.port).collect();
        let inline = |port: Port| {
            let label = port.label.as_deref().map_or_else(|| words::spaced(&port.name), String::from);
            let field = Field::Property(port.name.to_string());
            let kind = port.inline.filter(|_| wired.iter().all(|name| *name != port.name))?;
            Some(Row::new(field, &label, kind, "Used while nothing is wired to it."))
        };
        sections.push(("Inputs", scope.whole_ports(node).inputs.into_iter().filter_map(inline).collect()));
        Some(sections)
    }

    fn setting_rows(&self, scope: Scope, node: &Node) -> Vec<Row> {
        let rows = |row: Row| match row.kind {
            Kind::Names => Vec::new(),
            Kind::List => {
                let value = self.field_value(Some(&node.id), &row.field).unwrap_or_default();
                self.value_rows(&node.id, row, Held::undeclared(&value))
            }
            Kind::Text { multiline: true, .. } => vec![Row { look: Look::Wide, ..row }],
            _ if row.is(FORMULA) => vec![Row { look: Look::Wide, ..row.clone() }, Row::note(row.help)],
            _ if row.is(TWEENED) && pinwheel_logic::tweenable(scope, node).is_some() => {
                vec![Row { look: Look::Menu, ..row }]
            }
            _ => vec![row],
        };
        let values = Vec::from_iter(node.spec.settings.0.iter().map(|setting| setting.resolve(&[&node.values])));
        Row::in_effect(node.spec.settings, &values).into_iter().flat_map(rows).collect()
    }

    /// What a node can pick or tween, or a row aim at.
    pub(super) fn offered_names(&self, id: &Id) -> Vec<String> {
        if let Some(names) = self.keyable_names(id) {
            return names;
        }
        let offers = |(scope, node): (Scope, &Node)| -> Option<Vec<Offer>> {
            node.spec.offers.map(|offers| offers(scope, node)).or_else(|| pinwheel_logic::tweenable(scope, node))
        };
        let offers = self.node_in_scope(id).and_then(offers).unwrap_or_default();
        offers.iter().map(|offer| offer.port.bare_name().to_owned()).collect()
    }

    pub(super) fn node_problem(&self, id: &Id, row: &Row, value: &Value) -> Option<String> {
        let node = self.project.node(id)?;
        let name = match &row.field {
            _ if row.is(FORMULA) => return pinwheel_logic::formula_error(node).map(|error| error.message),
            _ if row.look == Look::Menu => value.text(),
            Field::Pick(name) => name,
            _ => return None,
        };
        let words =
            if picks_variables(node) { "No variable has this name." } else { "This type has no such property." };
        self.offered_names(id).iter().all(|offered| offered != name).then(|| words.into())
    }

    /// Puts a name into one of a node's lists, or takes it out.
    pub(super) fn with_listed(&self, id: &Id, key: &str, name: &str, is_listed: bool) -> Option<Edit> {
        let others = self.project.node(id)?.list(key).iter().filter(|listed| listed.text() != name).cloned();
        Some(Edit::set(id, key, others.chain(is_listed.then(|| name.into())).collect::<Value>()))
    }

    pub(super) fn without_pick(&self, id: &Id, name: &str) -> Option<Edit> {
        Some(Edit::batch([self.with_listed(id, PICKS, name, false)?, self.with_listed(id, SETS, name, false)?]))
    }

    pub(super) fn pick_menu(&self, id: &Id) -> Option<Vec<MenuItem>> {
        let (scope, node) = self.node_in_scope(id)?;
        let pick =
            |name: String| Some(MenuItem::new(&name, Command::perform(self.with_listed(id, PICKS, &name, true)?)));
        let picks: Vec<_> =
            self.offered_names(id).into_iter().filter(|name| !node.lists(PICKS, name)).filter_map(pick).collect();
        let source = self.project.asset(node.text(SOURCE)).or(scope.asset).filter(|_| picks_variables(node));
        let declare =
            source.map(|source| item("Declare variables…", icons::LuPencil, Command::Select(source.id.clone())));
        Some(sections([picks, Vec::from_iter(declare)].into_iter().filter(|group| !group.is_empty())))
    }
}

fn pick_rows(node: &Node) -> Vec<Row> {
    let pick = |name: &Value| Row {
        look: Look::Pick,
        tools: vec![Tool::Remove],
        ..Row::new(Field::Pick(name.text().into()), name.text(), Kind::switch(false), "")
    };
    let noun = if picks_variables(node) { "Variable" } else { "Property" };
    let add = Row::button(Field::Property(PICKS.into()), noun, Tool::AddPick, "Each one that you pick is an output.");
    node.list(PICKS).iter().map(pick).chain([add]).collect()
}

fn transition_rows(edges: impl Iterator<Item = Edge>, is_out: bool) -> Vec<Row> {
    let row = |edge| Row {
        look: Look::Bare,
        has_name: true,
        tools: vec![Tool::Follow { is_out }, Tool::Remove],
        ..Row::new(Field::Transition { edge, is_out }, "Transition", Kind::line(""), "")
    };
    match Vec::from_iter(edges.map(row)) {
        rows if !rows.is_empty() => rows,
        _ if is_out => vec![Row::note("None yet. Right-click this state and choose Make transition.")],
        _ => vec![Row::note("No transition leads here.")],
    }
}
