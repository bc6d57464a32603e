//! Buses, and the pitch and the playhead of voices that are under way.

use super::sound::{PITCH, VOLUME, within};
use super::{Body, IN, NodeDef, OUT};
use crate::call::Call;
use crate::{BUSES, Bus, Steering, finite};
use pinwheel_model::{Kind, Port, Property, Result, Schema};

const OF_BUS: Schema = Schema(&[Property::new(
    "bus",
    "Bus",
    Kind::Choice(&BUSES),
    "Music plays on music and every other sound on sfx. Both go through master.",
)]);
const OF_VOICES: Schema =
    Schema(&[Property::new("of", "Of", Kind::Choice(&["all", "music"]), "All takes in the music and every sound.")]);

pub(super) static NODES: &[NodeDef] = &[
    node!("set_bus_volume", "Set bus volume", Sound, "Multiplies the volume of all that plays on a bus, now and later.", [IN, VOLUME] -> [OUT], settings: OF_BUS;
        Body::Action(|call| change(call, |call, bus| bus.volume = within(&VOLUME, call.number(0))))),
    node!("mute_bus", "Mute bus", Sound, "Silences a bus, or lets it be heard again at the volume that it had.", [IN, Port::boolean("muted")] -> [OUT], settings: OF_BUS;
        Body::Action(|call| change(call, |call, bus| bus.is_muted = call.boolean(0)))),
    node!("solo_bus", "Solo bus", Sound, "While any bus is solo, the others are silent.", [IN, Port::boolean("solo")] -> [OUT], settings: OF_BUS;
        Body::Action(|call| change(call, |call, bus| bus.is_solo = call.boolean(0)))),
    node!("bus_state", "Bus state", Sound, "The volume of a bus, and whether it is muted.", [] -> [Port::number("volume"), Port::boolean("muted")], settings: OF_BUS;
    Body::Query(|call| {
        let which = call.choice(0);
        let bus = *call.host.bus(which);
        call.set_number(0, bus.volume);
        call.set_boolean(1, bus.is_muted);
    })),
    node!("pause_sounds", "Pause sounds", Sound, "Holds what is playing where it is. What starts later plays.", [IN] -> [OUT], settings: OF_VOICES;
        Body::Action(|call| hold(call, true))),
    node!("resume_sounds", "Resume sounds", Sound, "Lets what was held play on.", [IN] -> [OUT], settings: OF_VOICES;
        Body::Action(|call| hold(call, false))),
    node!("set_voice_pitch", "Set voice pitch", Sound, "Changes the pitch, and with it the speed, of one play of a sound.", [IN, Port::number("voice"), PITCH] -> [OUT];
        Body::Action(|call| steer(call, Some(call.number(0) as u64), Steering::Pitch(within(&PITCH, call.number(1)))))),
    node!("set_music_pitch", "Set music pitch", Sound, "Changes the pitch, and with it the speed, of the music that is playing.", [IN, PITCH] -> [OUT];
        Body::Action(|call| steer(call, music(call), Steering::Pitch(within(&PITCH, call.number(0)))))),
    node!("seek_music", "Seek music", Sound, "Moves the music to some seconds from its start.", [IN, Port::number("seconds")] -> [OUT];
        Body::Action(|call| steer(call, music(call), Steering::Seek(finite(call.number(0)).max(0.0))))),
];

fn change(call: &mut Call, alter: fn(&Call, &mut Bus)) -> Result<()> {
    let which = call.choice(0);
    let mut bus = *call.host.bus(which);
    alter(call, &mut bus);
    *call.host.bus(which) = bus;
    Ok(())
}

fn hold(call: &mut Call, is_held: bool) -> Result<()> {
    call.host.hold_voices(call.choice(0) == 1, is_held);
    Ok(())
}

fn music(call: &Call) -> Option<u64> {
    call.host.music().map(|(voice, ..)| voice)
}

fn steer(call: &mut Call, voice: Option<u64>, steering: Steering) -> Result<()> {
    voice.into_iter().for_each(|voice| call.host.steer_voice(voice, steering));
    Ok(())
}
