//! A list node gives a new list and leaves its input alone. Indices count from 0.

use super::{Body, NodeDef};
use crate::call::Call;
use crate::values::{equal, has_exactly, mismatch};
use pinwheel_model::types::structure::TYPE_SETTING;
use pinwheel_model::{
    Code, Error, Fields, MAX_LIST_ITEMS, Node, Port, PortKind, Ports, Project, Schema, Scope, Variable,
};

const LIST: Port = Port::list("list");
const ITEM: Port = Port::any("item");
const INDEX: Port = Port::number("index");
const STRUCT: Port = Port::new("struct", PortKind::Struct);
const TYPED: Schema = Schema(&[TYPE_SETTING]);

pub(super) static NODES: &[NodeDef] = &[
    node!("fill", "Fill", Lists, "A list that holds one item count times.",
        [Port::number_or("count", 10.0), ITEM] -> [LIST];
        Body::Build(|call| Ok(vec![call.value(1); call.index(0).unwrap_or(0).min(MAX_LIST_ITEMS + 1)].into()))),
    node!("count", "Count", Lists, "How many items a list holds.",
        [LIST] -> [Port::number("count")]; Body::Query(|call| call.set_number(0, call.datum(0).items().len() as f64))),
    node!("item_at", "Item at", Lists, "The item at an index, or nothing if the list has none there.",
    [LIST, INDEX] -> [ITEM, Port::boolean("found")], settings: TYPED, derived_ports: Some(type_the_item);
    Body::Query(|call| {
        let item = call.index(1).and_then(|index| call.datum(0).items().get(index)).cloned();
        call.set_boolean(1, item.is_some());
        call.set_value(0, item.unwrap_or_default());
    })),
    node!("set_item", "Set item", Lists, "A list with the item at an index replaced. With a Type, only an exact match is taken.",
    [LIST, INDEX, ITEM] -> [LIST], settings: TYPED;
    Body::Build(|call| {
        let mut items = call.datum(0).items().to_vec();
        match call.index(1).filter(|index| *index < items.len()) {
            Some(index) if is_of_type(call, 2, "Set item") => items[index] = call.value(2),
            Some(_) => {}
            None => call.warn(Error::new(Code::RuntimeArg, format!("A list of {} has no item {}.", items.len(), call.number(1)))),
        }
        Ok(items.into())
    })),
    node!("add_item", "Add item", Lists, "A list with one more item at its end. With a Type, only an exact match is taken.",
    [LIST, ITEM] -> [LIST], settings: TYPED;
    Body::Build(|call| {
        let item = is_of_type(call, 1, "Add item").then(|| call.value(1));
        Ok(call.datum(0).items().iter().cloned().chain(item).collect())
    })),
    node!("sub_list", "Sub list", Lists, "count items of a list from start, or with -1 all the rest.",
    [LIST, Port::number("start"), Port::number_or("count", -1.0)] -> [LIST];
    Body::Build(|call| {
        Ok(call.datum(0).items().iter().skip(call.index(1).unwrap_or(0)).take(call.index(2).unwrap_or(usize::MAX)).cloned().collect())
    })),
    node!("join_lists", "Join lists", Lists, "The items of a, then those of b.",
        [Port::list("a"), Port::list("b")] -> [LIST]; Body::Build(|call| Ok([call.datum(0).items(), call.datum(1).items()].concat().into()))),
    node!("index_of", "Index of", Lists, "Where an item first occurs in a list, or -1.",
    [LIST, ITEM] -> [INDEX, Port::boolean("found")];
    Body::Query(|call| {
        call.work += u64::from(call.datum(0).weight());
        let index = call.datum(0).items().iter().position(|item| equal(call.host, item, call.datum(1)));
        call.set_number(0, index.map_or(-1.0, |index| index as f64));
        call.set_boolean(1, index.is_some());
    })),
    node!("pack", "Pack", Lists, "Makes a struct of the fields that you declare, or of those of a Type.",
    [] -> [STRUCT], settings: TYPED, declares: true,
    derived_ports: Some(|scope, node, ports| {
        ports.inputs.extend(field_ports(scope, node));
        ports.outputs[0].fields = fields_of(scope.project, node).map(Into::into);
    });
    Body::Build(|call| {
        let fields = call.site.fields.iter().flatten().enumerate();
        Ok(Fields::from_iter(fields.map(|(input, field)| (field.name.clone(), field.kind.coerce(&call.value(input))))).into())
    })),
    node!("expand", "Expand", Lists, "Takes a struct apart into the fields that you declare, or into those of a Type.",
    [STRUCT] -> [], settings: TYPED, declares: true,
    derived_ports: Some(|scope, node, ports| ports.outputs.extend(field_ports(scope, node)));
    Body::Query(|call| {
        for (output, name) in call.site.derived.iter().enumerate() {
            call.set_value(output, call.datum(0).field(name).cloned().unwrap_or_default());
        }
    })),
];

/// The fields of a node's Type, or else those that it declares.
pub(crate) fn fields_of<'a>(project: &'a Project, node: &'a Node) -> Option<&'a [Variable]> {
    project.struct_fields(node.text(TYPE_SETTING.key)).or((!node.variables.is_empty()).then_some(&node.variables))
}

fn field_ports(scope: Scope, node: &Node) -> Vec<Port> {
    fields_of(scope.project, node).into_iter().flatten().map(|field| Port::with_default(scope.project, field)).collect()
}

pub(super) fn type_the_item(scope: Scope, node: &Node, ports: &mut Ports) {
    let item = ports.outputs.iter_mut().find(|port| port.name == ITEM.name);
    if let Some((item, fields)) = item.zip(fields_of(scope.project, node)) {
        (item.kind, item.fields) = (PortKind::Struct, Some(fields.into()));
    }
}

fn is_of_type(call: &mut Call, input: usize, subject: &str) -> bool {
    let Some(shape) = call.site.fields.as_deref().filter(|shape| !has_exactly(shape, call.datum(input))) else {
        return true;
    };
    call.warn(mismatch(subject, call.datum(input), shape));
    false
}
