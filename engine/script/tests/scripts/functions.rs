//! Every function, by its effect.

use crate::*;
use pinwheel_logic::api::{FUNCTIONS, OWN_FUNCTIONS};
use pinwheel_model::types::{
    camera, collider, container, data_table, joint, particles, rigidbody, scene, shader, structure, text,
};
use pinwheel_model::{Action, Key, Value, ValueKind, Variable};

/// The body of Hero's `update`, with `;;` between ticks, and what it prints. `f` finds an object by name, and `r` rounds.
/// Keys, buttons and a stick are held for the first tick, in which the wheel turns too.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("log(1, 'a', nil, true, e, {1, {x = 2}}) print('b')", "1 a nil true Hero [1, {x: 2}] | b"),
    ("log(require('Shared').coins, require('Helper').twice(4))", "7 8"),
    ("Entity.add_tag(e, 'new') Entity.add_tag(e, 'new') log(e.tags, Entity.has_tag(e, 'new'))", "player, solid, new true"),
    ("Entity.remove_tag(e, 'player') log(e.tags, Entity.has_tag(e, 'player'), #Entity.find_by_tag('player'))", "solid false 0"),
    ("log(Entity.find_by_tag('solid'), Entity.find_by_name('Wall'), Entity.find_by_name('Nobody'))", "[Parent, Hero] Wall nil"),
    ("local w = f'Wall' Entity.destroy(w) log(f'Wall', Entity.get_name(w), w.x, Entity.get_name(e))", "nil nil nil Hero"),
    ("log(Entity.find_child(f'Parent', 'Body'), Entity.find_child(f'Parent', 'Hero/Body'), Entity.find_child(e, 'Hero'))", "Body Body nil"),
    ("log(Entity.find_in_radius(100, 0, 5, 'solid'), Entity.find_in_radius(100, 0, 10, 'solid'), Entity.find_in_radius(100, 500, 1))", "[Parent] [Parent, Hero] [Wall]"),
    ("Entity.set_custom(e, 'Health', 'safeTime', 2) log(Entity.get_custom(e, 'Health', 'safeTime'), Entity.get_custom(e, nil, 'width'), Entity.get_custom(e, 'Body', 'safeTime'))", "2 64 nil"),
    ("Entity.set_fields(e, 'Health', {health = 1, maxHealth = 9}) log(e.health, e.maxHealth)", "1 9"),
    ("Entity.set_health(e, 5, 6) Event.send_to('Heal', e, e, 4) ;; log(Entity.get_health(e))", "6"),
    ("Entity.set_hitbox(f'Spikes', 2, 50, 9) Transform.set_position(f'Spikes', 110, 60) ;; ;; log(e.health, select(2, Physics.get_velocity(e)) < 0, f'Spikes'.retrigger)", "1 true 9"),
    ("Entity.set_parent(e, nil) log(Entity.parent(e), (Transform.get_world_position(e))) Entity.set_parent(e, f'Wall') log(Entity.children(f'Wall'))", "nil 5 | [Hero]"),
    ("Entity.set_parent(f'Parent', e)", "E_CYCLE Logic, line 1: Parent cannot go under itself."),
    ("local c = Entity.spawn('Crate', 7, 8) log(c, c.x, c.y, Entity.find_child(c, 'Lid'), Entity.parent(Entity.spawn_prefab('Crate', 0, 0, e)))", "Crate 7 8 Lid Hero"),
    ("log(Entity.self(), Entity.owner(), Entity.is_enabled(f'Off'), Entity.is_enabled(e), Entity.is_asset(e, 'Hero'), Entity.is_asset(e, 'Crate'))", "Logic Hero false true true false"),
    ("log(Entity.objects_by_name('Body'), Entity.children_by_name(f'Parent', 'Body'), Entity.objects_of_asset('Camera'), Entity.nearest_with_tag(e, 'solid'))", "[Body, Body] [Body] [Camera] Parent 10"),
    ("Transform.set_position(e, 1, 2) log(Transform.get_position(e)) log(Transform.get_world_position(e))", "1 2 | 102 4"),
    ("Transform.set_rotation(e, 30) f'Parent'.rotation = 15 log(Transform.get_rotation(e), Transform.get_world_rotation(e))", "30 45"),
    ("Transform.set_scale(e, 3) log(Transform.get_scale(e), Transform.get_world_scale(e))", "3 6"),
    ("Transform.move(e, 1, 2) log(e.x, e.y) log(Transform.move_toward(e, 1000, 4, 120), e.x) Transform.look_at(e, 114, 50) log(e.rotation)", "6 2 | false 7 | 90"),
    ("Tween.position(f'Off', 0, 40, 2 / 60) ;; log(f'Off'.x, f'Off'.y) ;; log(f'Off'.x, f'Off'.y)", "55 20 | 0 40"),
    ("Tween.rotation(f'Off', 80, 2 / 60, 'ease_in') Tween.scale(f'Off', 9, 2 / 60, 'ease_out_cubic') ;; log(f'Off'.rotation, f'Off'.scale)", "20 8"),
    ("Tween.color(e, '#010101', 0, 2 / 60) Tween.value(e, 'health', 1, 2 / 60) ;; log(string.format('%x', e.color), e.opacity, e.health)", "808080 0.5 2"),
    ("self.t = Tween.position(f'Off', 0, 40, 2 / 60) Tween.scale(f'Off', 3, 2 / 60) ;; Tween.cancel(self.t) ;; log(f'Off'.y, f'Off'.scale)", "20 3"),
    ("Tween.position(f'Off', 0, 40, 2 / 60) Tween.scale(f'Off', 3, 2 / 60) ;; Tween.cancel_all(f'Off') ;; log(f'Off'.y, f'Off'.scale)", "20 2"),
    ("Timer.after(e, 2 / 60, 'say', 'late') ;; log(2) ;; log(3) ;; log(4)", "2 | late | 3 | 4"),
    ("self.t = Timer.every(e, 1 / 60, 'say', 'again') ;; ;; Timer.cancel(self.t) ;; ;;", "again | again"),
    ("Event.send('ping', f'Wall', {n = 1}) log('sent')", "sent | ping {n: 1} Wall"),
    ("Event.send_to('ping', e, f'Wall', 1) Event.send_to('ping', e, f'Parent', 2)", "ping 2 Hero"),
    ("Event.off('ping', e) Event.send('ping', e, 1) ;; Event.on('ping', e) Event.send('ping', e, 2)", "ping 2 Hero"),
    ("Time.set_scale(0.5) log(Time.get_scale(), Time.get_delta() * 60) ;; log(Time.get_delta() * 60, Time.get_elapsed() * 60, Time.get_unix() * 60)", "0.5 1 | 0.5 1.5 2"),
    ("Time.pause() log(Time.is_paused()) Time.resume() ;; log(Time.is_paused()) Time.pause() ;; log('never')", "true | false"),
    ("log(Math.angle_between(1, 1, 1, 5), Math.clamp(7, 0, 5), Math.distance(1, 1, 4, 5), Math.lerp(10, 20, 0.5), Math.lerp(0, 8, 0.5, 'in'), Math.lerp(0, 8, 0.5, 'curve'))", "90 5 5 15 2 4"),
    ("log(Math.sin(90), Math.cos(180), r(Math.tan(45)), Math.atan2(1, 0), Math.length(3, 4), Math.dot(1, 2, 3, 4), Math.normalize(0, -5))", "1 -1 1 90 5 11 0 -1"),
    ("local a, b = Math.random(4, 5), Math.random(4, 5) log(a // 1, b // 1, a ~= b)", "4 4 true"),
    ("log(Script.call(f'Wall', e, 'echo', 3))", "[Hero, 3, Wall]"),
    ("Script.load(f'Wall', 'Greeter') log('loaded') ;;", "loaded | hello Wall"),
    ("log(Script.run('Double', {n = 4}).twice)", "8"),
    ("log(Data.get('Foes', 'goblin', 'health'), Data.get('Foes', 'troll'), Data.get('Foes', 'elf', 'health'), Data.rows('Foes'))", "5 {health: 20} nil [goblin, troll]"),
    ("local n = Noise.perlin log(n(3, 4), n(0.3, 0.6) ~= 0, n(0.3, 0.6) ~= n(0.3, 0.6, 1), math.abs(n(0.3, 0.6) - n(0.301, 0.6)) < 0.01, Noise.perlin(0.3, 0.6) == Noise.perlin3(0.3, 0.6, 0), n(0.3, 0.6) ~= Noise.perlin3(0.3, 0.6, 0.5))", "0 true true true true true"),
    ("local low, high, jump = 0, 0, 0 for i = 1, 500 do local v = Noise.simplex(i * 0.37, i * 0.11) low, high, jump = math.min(low, v), math.max(high, v), math.max(jump, math.abs(v - Noise.simplex(i * 0.37 + 0.001, i * 0.11))) end log(low < -0.6, high > 0.6, jump < 0.01)", "true true true"),
    ("local a, b, region = Noise.cellular(0.5, 0.5) log(a <= b, a < 0.71, region == select(3, Noise.cellular(0.5001, 0.5)), region ~= select(3, Noise.cellular(9, 9)))", "true true true true"),
    ("local s = Noise.simplex(0.6, 1.2, 3) log(Noise.fractal(0.3, 0.6, {octaves = 1, frequency = 2, seed = 3}) == s, Noise.fractal(0.6, 1.2, {octaves = 1, mode = 'ridged', seed = 3}) == 1 - math.abs(s), Noise.fractal(0.6, 1.2, {seed = 3}) ~= s)", "true true true"),
    ("local g = Noise.grid(1, 2, 3, 2, 0.25, {kind = 'perlin'}) log(#g, g[6] == Noise.fractal(1.5, 2.25, {kind = 'perlin'}))", "6 true"),
    ("Save.set('a', 'k', {1, {x = 2}}) log(Save.get('a', 'k'), Save.get('b', 'k')) Save.clear('a') log(Save.get('a', 'k'))", "[1, {x: 2}] nil | nil"),
    ("log(Save.get('a', 'kept'), Save.get('a', 'lost')) Save.set('a', 'kept', 1) Save.commit('a') Save.set('a', 'lost', 2) if not Save.get('b', 'again') then Save.set('b', 'again', true) Save.commit('b') Scene.restart() end ;;", "nil nil | 1 nil"),
    ("Persistent.set_number('n', 1) Persistent.set_string('s', 'hi') Persistent.set_number('coins', 8) log(Persistent.get_string('n'), Persistent.get_number('s'), Scene.get_name()) Scene.load('Next') ;;", "nil nil Main | Next 1 hi 8"),
    ("Persistent.set_number('n', 1) Persistent.set_number('coins', 8) log(Persistent.has('n')) Persistent.clear() log(Persistent.has('n'), require('Shared').coins)", "true | false 7"),
    ("State.save('s') log(State.has('s'), State.has('t')) ;; log(f'Wall', e.width) if Save.get('a', 'again') then State.forget('s') log(State.has('s')) else Save.set('a', 'again', true) e.width = 1 Entity.destroy(f'Wall') State.load('s') end ;;", "true false | Wall 64 | Wall 64 | false"),
    ("log(Input.is_key_pressed('W'), Input.is_key_just_pressed('w'), Input.is_key_just_released('W'), Input.is_key_pressed('X')) ;; log(Input.is_key_pressed('W'), Input.is_key_just_pressed('W'), Input.is_key_just_released('KeyW'))", "true true false false | false false true"),
    ("log(Input.get_action_axis('jump'), Input.is_action_pressed('jump'), Input.is_action_just_pressed('jump'), Input.is_action_just_released('jump')) ;; log(Input.get_action_axis('jump'), Input.is_action_pressed('jump'), Input.is_action_just_pressed('jump'), Input.is_action_just_released('jump'))", "1 true true false | 0 false false true"),
    ("log(Input.get_actions(), Input.get_bindings('jump'), Input.get_just_pressed()[2], Input.axis_input()) ;; log(#Input.get_just_pressed())", "[jump] [W, S] Right 1 0 | 1"),
    ("Input.set_bindings('jump', {'X', 'x'}, {'Right'}) log(Input.get_bindings('jump'), Input.get_action_axis('jump')) Input.clear_bindings('jump') log(Input.is_action_pressed('jump')) Input.reset_bindings() log(Input.get_bindings('jump'))", "[X, Right] -1 | false | [W, S]"),
    ("Input.remove_binding('jump', 'W') log(Input.get_action_axis('jump')) Input.add_binding('jump', 'Right', true) log(Input.get_action_axis('jump')) Input.add_binding('jump', 'Right') log(Input.get_bindings('jump'))", "0 | -1 | [Right, S]"),
    ("log(Input.get_dead_zone('jump')) Input.set_dead_zone('jump', 7) log(Input.get_dead_zone('jump')) if not Save.get('a', 'again') then Save.set('a', 'again', true) Save.commit('a') Scene.restart() end ;;", "0.2 | 0.95 | 0.2 | 0.95"),
    ("Input.add_binding('jump', 'MouseRight') log(Input.is_action_held('jump', 0), Input.get_hold_time('jump')) Input.remove_binding('jump', 'MouseRight') ;; log(Input.is_action_tapped('jump'), Input.is_action_tapped('jump', 0.01), Input.is_action_held('jump'))", "true 0 | true false false"),
    ("Input.add_binding('jump', 'MouseRight') ;; log(Input.is_action_double_tapped('jump'), Input.is_action_double_tapped('jump', 0))", "true false"),
    ("log(Input.get_last_device(), Input.get_last_gamepad(), Input.get_mouse_delta()) ;; log(Input.get_last_device())", "gamepad 0 0 0 | mouse"),
    ("log(Input.get_mouse_position()) log(Input.get_mouse_world_position()) log(Input.get_mouse_wheel(), Input.is_hovered(e), Input.is_hovered(f'Wall'))", "520 180 | 110 0 | 2 true false"),
    ("log(Input.is_mouse_left_pressed(), Input.is_mouse_middle_pressed(), Input.is_mouse_right_pressed()) ;; log(Input.is_mouse_left_pressed(), Input.is_mouse_middle_pressed(), Input.is_mouse_right_pressed())", "true true false | false false true"),
    ("log(Input.is_mouse_left_just_pressed(), Input.is_mouse_middle_just_pressed(), Input.is_mouse_right_just_pressed()) ;; log(Input.is_mouse_left_just_pressed(), Input.is_mouse_middle_just_pressed(), Input.is_mouse_right_just_pressed())", "true true false | false false true"),
    (";; log(Input.is_mouse_left_just_released(), Input.is_mouse_middle_just_released(), Input.is_mouse_right_just_released()) ;; log(Input.is_mouse_left_just_released(), Input.is_mouse_middle_just_released(), Input.is_mouse_right_just_released())", "true true false | false false true"),
    ("log((Input.get_player_axis(0)), (Input.get_player_axis(1)), Input.get_player_action(0, 'jump'), Input.get_player_action(1, 'jump'))", "1 0 1 0"),
    ("log(Input.who_pressed('W'), Input.get_player_mouse(0) - Input.get_player_mouse(1), Input.get_player_key_change(0, 'W'))", "0 260 true false"),
    ("log(Input.is_gamepad_button_pressed(0, 'GamepadSouth'), Input.is_gamepad_button_pressed(1, 'GamepadSouth'), Input.get_gamepad_axis(0, 'leftY'), Input.get_gamepad_axis(0, 'right_y'), Input.get_gamepad_axis(-1, 'right_y'))", "true false 0 -1 0"),
    ("Physics.set_velocity(e, 3, 4) Physics.set_angular_velocity(e, 60) log(r(Physics.get_angular_velocity(e)), r((Physics.get_velocity(e))))", "60 3"),
    ("Physics.apply_impulse(e, 25, 0) log(r((Physics.get_velocity(e)))) Physics.apply_force(e, 1500, 0) ;; log(r((Physics.get_velocity(e))))", "25 | 50"),
    ("Physics.set_gravity(60, 0) log(Physics.get_gravity()) ;; log(r((Physics.get_velocity(f'Stone'))))", "60 0 | 1"),
    ("Physics.set_body_type(f'Stone', 'Static') self.y = f'Stone'.y ;; ;; log(f'Stone'.y == self.y)", "true"),
    ("local hit = Physics.raycast(0, 500, 1, 0, 100) log(hit.entity_id, hit.x, hit.normal_x, hit.distance, Physics.raycast(0, 500, 1, 0, 60), Physics.circle_cast(0, 500, 1, 0, 8, 100).distance, (Physics.raycast_all(0, 500)))", "Wall 68 -1 68 nil 60 [Wall]"),
    ("log(Physics.overlap_point(100, 500), Physics.overlap_circle(60, 500, 7), Physics.overlap_circle(60, 500, 9), Physics.overlap_box(30, 500, 64, 64, 45))", "[Wall] [] [Wall] [Wall]"),
    ("log(Physics.get_contacts(f'Guest'), (Physics.is_touching(f'Guest'))) Physics.ignore_one_way(f'Guest') log((Physics.is_touching(f'Guest')))", "[Wall] true | false"),
    ("local moved = Physics.move_character(f'Guest', 600, 6) log(moved.grounded, moved.blocked_y, moved.other, r(f'Guest'.x), r(f'Guest'.y))", "true true Wall 110 436"),
    ("Physics.set_motor_speed(f'Wheel', 90) ;; ;; log(r(Physics.get_angular_velocity(f'Wheel'))) Physics.remove_joint(f'Wheel') ;; ;; log(f'Axle', f'Wheel'.y > 0.1)", "90 | nil true"),
    ("log(Physics.add_joint(f'Stone', f'Wheel', 'Axle').connected)", "Wheel"),
    ("Physics.add_joint(f'Stone', nil, 'Axle') self.y = f'Stone'.y ;; ;; ;; log(math.abs(f'Stone'.y - self.y) < 0.05)", "true"),
    ("local n = Debug.get_entity_count() Entity.spawn('Crate') log(Debug.get_entity_count() - n) Entity.destroy(f'Wall') log(Debug.get_entity_count() - n)", "2 | 1"),
    ("f'Sparks'.mode = 'burst' Particles.emit_burst(f'Sparks', 9) ;; log(Particles.get_count())", "9"),
    ("Audio.play_music('Tune') Audio.seek_music(0.5) Audio.set_music_pitch(2) ;; log(r(Audio.get_music_position() * 60)) Audio.pause_music() ;; ;; Audio.resume_music() ;; log(r(Audio.get_music_position() * 60))", "32 | 34"),
    ("Audio.set_bus_volume('sfx', 0.5) Audio.set_bus_muted('sfx', true) log(Audio.get_bus_volume('sfx'), Audio.is_bus_muted('sfx'), Audio.is_bus_muted('music'))", "0.5 true false"),
    ("Sprite.set_color(e, 0x102030, 0.5) log(Sprite.get_color(e)) Sprite.set_color(e, '#000001') log(Sprite.get_color(e))", "1056816 0.5 | 1 0.5"),
    ("Sprite.set_anchor(e, 0, 1) Sprite.set_size(e, 3, 4) Sprite.set_z_order(e, 5) log(e.width, e.height, e.z, Sprite.get_anchor(e))", "3 4 5 0 1"),
    ("log(#e.texture) Sprite.set_region(e, 'Dot') log(#e.texture)", "0 | 10"),
    ("Material.set(e, 'Flash') Material.set_float(e, 'flash', 0.5) log(Material.get(e), e.flash) Material.set_int(e, 'flash', 1) log(e.flash)", "Flash 0.5 | 1"),
    ("local t = f'Label' Text.set(t, 12) Text.set_color(t, 255, 0.25) log(t.text, t.color, t.opacity)", "12 255 0.25"),
    ("Animation.play(e, 'Grow') ;; log(e.width, Animation.is_playing(e), Animation.get_current(e), r(Animation.get_time(e) * 60), Animation.get_length('Grow') * 60) Animation.stop(e) log(e.width, Animation.is_playing(e), Animation.get_current(e))", "10 true Grow 1 6 | 64 false nil"),
    ("Animation.play(e, 'Grow') Animation.set_speed(e, 2) ;; log(e.width) Animation.set_time(e, 5 / 60) log(r(e.width)) Animation.pause(e) ;; log(r(e.width))", "20 | 50 | 50"),
    ("Animation.crossfade(e, 'Grow', 2 / 60) ;; log(e.width) ;; log(e.width)", "37 | 20"),
    ("log(Animation.get_state('Mood'), Animation.set_trigger('Mood', 'poke'), Animation.get_state('Mood'), Animation.start_state_machine('Mood', 'Sad'), Animation.start_state_machine('Mood', 'Calm'), Animation.get_state('Mood'))", "Calm true Angry false true Calm"),
    ("Audio.play_music('Tune') ;; log(Audio.get_music_clip(), r(Audio.get_music_position() * 60)) Audio.stop_music() log(#Audio.get_music_clip())", "Tune 1 | 0"),
    ("Camera.set_zoom(4) Camera.set(Camera.get_active(), 'width', 100) log(Camera.get_zoom(), Camera.get_screen_size()) log(Camera.get_position())", "4 100 360 | 10 0"),
    ("Script.load(f'Camera', 'Camera follow') Camera.set_follow(f'Camera', 'follow', f'Guest') ;; ;; log(select(2, Camera.get_position()) > 0)", "true"),
    ("local s = f'Sparks' Particles.set_active(s, false) Particles.set_rate(s, 3) Particles.set(s, 'lifetime', 2) log(s.emitting, s.rate, s.lifetime) Particles.emit_burst(s, 9) log(s.emitting, s.burstCount)", "false 3 2 | true 9"),
    ("Scene.quit() log(1) ;; log(2)", "1"),
];

