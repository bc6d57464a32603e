pub(super) const BEHAVIORS: [(&str, &str); 7] = [
    ("Animate", ANIMATE),
    ("Parallax", PARALLAX),
    ("Fox looks", FOX_LOOKS),
    ("Coin pickup", COIN),
    ("Beetle life", BEETLE),
    ("Goal", GOAL),
    ("Level rules", RULES),
];

pub(crate) const ANIMATE: &str = r#"
    var animation:{"$animation":""};
    group "Play" "Each placed copy of this behavior picks its own animation.";
    on_start > play_animation animation<animation;
"#;

const PARALLAX: &str = r#"
    var share:0.8;
    group "Drift" "It goes along with the camera by this share, which makes it seem far off. The camera moves at
        order 101.";
    eye = get_position target<(object_by_name name:Camera);
    on_update order:110 > properties objectType:sprite x<{eye.x * share - 160};
"#;

const FOX_LOOKS: &str = r#"
    group "Choose a pose" "The owner is the picture, and its parent has the variables of Platformer movement. Setting
        the state that the machine is already in does nothing.";
    body = properties objectType:behavior target<(parent);
    on_update order:10 > onGround = branch condition<body.grounded
        > runs = branch condition<{abs(body.speedX) > 10} > pose = set_state.@Run machine:@Pose;
    runs.false > pose.@Stand;
    onGround.false > pose.@Leap;

    group "Show the pose" "Each state has an animation of frames from the sprite sheet.";
    exited = on_state_exited machine:@Pose;
    exited.@Stand > stop_animation animation:@Fox_standing;
    exited.@Run > stop_animation animation:@Fox_running;
    exited.@Leap > stop_animation animation:@Fox_leaping;
    entered = on_state_entered machine:@Pose;
    entered.@Stand > play_animation animation:@Fox_standing;
    entered.@Run > play_animation animation:@Fox_running;
    entered.@Leap > play_animation animation:@Fox_leaping;

    group "Face the way" "At rest it keeps looking where it last went.";
    body = properties objectType:behavior target<(parent);
    on_update order:10 > branch condition<{abs(body.speedX) > 1} > properties objectType:sprite mirrorX<{body.speedX < 0};

    group "Stretch and squash" "Platformer movement sends these two events.";
    on_event name:Jumped > play_sound sound:@Jump_sound > play_animation animation:@Stretch restart:true;
    feet = get_position;
    landing = on_event name:Landed > branch condition<{landing.value > 120}
        > play_animation animation:@Squash restart:true > spawn asset:@Dust x<feet.worldX y<feet.worldY z:11;

    group "Go out with a bang" "Health sends Died and then destroys the fox, so the sound must be detached.";
    here = get_position;
    on_event name:Died > play_sound sound:@Hurt_sound detached:true
        > spawn asset:@Fur x<here.worldX y<{min(here.worldY, 190) - 8} z:11
        > send_event name:Shake value:5
        > send_event name:"Fox lost";
"#;

const COIN: &str = r#"
    group "Pick up" "Savings is persistent, so its count outlasts the game. The coin's collider is a trigger.";
    here = get_position;
    touch = on_collision_enter > branch condition<(has_tag target<touch.other tag:player)
        > set Savings.coins<{Savings.coins + 1}
        > set Level.coins<{Level.coins + 1}
        > play_sound sound:@Coin_sound detached:true pitch<(random min:0.96 max:1.06)
        > spawn asset:@Sparkle x<here.worldX y<here.worldY z:11
        > destroy;
"#;

const BEETLE: &str = r#"
    var bounce:240;
    group "Stomp or bite" "A fox that comes down on it bounces off. Any other touch hurts the fox.";
    touch = on_collision_enter;
    fox = properties objectType:behavior target<touch.other;
    here = get_position;
    touch > branch condition<(has_tag target<touch.other tag:player)
        > falls = branch condition<{fox.speedY > 0}
        > properties objectType:behavior target<touch.other speedY<{-bounce}
        > play_sound sound:@Stomp_sound detached:true
        > spawn asset:@Shell x<here.worldX y<here.worldY z:11
        > send_event name:Shake value:2
        > destroy;
    falls.false > send_event name:Damage value:1 to<touch.other;
"#;

const GOAL: &str = r#"
    group "Finish the level" "Level rules decides what comes next.";
    here = get_position;
    touch = on_collision_enter > branch condition<(has_tag target<touch.other tag:player) > once
        > play_sound sound:@Flag_sound detached:true
        > spawn asset:@Confetti x<here.worldX y<{here.worldY - 28} z:11
        > send_event name:"Flag reached";
"#;

const RULES: &str = r#"
    var thisLevel:{"$scene":""} nextLevel:{"$scene":""} isLast:false;
    private isWon:false;

    group "Begin" "The variables of Level start afresh with each scene, while those of Run carry on. So the title
        shows only once, and the music plays on.";
    on_start > play_music sound:@Theme volume:0.5
        > set Level.total<(count list<(objects_with_tag tag:coin))
        > branch condition<Run.hasBegun .false
        > set Run.hasBegun:true
        > properties objectType:container target<(object_by_name name:"Title screen") enabled:true;

    group "Count the coins" "The text is a child of the camera, so it stays in its corner.";
    on_update > properties objectType:text target<(object_by_name name:"Coin count")
        text<(join_text a<Level.coins b:" / " c<Level.total);

    group "Try again" "Loading the scene that is running puts everything back.";
    on_event name:"Fox lost" > branch condition<isWon .false
        > set Run.falls<{Run.falls + 1} > wait seconds:0.8 > load_scene scene<thisLevel;

    group "Move on" "After the last level, the win screen is filled in and switched on.";
    screen = object_by_name name:"Win screen";
    on_event name:"Flag reached" > set isWon:true > wait seconds:1 > set Run.coins<{Run.coins + Level.coins}
        > last = branch condition<isLast
        > properties objectType:text target<(child_by_name target<screen name:Summary) text<(join_text
            a<(join_text a:"Coins: " b<Run.coins)
            b<(join_text a:"\nFalls: " b<Run.falls)
            c<(join_text a:"\nCoins in all your games: " b<Savings.coins))
        > properties objectType:container target<screen enabled:true;
    last.false > load_scene scene<nextLevel;
"#;
