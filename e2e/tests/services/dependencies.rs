//! Dependencies point one way: services and the front end use the engine, and only the executable links services.

use pinwheel_e2e::{output_of, workspace_root};
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;

const SERVICES: [&str; 5] =
    ["pinwheel-gateway", "pinwheel-projects", "pinwheel-assets", "pinwheel-shaders", "pinwheel-sessions"];
const SIMULATION: [&str; 5] = ["pinwheel-runtime", "pinwheel-script", "rapier2d", "parry2d-f64", "mlua"];
const SERVER_SIDE: [&str; 6] = ["tonic", "actix-web", "sqlx", "redis", "object_store", "reqwest"];

fn cargo(arguments: &[&str]) -> String {
    let cargo = std::env::var_os("CARGO").unwrap_or("cargo".into());
    output_of(Command::new(cargo).args(arguments).current_dir(workspace_root()))
}

/// The name of each workspace member and the top folder that it is in.
fn members() -> Vec<(String, String)> {
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--no-deps", "--format-version", "1"])).unwrap();
    let member = |package: &Value| {
        let path =
            package["manifest_path"].as_str().unwrap().strip_prefix(metadata["workspace_root"].as_str().unwrap());
        (package["name"].as_str().unwrap().to_owned(), path.unwrap().split(['/', '\\']).nth(1).unwrap().to_owned())
    };
    metadata["packages"].as_array().unwrap().iter().map(member).collect()
}

/// Every crate that is linked into `package`, itself excepted.
fn linked(package: &str, flags: &[&str]) -> BTreeSet<String> {
    let tree = cargo(&[&["tree", "--edges", "normal", "--prefix", "none", "--package", package], flags].concat());
    assert!(tree.starts_with(package), "{tree}");
    tree.lines().skip(1).filter_map(|line| line.split(' ').next()).map(str::to_owned).collect()
}

#[test]
fn no_crate_links_what_its_layer_must_not_know() {
    let members = members();
    let in_folders = |folders: &[&str]| -> Vec<&str> {
        members.iter().filter(|(_, folder)| folders.contains(&folder.as_str())).map(|(name, _)| &**name).collect()
    };
    let mut checked = 0;
    for (name, folder) in &members {
        let forbidden = match (folder.as_str(), name.as_str()) {
            ("engine" | "examples", _) => {
                [&in_folders(&["services", "web"]), &SERVER_SIDE[..], &["sycamore", "tokio"]].concat()
            }
            ("web", _) => [&in_folders(&["services"]), &SERVER_SIDE[..], &SIMULATION].concat(),
            (_, "pinwheel") => in_folders(&["web"]),
            (_, "pinwheel-gateway") => [&in_folders(&["web"]), &SERVICES[..], &SIMULATION].concat(),
            ("services" | "e2e", _) => [&in_folders(&["web"]), &SERVICES[..]].concat(),
            _ => in_folders(&["engine", "services", "web"]),
        };
        let linked = linked(name, if folder == "web" { &["--target", "wasm32-unknown-unknown"] } else { &[] });
        let offenders: Vec<_> = forbidden.iter().filter(|other| linked.contains(**other)).collect();
        assert!(offenders.is_empty(), "{name} links {offenders:?}");
        checked += usize::from(!linked.is_empty());
    }
    assert!(checked > SERVICES.len());
}