type Look = fn(&mut World) -> String;

fn voices(world: &mut World) -> String {
    let name = |id: &str| world.document().asset(id).unwrap().name.clone();
    let spelled = world
        .voices()
        .into_iter()
        .map(|it| format!("{} {} {} {} {}", name(&it.sound_id), it.volume, it.pitch, it.pan, it.loops));
    Vec::from_iter(spelled).join(", ")
}

/// How many strokes are red, up to nine, and how far right the last of them starts.
fn strokes(world: &mut World) -> String {
    let items = world.picture().items;
    let red = Vec::from_iter(items.iter().filter(|item| item.color == 0xff0000));
    let right = red.iter().map(|item| item.position.x.round()).fold(f32::MIN, f32::max);
    if red.is_empty() { "none".into() } else { format!("{} up to {right}", red.len().min(9)) }
}

/// Where the camera is shown, and the colour and the opacity of all that covers its whole picture.
fn screen(world: &mut World) -> String {
    let picture = world.picture();
    let tints =
        picture.items.iter().filter(|item| item.size.x == 640.0).map(|it| format!(" {:x} {}", it.color, it.opacity));
    picture.camera.unwrap().centre.x.round().to_string() + &String::from_iter(tints)
}

/// The same for effects that a script cannot read back.
#[rustfmt::skip]
const SEEN_CASES: &[(&str, Look, &str)] = &[
    ("Audio.play_sound('Beep', 0.5, 2, -1, true)", voices, "Beep 0.5 2 -1 true"),
    ("local a, b = Audio.play_sound('Beep'), Audio.play_sound('Tune') Audio.stop_sound(a) Audio.set_sound_volume(b, 0.25)", voices, "Tune 0.25 1 0 false"),
    ("Audio.play_sound('Beep') Audio.play_sound('Tune') Audio.stop_sound_by_clip('Tune')", voices, "Beep 1 1 0 false"),
    ("Audio.play_sound('Beep') Audio.play_music('Tune') Audio.stop_all() Audio.play_sound('Tune')", voices, "Tune 1 1 0 false"),
    ("Audio.play_music('Tune', 1, false) ;; Audio.crossfade_music('Beep', 1, 0.75)", voices, "Tune 0 1 0 false, Beep 0.75 1 0 true"),
    ("Audio.play_music('Tune') ;; Audio.set_music_volume(0.5)", voices, "Tune 0.5 1 0 true"),
    ("Audio.play_sound('Beep', {detached = false}) Audio.play_sound('Tune', 0.5) Entity.destroy(e)", voices, "Tune 0.5 1 0 false"),
    ("Audio.play_sound_at('Beep', 10, 560) Audio.play_sound_at('Tune', -50, 0, 0.5, 2)", voices, "Beep 0.25 1 0 false, Tune 0.5 2 -0.1 false"),
    ("Audio.set_sound_pitch(Audio.play_sound('Beep'), 3)", voices, "Beep 1 3 0 false"),
    ("Audio.play_sound('Beep') Audio.play_music('Tune') Audio.pause_all() Audio.play_sound('Tune', 0.5)", voices, "Tune 0.5 1 0 false"),
    ("Audio.play_sound('Beep') Audio.pause_all() ;; Audio.resume_all()", voices, "Beep 1 1 0 false"),
    ("Audio.play_music('Tune') Audio.pause_music() Audio.crossfade_music('Beep', 1) Audio.resume_music()", voices, "Beep 1 1 0 true"),
    ("Audio.play_sound('Beep') Audio.play_music('Tune') Audio.set_master_volume(0.5) Audio.set_bus_volume('music', 0.5)", voices, "Beep 0.5 1 0 false, Tune 0.25 1 0 true"),
    ("Audio.play_sound('Beep') Audio.play_music('Tune') Audio.set_bus_solo('music', true)", voices, "Beep 0 1 0 false, Tune 1 1 0 true"),
    ("Audio.play_sound('Beep') Audio.play_music('Tune') Audio.set_bus_muted('music', true)", voices, "Beep 1 1 0 false, Tune 0 1 0 true"),
    ("Camera.shake(8, 2 / 60, 30) ;;", screen, "6"),
    ("Camera.shake(8, 2 / 60) Camera.flash(2 / 60) Scene.fade_in(2 / 60) ;; ;;", screen, "10"),
    ("Scene.fade_out(4 / 60) Camera.flash(2 / 60, '#f00', 0.5) ;;", screen, "10 ff0000 0.25 0 0.25"),
    ("Scene.fade_out(0, 255) ;; ;;", screen, "10 ff 1"),
    ("Scene.fade_out(0) Scene.fade_in(4 / 60) ;;", screen, "10 0 0.75"),
    ("Debug.draw_line(3, 0, 20, 0, 0xff0000)", strokes, "1 up to 3"),
    ("Debug.draw_rect(10, 0, 20, 8, 0xff0000)", strokes, "4 up to 20"),
    ("Debug.draw_circle(10, 0, 5, '#f00')", strokes, "9 up to 15"),
    ("Debug.draw_line(3, 0, 20, 0, 0xff0000) ;;", strokes, "none"),
];

