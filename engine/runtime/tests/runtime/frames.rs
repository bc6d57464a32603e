use crate::*;
use pinwheel_draw::{DeltaDecoder, DeltaEncoder};
use pinwheel_model::types::{camera, clip, container, particles, sprite, text};
use pinwheel_runtime::Write;
use prost::Message;

#[derive(Default)]
pub struct Client(DeltaEncoder, DeltaDecoder);

impl Client {
    /// Answers the frame's bytes.
    #[track_caller]
    pub fn follow(&mut self, world: &mut World) -> usize {
        let bytes = self.0.encode(world.draw_table().into()).encode_to_vec();
        assert_eq!(*self.1.decode(Message::decode(&*bytes).unwrap()).unwrap(), world.picture(), "at {}", world.tick());
        bytes.len()
    }
}

/// `a` and `b` are objects that are picked at random, and `n` is from -2 to 2.
const MEDDLE: &str = "
    all = objects_by_name name:Part; size = count; all.objects > size.list;
    i = random; j = random; size.count > i.max; size.count > j.max;
    a = item_at; b = item_at; all.objects > a.list; all.objects > b.list; i.result > a.index; j.result > b.index;
    r = random min:-2 max:3; n = floor; r.result > n.value; yes = compare test:greater b:-2; n.result > yes.a;
    up = on_update; dice = random; lucky = compare b:0.4; dice.result > lucky.a; go = branch; lucky.result > go.condition;
    up > go";

const DEEDS: [&str; 14] = [
    "d = move dx:3; a.item > d.target",
    "d = set_value name:y; a.item > d.target; i.result > d.value",
    "d = destroy; a.item > d.target",
    "d = spawn asset:@Pair; a.item > d.parent; n.result > d.x",
    "d = spawn asset:@Pair; n.result > d.z",
    "d = set_parent; a.item > d.target; b.item > d.parent",
    "d = set_parent; a.item > d.target",
    "d = set_value name:z; a.item > d.target; n.result > d.value",
    "d = set_value name:z; b.item > d.target; n.result > d.value",
    "d = set_value name:rotation; a.item > d.target; r.result > d.value",
    "d = set_value name:opacity; a.item > d.target; r.result > d.value",
    "d = set_value name:enabled; a.item > d.target; yes.result > d.value",
    "d = set_value name:sortWithParent; a.item > d.target; yes.result > d.value",
    "d = destroy; b.item > d.target",
];

/// Objects of every drawn kind, which come, go, move and change places all the time.
pub fn turmoil() -> Builder {
    let mut game = Builder::new("Turmoil");
    let (scene, pair) = (game.holder.clone(), game.asset(&container::TYPE, "Pair", &[]));
    game.holder = pair;
    let upper = game.object(&sprite::TYPE, "Part", None, [0.0; 2], &[]);
    let lower = game.object(&sprite::TYPE, "Part", Some(&upper), [5.0, 0.0], &[]);
    script(&mut game, Some(&lower), "up = on_update; m = move; r = random; r.result > m.dx; up > m");
    script(&mut game, Some(&upper), "t = on_timer interval:0.05; m = move; r = random; r.result > m.dy; t > m");
    game.holder = scene;
    let mut placed = Vec::new();
    let types = [&sprite::TYPE, &container::TYPE, &text::TYPE, &clip::TYPE, &camera::TYPE, &particles::TYPE];
    for (index, asset_type) in types.repeat(4).into_iter().enumerate() {
        let parent = placed.get(index / 2).filter(|_| index % 3 > 0);
        placed.push(game.object(asset_type, "Part", parent, [index as f64, 0.0], &[]));
    }
    DEEDS.iter().for_each(|deed| drop(script(&mut game, None, &format!("{MEDDLE}; {deed}; go.true > d"))));
    game
}

#[test]
fn frames_made_from_changes_show_what_drawing_everything_would() {
    let project = std::sync::Arc::new(turmoil().project);
    for seed in 0..12 {
        let (mut world, mut client) = (World::new(project.clone(), None, seed).unwrap(), Client::default());
        for frame in 0..40 {
            step(&mut world, 1 + frame % 3 / 2);
            if frame == 20 {
                let handle = world.spawn("Pair", &json!({ "name": "Late" })).unwrap();
                client.follow(&mut world);
                world.write(&format!("/{handle}/position/z"), Write::Set(&json!(-1))).unwrap();
            }
            client.follow(&mut world);
        }
        assert!(world.picture().items.len() > 3, "little was left to draw with the seed {seed}");
    }
}

/// A restored world works out its lists by a walk, where a running one mends them.
#[test]
fn a_world_that_is_unpacked_in_every_tick_runs_as_one_that_never_is() {
    let project = std::sync::Arc::new(turmoil().project);
    for seed in 0..4 {
        let [mut whole, mut unpacked] = [(); 2].map(|()| World::new(project.clone(), None, seed).unwrap());
        for _ in 0..40 {
            unpacked = World::unpack(project.clone(), &unpacked.pack().unwrap()).unwrap();
            [&mut whole, &mut unpacked].into_iter().for_each(|world| step(world, 1));
            assert!(whole.snapshot() == unpacked.snapshot(), "seed {seed}, tick {}", whole.tick());
        }
    }
}
