use crate::*;
use pinwheel_model::types::{camera, collider, container, rigidbody, scene, sprite};

/// A node, one of its outputs, and how that prints. `list` is [1, 2, "a"] and `point` is {x: 1, y: 2}.
#[rustfmt::skip]
const VALUES: &[(&str, &str, &str)] = &[
    ("number value:2.5", "value", "2.5"),
    ("text value:hi", "value", "hi"),
    ("boolean value:true", "value", "true"),
    ("color value:#000102", "value", "258"),
    ("texture value:gone", "value", "gone"),
    ("statemachine value:@Mood; c = current_state; n.value > c.machine", "c.name", "Calm"),
    ("sound value:gone", "value", "gone"),
    ("scene value:@Next", "value", "Next"),
    ("asset value:@Crate", "value", "Crate"),
    ("animation value:@Slide; l = animation_length; n.value > l.animation", "l.seconds", "0.03333333333333333"),
    ("animation_length", "seconds", "0"),
    ("lerp ease:curve curve:gone t:0.25", "result", "0.25"),
    (r#"list value:[1,{"$color":255},{"a":[true]}]"#, "value", "[1, #0000ff, {a: [true]}]"),
    ("raycast y:500", "distance", "68"),
    ("raycast_all y:500", "distances", "[68]"),
    ("circle_cast y:500 radius:8", "distance", "60"),
    ("overlap_point x:100 y:500", "objects", "[Wall]"),
    ("overlap_circle x:60 y:500 radius:7", "hit", "false"),
    ("overlap_box x:30 y:500 rotation:45", "hit", "true"),
    ("add a:2 b:3", "result", "5"),
    ("subtract a:2 b:3", "result", "-1"),
    ("multiply a:2 b:3", "result", "6"),
    ("divide a:3 b:2", "result", "1.5"),
    ("divide a:3", "result", "0"),
    ("modulo a:-1 b:3", "result", "2"),
    ("modulo a:5", "result", "0"),
    ("min a:2 b:3", "result", "2"),
    ("max a:2 b:3", "result", "3"),
    ("abs value:-2", "result", "2"),
    ("sign value:-7", "result", "-1"),
    ("sign", "result", "0"),
    ("sqrt value:9", "result", "3"),
    ("sqrt value:-9", "result", "0"),
    ("pow a:2 b:10", "result", "1024"),
    ("pow a:-1 b:0.5", "result", "0"),
    ("clamp value:7 max:5", "result", "5"),
    ("clamp value:-7", "result", "0"),
    ("floor value:-1.5", "result", "-2"),
    ("ceil value:1.2", "result", "2"),
    ("round value:2.5", "result", "3"),
    ("lerp a:10 b:20", "result", "15"),
    ("lerp ease:in", "result", "0.25"),
    ("lerp ease:out", "result", "0.75"),
    ("lerp ease:inOut t:0.25", "result", "0.125"),
    ("sin degrees:90", "result", "1"),
    ("cos degrees:180", "result", "-1"),
    ("tan degrees:45; r = round; n.result > r.value", "r.result", "1"),
    ("tan degrees:90", "result", "0"),
    ("atan2 y:1", "result", "90"),
    ("length x:3 y:4", "result", "5"),
    ("distance x1:1 x2:4 y2:4", "result", "5"),
    ("dot x1:1 y1:2 x2:3 y2:4", "result", "11"),
    ("normalize y:-5", "y", "-1"),
    ("normalize", "x", "0"),
    ("formula formula:speed*cos(angle)+2 $speed:3 $angle:180", "result", "-1"),
    ("formula formula:\"n > 1 and not hurt\" n:2 hurt:false", "result", "true"),
    ("formula formula:\"if(held, 3, 4)\" held:true", "result", "3"),
    ("compare a:1 b:2", "result", "true"),
    ("compare a:1 b:1.0000000001", "result", "false"),
    ("compare a:1 b:1.0000000001 test:equal", "result", "true"),
    ("equals a:1 b:1.0000000001", "result", "true"),
    (r#"equals a:1 b:"1""#, "result", "false"),
    (r#"equals; l = list value:[1,2,"a"]; l.value > n.a; list.value > n.b"#, "result", "true"),
    ("and a:true", "result", "false"),
    ("and a:true b:true", "result", "true"),
    ("or b:true", "result", "true"),
    ("or", "result", "false"),
    ("not", "result", "true"),
    ("select ifTrue:a ifFalse:b", "result", "b"),
    ("select condition:true ifTrue:a ifFalse:b", "result", "a"),
    (r#"first_not_empty b:"" c:0"#, "result", "0"),
    ("to_text value:1.256 decimals:2", "text", "1.26"),
    (r#"to_number text:"1e2""#, "number", "100"),
    ("to_number text:x", "valid", "false"),
    ("join_text a:a c:true!; k = number value:1; k.value > n.b", "text", "a1true!"),
    ("substring text:höhle start:1 length:2", "text", "öh"),
    ("find_text text:höhle search:l", "index", "3"),
    ("find_text text:a search:b", "index", "-1"),
    ("fill count:2 item:x", "list", "[x, x]"),
    ("count; list.value > n.list", "count", "3"),
    ("count", "count", "0"),
    ("item_at index:2; list.value > n.list", "item", "a"),
    ("item_at index:3; list.value > n.list", "found", "false"),
    ("set_item index:1 item:9; list.value > n.list; j = join_lists; n.list > j.a; list.value > j.b", "j.list", "[1, 9, a, 1, 2, a]"),
    ("add_item item:4; list.value > n.list", "list", "[1, 2, a, 4]"),
    ("sub_list start:1 count:1; list.value > n.list", "list", "[2]"),
    ("index_of item:a; list.value > n.list", "index", "2"),
    (r#"pack; n declares a:1 b:"t""#, "struct", "{a: 1, b: t}"),
    ("expand; n declares y:0; point.struct > n.struct", "$y", "2"),
    ("self", "object", "Logic"),
    ("owner", "object", "Hero"),
    ("parent", "object", "Parent"),
    ("object_by_name name:Off", "object", "Off"),
    ("objects_by_name name:Twin", "objects", "[Twin, Twin, Twin]"),
    ("child_by_name name:Twin; top.object > n.target; p = parent; n.object > p.target", "p.object", "Parent"),
    ("children; top.object > n.target", "objects", "[Hero, Twin]"),
    ("children recursive:true; top.object > n.target", "objects", "[Hero, Body, Twin, Logic, Twin]"),
    ("children_by_name name:Twin; top.object > n.target", "objects", "[Twin, Twin]"),
    ("objects_of_asset asset:@Camera", "objects", "[Camera]"),
    ("name_of", "name", "Hero"),
    ("is_asset asset:@Hero", "result", "true"),
    ("is_asset asset:@Crate", "result", "false"),
    ("is_enabled", "result", "true"),
    ("is_enabled; o = object_by_name name:Off; o.object > n.target", "result", "false"),
    ("has_tag tag:player", "result", "true"),
    ("has_tag tag:play", "result", "false"),
    ("objects_with_tag tag:solid", "objects", "[Parent, Hero, Twin]"),
    ("nearest_with_tag tag:solid", "object", "Parent"),
    ("nearest_with_tag tag:solid", "distance", "10"),
    ("properties picks:width", "$width", "64"),
    ("properties objectType:any picks:x", "$x", "5"),
    ("get_value name:gravityScale part:Body", "value", "0"),
    ("get_value name:nothing", "value", ""),
    ("objects_in_radius x:100 radius:5 tag:solid", "objects", "[Parent]"),
    ("world_transform", "scale", "2"),
    ("active_camera", "object", "Camera"),
    ("scene_name", "name", "Main"),
    ("angle_between x1:1 x2:1 y2:5", "result", "90"),
    ("delta_time; m = multiply b:60; n.dt > m.a", "m.result", "1"),
    ("key_changed key:W", "pressed", "true"),
    ("action_changed action:jump", "released", "false"),
    ("keys_pressed", "keys", "[J, W, Right, MouseLeft]"),
    ("mouse_in_picture", "wheel", "2"),
    ("action_names", "names", "[jump]"),
    ("action_keys action:jump", "keys", "[W]"),
    ("player_button button:W", "down", "true"),
    ("player_button button:W player:1", "down", "false"),
    ("player_stick", "value", "-0.25"),
    ("player_axis_input", "x", "1"),
    ("player_axis_input player:2 left:J", "x", "-1"),
    ("player_action action:jump", "value", "1"),
    ("player_action action:jump player:2", "value", "0"),
    ("player_key_changed key:J player:2", "pressed", "true"),
    ("player_key_changed key:J", "pressed", "false"),
    ("player_mouse; other = player_mouse player:2; d = subtract; n.x > d.a; other.x > d.b", "d.result", "250"),
    ("who_pressed key:J", "player", "2"),
    ("who_pressed", "player", "-1"),
    ("get_gravity", "y", "980"),
    ("table_value table:@Prices row:apple", "value", "3"),
    ("table_rows table:@Prices", "rows", "[apple]"),
    ("perlin_noise x:2 y:3", "result", "0"),
    ("simplex_noise x:0.3 y:0.6; f = fractal_noise x:0.3 y:0.6 octaves:1; d = divide; n.result > d.a; f.result > d.b", "d.result", "1"),
    ("cellular_noise x:0.3; c = compare; n.nearest > c.a; n.second > c.b", "c.result", "true"),
    ("noise_grid columns:2 rows:1 kind:perlin", "values", "[0, 0]"),
    ("is_game_paused", "paused", "false"),
    ("time_scale", "scale", "1"),
    ("current_state machine:@Mood", "name", "Calm"),
    ("is_in_state machine:@Mood", "$@Calm", "true"),
    ("is_in_state machine:@Mood", "$@Angry", "false"),
];

/// A graph after `go = on_start; log = log`, and what it logs in two ticks.
/// W, Right and the left mouse button are held for the first, in which the wheel turns too.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("go > log; n = random min:4 max:5; low = compare test:greaterOrEqual b:4; n.result > low.a; low.result > log.message", "true"),
    ("go > log; n = random; zero = subtract; n.result > zero.a; n.result > zero.b; zero.result > log.message", "0"),
    ("up = on_update; up > log; n = time; m = multiply b:60; n.seconds > m.a; m.result > log.message", "1 2"),
    ("up = on_update; up > log; m = multiply b:60; up.dt > m.a; m.result > log.message", "1 1"),
    ("n = branch condition:true; go > n; yes = log message:yes; no = log message:no; n.true > yes; n.false > no", "yes"),
    ("n = branch; go > n; yes = log message:yes; no = log message:no; n.true > yes; n.false > no", "no"),
    ("n = sequence; go > n; a = log message:a; b = log message:b; c = log message:c; n.then1 > a; a > b; n.then2 > c; n.then3 > b", "a b c b"),
    ("d = on_key_down key:W; u = on_key_up key:W; h = on_key_held key:W; x = on_key_down key:X; a = log message:down; b = log message:up; c = log message:held; d > a; u > b; h > c; x > a", "down held up"),
    ("up = on_update; up > log; n = key_is_down key:W; n.down > log.message", "true false"),
    ("up = on_update; up > log; n = axis_input; n.x > log.message", "1 0"),
    ("go > log; n = axis_input up:W; n.y > log.message", "-0.7071067811865475"),
    ("go > log; n = mouse_position; n.x > log.message", "110"),
    ("p = play_animation animation:@Slide; go > p; e = on_animation_event name:half; e > log; n = get_position; n.x > log.message", "10"),
    ("p = play_animation animation:@Slide; go > p; e = on_animation_finished; e > log; e.object > log.message", "Hero"),
    ("p = play_animation animation:@Slide; go > p; p > log; n = animation_playing animation:@Slide; n.playing > log.message", "true"),
    ("p = play_animation animation:@Slide; s = stop_animation; go > p; p > s; up = on_update; up > log; n = get_position; n.x > log.message", "5 5"),
    ("p = play_animation animation:@Slide; s = pause_animation; go > p; p > s; up = on_update; up > log; n = get_position; n.x > log.message", "0 0"),
    ("go > log; n = self; n.object > log.message", "Logic"),
    ("go > log; n = owner; n.object > log.message", "Hero"),
    ("go > log; n = get_position; n.x > log.message", "5"),
    ("go > log; n = get_position; n.worldX > log.message", "110"),
    ("go > log; o = object_by_name name:Parent; n = get_position; o.object > n.target; n.x > log.message", "100"),
    ("m = move dx:2 scale:3 dt:0.5; go > m; m > log; n = get_position; n.x > log.message", "8"),
    ("m = set_position x:-4; go > m; m > log; n = get_position; n.x > log.message", "-4"),
    ("m = move dx:1; o = object_by_name name:Nobody; o.object > m.target; go > m; m > log; n = get_position; n.x > log.message", "5"),
    ("m = move; go > m; m > log; n = get_position; n.x > m.dx; n.x > log.message", "5"),
    ("m = set_velocity x:25; go > m; m > log; n = get_velocity; n.x > log.message", "25"),
    ("m = spawn asset:Crate x:7; go > m; m > log; o = object_by_name name:Lid; n = get_position; o.object > n.target; n.worldX > log.message", "8"),
    ("m = spawn asset:Crate; go > m; m > log; m.object > log.message; up = on_update; up > log", "Crate  "),
    ("m = destroy; up = on_update; up > m; m > log; o = object_by_name name:Hero; o.object > log.message", ""),
    ("e = on_enable; go > log; b = log message:enabled; e > b", " enabled"),
    ("e = on_disable; e > log; p = properties picks:enabled sets:enabled $enabled:false; up = on_update; up > p; n = time; m = multiply b:60; n.seconds > m.a; m.result > log.message", "1"),
    ("e = on_destroy; e > log; d = destroy; go > d; o = owner; o.object > log.message", "Hero"),
    ("e = on_timer interval:0.025; e > log; m = multiply b:120; e.late > m.a; m.result > log.message", "1"),
    ("e = on_action action:jump; a = log message:pressed; b = log message:held; c = log message:released; e.pressed > a; e.held > b; e.released > c", "pressed held released"),
    ("up = on_update; up > log; n = action_value action:jump; n.value > log.message", "1 0"),
    ("e = on_click; e > log; e.x > log.message", "110"),
    ("e = on_click button:right; e > log", ""),
    ("e = on_mouse_wheel; e > log; e.delta > log.message", "2"),
    ("up = on_update; up > log; n = mouse_button; n.down > log.message", "true false"),
    ("go > log; n = is_hovered; n.hovered > log.message", "true"),
    ("go > log; n = is_hovered; o = object_by_name name:Camera; o.object > n.target; n.hovered > log.message", "false"),
    ("s = send_event name:hit value:7; go > s; after = log message:sent; s > after; e = on_event name:hit; e > log; e.value > log.message; other = on_event; other > after", "sent 7"),
    ("n = repeat count:3; go > n; n.body > log; m = multiply b:2; n.index > m.a; m.result > log.message; d = log message:done; n.done > d", "0 2 4 done"),
    ("n = for_each; l = list value:[5,6,7]; l.value > n.list; go > n; n.body > log; n.item > log.message; c = compare test:equal b:1; n.index > c.a; c.result > n.break; d = log message:done; n.done > d", "5 6 done"),
    ("r = repeat count:2; k = list value:[1,2,3]; f = for_each; c = compare test:greaterOrEqual b:1; go > r; r.body > f; k.value > f.list; f.index > c.a; c.result > f.break; f.body > log; f.index > log.message", "0 1 0 1"),
    ("up = on_update; n = once; up > n; a = log message:once; n > a", "once"),
    ("up = on_update; n = once; up > n; a = log message:again; n > a; a > n.reset", "again again"),
    ("up = on_update; n = cooldown; up > n; a = log message:ready; b = log message:cooling; n.ready > a; n.cooling > b", "ready cooling"),
    ("n = wait seconds:0.03; m = spawn asset:@Crate; go > m; m > n; n > log; t = time; j = join_text; m.object > j.a; x = multiply b:60; t.seconds > x.a; x.result > j.b; j.text > log.message", "Crate2"),
    ("n = tween property:width seconds:0.0333333333333 $to:0; go > n; up = on_update; up > log; p = properties picks:width; r = round; p.$width > r.value; r.result > log.message; d = log message:done; n.done > d", "32 done 0"),
    ("n = tween property:color seconds:0.0333333333333333 $to:#010101; go > n; up = on_update; up > log; p = properties picks:color; p.$color > log.message", "8421504 65793"),
    ("var a:1 b:2; v = variables picks:a,b sets:a,b; v.$a > v.$b; v.$b > v.$a; go > v; v > log; j = join_text; v.$a > j.a; v.$b > j.b; j.text > log.message", "21"),
    ("p = properties picks:rotation,height sets:rotation,height $rotation:30 $height:7; go > p; p > log; j = join_text; p.$rotation > j.a; p.$height > j.b; j.text > log.message", "307"),
    ("m = move_toward x:200 speed:20; go > m; m > log; n = get_position; n.worldX > log.message", "130"),
    ("m = move_toward x:112; go > m; m > log; m.arrived > log.message", "true"),
    ("m = look_at x:110 y:50; go > m; m > log; p = properties picks:rotation; p.$rotation > log.message", "90"),
    ("c = run_behavior behavior:@Double $n:4; go > c; c > log; c.$twice > log.message", "8"),
    ("n = state_branch machine:@Mood; go > n; a = log message:calm; b = log message:else; n.@Calm > a; n.else > b", "calm"),
    ("n = state_branch machine:@Mood; go > n; b = log message:else; n.@Angry > log; n.else > b", "else"),
    ("n = set_state machine:@Mood; go > n.@Angry; n > log; c = current_state machine:@Mood; c.name > log.message", "Angry"),
    ("n = set_state_by_name machine:@Mood name:Angry; go > n; n > log; c = current_state machine:@Mood; c.name > log.message", "Angry"),
    ("n = set_state_by_name machine:@Mood name:Sad; go > n; a = log message:none; n.notFound > a", "none"),
    ("n = state_transition machine:@Mood transition:poke; go > n; x = on_state_exited machine:@Mood; e = on_state_entered machine:@Mood; a = log message:left; b = log message:angry; x.@Calm > a; e.@Angry > b", "left angry"),
    ("n = load_scene scene:@Next; go > n; a = log message:old; up = on_update; up > a", "old next"),
    ("n = restart_game; go > n; a = log message:again; n > a", "again again"),
    ("m = set_angular_velocity speed:60; go > m; m > log; n = get_velocity; r = round; n.angular > r.value; r.result > log.message", "60"),
    ("m = apply_impulse y:25; go > m; m > log; n = get_velocity; n.y > log.message", "25"),
    ("m = apply_force x:1500; go > m; up = on_update; up > log; n = get_velocity; r = round; n.x > r.value; r.result > log.message", "25 25"),
    ("m = set_gravity y:60; go > m; up = on_update; up > log; o = object_by_name name:Stone; n = get_velocity; o.object > n.target; r = round; n.y > r.value; r.result > log.message", "1 2"),
    ("o = object_by_name name:Guest; m = ignore_one_way; o.object > m.target; again = log; go > log; log > m; m > again; n = is_touching; o.object > n.target; n.touching > log.message; t = is_touching; o.object > t.target; t.touching > again.message", "true false"),
    ("n = on_collision_enter; n > log; n.other > log.message", "Zone"),
    ("n = on_collision_stay; n > log; n.collider > log.message", "Aura"),
    ("n = on_collision_exit; n > log; n.otherCollider > log.message; up = on_update; m = move dx:500; up > m", "Zone"),
    ("m = set_value name:width value:3; go > m > log message<(get_value name:width)", "3"),
    ("p = pack; p declares width:3 height:4; m = set_values values<p; go > m > log message<(get_value name:height)", "4"),
    ("a = add_tag tag:new; r = remove_tag tag:player; go > a > r > log message<(get_value name:tags)", "solid, new"),
    ("m = set_parent; go > m > log message<(get_position).worldX", "5"),
    ("m = call_script function:jump; go > m", "Logic: No script of Hero has a function jump."),
    ("m = send_event_from name:hit from<(parent); go > m; e = on_event name:hit > log message<e.sender", "Parent"),
    ("m = listen_to_event name:hit; go > m > send_event name:hit > send_event name:miss; on_event name:hit > log message:hit; on_event name:miss > log message:miss", "miss"),
    ("t = start_timer seconds:0 name:ring value:7 repeats:true; go > t; e = on_event name:ring > log message<e.value", "7 7"),
    ("t = start_timer seconds:0 name:a; c = cancel_timer timer<t.timer; go > t > c > start_timer seconds:0 name:a value:2; e = on_event name:a > log message<e.value", "2"),
    ("m = tween_position x:15 y:2 seconds:0; go > m > log message<(get_position).x", "15"),
    ("m = tween_rotation degrees:60 seconds:1; go > m; on_update > log message<(round value<(get_value name:rotation))", "1 2"),
    ("m = tween_scale scale:61 seconds:1; c = cancel_tween tween<m.tween; go > m > c; on_update > log message<(get_value name:scale)", "1 1"),
    ("m = tween_color opacity:0.5 seconds:0; go > m > log message<(get_value name:opacity)", "0.5"),
    ("m = tween_value name:width to:4 seconds:1; c = cancel_tweens; go > m; on_update > c > log message<(round value<(get_value name:width))", "63 63"),
    ("n = unix_time; on_update > log message<(multiply a<n b:60)", "1 2"),
    ("n = contacts target<(object_by_name name:Guest); go > log message<n", "[Wall]"),
    ("w = write_save key:k value:1; r = read_save key:k; c = clear_save; go > w > log message<r.found > c > log message<(read_save key:k).found", "true false"),
    ("c = commit_save; go > log message<(read_save key:k).found > write_save key:k value:1 > c > restart_game", "false true"),
    ("w = remember key:k value:1; r = recall key:k; c = forget_all; go > w > log message<r.value > c > log message<(recall key:k).found", "1 false"),
    ("s = save_checkpoint; h = has_checkpoint; f = forget_checkpoint; go > s > log message<h > f > log message<(has_checkpoint)", "true false"),
    ("p = play_animation animation:@Slide; t = set_animation_time seconds:1; n = current_animation; go > p > t > log message<n.name > log message<(get_position).x", "Slide 20"),
    ("p = play_animation animation:@Slide; s = set_animation_speed speed:0.5; go > p > s; on_update > log message<(get_position).x", "5 10"),
    ("n = action_held action:jump seconds:0; on_update > log message<n.reached", "true false"),
    ("n = action_tapped action:jump; on_update > log message<n", "false true"),
    ("n = last_device; go > log message<n.device", "mouse"),
    ("m = set_bindings action:jump negative<(list value:[\"Right\"]); r = reset_bindings; go > m > log message<(action_value action:jump).value > r > log message<(action_keys action:jump)", "-1 [W]"),
    ("a = add_binding action:jump key:X; r = remove_binding action:jump key:W; go > a > r > log message<(action_keys action:jump)", "[X]"),
    ("a = add_binding action:jump key:LeftStickLeft; s = set_dead_zone action:jump share:0; n = dead_zone action:jump; go > remove_binding action:jump key:W > a > s > log message<n > log message<(action_value action:jump).value", "0 0.25"),
    ("n = object_count; go > log message<n > destroy target<(object_by_name name:Off) > log message<(object_count)", "9 8"),
    ("m = add_joint; go > m", "Logic: Add joint has no joint to place."),
    ("m = emit; go > m", "Logic: Emit found no particle source at or below Hero."),
    ("n = stop_game; up = on_update; up > n; a = log message:last; n > a", "last"),
    ("n = pause_game; up = on_update; up > n; n > log; p = is_game_paused; p.paused > log.message", "true"),
    ("n = pause_game; r = resume_game; up = on_update; up > n; n > r; r > log; p = is_game_paused; p.paused > log.message", "false false"),
    ("n = set_time_scale scale:0.5; up = on_update; up > n; n > log; m = multiply b:60; up.dt > m.a; m.result > log.message", "1 0.5"),
];

fn add_colliders(game: &mut Builder, hero: &Id) {
    let trigger = [("isTrigger", true.into())];
    game.object(&collider::TYPE, "Aura", Some(hero), [0.0; 2], &trigger);
    game.object(&collider::TYPE, "Zone", None, [110.0, 0.0], &trigger);
    game.object(&collider::TYPE, "Wall", None, [100.0, 500.0], &[("oneWay", true.into())]);
    game.object(&collider::TYPE, "Guest", None, [100.0, 436.0], &[]);
    crate::physics::add_box(game, "Stone", None, [900.0, 0.0], &[], &[]);
}

pub fn world_with(source: &str) -> World {
    let mut game = Builder::new("Test");
    let main = game.holder.clone();
    for (id, asset_type) in [("Crate", &container::TYPE), ("Next", &scene::TYPE)] {
        game.apply(Edit::add_asset(&id.into(), asset_type, id));
    }
    game.holder = "Crate".into();
    game.object(&sprite::TYPE, "Lid", None, [1.0, 0.0], &[]);
    game.holder = "Next".into();
    script(&mut game, None, &says(&[("next", "on_start")]));
    game.holder = main;
    crate::input::bind(&mut game, "jump", &["W"], &[]);
    let prices = game.make(&pinwheel_model::types::data_table::TYPE, "Prices", "");
    game.apply(Edit::declare(&prices, [Variable::holding("apple", 3)]));
    game.state_machine("Mood", &["Calm", "Angry"], &[["Calm", "poke", "Angry"]]);
    game.behavior("Double", crate::calls::DOUBLE);
    game.object(&camera::TYPE, "Camera", None, [10.0, 0.0], &[("zoom", 2.into())]);
    let solid = || ("tags", "solid".into());
    game.object(&sprite::TYPE, "Off", None, [110.0, 0.0], &[("enabled", false.into()), solid()]);
    let parent = game.object(&sprite::TYPE, "Parent", None, [100.0, 0.0], &[("scale", 2.into()), solid()]);
    let hero = game.object(&sprite::TYPE, "Hero", Some(&parent), [5.0, 0.0], &[("tags", "player, solid".into())]);
    game.object(&rigidbody::TYPE, "Body", Some(&hero), [0.0; 2], &[("gravityScale", 0.into())]);
    for (above, tags) in [(Some(&hero), ""), (Some(&parent), ""), (None, "solid")] {
        game.object(&sprite::TYPE, "Twin", above, [0.0; 2], &[("tags", tags.into())]);
    }
    if ["cast", "contacts", "overlap", "collision", "gravity", "one_way"].iter().any(|word| source.contains(word)) {
        add_colliders(&mut game, &hero);
    }
    let slide = game.animation("Slide", &game.named("Hero"), &[("fps", 60.into()), ("playback", "onceHold".into())]);
    game.row(&slide, None, "x", "linear", [(0, 0), (2, 20)]);
    game.row(&slide, None, "$event", "linear", [(1, "half")]);
    script(&mut game, Some(&hero), &format!("go = on_start; log = log; {source}"));
    start(game)
}

fn cases() -> impl Iterator<Item = (String, &'static str)> {
    const GIVEN: &str = r#"list = list value:[1,2,"a"]; point = pack; point declares x:1 y:2; top = parent"#;
    let values = VALUES.iter().map(|(node, output, printed)| {
        let output = if output.contains('.') { output.to_string() } else { format!("n.{output}") };
        (format!("go > log; {GIVEN}; n = {node}; {output} > log.message"), *printed)
    });
    values.chain(CASES.iter().map(|(source, logged)| (source.to_string(), *logged)))
}

#[test]
fn each_node_has_its_effect() {
    let mut wrong = Vec::new();
    for (source, expected) in cases() {
        let mut world = world_with(&source);
        world.input(Input::pointer(20.0, 180.0, 2).unwrap()).unwrap();
        world.input(Input::key("J", 1.0, 2).unwrap()).unwrap();
        world.input(Input::pointer(520.0, 180.0, 0).unwrap()).unwrap();
        world.input(Input::wheel(2.0, 0).unwrap()).unwrap();
        world.input(Input::key("LeftStickLeft", 0.25, 0).unwrap()).unwrap();
        ["W", "Right", "MouseLeft"].into_iter().for_each(|name| key(&mut world, name, true));
        step(&mut world, 1);
        world.release_keys();
        let logged = heard(&mut world, 1);
        wrong.extend((logged != expected).then(|| format!("{source}\n  logs {logged:?}, not {expected:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_node_has_a_case_and_help() {
    let sources = Vec::from_iter(cases().map(|(source, _)| source).chain([
        crate::calls::DOUBLE.into(),
        crate::physics::ON_BREAK.into(),
        crate::sound::JUKEBOX.into(),
        [CHECKPOINTS, DRAWINGS, MIXING, BUSES, PLAYHEADS, GESTURES, SPARKS, EFFECTS].join(";"),
        "go = on_start".into(),
    ]));
    let statements = sources.iter().flat_map(|source| source.split(';'));
    let used = Vec::from_iter(statements.filter_map(|statement| statement.split_once(" = ")?.1.split(' ').next()));
    for spec in pinwheel_logic::node_specs() {
        assert!(used.contains(&spec.id), "{} has no case", spec.id);
        assert!(spec.help.len() > 8 && spec.help.ends_with('.'), "{} has no help", spec.id);
    }
}

const CHECKPOINTS: &str = "l = load_checkpoint; go > save_checkpoint; on_update > move dx:1; on_key_down key:L > l";
const DRAWINGS: &str = "a = draw_line x2:9; b = draw_rectangle; c = draw_circle color:#ff0000; go > a > b > c";
const MIXING: &str = "a = play_sound sound:@Tune; b = play_sound sound:@Tune; s = stop_voice voice<a.voice;
    v = set_voice_volume voice<b.voice volume:0.25; m = set_music_volume volume:0.5; n = current_music;
    on_start > a > b > s > v > play_music sound:@Tune > m > log message<n.name";

#[test]
fn a_checkpoint_takes_the_game_back_while_the_run_goes_on() {
    let mut world = world_with(CHECKPOINTS);
    step(&mut world, 5);
    key(&mut world, "L", true);
    step(&mut world, 1);
    assert_eq!((number(&world, "/Hero/position/x"), world.tick()), (6.0, 6));
}

#[test]
fn keyframes_share_a_checkpoint_and_it_loads_after_a_restore() {
    let mut world = world_with(CHECKPOINTS);
    step(&mut world, 5);
    let (first, project) = (world.pack().unwrap(), world.document().clone());
    let mut without = world_with("on_update > move dx:1");
    step(&mut without, 5);
    let sizes = |world: &World, first| [None, Some(first)].map(|it| world.pack().unwrap().bytes_beside(it));
    let ([whole, own], [plain, plain_own]) = (sizes(&world, &first), sizes(&without, &without.pack().unwrap()));
    assert!(own.saturating_sub(plain_own) < (whole - plain) / 2, "{whole} {own} {plain} {plain_own}");
    for restored in [World::unpack(project.clone(), &first), World::restore(project, &world.snapshot().unwrap())] {
        let mut world = restored.unwrap();
        key(&mut world, "L", true);
        step(&mut world, 1);
        assert_eq!(number(&world, "/Hero/position/x"), 6.0);
    }
}

#[test]
fn drawings_last_for_a_tick() {
    let mut world = world_with(DRAWINGS);
    let mut strokes = |color| {
        step(&mut world, 1);
        let items = world.picture().items;
        (items.iter().filter(|item| item.color == 0x00ff00).count(), items.iter().any(|item| item.color == color))
    };
    assert_eq!([0xff0000; 2].map(&mut strokes), [(5, true), (0, false)]);
}

#[test]
fn one_voice_and_the_music_can_be_steered() {
    let mut world = with_tune(MIXING);
    assert_eq!(heard(&mut world, 1), "Tune");
    assert_eq!(Vec::from_iter(world.voices().iter().map(|voice| (voice.id, voice.volume))), [(2, 0.25), (3, 0.5)]);
}

const BUSES: &str = "p = play_sound_at sound:@Tune x:560; v = set_bus_volume bus:sfx volume:0.5; m = mute_bus bus:music muted:true;
    s = solo_bus bus:music solo:true; n = bus_state bus:sfx;
    on_start > p > play_music sound:@Tune fade:0 > v > log message<n.volume; on_key_down key:S > s; on_key_down key:M > m";
const PLAYHEADS: &str =
    "a = play_sound sound:@Tune; t = set_voice_pitch voice:1 pitch:2; p = pause_sounds; r = resume_sounds;
    m = set_music_pitch pitch:0.5; s = seek_music seconds:2.25; on_start > a > play_music sound:@Tune fade:0;
    on_key_down key:T > t > m > s; on_key_down key:P > p; on_key_down key:R > r";
const GESTURES: &str =
    "d = action_double_tapped action:jump; m = mouse_motion; on_update > log message<d > log message<m.dx";
const SPARKS: &str = "n = particle_count; on_key_down > log message<n";

fn with_tune(source: &str) -> World {
    let mut game = Builder::new("Test");
    game.sound("Tune", 100, &[0; 100]);
    script(&mut game, None, source);
    start(game)
}

fn voices_after(world: &mut World, name: &str, ticks: u32) -> Vec<pinwheel_proto::Voice> {
    key(world, name, true);
    step(world, ticks);
    world.voices()
}

#[test]
fn buses_scale_what_plays_on_them() {
    let mut world = with_tune(BUSES);
    assert_eq!(heard(&mut world, 1), "0.5");
    let volumes = |name| Vec::from_iter(voices_after(&mut world, name, 1).iter().map(|voice| voice.volume));
    assert_eq!(["X", "S", "M"].map(volumes), [[0.125, 1.0], [0.0, 1.0], [0.0, 0.0]]);
}

#[test]
fn a_voice_ends_where_its_pitch_and_its_pauses_have_put_the_end_of_its_clip() {
    let mut world = with_tune(PLAYHEADS);
    step(&mut world, 29);
    let mut playheads = |name, ticks| {
        let voices = voices_after(&mut world, name, ticks).into_iter();
        Vec::from_iter(voices.map(|voice| (voice.start_tick, (voice.offset_seconds * 120.0).round(), voice.end_tick)))
    };
    assert_eq!(playheads("T", 4), [(30, 60.0, Some(45)), (30, 30.0, None)]);
    assert_eq!(playheads("P", 100), []);
    assert_eq!(playheads("R", 1), [(134, 76.0, Some(145)), (134, 34.0, None)]);
}

#[test]
fn a_double_tap_and_the_motion_of_the_pointer_span_ticks() {
    let mut world = world_with(GESTURES);
    let printed = [10.0, 14.0, 14.0].map(|x| {
        world.input(Input::pointer(x, 0.0, 0).unwrap()).unwrap();
        [true, false].into_iter().for_each(|down| key(&mut world, "W", down));
        heard(&mut world, 1)
    });
    assert_eq!(printed, ["false 0", "true 4", "false 0"]);
}

#[test]
fn particles_are_counted_while_they_live() {
    let mut game = Builder::new("Test");
    let steady = [("rate", 10.into()), ("lifetime", 2.into())];
    game.object(&pinwheel_model::types::particles::TYPE, "Sparks", None, [0.0; 2], &steady);
    script(&mut game, None, SPARKS);
    let mut world = start(game);
    let count_after = |ticks| {
        step(&mut world, ticks);
        [true, false].into_iter().for_each(|down| key(&mut world, "Space", down));
        heard(&mut world, 1)
    };
    assert_eq!([59, 239].map(count_after), ["10", "20"]);
}

const EFFECTS: &str =
    "s = shake_camera amplitude:8; f = flash_screen color:#ff0000; o = fade_out seconds:0; i = fade_in seconds:0.1;
    go > i > s > f > o > pause_game";

#[test]
fn effects_on_the_screen_play_in_a_pause_and_a_fade_out_stays() {
    let mut world = world_with(EFFECTS);
    let mut seen_after = |ticks| {
        step(&mut world, ticks);
        let picture = world.picture();
        let tints = picture.items.iter().filter(|item| item.size.x == 640.0).map(|item| item.color);
        (picture.camera.unwrap().centre.x != 10.0, Vec::from_iter(tints))
    };
    assert_eq!([1, 30].map(&mut seen_after), [(true, vec![0xff0000, 0]), (false, vec![0])]);
}