/// Mistakes in a call, and how their report starts.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str)] = &[
    ("Transform.set_position(e, nil, 3)", "E_RUNTIME_ARG Logic, line 1: x of Transform.set_position cannot be nil."),
    ("Transform.set_position(e, '1', 3)", "E_RUNTIME_ARG Logic, line 1: x of Transform.set_position cannot be \"1\"."),
    ("Transform.set_position(1, 2)", "E_RUNTIME_ARG Logic, line 1: entity of Transform.set_position cannot be 1."),
    ("Entity.destroy(f'Nobody') log(Entity.get_name(e))", "E_ENTITY_STALE Logic, line 1: Entity.destroy got no object, or one that was destroyed. | Hero"),
    ("Input.is_key_pressed('Spcae')", "E_KEY_UNKNOWN Logic, line 1: There is no key named \"Spcae\"."),
    ("Input.is_action_pressed('fly')", "E_ACTION_UNKNOWN Logic, line 1: The project has no input action \"fly\"."),
    ("Audio.play_sound('Bepe')", "E_ID_UNKNOWN Logic, line 1: Audio.play_sound found no sound called \"Bepe\"."),
    ("Entity.spawn('Body')", "E_ENTITY_AMBIGUOUS Logic, line 1: Several assets are called \"Body\"."),
    ("Tween.scale(e, 1, 1, 'wobbly')", "E_RUNTIME_ARG Logic, line 1: ease of Tween.scale cannot be \"wobbly\"."),
    ("Noise.fractal(0, 0, {octave = 2})", "E_RUNTIME_ARG Logic, line 1: Noise.fractal has no option octave."),
    ("Noise.grid(0, 0, 1e9, 1e9, 1)", "E_LIMIT Logic, line 1: A grid of noise"),
    ("State.load('never')", "E_RUNTIME_ARG Logic, line 1: There is no checkpoint called \"never\"."),
    ("Input.set_bindings('jump', {'W', 'Spcae'}) log(Input.get_bindings('jump'))", "E_KEY_UNKNOWN Logic, line 1: There is no key named \"Spcae\"."),
    ("Audio.set_bus_volume('voices', 1)", "E_RUNTIME_ARG Logic, line 1: bus of Audio.set_bus_volume cannot be \"voices\"."),
    ("self[e] = true", "E_SCRIPT_RUNTIME Logic, line 1: The fields of self and of objects have texts as names."),
    ("e.speeed = 1", "E_COMPONENT_UNKNOWN Logic, line 1: Hero has no speeed."),
    ("Timer.after(e, 1, function() end)", "E_SCRIPT_STATE Logic, line 1: In Timer.after, name is a function"),
    ("log(pcall(Input.is_key_pressed, 'Spcae'))", "false E_KEY_UNKNOWN: Logic, line 1: There is no key"),
];

