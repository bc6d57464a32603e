pub(super) const FLASH: &str = r#"
    group "Flash" "flash is a property of whatever wears this shader. At 1 the picture is white, in its own outline.";
    output color<(mix a<(texture_color) b<(color value:#fff7ec) t<(property name:flash));
"#;

pub(super) const BEHAVIORS: [(&str, &str); 10] = [
    ("Animate", crate::platformer::logic::ANIMATE),
    ("Hit flash", HIT_FLASH),
    ("Robot control", ROBOT),
    ("Shot impact", IMPACT),
    ("Heart pickup", HEART),
    ("Slime mind", MIND),
    ("Slime hits", SLIME_HITS),
    ("Waves", WAVES),
    ("Scoreboard", SCOREBOARD),
    ("Pause key", PAUSE),
];

const HIT_FLASH: &str = r#"
    group "Flash when hurt" "Health sends Hurt to every behavior below its owner. This one sets the property of the
        Flash shader, and lets it fade.";
    on_event name:Hurt > properties objectType:sprite flash:1 > tween objectType:sprite property:flash to:0 seconds:0.25;
"#;

const ROBOT: &str = r#"
    var speed:96 grip:16 reload:0.16;
    private speedX:0 speedY:0 angle:0;

    group "Walk" "Axis input gives a direction of length 1. The speed eases toward it.";
    keys = axis_input left:A right:D up:W down:S;
    tick = on_update
        > set speedX<{lerp(speedX, keys.x * speed, grip * tick.dt)} speedY<{lerp(speedY, keys.y * speed, grip * tick.dt)}
        > move collide:true dx<speedX dy<speedY dt<tick.dt;

    group "Aim" "The arrows shoot their way, and the mouse button at the pointer.";
    arrows = axis_input;
    pointer = mouse_position;
    here = get_position;
    on_update order:1 > byKeys = branch condition<{arrows.x != 0 or arrows.y != 0}
        > set angle<(atan2 y<arrows.y x<arrows.x) > ready = cooldown seconds<reload > send_event name:Fire to<(owner);
    byKeys.false > branch condition<(mouse_button) > set angle<{atan2(pointer.y - here.y, pointer.x - here.x)} > ready;

    group "Fire" "A shot flies the way it is turned. Its collider is on the layer Shots, which meets only walls and
        enemies.";
    here = get_position;
    on_event name:Fire > shot = spawn asset:@Shot x<{here.x + 6 * cos(angle)} y<{here.y + 6 * sin(angle)} z:8
        > properties objectType:container target<shot.object rotation<(add a<angle b<(random min:-3 max:3))
        > play_sound sound:@Shot_sound pitch<(random min:0.9 max:1.1)
        > properties objectType:sprite target<(child_by_name name:"Robot picture") mirrorX<{cos(angle) < -0.1};

    group "Get hurt" "Health does the counting, and sends these events.";
    on_event name:Hurt > play_sound sound:@Hurt_sound detached:true > send_event name:Shake value:5;
    here = get_position;
    on_event name:Died > spawn asset:@Scrap x<here.x y<here.y z:9 > send_event name:Finish value:"Lose screen"
        > properties objectType:container enabled:false;
"#;

const IMPACT: &str = r#"
    group "Sparks" "Projectile and Damage do the rest.";
    here = get_position;
    on_collision_enter > spawn asset:@Sparks x<here.x y<here.y z:9;
"#;

const HEART: &str = r#"
    group "Heal" "Its layer meets only the player, so there is no need to ask who touched it.";
    touch = on_collision_enter > send_event name:Heal value:2 to<touch.other
        > play_sound sound:@Heal_sound detached:true > destroy;
"#;

const MIND: &str = r#"
    var speed:34 sight:150 reach:42;
    private sees:false gap:0 bearing:0 heading:0 pace:0;

    group "Look" "A ray toward the player that meets no wall on its way is a line of sight.";
    here = get_position;
    player = get_position target<(object_by_name name:Player);
    dx = subtract a<player.x b<here.x;
    dy = subtract a<player.y b<here.y;
    far = length x<dx y<dy;
    ray = raycast layers:Walls x<here.x y<here.y dx<dx dy<dy length<far;
    on_update > set sees<{far < sight and not ray.hit} gap<far bearing<(atan2 y<dy x<dx);

    group "Decide" "The machine is local, so each slime has a state of its own.";
    on_update order:1 > mood = state_branch machine:@Slime_mood .@Patrol
        > branch condition<sees > state_transition machine:@Slime_mood transition:spots;
    mood.@Chase > inSight = branch condition<sees > set heading<bearing pace<speed
        > branch condition<{gap < reach} > state_transition machine:@Slime_mood transition:reaches;
    inSight.false > state_transition machine:@Slime_mood transition:loses;

    group "Patrol" "It wanders, though more toward the player than away.";
    on_timer interval<(random min:0.4 max:1) > state_branch machine:@Slime_mood .@Patrol
        > set heading<(add a<bearing b<(random min:-80 max:80)) pace<{0.8 * speed};

    group "Attack" "It crouches, which gives the player time to dodge. Then it lunges, and catches its breath.";
    on_state_entered machine:@Slime_mood .@Attack > set pace:0
        > play_animation target<(child_by_name name:"Slime picture") animation:@Crouch restart:true
        > wait seconds:0.4 > set pace:190 > wait seconds:0.25 > set pace:0 > wait seconds:0.5
        > state_transition machine:@Slime_mood transition:recovers;

    group "Move" "Whatever the state, it goes at its pace along its heading.";
    tick = on_update order:2 > move collide:true dx<{cos(heading)} dy<{sin(heading)} scale<pace dt<tick.dt;
"#;

const SLIME_HITS: &str = r#"
    var points:100 heartChance:0.15;

    group "Flinch" "Each hit pushes it away from the player.";
    here = get_position;
    player = get_position target<(object_by_name name:Player);
    away = normalize x<{here.x - player.x} y<{here.y - player.y};
    on_event name:Hurt > play_sound sound:@Hit_sound detached:true > move collide:true dx<away.x dy<away.y scale:3;

    group "Burst" "Now and then it leaves a heart.";
    here = get_position;
    on_event name:Died > set Match.score<{Match.score + points}
        > play_sound sound:@Splat_sound detached:true > send_event name:Shake value:2
        > spawn asset:@Goo x<here.x y<here.y z:9
        > branch condition<(compare a<(random) b<heartChance) > spawn asset:@Heart x<here.x y<here.y z:2;
"#;

const WAVES: &str = r#"
    var waves:3;
    private toCome:0;

    group "Begin" "The title screen sends Begin.";
    on_start > properties objectType:container target<(object_by_name name:"Title screen") enabled:true;
    on_event name:Begin > play_music sound:@Theme volume:0.45 > send_event name:"Next wave";

    group "Next wave" "Each has three more slimes than the last.";
    banner = object_by_name name:Banner;
    on_event name:"Next wave" > set Match.wave<{Match.wave + 1} > set toCome<{2 + 3 * Match.wave}
        > play_sound sound:@Wave_sound
        > properties objectType:text target<banner text<(join_text a:"Wave " b<Match.wave) opacity:1
        > tween objectType:text property:opacity target<banner to:0 seconds:2 ease:in;

    group "Send in a slime" "Slime is a container. Properties reaches the variables of the behaviors in it, to make
        later ones faster and, from the second wave on, every fourth one a giant.";
    gates = objects_with_tag tag:gate;
    gate = get_position target<(item_at list<gates index<(floor value<(random max<(count list<gates))));
    on_timer interval:0.9 > branch condition<{toCome > 0} > set toCome<{toCome - 1}
        > slime = spawn asset:@Slime x<gate.worldX y<gate.worldY z:5
        > properties objectType:behavior target<slime.object speed<{28 + 6 * Match.wave}
        > branch condition<{Match.wave > 1 and toCome % 4 == 0}
        > properties objectType:container target<slime.object scale:1.5
        > properties objectType:behavior target<slime.object health:7 points:300;

    group "Is the wave beaten?" "After the last one, the game is won.";
    alive = count list<(objects_with_tag tag:enemy);
    on_timer interval:0.5 > branch condition<{Match.wave > 0 and toCome + alive == 0}
        > more = branch condition<{Match.wave < waves} > send_event name:"Next wave";
    more.false > send_event name:Finish value:"Win screen";

    group "Finish" "The event's value names the screen to show. Once keeps a second ending out.";
    ending = on_event name:Finish;
    screen = object_by_name name<ending.value;
    ending > once > stop_music fade:0.5 > play_sound sound:@End_sound > wait seconds:0.4
        > set Records.best<{max(Records.best, Match.score)}
        > properties objectType:text target<(child_by_name target<screen name:Summary)
            text<(join_text a<(join_text a:"Score: " b<Match.score) b:"\nBest: " c<Records.best)
        > properties objectType:container target<screen enabled:true;
"#;

const SCOREBOARD: &str = r#"
    group "Health bar" "The bar is a nine-slice inside a clip area. It slides out to the left, where it is cut off,
        so its round end keeps its shape.";
    player = properties objectType:behavior target<(object_by_name name:Player);
    bar = object_by_name name:"Health bar";
    now = get_position target<bar;
    on_update > set_position target<bar x<{lerp(now.x, 64 * (player.health / player.maxHealth - 1), 0.2)};

    group "Score" "Match is a Variables asset, which the slimes add to.";
    on_update > properties objectType:text target<(object_by_name name:Score) text<(to_text value<Match.score);
"#;

const PAUSE: &str = r#"
    group "Pause" "Only behaviors with Run while paused go on: this one, and the buttons of the menu. The title and
        the endings pause the game too, and P leaves those alone.";
    menu = object_by_name name:"Pause menu";
    on_key_down key:P > open = branch condition<(is_enabled target<menu) > send_event name:Resume;
    open.false > branch condition<(is_game_paused) .false > pause_game
        > properties objectType:container target<menu enabled:true;

    group "The buttons" "Each has the Button behavior, with the name of its event.";
    on_event name:Resume > resume_game
        > properties objectType:container target<(object_by_name name:"Pause menu") enabled:false;
    on_event name:Restart > restart_game;
"#;
