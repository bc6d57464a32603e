//! What ticks, frames and keyframes cost, in bytes and in allocations.

use crate::frames::Client;
use crate::*;
use pinwheel_draw::DeltaEncoder;
use pinwheel_examples::{movers, with_gun, with_still_sprites};

/// How often it allocates, and how many bytes.
fn allocations(work: impl FnOnce()) -> [u64; 2] {
    let counts = allocation_counter::measure(work);
    [counts.count_total, counts.bytes_total]
}

#[test]
fn a_frame_takes_ten_bytes_for_a_moved_sprite_none_for_a_still_one_and_few_to_scroll() {
    let second_frame = |game: Builder| {
        let (mut world, mut client) = (start(game), Client::default());
        client.follow(&mut world);
        step(&mut world, 1);
        client.follow(&mut world)
    };
    let moved = second_frame(movers(200, false));
    assert!((200 * 8..=200 * 10).contains(&moved), "{moved} bytes");
    assert_eq!(second_frame(with_still_sprites(movers(200, false), 500)), moved);

    let still = || with_still_sprites(movers(0, false), 500);
    assert_eq!(second_frame(still()), 0);
    let mut scrolling = still();
    let camera = scrolling.project.start_scene().unwrap().objects.children(None)[0].clone();
    script(&mut scrolling, Some(&camera), "up = on_update; m = move dx:1.5 dy:0.5; up > m");
    assert!((1..64).contains(&second_frame(scrolling)));
}

#[test]
fn a_tick_allocates_nothing_whether_instances_run_together_or_alone() {
    for game in [movers(200, false), movers(200, true), movers(5, true)] {
        let mut world = start(game);
        step(&mut world, 2);
        assert_eq!(allocations(|| step(&mut world, 100)), [0, 0]);
    }
}

/// Whatever went through all the objects would have to keep something for each.
#[test]
fn still_sprites_add_next_to_nothing_to_a_tick_that_spawns_to_its_frame_or_to_a_keyframe() {
    // A whole number of pages, so that both games write to equally full ones.
    const STILL: u64 = 8192;
    let costs = |still_count: u64| {
        let (mut world, mut encoder) =
            (start(with_gun(with_still_sprites(movers(20, false), still_count as u32))), DeltaEncoder::default());
        let mut play = |world: &mut World| {
            step(world, 1);
            encoder.encode(world.draw_table().into());
        };
        (0..40).for_each(|_| play(&mut world));
        let (first, [count, bytes]) = (world.pack().unwrap(), allocations(|| play(&mut world)));
        [count, bytes, world.pack().unwrap().bytes_beside(Some(&first)) as u64]
    };
    let (few, many) = (costs(2100), costs(2100 + STILL));
    assert!(many[0] <= few[0] + 10 && many[1] < few[1] + 2 * STILL && many[2] < few[2] + STILL / 4, "{few:?} {many:?}");
}
