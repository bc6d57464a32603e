use crate::{NODES, scripts};
use pinwheel_model::types::{ASSET_TYPES, animation, frame, settings};
use pinwheel_model::{Code, GraphKind, Kind, Port, Schema};

const GENERATED: &str =
    "Generated from the definitions in engine/. `UPDATE_DOCS=1 cargo test -p pinwheel-catalog` rewrites it.";

/// The generated files of `docs/reference/`, by name.
pub fn reference_pages() -> Vec<(&'static str, String)> {
    let pages =
        [("assets.md", assets()), ("nodes.md", nodes()), ("errors.md", errors()), ("scripts.md", scripts::page())];
    let pages = pages.map(|(name, page)| (name, format!("<!-- {GENERATED} -->\n\n{page}")));
    pages.into_iter().chain([("pinwheel.d.luau", format!("-- {GENERATED}\n\n{}", scripts::definitions()))]).collect()
}

fn assets() -> String {
    let types = ASSET_TYPES.iter().map(|asset_type| {
        let placeable = if asset_type.is_placeable() { " It can be placed." } else { "" };
        format!(
            "\n## {} (`{}`)\n\n{}{placeable}\n{}",
            asset_type.label,
            asset_type.id,
            asset_type.help,
            table(asset_type.schema)
        )
    });
    let (rows, keys) = (table(animation::ROW), table(animation::KEY));
    let (frames, settings) = (table(frame::SCHEMA), table(settings::SCHEMA));
    format!(
        "# Asset types\n{}\n## A texture's frame\n{frames}\n## An animation's row\n{rows}\n## An animation's key\n{keys}\n## Project settings\n{settings}",
        types.collect::<String>()
    )
}

fn table(schema: Schema) -> String {
    let rows = schema.0.iter().map(|property| {
        let default = match property.kind {
            Kind::Color { default } => format!("#{default:06x}"),
            kind => kind.default_value().to_string(),
        };
        let conditions = property.conditions.iter().map(|(key, among)| format!("`{key}` {}", among.join(" or ")));
        let help = match conditions.collect::<Vec<_>>().join(" and ") {
            conditions if conditions.is_empty() => property.help.to_owned(),
            conditions => format!("{} Only with {conditions}.", property.help),
        };
        format!("| `{}` | `{default}` | {} | {help} |\n", property.key, property.kind.expectation())
    });
    match schema.0 {
        [] => String::new(),
        _ => format!("\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n{}", rows.collect::<String>()),
    }
}

fn nodes() -> String {
    let ports = |ports: &[Port]| {
        ports.iter().map(|port| format!("`{}` {}", port.name, port.kind.name())).collect::<Vec<_>>().join(", ")
    };
    let section = |title: &str, kind| {
        let rows = NODES.of(kind).map(|spec| {
            let settings: Vec<_> = spec.settings.0.iter().map(|setting| format!("`{}`", setting.key)).collect();
            let (inputs, outputs, settings) = (ports(spec.inputs), ports(spec.outputs), settings.join(", "));
            format!("| {} (`{}`) | {} | {inputs} | {outputs} | {settings} |\n", spec.name, spec.id, spec.help)
        });
        format!(
            "\n## {title}\n\n| Node | Does | Inputs | Outputs | Settings |\n|---|---|---|---|---|\n{}",
            rows.collect::<String>()
        )
    };
    let note = "An input named `target` means the behavior's owner while nothing is wired to it.";
    format!(
        "# Nodes\n\n{note}\n{}{}",
        section("Behavior nodes", GraphKind::Behavior),
        section("Shader nodes", GraphKind::Shader) + &section("Particle nodes", GraphKind::Particles)
    )
}

fn errors() -> String {
    let rows: String = Code::ALL.iter().map(|code| format!("| `{}` | {} |\n", code.as_str(), code.meaning())).collect();
    format!(
        "# Error codes\n\nEvery error is `{{code, message, path?, hint?}}`. Match on the code.\n\n| Code | Meaning |\n|---|---|\n{rows}"
    )
}
