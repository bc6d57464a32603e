//! The projects that the benchmarks run.

use crate::Builder;
use pinwheel_model::types::{camera, character, collider, container, grid, rigidbody, sprite};
use pinwheel_model::{Edit, Id, NewObject, Position, Value, ValueKind, Variable};

pub const MOVER_COUNT: u32 = 10_000;

/// Falls, flies on, and turns back at the sides and at the floor.
const BOUNCE: &str = "
    var vx:0 vy:0;
    tick = on_update; fall = variables picks:vx,vy sets:vy; fly = move; at = get_position;
    pull = multiply a:980; faster = add;
    tick.dt > pull.b; fall.$vy > faster.a; pull.result > faster.b; faster.result > fall.$vy;
    tick > fall; fall > fly; fall.$vx > fly.dx; fall.$vy > fly.dy; tick.dt > fly.dt;

    both = sequence; fly > both;
    isLeft = compare test:less; isRight = compare test:greater b:640; isLow = compare test:greater b:360;
    at.x > isLeft.a; at.x > isRight.a; at.y > isLow.a;
    left = branch; right = branch; low = branch;
    isLeft.result > left.condition; isRight.result > right.condition; isLow.result > low.condition;
    both.then1 > left; left.false > right; both.then2 > low;

    speedX = abs; speedY = abs; leftward = subtract; upward = subtract;
    fall.$vx > speedX.value; fall.$vy > speedY.value; speedX.result > leftward.b; speedY.result > upward.b;
    goRight = variables picks:vx sets:vx; goLeft = variables picks:vx sets:vx; goUp = variables picks:vy sets:vy;
    speedX.result > goRight.$vx; leftward.result > goLeft.$vx; upward.result > goUp.$vy;
    left.true > goRight; right.true > goLeft; low.true > goUp";

const FOLLOW: &str = "
    var seenX:0 seenY:0;
    look = variables picks:ahead,seenX,seenY sets:seenX,seenY; there = get_position;
    look.$ahead > there.target; there.x > look.$seenX; there.y > look.$seenY; both.then3 > look";

/// Adds sprites without a behavior, in rows of a thousand.
pub fn with_still_sprites(mut game: Builder, count: u32) -> Builder {
    let tile = game.asset(&sprite::TYPE, "Tile", &[("width", 4.into()), ("height", 4.into())]);
    let add = |i: u32| {
        let position = Position { x: f64::from(i % 1000 * 4), y: f64::from(i / 1000 * 4), z: -1.0 };
        Edit::AddObject(NewObject { position, ..NewObject::new(&game.holder, &game.ids.fresh(), &tile) })
    };
    let edits = Edit::batch((0..count).map(add));
    game.apply(edits);
    game
}

/// Adds a gun that spawns a shot in every tick. Each flies for half a second.
pub fn with_gun(mut game: Builder) -> Builder {
    let (scene, shot) = (game.holder.clone(), game.asset(&container::TYPE, "Shot", &[]));
    game.holder = shot;
    let body = game.object(&sprite::TYPE, "Bullet", None, [0.0; 2], &[]);
    let fly =
        game.behavior("Fly", "up = on_update; m = move dx:3; up > m; t = on_timer interval:0.5; d = destroy; t > d");
    game.place(&fly, Some(&body), [0.0; 2]);
    game.holder = scene;
    let gun = game.behavior("Gun", "up = on_update; fire = spawn asset:@Shot; up > fire");
    game.place(&gun, None, [0.0; 2]);
    game
}

/// Bouncing sprites, each with a behavior of its own. With `follow`, each also reads where the one before it is.
pub fn movers(count: u32, follow: bool) -> Builder {
    let mut game = Builder::new("Movers");
    let mut graph = game.graph(&pinwheel_model::types::behavior::TYPE, "Bounce");
    let bounce = graph.asset.clone();
    if follow {
        graph.builder.apply(Edit::declare(&bounce, [Variable::new("ahead", ValueKind::Object)]));
    }
    graph.write(&format!("{BOUNCE}; {}", if follow { FOLLOW } else { "" }));

    place_movers(game, &bounce, count, follow)
}

/// The same as a script for each, or as one batch script.
pub fn scripted_movers(count: u32, as_batch: bool) -> Builder {
    let mut game = Builder::new("Movers");
    let source = if as_batch { include_str!("bench/movers-batch.luau") } else { include_str!("bench/movers.luau") };
    let bounce = game.script("Bounce", "vx:0 vy:0", source);
    place_movers(game, &bounce, count, false)
}

fn place_movers(mut game: Builder, bounce: &Id, count: u32, follow: bool) -> Builder {
    game.object(&camera::TYPE, "Camera", None, [320.0, 180.0], &[]);
    let body = game.asset(&sprite::TYPE, "Mover", &[("width", 4.into()), ("height", 4.into())]);
    let (mut edits, mut ahead) = (Vec::new(), None);
    for i in 0..count {
        let (mover, behavior) = (game.ids.fresh(), game.ids.fresh());
        let (name, position) =
            (Some(format!("Mover{i}").into()), Position { x: (i % 640).into(), y: (i % 180).into(), z: 0.0 });
        edits.push(Edit::AddObject(NewObject { name, position, ..NewObject::new(&game.holder, &mover, &body) }));
        edits.push(Edit::AddObject(NewObject {
            parent_id: Some(mover.clone()),
            ..NewObject::new(&game.holder, &behavior, bounce)
        }));
        edits.push(Edit::set(&behavior, "vx", f64::from(50 + i % 200)));
        edits.extend(
            ahead
                .replace(mover)
                .filter(|_| follow)
                .map(|ahead| Edit::set(&behavior, "ahead", Value::object(Some(&ahead)))),
        );
    }
    game.apply(Edit::batch(edits));
    game
}