fn add_assets(game: &mut Builder) {
    let main = game.holder.clone();
    game.holder = game.make(&container::TYPE, "Crate", "");
    game.object(&sprite::TYPE, "Lid", None, [1.0, 0.0], &[]);
    game.holder = game.make(&container::TYPE, "Unused", "");
    game.attach("Camera follow", None, "");
    game.holder = game.make(&scene::TYPE, "Next", "");
    game.script("Arrival", "", "function init() log(Scene.get_name(), Persistent.get_number('n'), Persistent.get_string('s'), require('Shared').coins) end");
    game.attach("Arrival", None, "");
    game.holder = main;
    let [positive, negative] = ["W", "S"].map(|key| vec![Key::parse(key).unwrap()]);
    let actions = vec![Action { name: "jump".into(), positive, negative }.to_value()];
    game.apply(Edit::Set { id: None, key: "actions".into(), value: Some(actions.into()) });
    game.state_machine("Mood", &["Calm", "Angry"], &[["Calm", "poke", "Angry"]]);
    game.behavior("Double", crate::calls::DOUBLE);
    game.variables("Shared", "", "coins:7");
    game.script("Helper", "", "return { twice = function(n) return 2 * n end }");
    game.script("Greeter", "", "function init(entity) log('hello', entity) end");
    ["Beep", "Tune"].into_iter().for_each(|name| drop(game.sound(name, 100, &[0; 100])));
    game.texture("Dot", (1, 1, vec![255; 4]));
    game.graph(&shader::TYPE, "Flash").write("output alpha<(property name:flash)");
    let (foe, foes) = (game.make(&structure::TYPE, "Foe", ""), game.make(&data_table::TYPE, "Foes", ""));
    game.apply(Edit::declare(&foe, [Variable::holding("health", 5)]));
    let row =
        |name, value| Variable { struct_type: Some(foe.clone()), value, ..Variable::new(name, ValueKind::Struct) };
    game.apply(Edit::declare(&foes, [row("goblin", None), row("troll", Value::from_json(&json!({ "health": 20 })))]));
}

