//! Asking after, and steering, the sounds and animations that are under way.

use super::animations::subject;
use super::{Body, IN, NodeDef, OUT, TARGET};
use crate::call::Call;
use crate::values::finite;
use pinwheel_model::{Kind, Port, PortKind, Result, Value};

const VOICE: Port = Port::number("voice");
const VOLUME: Port = Port::inline("volume", PortKind::Number, Kind::fraction(1.0));
const NAME: Port = Port::text("name");
const SECONDS: Port = Port::number("seconds");

pub(super) static NODES: &[NodeDef] = &[
    node!("set_voice_volume", "Set voice volume", Sound, "Changes how loud one play of a sound is.", [IN, VOICE, VOLUME] -> [OUT];
        Body::Action(|call| adjust(call, Some(call.number(0) as u64), Some(1)))),
    node!("stop_voice", "Stop voice", Sound, "Ends one play of a sound.", [IN, VOICE] -> [OUT];
        Body::Action(|call| adjust(call, Some(call.number(0) as u64), None))),
    node!("set_music_volume", "Set music volume", Sound, "Changes how loud the music that is playing is.", [IN, VOLUME] -> [OUT];
        Body::Action(|call| adjust(call, call.host.music().map(|(voice, ..)| voice), Some(0)))),
    node!("current_music", "Current music", Sound, "The name of the sound that plays as music, and the seconds into it.", [] -> [NAME, SECONDS];
    Body::Query(|call| {
        let (name, seconds) = call.host.music().map_or(("".into(), 0.0), |(_, sound, seconds)| (sound.name.clone(), seconds));
        call.set_value(0, Value::Text(name));
        call.set_number(1, seconds);
    })),
    node!("current_animation", "Current animation", Animation, "The name of the last animation to have started of those that play on an object, and the seconds into it.",
    [TARGET] -> [NAME, SECONDS];
    Body::Query(|call| {
        let (id, seconds) = subject(call).and_then(|target| call.host.current_animation(target)).unzip();
        call.set_value(0, id.and_then(|id| call.project.asset(&id)).map(|asset| Value::Text(asset.name.clone())).unwrap_or_default());
        call.set_number(1, seconds.unwrap_or_default());
    })),
    node!("set_animation_speed", "Set animation speed", Animation, "Changes the speed of all that plays on an object.",
        [IN, TARGET, Port::number_or("speed", 1.0)] -> [OUT];
        Body::Action(|call| steer(call, Some(finite(call.number(1))), None))),
    node!("set_animation_time", "Set animation time", Animation, "Moves all that plays on an object to some seconds from its start.",
        [IN, TARGET, SECONDS] -> [OUT];
        Body::Action(|call| steer(call, None, Some(finite(call.number(1)))))),
];

fn adjust(call: &mut Call, voice: Option<u64>, volume_input: Option<usize>) -> Result<()> {
    let volume = volume_input.map(|input| finite(call.number(input)).clamp(0.0, 1.0));
    voice.into_iter().for_each(|voice| call.host.adjust_voice(voice, volume));
    Ok(())
}

fn steer(call: &mut Call, speed: Option<f64>, seconds: Option<f64>) -> Result<()> {
    subject(call).into_iter().for_each(|target| call.host.steer_animations(target, speed, seconds));
    Ok(())
}