pub const PILE_COUNT: u32 = 1000;
pub const BOX_SIZE: f64 = 20.0;
/// The position and the size of the floor and of the two walls.
pub const BIN: [([f64; 2], [f64; 2]); 3] =
    [([600.0, 20.0], [1280.0, 40.0]), ([-20.0, -2000.0], [40.0, 4000.0]), ([1220.0, -2000.0], [40.0, 4000.0])];

const COUNT_TOUCHES: &str = "
    var touches:0; enter = on_collision_enter; count = variables picks:touches sets:touches; more = add b:1;
    count.$touches > more.a; more.result > count.$touches; enter > count";

pub fn box_position(index: u32) -> [f64; 2] {
    let row = index / 50;
    [f64::from(20 + index % 50 * 23 + row % 2 * 7), -f64::from(20 + row * 24)]
}

/// Boxes that never sleep, dropped into a bin. With `listen`, each counts its collisions.
pub fn pile(count: u32, listen: bool) -> Builder {
    let mut game = Builder::new("Pile");
    let sized = |[width, height]: [f64; 2]| [("width", width.into()), ("height", height.into())];
    game.object(&camera::TYPE, "Camera", None, [600.0, -300.0], &[("zoom", 0.5.into())]);
    for (position, size) in BIN {
        let side = game.object(&sprite::TYPE, "Bin", None, position, &sized(size));
        game.object(&collider::TYPE, "Side", Some(&side), [0.0; 2], &sized(size));
    }
    let look = game.asset(&sprite::TYPE, "Box", &sized([BOX_SIZE; 2]));
    let mut parts = vec![
        game.asset(&collider::TYPE, "Shape", &sized([BOX_SIZE; 2])),
        game.asset(&rigidbody::TYPE, "Body", &[("canSleep", false.into())]),
    ];
    parts.extend(listen.then(|| game.behavior("Count touches", COUNT_TOUCHES)));

    let mut edits = Vec::new();
    for index in 0..count {
        let (owner, [x, y]) = (game.ids.fresh(), box_position(index));
        let (name, position) = (Some(format!("Box{index}").into()), Position { x, y, z: 0.0 });
        edits.push(Edit::AddObject(NewObject { name, position, ..NewObject::new(&game.holder, &owner, &look) }));
        for part in &parts {
            let new = NewObject::new(&game.holder, &game.ids.fresh(), part);
            edits.push(Edit::AddObject(NewObject { parent_id: Some(owner.clone()), ..new }));
        }
    }
    game.apply(Edit::batch(edits));
    game
}

pub const ACTOR_COUNT: u32 = 2000;
/// Each lane holds a queue of this many, and as many empty squares.
pub const LANE_ACTORS: u32 = 20;
const LANES_ACROSS: u32 = 20;

/// The first nine rules never fire; the last one walks and counts.
const MARCH: &str = "
    Tired: @ | if @.steps < 0 | do @.steps set 0
    Eat: @G > .@
    Eat behind: G@ > @.
    Push: @O. > .@O
    Pull: O@. > .O@
    Jump: @O?. > .O?@ | if @.steps > 10
    Turn round: ?@O > ?@O | do @.orientation add flip-x
    Rest: ?@?? | if @.appearance = asleep
    Share: W@W | if W.steps > @.steps | if W.steps < 0
    Walk: @. > .@ | do @.steps add 1";

/// Queues that march round a wrapping grid. Most of a queue is blocked at first, and only moves while the turn settles.
pub fn marchers(count: u32) -> Builder {
    let mut game = Builder::new("Marchers");
    let (lane, rows) =
        ("W".repeat(LANE_ACTORS as usize) + &".".repeat(LANE_ACTORS as usize), count / LANE_ACTORS / LANES_ACROSS);
    let (columns, legend) = (2 * LANE_ACTORS * LANES_ACROSS, [('W', "Walker"), ('O', "Rock"), ('G', "Gem")]);
    let size = [("columns", f64::from(columns).into()), ("rows", f64::from(rows).into()), ("squareSize", 4.into())];
    let stage = game.object(&grid::TYPE, "Field", None, [0.0; 2], &size);
    game.set(&stage, &[("wrapX", true.into()), ("interval", (2.0 / 60.0).into())]);
    let [walker, ..] = legend.map(|(_, name)| game.asset(&character::TYPE, name, &[]));
    game.apply(Edit::declare(&walker, [Variable::holding("steps", "0")]));
    game.rules("Walker", &legend, MARCH);
    game.populate(&stage, &legend, &(lane.repeat(LANES_ACROSS as usize) + "/").repeat(rows as usize));
    game
}
