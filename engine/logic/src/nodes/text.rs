//! Positions in a text count characters, from 0.

use super::{Body, NodeDef};
use pinwheel_model::{Kind, Port, PortKind, Value};

const TEXT: Port = Port::text("text");

const fn printed(name: &'static str) -> Port {
    Port::inline(name, PortKind::Any, Kind::line(""))
}

pub(super) static NODES: &[NodeDef] = &[
    node!("to_text", "To text", Text, "Any value as a text. A number gets that many decimals, or with -1 as many as it needs.",
    [Port::any("value"), Port::inline("decimals", PortKind::Number, Kind::range(-1.0, -1.0, 20.0, 1.0))] -> [TEXT];
    Body::Build(|call| Ok(match (call.datum(0), call.index(1)) {
        (Value::Number(number), Some(decimals)) => {
            let text = format!("{number:.0$}", decimals.min(20));
            text.strip_prefix('-').filter(|rest| rest.bytes().all(|byte| b"0.".contains(&byte))).unwrap_or(&text).into()
        }
        _ => Value::Text(call.text(0)),
    }))),
    node!("to_number", "To number", Text, "The number that a text spells, or 0 if it is not valid.",
    [printed("text")] -> [Port::number("number"), Port::boolean("valid")];
    Body::Query(|call| {
        let number = Kind::UNBOUNDED.coerce(call.datum(0));
        call.set_boolean(1, number.is_some());
        call.set_number(0, number.unwrap_or_default().number());
    })),
    node!("join_text", "Join text", Text, "Up to three values of any kind, one after the other.",
        [printed("a"), printed("b"), printed("c")] -> [TEXT];
        Body::Build(|call| Ok([0, 1, 2].map(|input| call.text(input)).concat().as_str().into()))),
    node!("substring", "Substring", Text, "length characters of a text from start, or with -1 all the rest.",
    [TEXT, Port::number("start"), Port::number_or("length", -1.0)] -> [TEXT];
    Body::Build(|call| {
        let part: String = call.text(0).chars().skip(call.index(1).unwrap_or(0)).take(call.index(2).unwrap_or(usize::MAX)).collect();
        Ok(part.as_str().into())
    })),
    node!("find_text", "Find text", Text, "Where one text first occurs in another, or -1.",
    [TEXT, Port::text("search")] -> [Port::number("index"), Port::boolean("found")];
    Body::Query(|call| {
        let text = call.text(0);
        let index = text.find(&*call.text(1)).map(|at| text[..at].chars().count());
        call.set_number(0, index.map_or(-1.0, |index| index as f64));
        call.set_boolean(1, index.is_some());
    })),
];
