use crate::desk::*;
use pinwheel_editor::Over;
use pinwheel_editor::assets::{StoredFile, sniff};
use pinwheel_editor::sound::{Audition, Clip, Cue, Mixer, WAVEFORM_BARS, duration_words};
use pinwheel_model::FileKind;
use pinwheel_proto::{Fade, Voice, Voices};

fn voice(id: u64, start_tick: u64, end_tick: Option<u64>) -> Voice {
    Voice { id, start_tick, end_tick, loops: end_tick.is_none(), volume: 1.0, pitch: 1.0, ..Voice::default() }
}

fn cues(mixer: &mut Mixer, tick: u64, is_held: bool, voices: &[&Voice], can_play: bool) -> Vec<Cue> {
    mixer.follow(tick, is_held, Some(Voices { voices: voices.iter().copied().cloned().collect() }));
    mixer.cues(|_| can_play)
}

fn brief(cues: Vec<Cue>) -> String {
    let words = |cue| match cue {
        Cue::Start(id, start) => format!("start {id} at {}", start.offset_seconds),
        Cue::Adjust(id, _) => format!("adjust {id}"),
        Cue::Retune(id, pitch) => format!("retune {id} to {pitch}"),
        Cue::Stop(id) => format!("stop {id}"),
    };
    Vec::from_iter(cues.into_iter().map(words)).join(", ")
}

#[test]
fn a_voice_that_is_a_little_late_keeps_its_attack_and_a_later_one_joins_in() {
    let (click, long, fast) =
        (voice(1, 100, Some(101)), voice(2, 100, Some(400)), Voice { pitch: 2.0, ..voice(3, 100, None) });
    for (ready_at, expected) in [
        (112, "start 1 at 0, start 2 at 0, start 3 at 0"),
        (130, "start 2 at 0.5, start 3 at 1"),
        (400, "start 3 at 10"),
    ] {
        let mixer = &mut Mixer::default();
        assert_eq!(cues(mixer, 100, false, &[&click, &long, &fast], false), []);
        assert_eq!(brief(cues(mixer, ready_at, false, &[&click, &long, &fast], true)), expected);
    }
}

#[test]
fn a_stop_wins_over_bytes_that_come_later_and_uneven_frames_never_touch_a_loop() {
    let (mixer, hum) = (&mut Mixer::default(), voice(1, 0, None));
    cues(mixer, 1, false, &[&hum], false);
    assert_eq!(cues(mixer, 2, false, &[], true), []);

    let hum = voice(2, 3, None);
    assert_eq!(brief(cues(mixer, 3, false, &[&hum], true)), "start 2 at 0");
    for tick in [4, 90, 90, 91, 5000] {
        mixer.follow(tick, false, None);
        assert_eq!(mixer.cues(|_| true), []);
    }
    assert_eq!(brief(cues(mixer, 5001, false, &[], true)), "stop 2");
}

#[test]
fn a_hold_keeps_voices_and_a_jump_in_time_moves_them_without_repeating_any() {
    let (mixer, hum, blip) = (&mut Mixer::default(), voice(1, 0, None), voice(2, 55, Some(58)));
    cues(mixer, 1, false, &[&hum], true);
    for (tick, is_held) in [(5, true), (5, true), (6, false), (7, true)] {
        assert_eq!(cues(mixer, tick, is_held, &[&hum], true), []);
    }
    assert_eq!(brief(cues(mixer, 60, true, &[&hum, &blip], true)), "stop 1");
    assert_eq!(brief(cues(mixer, 60, false, &[&hum, &blip], true)), "start 1 at 1");
    assert_eq!(brief(cues(mixer, 30, false, &[&hum], true)), "stop 1, start 1 at 0.5");
    mixer.jump_to(90);
    assert_eq!(brief(cues(mixer, 90, false, &[&hum], true)), "stop 1, start 1 at 1.5");
}