fn stage() -> (Project, Id) {
    let mut game = Builder::new("Test");
    add_assets(&mut game);
    let solid = || ("tags", "solid".into());
    game.object(&camera::TYPE, "Camera", None, [10.0, 0.0], &[("zoom", 2.into())]);
    game.object(&sprite::TYPE, "Off", None, [110.0, 0.0], &[("enabled", false.into()), solid()]);
    let parent = game.object(&sprite::TYPE, "Parent", None, [100.0, 0.0], &[("scale", 2.into()), solid()]);
    let hero = game.object(&sprite::TYPE, "Hero", Some(&parent), [5.0, 0.0], &[("tags", "player, solid".into())]);
    game.object(&rigidbody::TYPE, "Body", Some(&hero), [0.0; 2], &[("gravityScale", 0.into()), ("mass", 1.into())]);
    game.object(&collider::TYPE, "Skin", Some(&hero), [0.0; 2], &[]);
    game.attach("Health", Some(&hero), "");
    game.object(&collider::TYPE, "Wall", None, [100.0, 500.0], &[("oneWay", true.into())]);
    game.object(&collider::TYPE, "Guest", None, [100.0, 436.0], &[]);
    let spikes = game.object(&collider::TYPE, "Spikes", None, [-900.0, 0.0], &[("isTrigger", true.into())]);
    game.attach("Damage", Some(&spikes), "");
    let stone = game.object(&collider::TYPE, "Stone", None, [900.0, 0.0], &[]);
    game.object(&rigidbody::TYPE, "Body", Some(&stone), [0.0; 2], &[]);
    let wheel = game.object(&collider::TYPE, "Wheel", None, [2000.0, 0.0], &[]);
    game.object(&rigidbody::TYPE, "Weight", Some(&wheel), [0.0; 2], &[]);
    game.object(
        &joint::TYPE,
        "Axle",
        Some(&wheel),
        [0.0; 2],
        &[("jointType", "hinge".into()), ("motor", true.into()), ("motorStrength", 1e6.into())],
    );
    game.object(&text::TYPE, "Label", None, [0.0, -900.0], &[]);
    game.object(&particles::TYPE, "Sparks", None, [0.0, -900.0], &[]);
    let grow = game.animation("Grow", &game.named("Hero"), &[("fps", 60.into()), ("playback", "onceHold".into())]);
    game.row(&grow, None, "width", "linear", [(0, 0), (6, 60)]);
    let logic = game.script("Logic", "", "");
    game.attach("Logic", Some(&hero), "");
    (game.project, logic)
}

