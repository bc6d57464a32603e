use super::{Body, IN, NodeDef, OUT, lists};
use crate::call::Call;
use pinwheel_model::types::structure::TYPE_SETTING;
use pinwheel_model::{Node, Port, Ports, Schema, Scope, Value};

const MAX_SEQUENCE_OUTPUTS: usize = 64;
const BODY: Port = Port::exec("body");
const DONE: Port = Port::exec("done");

pub(super) static NODES: &[NodeDef] = &[
    node!("branch", "Branch", Flow, "Goes one way if the condition holds, and the other if not.",
        [IN, Port::boolean("condition")] -> [Port::exec("true"), Port::exec("false")];
        Body::Branch),
    node!("sequence", "Sequence", Flow, "Runs each output to its end, from the top. It grows as you connect them.",
        [IN] -> [Port::exec("then1"), Port::exec("then2")], derived_ports: Some(keep_one_output_free); Body::Sequence),
    node!("repeat", "Repeat", Flow, "Runs the body count times, with index counting from 0, and then done.",
    [IN, Port::number_or("count", 10.0)] -> [BODY, Port::number("index"), DONE];
    Body::Loop(|call| {
        let index = next_round(call);
        let goes_on = index < call.index(0).unwrap_or_default();
        goes_on.then(|| call.set_number(0, index as f64));
        Ok(Some(usize::from(!goes_on)))
    })),
    node!("for_each", "For each", Flow, "Runs the body for each item of a list, until break holds, and then done.",
    [IN, Port::list("list"), Port::boolean("break")] -> [BODY, Port::any("item"), Port::number("index"), DONE],
    settings: Schema(&[TYPE_SETTING]), derived_ports: Some(lists::type_the_item);
    Body::Loop(|call| {
        let index = next_round(call);
        let Some(item) = call.datum(0).items().get(index).filter(|_| !call.boolean(1)) else { return Ok(Some(1)) };
        call.set_value(0, item.clone());
        call.set_number(1, index as f64);
        Ok(Some(0))
    })),
    node!("once", "Once", Flow, "Lets the flow through the first time only, until it is reset.",
    [IN, Port::exec("reset")] -> [OUT];
    remembers Body::Route(|call| {
        let has_passed = if call.entered_by == 0 { true.into() } else { Value::Null };
        Ok((std::mem::replace(call.memory(), has_passed) == Value::Null && call.entered_by == 0).then_some(0))
    })),
];

fn next_round(call: &mut Call) -> usize {
    let counter = &mut call.numbers[call.site.inputs[call.site.inputs.len() - 1].index() as usize];
    std::mem::replace(counter, *counter + 1.0) as usize
}

fn keep_one_output_free(scope: Scope, node: &Node, ports: &mut Ports) {
    let connected =
        scope.graph.edges_from(&node.id).filter_map(|edge| edge.from.port.strip_prefix("then")?.parse::<usize>().ok());
    let count = connected.max().unwrap_or(0).saturating_add(1).min(MAX_SEQUENCE_OUTPUTS);
    ports.outputs.extend(
        (ports.outputs.len() + 1..=count).map(|number| Port { name: format!("then{number}").into(), ..Port::OUT }),
    );
}
