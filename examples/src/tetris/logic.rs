/// Each comes after those that it calls.
pub(super) const BEHAVIORS: [(&str, &str); 10] = [
    ("Fits", FITS),
    ("Try a place", TRY),
    ("Drop distance", DROP_DISTANCE),
    ("Turn", TURN),
    ("Deal", DEAL),
    ("Paint piece", PAINT),
    ("Draw", DRAW),
    ("Controls", CONTROLS),
    ("Landing", LANDING),
    ("Rules", RULES),
];

const FITS: &str = r#"
    group "Is there room?" "The board is one list of 200 colours, row after row, with 0 for an empty cell. The first
        cell of the piece that is outside or taken ends the call.";
    piece = start;
    piece declares cells:[] x:0 y:0;
    each = for_each type:@Cell list<piece.cells;
    column = add a<piece.x b<each.item.x;
    row = add a<piece.y b<each.item.y;
    taken = item_at list<Game.board index<{row * 10 + column};
    no = end;
    no declares fits:false;
    piece > each > branch condition<{column < 0 or column > 9 or row < 0 or row > 19 or taken.item > 0} > no;
    each.done > end fits:true;
"#;

const TRY: &str = r#"
    group "Move if it fits" "Every move and turn of the falling piece comes through here.";
    wish = start;
    wish declares cells:[] dx:0 dy:0;
    x = add a<Game.x b<wish.dx;
    y = add a<Game.y b<wish.dy;
    no = end;
    no declares moved:false;
    wish > test = run_behavior behavior:@Fits cells<wish.cells x<x y<y > fits = branch condition<test.fits
        > set Game.cells<wish.cells Game.x<x Game.y<y
        > send_event name:Redraw
        > end moved:true;
    fits.false > no;
"#;

const DROP_DISTANCE: &str = r#"
    group "Look down" "How many rows the piece can still fall.";
    found = end;
    found declares rows:0;
    start > down = repeat count:21
        > test = run_behavior behavior:@Fits cells<Game.cells x<Game.x y<{Game.y + down.index + 1}
        > branch condition<test.fits .false > found;
    down.index > found.rows;
"#;

const TURN: &str = r#"
    private turned:[];
    group "Turn the cells" "A piece turns within its square, which is 2, 3 or 4 cells wide. If it does not fit, it
        may be pushed aside, so that it still turns against a wall.";
    way = start;
    way declares clockwise:true;
    each = for_each type:@Cell list<Game.cells;
    way > each > set turned<(add_item list<turned item<(pack type:@Cell
        x<{if(way.clockwise, Game.piece.size - 1 - each.item.y, each.item.y)}
        y<{if(way.clockwise, each.item.x, Game.piece.size - 1 - each.item.x)}));
    each.done > push = for_each list<(list value:[0,-1,1,-2,2])
        > attempt = run_behavior behavior:@Try_a_place cells<turned dx<push.item
        > branch condition<attempt.moved > play_sound sound:@Turn_sound > end;
"#;

const DEAL: &str = r#"
    group "Draw from the bag" "All seven pieces come up before any comes again. The next one becomes the falling one.";
    pick = floor value<(random max<(count list<Game.bag));
    start > empty = branch condition<(equals a<(count list<Game.bag) b:0)
        > set Game.bag<Shapes.all
        > deal = set Game.piece<Game.next Game.next<(item_at type:@Piece list<Game.bag index<pick)
            Game.bag<(join_lists a<(sub_list list<Game.bag count<pick) b<(sub_list list<Game.bag start<{pick + 1}))
        > set Game.cells<Game.piece.cells Game.x<{5 - ceil(Game.piece.size / 2)} Game.y:0 Game.waited:0;
    empty.false > deal;
"#;

const PAINT: &str = r#"
    group "Colour four cells" "The cells are sprites named Cell 0 to Cell 199.";
    how = start;
    how declares y:0 opacity:1;
    each = for_each type:@Cell list<Game.cells;
    how > each > properties objectType:sprite
        target<(object_by_name name<(join_text a:"Cell " b<{(how.y + each.item.y) * 10 + Game.x + each.item.x}))
        enabled:true color<Game.piece.color opacity<how.opacity;
"#;

const DRAW: &str = r#"
    group "The board" "Nothing is spawned. Each Redraw switches the 200 sprites on or off and tints them, then paints
        where the piece would land, and the piece.";
    each = for_each list<Game.board;
    on_event name:Redraw > each > properties objectType:sprite
        target<(object_by_name name<(join_text a:"Cell " b<each.index)) enabled<{each.item > 0} color<each.item opacity:1;
    each.done > state_branch machine:@Phase .@Falling
        > drop = run_behavior behavior:@Drop_distance
        > run_behavior behavior:@Paint_piece y<{Game.y + drop.rows} opacity:0.25
        > run_behavior behavior:@Paint_piece y<Game.y;

    group "The next piece" "Four sprites are moved into its shape.";
    each = for_each type:@Cell list<Game.next.cells;
    on_event name:Redraw > each > properties objectType:sprite
        target<(object_by_name name<(join_text a:"Next " b<each.index)) enabled:true color<Game.next.color
        x<{8 * each.item.x - 4 * Game.next.size + 4} y<{8 * each.item.y - if(Game.next.size == 4, 4, 0)};

    group "The numbers" "To text spells each number out.";
    on_event name:Redraw
        > properties objectType:text target<(object_by_name name:Score) text<(to_text value<Game.score)
        > properties objectType:text target<(object_by_name name:Lines) text<(to_text value<Game.lines)
        > properties objectType:text target<(object_by_name name:Level) text<(to_text value<Game.level)
        > properties objectType:text target<(object_by_name name:Best) text<(to_text value<Records.best);