fn play((project, logic): &(Project, Id), code: &str) -> (World, String) {
    let ticks = Vec::from_iter(
        (1..).zip(code.split(";;")).map(|(tick, code)| format!("if self.tick == {tick} then {code} end")),
    );
    let source = format!(
        "local f, r = Entity.find_by_name, math.round function update(e) self.tick = (self.tick or 0) + 1 {} end
        function say(_, text) log(text) end function on_ping(_, data, sender) log('ping', data, sender) end
        function echo(...) return {{ ... }} end",
        ticks.join(" ")
    );
    let mut project = project.clone();
    project.apply(&Edit::SetSource { id: logic.clone(), source: source.into() }, &Default::default()).unwrap();
    let mut world = try_start(project).unwrap_or_else(|error| panic!("{code}: {error}"));
    world.input(Input::pointer(520.0, 180.0, 0).unwrap()).unwrap();
    world.input(Input::wheel(2.0, 0).unwrap()).unwrap();
    ["W", "Right", "MouseLeft", "MouseMiddle", "GamepadSouth", "RightStickUp"]
        .into_iter()
        .for_each(|name| key(&mut world, name, true));
    for tick in 0..ticks.len() {
        world.step().unwrap();
        world.release_keys();
        key(&mut world, "MouseRight", tick == 0);
    }
    let printed = heard(&mut world, 0);
    (world, printed)
}

