//! What scripts have, as JSON, as a reference page and as Luau type definitions.

use pinwheel_logic::api::{FUNCTIONS, HANDLERS, OWN_FUNCTIONS};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub struct ScriptFunction {
    pub name: &'static str,
    /// With their types.
    pub parameters: String,
    /// Empty if it gives nothing.
    pub result: String,
    pub help: &'static str,
    /// The id of the node that does the same.
    pub node: Option<&'static str>,
}

/// In the order of their names.
pub static SCRIPT_FUNCTIONS: LazyLock<Vec<ScriptFunction>> = LazyLock::new(|| {
    let bound = FUNCTIONS.iter().map(|function| ScriptFunction {
        name: &function.name,
        parameters: function.typed_parameters(),
        result: function.result_type(),
        help: &function.help,
        node: Some(function.node()),
    });
    let own = OWN_FUNCTIONS.iter().map(|&[name, parameters, result, help]| ScriptFunction {
        name,
        parameters: parameters.into(),
        result: result.into(),
        help,
        node: None,
    });
    let mut all = Vec::from_iter(bound.chain(own));
    all.sort_by_key(|function| function.name);
    all
});

impl ScriptFunction {
    pub fn signature(&self) -> String {
        let result = if self.result.is_empty() { String::new() } else { format!(": {}", self.result) };
        format!("{}({}){result}", self.name, self.parameters)
    }
}

pub(crate) fn describe() -> Json {
    let describe = |function: &ScriptFunction| json!({ "name": function.name, "signature": function.signature(), "help": function.help, "node": function.node });
    SCRIPT_FUNCTIONS.iter().map(describe).collect()
}

/// The global functions are under the empty name.
fn by_namespace() -> BTreeMap<&'static str, Vec<&'static ScriptFunction>> {
    let mut namespaces = BTreeMap::<_, Vec<_>>::new();
    for function in SCRIPT_FUNCTIONS.iter() {
        namespaces
            .entry(function.name.split_once('.').map_or("", |(namespace, _)| namespace))
            .or_default()
            .push(function);
    }
    namespaces
}

pub(crate) fn page() -> String {
    let handlers = HANDLERS
        .iter()
        .map(|handler| format!("| `{}` | {} |\n", handler.signature(), handler.help.replace('<', "\\<")));
    let sections = by_namespace().into_iter().map(|(namespace, functions)| {
        let rows = functions.iter().map(|function| {
            let node = function.node.map(|node| format!("`{node}`")).unwrap_or_default();
            format!("| `{}` | {} | {node} |\n", function.signature().replace('|', "\\|"), function.help)
        });
        let title = if namespace.is_empty() { "Globals" } else { namespace };
        format!("\n## {title}\n\n| Function | Does | Node |\n|---|---|---|\n{}", rows.collect::<String>())
    });
    format!(
        "# Script functions\n\n[Scripts](../scripts.md) explains the conventions. [`pinwheel.d.luau`](pinwheel.d.luau) has the same as types.\n\n\
        ## Handlers\n\n| A script defines | It is called |\n|---|---|\n{}{}",
        handlers.collect::<String>(),
        sections.collect::<String>()
    )
}

pub(crate) fn definitions() -> String {
    const HEAD: &str = "-- An object of the running game. Its properties and public variables are its fields.\n\
        type Entity = { [string]: any }\n-- 0xRRGGBB, or \"#rrggbb\".\ntype Color = number | string\n\n\
        declare self: { [string]: any }\ndeclare super: any\n";
    let declare = |(namespace, functions): (&str, Vec<&ScriptFunction>)| match namespace {
        "" => functions
            .iter()
            .map(|it| format!("\n-- {}\ndeclare function {}({}): ({})\n", it.help, it.name, it.parameters, it.result))
            .collect(),
        _ => {
            let member = |it: &&ScriptFunction| {
                format!(
                    "\t-- {}\n\t{}: ({}) -> ({}),\n",
                    it.help,
                    &it.name[namespace.len() + 1..],
                    it.parameters,
                    it.result
                )
            };
            format!("\ndeclare {namespace}: {{\n{}}}\n", functions.iter().map(member).collect::<String>())
        }
    };
    std::iter::once(HEAD.to_owned()).chain(by_namespace().into_iter().map(declare)).collect()
}
