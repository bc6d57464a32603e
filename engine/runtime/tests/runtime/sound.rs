use crate::*;
use pinwheel_model::types::{scene, sprite};
use pinwheel_proto::{Fade, Voice};

/// Each key does one thing. Blip lasts half a second, and Hum and Tune a whole one; Hum loops.
pub const JUKEBOX: &str = "
    kB = on_key_down key:B; blip = play_sound sound:@Blip; kB > blip;
    kH = on_key_down key:H; hum = play_sound sound:@Hum; kH > hum;
    kF = on_key_down key:F; free = play_sound sound:@Hum detached:true; kF > free;
    kS = on_key_down key:S; hush = stop_sound sound:@Hum; kS > hush;
    kA = on_key_down key:A; all = stop_sound; kA > all;
    kT = on_key_down key:T; tune = play_music sound:@Tune; kT > tune;
    kQ = on_key_down key:Q; quiet = play_music sound:@Tune volume:0.5; kQ > quiet;
    kU = on_key_down key:U; other = play_music sound:@Hum fade:2; kU > other;
    kO = on_key_down key:O; out = stop_music; kO > out;
    kD = on_key_down key:D; die = destroy; kD > die;
    kL = on_key_down key:L; load = load_scene scene:@Next; kL > load;
    kR = on_key_down key:R; again = restart_game; kR > again;
    kX = on_key_down key:X; end = stop_game; kX > end;";

fn game_with(source: &str) -> Builder {
    let mut game = Builder::new("Test");
    game.asset(&scene::TYPE, "Next", &[]);
    game.sound("Blip", 8000, &[1; 4000]);
    game.sound("Tune", 8000, &[2; 8000]);
    let hum = game.sound("Hum", 8000, &[3; 8000]);
    game.set(&hum, &[("loop", true.into()), ("volume", 0.5.into())]);
    let radio = game.object(&sprite::TYPE, "Radio", None, [0.0; 2], &[]);
    script(&mut game, Some(&radio), source);
    game
}

/// A tick for each key.
fn press(world: &mut World, keys: &str) {
    for name in keys.split(' ') {
        tap(world, name);
        step(world, 1);
    }
}

fn after(keys: &str) -> World {
    let mut world = start(game_with(JUKEBOX));
    press(&mut world, keys);
    world
}

/// The names of the sounds that have not come to their end.
fn playing(world: &World) -> String {
    let voices = world.voices().into_iter().filter(|voice| voice.end_tick.is_none_or(|end| end > world.tick()));
    voices.map(|voice| world.document().asset(&voice.sound_id).unwrap().name.clone()).collect::<Vec<_>>().join(" ")
}

/// The voice that a Play sound node starts in the first tick.
fn voice_of(node: &str) -> Voice {
    let mut world = start(game_with(&format!("go = on_start; n = play_sound {node}; go > n")));
    step(&mut world, 1);
    let [only] = world.voices().try_into().unwrap();
    only
}

#[test]
fn plays_overlap_and_each_ends_with_its_clip_but_stays_listed_for_slow_clients() {
    let mut world = after("B B");
    assert_eq!(playing(&world), "Blip Blip");
    for (ticks, expected, listed) in
        [(28, "Blip Blip", 2), (1, "Blip", 2), (1, "", 2), (28, "", 2), (1, "", 1), (1, "", 0)]
    {
        step(&mut world, ticks);
        assert_eq!((&*playing(&world), world.voices().len()), (expected, listed), "at tick {}", world.tick());
    }
}

#[test]
fn the_node_decides_loop_volume_pitch_and_pan() {
    let ends = [
        "sound:@Blip",
        "sound:@Blip loop:on",
        "sound:@Hum",
        "sound:@Hum loop:off",
        "sound:@Blip pitch:2",
        "sound:@Blip pitch:0.5",
    ];
    assert_eq!(ends.map(|node| voice_of(node).end_tick), [Some(30), None, None, Some(60), Some(15), Some(60)]);
    let voice = voice_of("sound:@Hum volume:0.5 pitch:2 pan:-0.25");
    assert_eq!((voice.volume, voice.pitch, voice.pan, voice.loops), (0.25, 2.0, -0.25, true));
    for (wired, expected) in [(1000, (1.0, 8.0, 1.0)), (-1000, (0.0, 0.125, -1.0))] {
        let wires = "k.value > n.volume; k.value > n.pitch; k.value > n.pan; s = sound value:@Blip; s.value > n.sound";
        let voice = voice_of(&format!("; k = number value:{wired}; {wires}"));
        assert_eq!((voice.volume, voice.pitch, voice.pan), expected);
    }
}

