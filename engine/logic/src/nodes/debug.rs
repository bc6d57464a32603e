use super::{Body, IN, NodeDef, OUT};
use crate::call::Call;
use pinwheel_geometry::{DVec2, Figure};
use pinwheel_model::{Kind, Port, PortKind, Result};

const X: Port = Port::number("x");
const Y: Port = Port::number("y");
const COLOR: Port = Port::inline("color", PortKind::Number, Kind::Color { default: 0x00ff00 });

pub(super) static NODES: &[NodeDef] = &[
    node!("draw_line", "Draw line", Game, "Draws a line in the world, in front of everything, for one tick.",
        [IN, Port::number("x1"), Port::number("y1"), Port::number("x2"), Port::number("y2"), COLOR] -> [OUT];
        Body::Action(|call| draw(call, vec![call.vector(0), call.vector(2)], 4))),
    node!("draw_rectangle", "Draw rectangle", Game, "Outlines a rectangle around a point in the world, for one tick.",
        [IN, X, Y, Port::number_or("width", 64.0), Port::number_or("height", 64.0), COLOR] -> [OUT];
        Body::Action(|call| outline(call, Figure::Box(call.vector(2)), 4))),
    node!("draw_circle", "Draw circle", Game, "Outlines a circle in the world, for one tick.",
        [IN, X, Y, Port::number_or("radius", 32.0), COLOR] -> [OUT];
        Body::Action(|call| outline(call, Figure::Circle(call.number(2)), 3))),
    node!("object_count", "Object count", Game, "How many objects there are, enabled or not, with behaviors and colliders.",
        [] -> [Port::number("count")]; Body::Query(|call| call.set_number(0, call.host.object_count() as f64))),
    node!("particle_count", "Particle count", Game, "How many particles are alive, of all sources.",
        [] -> [Port::number("count")]; Body::Query(|call| call.set_number(0, call.host.particle_count() as f64))),
];

fn outline(call: &mut Call, figure: Figure, color: usize) -> Result<()> {
    let corners = figure.outline();
    draw(call, corners.iter().chain(corners.first()).map(|corner| *corner + call.vector(0)).collect(), color)
}

fn draw(call: &mut Call, points: Vec<DVec2>, color: usize) -> Result<()> {
    call.work += points.len() as u64;
    call.host.sketch(points, call.number(color) as u32 & 0xff_ffff);
    Ok(())
}