"#;

const CONTROLS: &str = r#"
    var restTime:0.5;

    group "Left and right" "The keys repeat while they are held. They only count while a piece is falling.";
    on_key_down key:Left repeat:true delay:170 interval:45 > state_branch machine:@Phase .@Falling
        > run_behavior behavior:@Try_a_place cells<Game.cells dx:-1;
    on_key_down key:Right repeat:true delay:170 interval:45 > state_branch machine:@Phase .@Falling
        > run_behavior behavior:@Try_a_place cells<Game.cells dx:1;

    group "Turn" "Up turns with the clock, and Z against it.";
    on_key_down key:Up > state_branch machine:@Phase .@Falling > run_behavior behavior:@Turn;
    on_key_down key:Z > state_branch machine:@Phase .@Falling > run_behavior behavior:@Turn clockwise:false;

    group "Soft drop" "A point for each row.";
    on_key_down key:Down repeat:true delay:60 interval:35 > state_branch machine:@Phase .@Falling
        > step = run_behavior behavior:@Try_a_place cells<Game.cells dy:1
        > branch condition<step.moved > set Game.score<{Game.score + 1} Game.waited:0;

    group "Hard drop" "Two points for each row, and it lands at once.";
    on_key_down key:Space order:1 > state_branch machine:@Phase .@Falling
        > drop = run_behavior behavior:@Drop_distance
        > set Game.y<{Game.y + drop.rows} Game.score<{Game.score + 2 * drop.rows}
        > send_event name:Shake value:1.5
        > state_transition machine:@Phase transition:lands;

    group "Gravity" "Each level is a fifth faster. A piece that cannot fall gets restTime seconds to slide before it
        lands.";
    tick = on_update > state_branch machine:@Phase .@Falling > set Game.waited<{Game.waited + tick.dt}
        > branch condition<{Game.waited >= 0.8 ^ Game.level}
        > step = run_behavior behavior:@Try_a_place cells<Game.cells dy:1
        > fell = branch condition<step.moved > set Game.waited:0;
    fell.false > branch condition<{Game.waited >= restTime} > state_transition machine:@Phase transition:lands;
"#;

const LANDING: &str = r#"
    private kept:[] cleared:0;

    group "Join the board" "The piece's colour goes into its four cells.";
    each = for_each type:@Cell list<Game.cells;
    on_state_entered machine:@Phase .@Landed > each > set Game.board<(set_item list<Game.board item<Game.piece.color
        index<{(Game.y + each.item.y) * 10 + Game.x + each.item.x});
    each.done > play_sound sound:@Land_sound > send_event name:Redraw;

    group "Find full rows" "A row with a 0 in it is kept. Any other bursts.";
    rows = repeat count:20;
    row = sub_list list<Game.board start<{rows.index * 10} count:10;
    on_state_entered machine:@Phase order:1 .@Landed > set kept<(list) cleared:0 > rows
        > hasGap = branch condition<(index_of list<row item:0).found > set kept<(join_lists a<kept b<row);
    hasGap.false > set cleared<{cleared + 1} > spawn asset:@Flash y<{8 * rows.index - 76} z:20;

    group "Clear them" "Empty rows come in at the top. More lines at once score more, and every five make a level.";
    on_state_entered machine:@Phase order:2 .@Landed > any = branch condition<{cleared > 0}
        > play_sound sound:@Clear_sound pitch<{0.9 + 0.1 * cleared}
        > send_event name:Shake value<{1 + cleared}
        > wait seconds:0.25
        > set Game.board<(join_lists a<(fill count<{10 * cleared} item:0) b<kept)
            Game.score<{Game.score + Game.level * 100 * (2 * cleared - 1 + (cleared == 4))}
            Game.lines<{Game.lines + cleared}
            Game.level<{1 + floor((Game.lines + cleared) / 5)}
        > next = state_transition machine:@Phase transition:settles;
    any.false > next;
"#;

const RULES: &str = r#"
    group "Set up" "The first deal only fills the box for the next piece.";
    on_start > set Game.board<(fill count:200 item:0) > run_behavior behavior:@Deal > send_event name:Redraw
        > properties objectType:container target<(object_by_name name:"Title screen") enabled:true;
    on_event name:Begin > play_music sound:@Theme volume:0.45 > state_transition machine:@Phase transition:begins;

    group "A new piece" "The game is over when it has no room to come in.";
    on_state_entered machine:@Phase .@Falling > run_behavior behavior:@Deal
        > entry = run_behavior behavior:@Try_a_place cells<Game.cells
        > branch condition<entry.moved .false > state_transition machine:@Phase transition:"tops out";

    group "Game over" "Records is persistent, so the best score is there the next time too.";
    screen = object_by_name name:"Game over screen";
    on_state_entered machine:@Phase .@Over > stop_music fade:0.3 > play_sound sound:@Lose_sound
        > set Records.best<{max(Records.best, Game.score)} > send_event name:Redraw > wait seconds:0.6
        > properties objectType:text target<(child_by_name target<screen name:Summary)
            text<(join_text a<(join_text a:"Score: " b<Game.score) b:"\nLines: " c<Game.lines)
        > properties objectType:container target<screen enabled:true;
"#;
