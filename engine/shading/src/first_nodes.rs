use crate::nodes::OUTPUT_NODE;
use pinwheel_model::types::{particles, shader};
use pinwheel_model::{AssetType, Edge, Edit, Id, IdSource, PortRef};

/// What a new asset's graph starts with: a shader with its Output, and particles as a fountain that fades.
pub fn first_nodes(asset_type: &AssetType, asset: &Id, ids: &mut IdSource) -> Vec<Edit> {
    if asset_type.is(&shader::TYPE) {
        return vec![Edit::add_node(asset, &ids.fresh(), OUTPUT_NODE, 0.0, 0.0)];
    }
    if !asset_type.is(&particles::TYPE) {
        return Vec::new();
    }
    let [angle, velocity, age, fade, output] = std::array::from_fn(|_| ids.fresh());
    let wire =
        |from, output, to, input| Edit::Connect(Edge { from: PortRef::new(from, output), to: PortRef::new(to, input) });
    vec![
        Edit::add_node(asset, &angle, "random", 0.0, 0.0),
        Edit::add_node(asset, &velocity, "start_velocity", 192.0, 0.0),
        Edit::add_node(asset, &age, "age", 0.0, 168.0),
        Edit::add_node(asset, &fade, "subtract", 192.0, 144.0),
        Edit::add_node(asset, &output, OUTPUT_NODE, 408.0, 0.0),
        Edit::set(&angle, "min", -120),
        Edit::set(&angle, "max", -60),
        Edit::set(&fade, "a", 1),
        wire(&angle, "result", &velocity, "angle"),
        wire(&velocity, "x", &output, "x"),
        wire(&velocity, "y", &output, "y"),
        wire(&age, "age", &fade, "b"),
        wire(&fade, "result", &output, "alpha"),
    ]
}