#[test]
fn a_crossfade_keeps_its_power_from_wherever_it_is_joined() {
    let fading = |id, from_volume, volume| Voice {
        volume,
        fade: Some(Fade { from_volume, start_tick: 100, end_tick: 220 }),
        ..voice(id, 0, None)
    };
    let mixer = &mut Mixer::default();
    cues(mixer, 1, false, &[&voice(1, 0, None)], true);
    let cues = cues(mixer, 160, false, &[&fading(1, 1.0, 0.0), &fading(2, 0.0, 1.0)], true);
    let [Cue::Adjust(1, leaving), Cue::Start(2, coming)] = &cues[..] else { panic!("{cues:?}") };
    assert_eq!((leaving[0], leaving.last()), ((0.0, 0.5f64.sqrt()), Some(&(1.0, 0.0))));
    assert!(leaving.iter().zip(&coming.envelope).all(|((_, a), (_, b))| (a * a + b * b - 1.0).abs() < 1e-12));
}

#[test]
fn a_waveform_has_the_peak_of_each_part_and_bad_bytes_are_an_error() {
    let mut game = Builder::new("Test");
    game.sound("Steps", 22_050, &[[0; 400], [i16::MIN; 400], [8192; 400], [0; 400]].concat());
    game.sound("Click", 8000, &[16_384]);
    let [steps, click] = [0, 1].map(|index| &game.files()[index].2);
    let peaks = [0.0, 1.0, 0.25, 0.0].map(|peak| [peak; WAVEFORM_BARS / 4]).concat();
    assert_eq!(Clip::read(steps), Ok(Clip { sample_rate: 22_050, peaks }));
    assert_eq!(Clip::read(click).unwrap().peaks.last(), Some(&0.5));
    assert!(Clip::read(&steps[..100]).is_err() && Clip::read(b"nonsense").is_err());
    assert_eq!([0.254, 59.7, 187.0].map(duration_words), ["0.25 s", "1:00", "3:07"]);
}

#[test]
fn a_dropped_sound_is_recognised_and_becomes_an_asset_with_its_facts() {
    let sounds: [&[u8]; 6] =
        [b"RIFF\0\0\0\0WAVE", b"OggS", b"fLaC", b"ID3\x04", b"\xff\xfb\x90", b"\0\0\0\x20ftypM4A "];
    assert_eq!(sounds.map(sniff), [Some(FileKind::Sounds); 6]);
    let pictures: [&[u8]; 3] = [b"RIFF\0\0\0\0WEBP", b"\xff\xd8\xff", b"\0\0\0\x20ftypavif"];
    assert_eq!(pictures.map(sniff), [Some(FileKind::Textures); 3]);
    assert_eq!(sniff(b"\xff\xfe{\0"), None);

    let (mut desk, file) = (Desk::new(Builder::new("Test")), format!("{}.ogg", "a".repeat(64)));
    let answer = serde_json::json!({ "file": file, "name": "Coin.ogg", "duration": 0.25, "channels": 2 });
    let stored: StoredFile = serde_json::from_value(answer).unwrap();
    desk.one_step(|desk| desk.add_files(&[(FileKind::Sounds, stored)]));
    assert_eq!(desk.audition(), Some(Audition { file, seconds: 0.25, volume: 1.0, loops: false }));

    let mut game = Builder::new("Test");
    let (coin, logic) = (game.sound("Coin", 8000, &[0; 80]), game.behavior("Logic", ""));
    let mut desk = Desk::new(game);
    desk.open("Logic");
    let (start, end) = (desk.pointer_over(Over::Elsewhere), desk.pointer([0.0; 2]));
    desk.press_asset(&coin, &start);
    desk.one_step(|desk| desk.release_pointer(&end));
    let node = desk.project().asset(&logic).unwrap().graph.nodes().next().unwrap();
    assert_eq!((node.spec.name, node.text("sound")), ("Play sound", &*coin));
}

#[test]
fn a_new_pitch_leaves_a_voice_running_and_a_seek_or_a_resume_starts_it_where_it_is() {
    let (mixer, hum) = (&mut Mixer::default(), voice(1, 0, None));
    cues(mixer, 0, false, &[&hum], true);
    let higher = Voice { pitch: 2.0, start_tick: 30, offset_seconds: 0.5, ..hum.clone() };
    assert_eq!(brief(cues(mixer, 30, false, &[&higher], true)), "retune 1 to 2");
    let moved = Voice { start_tick: 40, offset_seconds: 9.0, seeks: 1, ..higher };
    assert_eq!(brief(cues(mixer, 40, false, &[&moved], true)), "stop 1, start 1 at 9");
    assert_eq!(brief(cues(mixer, 41, false, &[], true)), "stop 1");
    assert_eq!(brief(cues(mixer, 70, false, &[&moved], true)), "start 1 at 10");
}