#[test]
fn what_ends_which_voices() {
    for (keys, left) in [
        ("B H F T", "Blip Hum Hum Tune"),
        ("B H F T S", "Blip Tune"),
        ("B H F T A", ""),
        ("B H F T D", "Hum Tune"),
        ("B H F T L", "Hum Tune"),
        ("B H F T R", ""),
        ("B H F T X", ""),
    ] {
        assert_eq!(playing(&after(keys)), left, "after {keys}");
    }
    let mut world = after("H F T");
    step(&mut world, 600);
    assert_eq!(playing(&world), "Hum Hum Tune");
    world.stop().unwrap();
    assert_eq!(world.voices(), []);
}

#[test]
fn neither_a_pause_nor_the_time_scale_nor_disabling_affects_a_voice() {
    for node in ["pause_game", "set_time_scale scale:0", "properties picks:enabled sets:enabled $enabled:false"] {
        let mut world =
            start(game_with(&format!("go = on_start; p = play_sound sound:@Blip; n = {node}; go > p; p > n")));
        step(&mut world, 29);
        assert_eq!((&*playing(&world), world.voices()[0].pitch), ("Blip", 1.0), "{node}");
        step(&mut world, 1);
        assert_eq!(playing(&world), "", "{node}");
    }
}

#[test]
fn music_crossfades_and_the_same_sound_plays_on() {
    let fade = |from_volume, start_tick, end_tick| Some(Fade { from_volume, start_tick, end_tick });
    let state =
        |world: &World| Vec::from_iter(world.voices().iter().map(|it| (it.id, it.volume, it.fade, it.end_tick)));
    let mut world = after("T T T");
    assert_eq!(state(&world), [(1, 1.0, fade(0.0, 1, 61), None)]);
    step(&mut world, 96);
    press(&mut world, "U U");
    assert_eq!(state(&world), [(1, 0.0, fade(1.0, 100, 220), Some(220)), (2, 0.5, fade(0.0, 100, 220), None)]);

    step(&mut world, 58);
    press(&mut world, "Q");
    let half = 0.5f64.sqrt();
    assert_eq!(state(&world), [(1, 0.5, fade(half, 160, 220), None), (2, 0.0, fade(half / 2.0, 160, 220), Some(220))]);

    step(&mut world, 139);
    press(&mut world, "B O O");
    assert_eq!(state(&world)[0], (1, 0.0, fade(0.5, 301, 361), Some(361)));
    assert_eq!(playing(&world), "Tune Blip");
    step(&mut world, 59);
    assert_eq!(playing(&world), "");
}

#[test]
fn music_that_does_not_loop_ends_and_can_be_played_again() {
    let mut world = start(game_with("k = on_key_down key:T; n = play_music sound:@Blip fade:0 loop:false; k > n"));
    press(&mut world, "T");
    step(&mut world, 30);
    assert_eq!(playing(&world), "");
    press(&mut world, "T");
    assert_eq!((&*playing(&world), world.voices()[1].volume), ("Blip", 1.0));
}

#[test]
fn a_flood_of_plays_spares_loops_and_music_and_says_so() {
    let mut world =
        start(game_with(&format!("{JUKEBOX} k = on_key_down key:M; r = repeat count:500; k > r; r.body > blip")));
    press(&mut world, "T H M");
    assert!(world.voices().len() == 128 && playing(&world).starts_with("Tune Hum Blip"));
    assert_eq!(world.take_console()[0].code, Some(Code::Limit));
}

#[test]
fn a_missing_or_empty_sound_is_a_warning() {
    let mut game = game_with(
        "go = on_start; a = play_sound; b = play_music sound:@Blip; c = stop_sound sound:gone; d = play_sound sound:@Hum; go > d; d > a; a > b; b > c",
    );
    game.set(&game.named("Blip"), &[("duration", 0.into())]);
    let mut world = start(game);
    step(&mut world, 1);
    assert_eq!(
        Vec::from_iter(world.take_console().iter().map(|line| line.code)),
        [Some(Code::IdUnknown), Some(Code::AssetIo)]
    );
    assert_eq!(playing(&world), "Hum");
}

#[test]
fn live_edits_reach_playing_voices() {
    let game = game_with(JUKEBOX);
    let hum = game.named("Hum");
    let mut world = start(game);
    press(&mut world, "H B");
    world.edit(None, Edit::set(&hum, "volume", Value::from(0.1))).unwrap();
    assert_eq!(world.voices()[0].volume, 0.1);
    world.edit(None, Edit::remove(&hum)).unwrap();
    assert_eq!(playing(&world), "Blip");
}

#[test]
fn voices_are_in_the_hash_and_the_snapshot() {
    let mut world = after("T B");
    assert_ne!(world.hash(), after("T H").hash());
    let mut restored = World::restore(world.document().clone(), &world.snapshot().unwrap()).unwrap();
    [&mut world, &mut restored].into_iter().for_each(|world| press(world, "U H"));
    assert_eq!((restored.hash(), restored.voices()), (world.hash(), world.voices()));
}