#[test]
fn each_function_has_its_effect() {
    let (stage, mut wrong) = (stage(), Vec::new());
    let printed = CASES.iter().map(|(code, expected)| (code, play(&stage, code).1, expected));
    let seen = SEEN_CASES.iter().map(|(code, look, expected)| {
        let (mut world, printed) = play(&stage, code);
        (code, printed + &look(&mut world), expected)
    });
    for (code, actual, expected) in printed.chain(seen).filter(|(_, actual, expected)| actual != *expected) {
        wrong.push(format!("{code}\n  gives {actual:?}, not {expected:?}"));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_mistake_in_a_call_is_reported_on_its_line() {
    let stage = stage();
    let wrong = Vec::from_iter(
        MISTAKES
            .iter()
            .map(|(code, start)| (play(&stage, code).1, start))
            .filter(|(printed, start)| !printed.starts_with(**start)),
    );
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// A new node gets a function by itself, and then needs a case above.
#[test]
fn each_function_has_a_case() {
    let cases = CASES.iter().copied().chain(SEEN_CASES.iter().map(|(code, _, expected)| (*code, *expected)));
    let code = String::from_iter(cases.filter(|(_, expected)| !expected.is_empty()).map(|(code, _)| code));
    let names = FUNCTIONS.iter().map(|function| &*function.name).chain(OWN_FUNCTIONS.iter().map(|[name, ..]| *name));
    let untested = Vec::from_iter(names.filter(|name| !code.contains(&format!("{name}("))));
    assert!(untested.is_empty(), "no case calls {untested:?}");
    assert!(FUNCTIONS.windows(2).all(|pair| pair[0].name != pair[1].name));
}

/// Luau's compiler takes no `declare`, but the same types on locals.
#[test]
fn the_type_definitions_are_luau() {
    let as_local = |line: &str| match line.strip_prefix("declare ") {
        Some(function) if function.starts_with("function ") => format!("local {function} end\n"),
        Some(value) => format!("local {value}\n"),
        None => format!("{line}\n"),
    };
    let source = String::from_iter(include_str!("../../../../docs/reference/pinwheel.d.luau").lines().map(as_local));
    assert_eq!(pinwheel_script::syntax_error(&source), None);
}

/// A call of the same form as the one before it takes a shorter way.
#[test]
fn a_call_owes_nothing_to_the_calls_before_it() {
    let code = "local w = f'Wall' for _ = 1, 2 do
        Transform.move(w, 1, 0, {scale = 100}) Transform.move(w, 1, 0) Transform.move(e, 2, 0) Transform.move(w, 4, 0) end
        log(w.x, e.x, Noise.perlin(0.3, 0.6, 7) == Noise.perlin(0.3, 0.6, 7), Noise.perlin(0.3, 0.6) == Noise.perlin(0.3, 0.6, 0))
        log(Entity.is_enabled(f'Off'), Entity.is_enabled(e), Entity.is_enabled(f'Off'), Entity.is_enabled(self), Entity.is_enabled())
        log(pcall(Transform.move, w, '1', 0) or w.x, Math.clamp(1, 2, 3), Math.clamp(0 / 0, -1, 1))
        log((Transform.get_position(w))) Entity.destroy(w) log(Transform.get_position(w))";
    assert_eq!(play(&stage(), code).1, "310 9 true true | false true false true true | 310 2 0 | 310 | nil");
}
