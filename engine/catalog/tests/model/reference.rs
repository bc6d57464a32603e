use pinwheel_catalog::{NODES, reference_pages};
use pinwheel_model::{Code, GraphKind};
use std::{collections::BTreeSet, env, fs, path::Path};

#[test]
fn the_reference_pages_are_current() {
    let folder = Path::new("../../docs/reference");
    for (name, page) in reference_pages() {
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(folder.join(name), &page).unwrap();
        }
        assert!(
            fs::read_to_string(folder.join(name)).is_ok_and(|kept| kept == page),
            "{name} is stale; run with UPDATE_DOCS=1"
        );
    }
}

#[test]
fn ids_names_and_codes_are_unique_and_every_node_has_help() {
    for kind in [GraphKind::Behavior, GraphKind::Shader, GraphKind::Particles] {
        let distinct = |pick: fn(&pinwheel_model::NodeSpec) -> &'static str| {
            NODES.of(kind).map(pick).collect::<BTreeSet<_>>().len()
        };
        assert_eq!([distinct(|spec| spec.id), distinct(|spec| spec.name)], [NODES.of(kind).count(); 2]);
        assert!(NODES.of(kind).all(|spec| spec.help.ends_with('.')));
    }
    assert!(Code::ALL.iter().all(|code| Code::parse(code.as_str()) == Some(*code)));
}
