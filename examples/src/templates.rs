//! What a new project can start from: a scene that plays at once, made of ready behaviors.

use crate::platformer::{self, FOX_MOVEMENT, SKY};
use crate::{Builder, Example, arena};
use pinwheel_model::types::collider;

const MAP: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    #............................#
    #.............===............#
    #............................#
    #........===.................#
    #..................###.......#
    #..................###.......#
    ##############################
    ##############################";

pub(crate) fn platformer() -> Example {
    let mut game = Builder::new("Platformer");
    game.tune(&game.holder.clone(), SKY);
    platformer::add_ground(&mut game);
    let camera = game.add_camera([160, 102]);
    game.attach("Camera follow", Some(&camera), "minX:160 maxX:320 maxY:102");
    game.sprite("Player", "Fox stands", "tags:player");
    let player = game.put("Player", None, [72, 153, 1], "");
    game.attach("Fox shape", Some(&player), "");
    game.attach("Platformer movement", Some(&player), FOX_MOVEMENT);
    game.lay_ground(MAP, "Ground");
    game.finish()
}

pub(crate) fn top_down() -> Example {
    let (mut game, [x, y]) = (Builder::new("Top-down"), arena::MIDDLE);
    arena::add_room_parts(&mut game);
    arena::add_room(&mut game);
    game.make(&collider::TYPE, "Circle", "shape:circle radius:6 friction:0");
    game.sprite("Player", "Robot 1", "tags:player");
    let player = game.put("Player", None, [x, y, 2], "");
    game.attach("Circle", Some(&player), "");
    game.attach("Top-down movement", Some(&player), "speed:96");
    game.sprite("Slime", "Slime 1", "");
    let slime = game.put("Slime", None, [x - 48, y - 48, 1], "");
    game.attach("Patrol", Some(&slime), "distanceX:96 speed:30");
    game.finish()
}
