//! Effects on the whole picture. They go by plain ticks, so they also play in a pause.

use super::{Body, IN, NodeDef, OUT};
use crate::call::Call;
use crate::{ScreenEffect, TICKS_PER_SECOND, finite};
use pinwheel_model::{Kind, MAX_COORDINATE, Port, PortKind, Result};

const SECONDS: Port = Port::number_or("seconds", 0.3);
/// Each way needs a tick of its own.
const MAX_FREQUENCY: f64 = TICKS_PER_SECOND / 2.0;

const fn color(default: u32) -> Port {
    Port::inline("color", PortKind::Number, Kind::Color { default })
}

pub(super) static NODES: &[NodeDef] = &[
    node!("shake_camera", "Shake camera", Game, "Shakes the picture by up to some units, and less as the seconds run out. No object moves.",
    [IN, SECONDS, Port::number_or("amplitude", 6.0), Port::number_or("frequency", 20.0)] -> [OUT];
    Body::Action(|call| {
        let amplitude = finite(call.number(1)).clamp(0.0, MAX_COORDINATE);
        let frequency = Some(call.number(2)).filter(|given| *given > 0.0).unwrap_or(20.0).min(MAX_FREQUENCY);
        start(call, ScreenEffect::Shake { amplitude, frequency })
    })),
    node!("flash_screen", "Flash screen", Game, "Lays a colour over the picture, which fades away.",
        [IN, SECONDS, color(0xffffff), Port::inline("opacity", PortKind::Number, Kind::fraction(1.0))] -> [OUT];
        Body::Action(|call| start(call, ScreenEffect::Flash { color: color_of(call), opacity: finite(call.number(2)).clamp(0.0, 1.0) }))),
    node!("fade_out", "Fade out", Game, "Fades the picture to a colour. It stays so until Fade in, also in the next scene.", [IN, SECONDS, color(0)] -> [OUT];
        Body::Action(|call| start(call, ScreenEffect::Fade { color: color_of(call), is_out: true }))),
    node!("fade_in", "Fade in", Game, "Fades the picture in from a colour.", [IN, SECONDS, color(0)] -> [OUT];
        Body::Action(|call| start(call, ScreenEffect::Fade { color: color_of(call), is_out: false }))),
];

fn color_of(call: &Call) -> u32 {
    call.number(1) as u32 & 0xff_ffff
}

fn start(call: &mut Call, effect: ScreenEffect) -> Result<()> {
    call.host.start_effect(effect, finite(call.number(0) * TICKS_PER_SECOND).max(0.0));
    Ok(())
}
