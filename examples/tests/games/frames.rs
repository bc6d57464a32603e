use crate::Pilot;
use pinwheel_draw::{DeltaDecoder, DeltaEncoder};
use pinwheel_examples::{GAMES, random_input};
use pinwheel_runtime::{World, parse_input_log};

/// Frames and keyframes are both made from what has been written since the last.
#[test]
fn what_a_client_decodes_and_what_a_keyframe_holds_is_the_whole_game() {
    for entry in GAMES {
        let mut pilot = Pilot::of((entry.build)(), 1);
        pilot.step(10);
        pilot.tap("Enter");
        let mut world = pilot.world;
        let mut inputs =
            parse_input_log(random_input(world.document(), 2, 300).as_bytes()).unwrap().into_iter().peekable();
        let (mut encoder, mut decoder) = (DeltaEncoder::default(), DeltaDecoder::default());
        for tick in 0..300 {
            while let Some(logged) = inputs.next_if(|logged| logged.tick == tick) {
                world.input(logged.input).unwrap();
            }
            world.show_physics(tick % 100 > 95);
            world.step().unwrap();
            if tick % 7 < 4 {
                let decoded = decoder.decode(encoder.encode(world.draw_table().into())).unwrap();
                assert!(*decoded == world.picture(), "{} at tick {tick}", entry.id);
            }
            if tick % 60 == 0 {
                let unpacked = World::unpack(world.document().clone(), &world.pack().unwrap()).unwrap();
                assert!(unpacked.snapshot() == world.snapshot(), "{} at tick {tick}", entry.id);
            }
        }
    }
}
