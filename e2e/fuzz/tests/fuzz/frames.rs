//! What the editor gets over the play socket.

use crate::mutation::Mutator;
use crate::samples::{self, MEDLEY};
use crate::{fuzz, start};
use pinwheel_draw::DeltaEncoder;
use pinwheel_drive::Config;
use pinwheel_editor::{Command, Editor};
use pinwheel_model::{Edit, IdSource, json_text};
use pinwheel_proto::{Fade, Frame, Inspection, PlayReply, TickRange, Voice, Voices, play_reply::Kind};
use prost::Message;

/// The first few of a run whose ants are watched.
fn frames() -> Vec<Frame> {
    let (mut runtime, mut encoder) = (start(&MEDLEY, Config::default()).unwrap(), DeltaEncoder::default());
    let ant = MEDLEY.object(&samples::medley_id("Ant")).unwrap().asset_id.clone();
    runtime.world_to_watch().watch(Some(ant.clone()), None);
    let mut shown = None;
    let frame = |tick| {
        runtime.step(1).unwrap();
        let (state, fade) = (runtime.world().run_state(), Some(Fade { from_volume: 0.0, start_tick: 1, end_tick: 9 }));
        let inspection = Inspection {
            document_edits_json: vec![json_text(&Edit::set(&ant, "opacity", 0.5))],
            changes_json: state.changes_since(shown.as_ref()).as_ref().map(json_text),
            trace_json: Some(json_text(&runtime.world().trace())),
            ..Inspection::default()
        };
        shown = Some(state);
        Frame {
            tick,
            last_tick: tick,
            looped: Some(TickRange { start: 1, end: 3 }),
            draw: Some(encoder.encode(runtime.world_to_watch().draw_table().into())),
            voices: Some(Voices { voices: vec![Voice { id: 1, pitch: 1.0, fade, ..Voice::default() }] }),
            inspection: Some(inspection),
            ..Frame::default()
        }
    };
    (1..4).map(frame).collect()
}

/// A changed byte seldom makes a large number, or JSON that still reads.
fn spoil(mutator: &mut Mutator, mut frame: Frame) -> Option<Frame> {
    let (odd, way) = (*mutator.choose(&[0, 1, 2, 1 << 31, u64::MAX]), mutator.below(12));
    mutator.tell(format!("way {way} with {odd}"));
    let (draw, inspection) = (frame.draw.as_mut()?, frame.inspection.as_mut()?);
    let item = mutator.below(draw.items.len().max(1));
    let item = draw.items.get_mut(item);
    let mut spoil_json = |text: &mut String| *text = mutator.json(&text.parse().unwrap()).to_string();
    match way {
        0 => item?.id = odd as u32,
        1 => item?.after = Some(odd as u32),
        2 => frame.tick = odd,
        3 => frame.looped = Some(TickRange { start: odd, end: 1 }),
        4 => frame.voices.as_mut()?.voices[0].fade.as_mut()?.start_tick = odd,
        5 | 6 => spoil_json(inspection.changes_json.as_mut()?),
        7 => spoil_json(inspection.trace_json.as_mut()?),
        _ => frame.draw = Some(Message::decode(&mutator.bytes(&draw.encode_to_vec())[..]).ok()?),
    }
    Some(frame)
}

#[test]
fn a_spoiled_frame_is_shown_or_else_ends_the_run_with_a_notice() {
    let frames = frames();
    fuzz(150, |mutator| {
        let mut editor = Editor::new(MEDLEY.clone(), IdSource::new(1));
        editor.run_command(Command::PlayOrStop);
        editor.select([samples::medley_id("Ant")]);
        let spoiled = mutator.below(frames.len());
        for (index, frame) in frames.iter().cloned().enumerate() {
            let (frame, now_ms) =
                (if index == spoiled { spoil(mutator, frame) } else { Some(frame) }, index as f64 * 16.0);
            editor.receive(PlayReply { kind: frame.map(Kind::Frame) }, now_ms);
            editor.run.iter_mut().for_each(|run| drop(run.mixer.cues(|_| true)));
            drop((editor.game_picture(now_ms + 8.0), editor.time_bar(), editor.rule_lights()));
        }
        assert!(editor.run.is_some() || editor.console.notice.is_some());
        assert!(editor.stored_project().to_json() == MEDLEY.to_json());
        editor.run.is_some()
    });
}
