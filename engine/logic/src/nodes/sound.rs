use super::{Body, IN, NodeDef, OUT};
use crate::call::Call;
use crate::{Play, finite};
use pinwheel_model::types::sound;
use pinwheel_model::{Asset, Code, Error, Kind, Port, PortKind, Property, Result, Schema, ValueKind};

const SOUND: Port = Port::reference("sound", ValueKind::Sound);
pub(super) const VOLUME: Port = Port::inline("volume", PortKind::Number, Kind::fraction(1.0));
pub(super) const PITCH: Port = Port::inline("pitch", PortKind::Number, Kind::range(1.0, 0.125, 8.0, 0.01));
const PAN: Port = Port::inline("pan", PortKind::Number, Kind::range(0.0, -1.0, 1.0, 0.01));
const FADE: Port = Port::inline("fade", PortKind::Number, Kind::range(1.0, 0.0, 3600.0, 0.1));

const FULL_DISTANCE: f64 = 120.0;
const SILENT_DISTANCE: f64 = 1000.0;
const FULL_PAN_DISTANCE: f64 = 600.0;

const PLAY_SETTINGS: Schema = Schema(&[
    Property::new("loop", "Loop", Kind::Choice(&["fromTheAsset", "on", "off"]), "Whether it starts over at its end."),
    Property::new(
        "detached",
        "Detached",
        Kind::switch(false),
        "Plays on when this behavior is destroyed or its scene is left.",
    ),
]);

const MUSIC_SETTINGS: Schema =
    Schema(&[Property::new("loop", "Loop", Kind::switch(true), "Whether it starts over at its end.")]);

pub(super) static NODES: &[NodeDef] = &[
    node!("play_sound", "Play sound", Sound, "Starts a sound, over any that are playing. A pitch of 2 is an octave up and twice as fast; pan runs from -1, left, to 1, right.",
        [IN, SOUND, VOLUME, PITCH, PAN] -> [OUT, Port::number("voice")], settings: PLAY_SETTINGS;
        Body::Action(|call| or_warn(call, |call| play_sound(call, 1.0, call.number(3))))),
    node!("play_sound_at", "Play sound at", Sound, "Starts a sound as the camera hears it from a point in the world: in full within 120 units, not at all from 1,000, and to the side that it is on.",
        [IN, SOUND, VOLUME, PITCH, Port::number("x"), Port::number("y")] -> [OUT, Port::number("voice")], settings: PLAY_SETTINGS;
        Body::Action(|call| or_warn(call, play_sound_at))),
    node!("stop_sound", "Stop sound", Sound, "Ends every play of a sound. With none, ends all sounds and the music.",
    [IN, SOUND] -> [OUT];
    Body::Action(|call| {
        let sound = call.text(0);
        call.host.stop_sound(Some(&*sound).filter(|id| !id.is_empty()));
        Ok(())
    })),
    node!("play_music", "Play music", Sound, "Crossfades the music to a sound over some seconds. Music outlives its behavior and scene, and the same sound plays on.",
        [IN, SOUND, VOLUME, FADE] -> [OUT], settings: MUSIC_SETTINGS;
        Body::Action(|call| or_warn(call, play_music))),
    node!("stop_music", "Stop music", Sound, "Fades the music out over some seconds.",
        [IN, FADE] -> [OUT];
        Body::Action(|call| call.host.change_music(None, within(&FADE, call.number(0))))),
];

fn or_warn(call: &mut Call, act: fn(&mut Call) -> Result<()>) -> Result<()> {
    act(call).unwrap_or_else(|warning| call.warn(warning));
    Ok(())
}

/// A wired number keeps to the range of a typed one.
pub(super) fn within(port: &Port, number: f64) -> f64 {
    match port.inline {
        Some(Kind::Number { default, .. }) if number.is_nan() => default,
        Some(Kind::Number { min, max, .. }) => number.clamp(min, max) + 0.0,
        _ => number,
    }
}

fn sound_of<'a>(call: &Call<'a>) -> Result<&'a Asset> {
    let missing = || Error::new(Code::IdUnknown, "There is no sound to play.").hint("Pick one on the node.");
    let sound = call.project.asset_of(&sound::TYPE, call.datum(0).text()).ok_or_else(missing)?;
    if sound.value(sound::FILE).text().is_empty() || sound.value(sound::DURATION).number() == 0.0 {
        let error = Error::new(Code::AssetIo, format!("{} has no file, or no duration.", sound.name));
        return Err(error.hint("Import the sound again."));
    }
    Ok(sound)
}

fn play_sound_at(call: &mut Call) -> Result<()> {
    let way = call.vector(3).map(finite) - call.host.world_pose(call.host.active_camera()).position;
    let nearness = ((SILENT_DISTANCE - way.length()) / (SILENT_DISTANCE - FULL_DISTANCE)).clamp(0.0, 1.0);
    play_sound(call, nearness * nearness, way.x / FULL_PAN_DISTANCE)
}

fn play_sound(call: &mut Call, gain: f64, pan: f64) -> Result<()> {
    let sound = sound_of(call)?;
    let play = Play {
        sound,
        volume: within(&VOLUME, call.number(1)) * gain,
        pitch: within(&PITCH, call.number(2)),
        pan: within(&PAN, pan),
        loops: [sound.value(sound::LOOP).is_on(), true, false][call.choice(0)],
    };
    let owner = (!call.setting(1).is_on()).then_some(call.this);
    let outcome = call.host.play_sound(play, owner);
    call.set_number(0, call.host.last_voice() as f64);
    outcome
}

fn play_music(call: &mut Call) -> Result<()> {
    let (volume, fade) = (within(&VOLUME, call.number(1)), within(&FADE, call.number(2)));
    let play = Play { sound: sound_of(call)?, volume, pitch: 1.0, pan: 0.0, loops: call.setting(0).is_on() };
    call.host.change_music(Some(play), fade)
}
