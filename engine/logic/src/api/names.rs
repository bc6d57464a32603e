//! The names that scripts know nodes by. A node without a row here gets a function under its own id.
//!
//! A row is a signature, what it runs, and help where the node's would mislead.
//!
//! | In a signature | Is |
//! |---|---|
//! | `x`, `x?` | An input or a setting of the node, which must or may be given. The rest can be given by name, in a last table |
//! | `shown=port` | The same under another name. `entity` is `target` |
//! | `value:number` | Takes, or as a result gives, only that kind |
//!
//! | What it runs | Is |
//! |---|---|
//! | `node key:value` | A node, with some inputs or settings fixed |
//! | `node key:true?` | The same, with a switch that is on unless the last table says otherwise |
//! | `node > a b` | The same, giving these outputs rather than all |
//! | `node > hit? {shown=port}` | The same, giving a table, or nil unless the first output holds |
//! | `get a b`, `set` | Reads these properties, or writes those of the signature |
//! | `on:camera`, `on:joint` | … of the active camera, or of the object's part of that type |
//! | `then:node` | … and then runs a node on the object |

const HIT: &str =
    "raycast > hit? {entity_id=object collider x=pointX y=pointY normal_x=normalX normal_y=normalY distance}";
const SWEPT_HIT: &str =
    "circle_cast > hit? {entity_id=object collider x=pointX y=pointY normal_x=normalX normal_y=normalY distance}";

/// Luau has these as operators, or in a library of its own.
pub(super) const IN_THE_LANGUAGE: &[&str] = &[
    "add", "subtract", "multiply", "divide", "modulo", "min", "max", "abs", "sign", "sqrt", "pow", "floor", "ceil",
    "round", "log",
];

#[rustfmt::skip]
pub(super) const NAMES: &[[&str; 3]] = &[
    ["Entity.add_tag(entity, tag)", "add_tag", ""],
    ["Entity.remove_tag(entity, tag)", "remove_tag", ""],
    ["Entity.has_tag(entity, tag)", "has_tag", ""],
    ["Entity.destroy(entity)", "destroy", ""],
    ["Entity.find_by_name(name)", "object_by_name", ""],
    ["Entity.find_by_tag(tag)", "objects_with_tag", ""],
    ["Entity.find_child(entity, path=name)", "child_by_name", ""],
    ["Entity.find_in_radius(x, y, radius, tag?)", "objects_in_radius", ""],
    ["Entity.get_name(entity)", "name_of", ""],
    ["Entity.get_custom(entity, part?, name)", "get_value", ""],
    ["Entity.set_custom(entity, part?, name, value?)", "set_value", ""],
    ["Entity.set_fields(entity, part?, values)", "set_values", ""],
    ["Entity.get_health(entity)", "get health", "The variable health of an object, as the ready-made behavior Health has it."],
    ["Entity.set_health(entity, health, maxHealth?)", "set", "Writes the variables of an object's ready-made behavior Health."],
    ["Entity.set_hitbox(entity, damage=amount, knockback?, retrigger?)", "set", "Writes the variables of an object's ready-made behavior Damage."],
    ["Entity.set_parent(entity, parent?)", "set_parent", ""],
    ["Entity.spawn(asset, x?, y?, parent?)", "spawn", ""],
    ["Entity.spawn_prefab(asset, x?, y?, parent?)", "spawn", "The same as Entity.spawn: a container is placed like any other asset."],

    ["Transform.get_position(entity)", "get_position > x y", "Where an object is within its parent."],
    ["Transform.get_world_position(entity)", "get_position > worldX worldY", "Where an object is in the world."],
    ["Transform.set_position(entity, x, y)", "set_position", ""],
    ["Transform.get_rotation(entity)", "get rotation", ""],
    ["Transform.set_rotation(entity, degrees=rotation)", "set", ""],
    ["Transform.get_scale(entity)", "get scale", ""],
    ["Transform.set_scale(entity, scale)", "set", ""],
    ["Transform.get_world_rotation(entity)", "world_transform > rotation", "How an object is turned in the world, in degrees, clockwise."],
    ["Transform.get_world_scale(entity)", "world_transform > scale", "The scale of an object times that of all its parents."],
    ["Transform.move(entity, dx, dy)", "move", "Moves an object within its parent."],
    ["Transform.move_toward(entity, x, y, speed)", "move_toward dt:tick", "Moves an object toward a point in the world, at a speed per second and never past it."],
    ["Transform.look_at(entity, x, y)", "look_at", ""],

    ["Tween.position(entity, x, y, seconds, ease?)", "tween_position", ""],
    ["Tween.rotation(entity, degrees, seconds, ease?)", "tween_rotation", ""],
    ["Tween.scale(entity, scale, seconds, ease?)", "tween_scale", ""],
    ["Tween.color(entity, color, opacity, seconds, ease?)", "tween_color", ""],
    ["Tween.value(entity, name, to, seconds, ease?)", "tween_value", ""],
    ["Tween.cancel(tween)", "cancel_tween", ""],
    ["Tween.cancel_all(entity)", "cancel_tweens", ""],

    ["Timer.after(entity, seconds, name, value?)", "start_timer repeats:false", ""],
    ["Timer.every(entity, seconds, name, value?)", "start_timer repeats:true", "As Timer.after, again and again, and at most once a tick."],
    ["Timer.cancel(timer)", "cancel_timer", ""],

    ["Event.send(name, sender=from?, data=value?)", "send_event_from", "Sends an event to every script and graph. They hear it once the present kind of event is over."],
    ["Event.send_to(name, sender=from?, target=to, data=value?)", "send_event_from", "Sends an event to the scripts and graphs at and below an object."],
    ["Event.on(name, entity)", "listen_to_event listen:true", "Has the behaviors of an object hear an event again, after Event.off."],
    ["Event.off(name, entity)", "listen_to_event listen:false", "Keeps the behaviors of an object from hearing an event."],

    ["Time.get_delta()", "delta_time", ""],
    ["Time.get_elapsed()", "time", ""],
    ["Time.get_scale()", "time_scale", ""],
    ["Time.set_scale(scale)", "set_time_scale", ""],
    ["Time.get_unix()", "unix_time", ""],

    ["Math.angle_between(x1, y1, x2, y2)", "angle_between", ""],
    ["Math.clamp(value, min, max)", "clamp", ""],
    ["Math.distance(x1, y1, x2, y2)", "distance", ""],
    ["Math.lerp(a, b, t, ease?)", "lerp curve:", "a where t is 0, b where it is 1, and a blend between. With no curve to follow, the ease curve is linear."],

    ["Script.call(caller=from?, target, name=function, value?)", "call_script", ""],
    ["Script.load(entity=parent, script=asset)", "spawn x:0 y:0 z:0", "Places a script or a graph under an object. It starts with the next tick."],

    ["Data.get(table, row, field?)", "table_value > value", ""],
    ["Data.rows(table)", "table_rows", ""],

    ["Noise.perlin(x, y, seed?)", "perlin_noise z:0", ""],
    ["Noise.perlin3(x, y, z, seed?)", "perlin_noise", ""],
    ["Noise.simplex(x, y, seed?)", "simplex_noise", ""],
    ["Noise.cellular(x, y, seed?)", "cellular_noise", ""],
    ["Noise.fractal(x, y)", "fractal_noise", ""],
    ["Noise.grid(x, y, columns, rows, step)", "noise_grid", ""],

    ["Save.get(slot, key)", "read_save > value", ""],
    ["Save.set(slot, key, value?)", "write_save", "Puts a value into a save slot. Only Save.commit makes it outlast the run."],
    ["Save.commit(slot)", "commit_save", ""],
    ["Save.clear(slot)", "clear_save", "Empties a save slot. Save.commit then removes it from the browser."],

    ["Persistent.get_number(key)", "recall > value:number", "The global variable of a name, or else the number that was set under it."],
    ["Persistent.get_string(key)", "recall > value:text", "The global variable of a name, or else the text that was set under it."],
    ["Persistent.has(key)", "recall > found", "Whether a global variable has a name, or a value was set under it."],
    ["Persistent.set_number(key, value:number)", "remember", ""],
    ["Persistent.set_string(key, value:text)", "remember", ""],
    ["Persistent.clear()", "forget_all", "Drops all that was set, and resets the global variables that are not saved in the browser."],

    ["State.save(name)", "save_checkpoint", ""],
    ["State.load(name)", "load_checkpoint", ""],
    ["State.has(name)", "has_checkpoint", ""],
    ["State.forget(name)", "forget_checkpoint", ""],

    ["Debug.draw_line(x1, y1, x2, y2, color?)", "draw_line", ""],
    ["Debug.draw_rect(x, y, width, height, color?)", "draw_rectangle", ""],
    ["Debug.draw_circle(x, y, radius, color?)", "draw_circle", ""],
    ["Debug.get_entity_count()", "object_count", ""],

    ["Input.is_key_pressed(key)", "key_is_down", ""],
    ["Input.is_key_just_pressed(key)", "key_changed > pressed", "Whether a key went down during this tick."],
    ["Input.is_key_just_released(key)", "key_changed > released", "Whether a key went up during this tick."],
    ["Input.get_just_pressed()", "keys_pressed", ""],
    ["Input.get_action_axis(action)", "action_value > value", ""],
    ["Input.is_action_pressed(action)", "action_value > down", "Whether an input action is being held."],
    ["Input.is_action_just_pressed(action)", "action_changed > pressed", "Whether an input action was pressed during this tick."],
    ["Input.is_action_just_released(action)", "action_changed > released", "Whether an input action was let go during this tick."],
    ["Input.get_actions()", "action_names", ""],
    ["Input.get_bindings(action)", "action_keys", ""],
    ["Input.set_bindings(action, keys, negative?)", "set_bindings", ""],
    ["Input.clear_bindings(action)", "set_bindings keys: negative:", "Takes all keys from an input action, until the game restarts."],
    ["Input.add_binding(action, key, negative?)", "add_binding", ""],
    ["Input.remove_binding(action, key)", "remove_binding", ""],
    ["Input.reset_bindings()", "reset_bindings", ""],
    ["Input.get_dead_zone(action)", "dead_zone", ""],
    ["Input.set_dead_zone(action, share)", "set_dead_zone", ""],
    ["Input.is_action_held(action, seconds?)", "action_held > reached", "True in the one tick in which a press of an input action has lasted for some seconds, 0.5 unless given."],
    ["Input.get_hold_time(action)", "action_held seconds:0 > time", "The seconds for which an input action has been down, or 0. A pause does not stop them."],
    ["Input.is_action_tapped(action, seconds?)", "action_tapped", ""],
    ["Input.is_action_double_tapped(action, seconds?)", "action_double_tapped", ""],
    ["Input.get_last_device()", "last_device > device", "What was used last: keyboard, mouse, gamepad or none."],
    ["Input.get_last_gamepad()", "last_device > player", "The last player to have used a gamepad, or -1."],
    ["Input.get_mouse_delta()", "mouse_motion", ""],
    ["Input.get_mouse_position()", "mouse_in_picture > x y", "Where the pointer is, from the top left of the camera's picture."],
    ["Input.get_mouse_world_position()", "mouse_position", ""],
    ["Input.get_mouse_wheel()", "mouse_in_picture > wheel", "By how many notches the wheel turned during this tick; positive is scrolling down."],
    ["Input.is_mouse_left_pressed()", "mouse_button button:left", "Whether the left mouse button is being held."],
    ["Input.is_mouse_middle_pressed()", "mouse_button button:middle", "Whether the middle mouse button is being held."],
    ["Input.is_mouse_right_pressed()", "mouse_button button:right", "Whether the right mouse button is being held."],
    ["Input.is_mouse_left_just_pressed()", "key_changed key:MouseLeft > pressed", "Whether the left mouse button went down during this tick."],
    ["Input.is_mouse_middle_just_pressed()", "key_changed key:MouseMiddle > pressed", "Whether the middle mouse button went down during this tick."],
    ["Input.is_mouse_right_just_pressed()", "key_changed key:MouseRight > pressed", "Whether the right mouse button went down during this tick."],
    ["Input.is_mouse_left_just_released()", "key_changed key:MouseLeft > released", "Whether the left mouse button went up during this tick."],
    ["Input.is_mouse_middle_just_released()", "key_changed key:MouseMiddle > released", "Whether the middle mouse button went up during this tick."],
    ["Input.is_mouse_right_just_released()", "key_changed key:MouseRight > released", "Whether the right mouse button went up during this tick."],
    ["Input.is_gamepad_button_pressed(player, button)", "player_button > down", "Whether one player, counted from 0, holds a button such as GamepadSouth."],
    ["Input.get_gamepad_axis(player, axis)", "player_stick", ""],
    ["Input.get_player_axis(player)", "player_axis_input", ""],
    ["Input.get_player_action(player, action)", "player_action", ""],
    ["Input.get_player_key_change(player, key)", "player_key_changed", ""],
    ["Input.get_player_mouse(player)", "player_mouse", ""],
    ["Input.who_pressed(key)", "who_pressed", ""],

    ["Physics.apply_force(entity, x, y, torque?)", "apply_force", ""],
    ["Physics.apply_impulse(entity, x, y, angular?)", "apply_impulse", ""],
    ["Physics.get_velocity(entity)", "get_velocity > x y", "The speed of an object's rigidbody, in units per second."],
    ["Physics.get_angular_velocity(entity)", "get_velocity > angular", "How fast an object's rigidbody turns, in degrees per second."],
    ["Physics.set_velocity(entity, x, y)", "set_velocity", ""],
    ["Physics.set_gravity(x, y)", "set_gravity", ""],
    ["Physics.get_contacts(entity)", "contacts", ""],
    ["Physics.raycast(x, y, dx, dy, length?)", HIT, ""],
    ["Physics.circle_cast(x, y, dx, dy, radius, length?)", SWEPT_HIT, ""],
    ["Physics.overlap_point(x, y)", "overlap_point > objects", ""],
    ["Physics.overlap_circle(x, y, radius)", "overlap_circle > objects", ""],
    ["Physics.overlap_box(x, y, width, height, rotation?)", "overlap_box > objects", ""],
    ["Physics.move_character(entity, vx=dx, vy=dy)", "move collide:true scale:1 dt:tick > {grounded hit other blocked_x=blockedX blocked_y=blockedY normal_x=normalX normal_y=normalY}", "Moves an object at a speed per second for this tick, stopping its colliders at solids and sliding along them."],
    ["Physics.set_body_type(entity, type=bodyType)", "set on:rigidbody", "Makes an object's rigidbody dynamic, static or kinematic."],
    ["Physics.set_motor_speed(entity, speed=motorSpeed)", "set on:joint", "Sets the speed of the motor of a joint, or of an object's joint."],
    ["Physics.add_joint(entity, other?, joint, x?, y?)", "add_joint", ""],
    ["Physics.remove_joint(entity)", "set on:joint then:destroy", "Destroys a joint, or an object's joint."],

    ["Sprite.get_color(entity)", "get color opacity", ""],
    ["Sprite.set_color(entity, color, opacity?)", "set", ""],
    ["Sprite.get_anchor(entity)", "get anchorX anchorY", ""],
    ["Sprite.set_anchor(entity, x=anchorX, y=anchorY)", "set", ""],
    ["Sprite.set_size(entity, width, height)", "set", ""],
    ["Sprite.set_z_order(entity, z)", "set", ""],
    ["Sprite.set_region(entity, frame=texture)", "set", "Has a sprite wear a texture, or a frame of one."],

    ["Material.get(entity)", "get shader", "The name of the shader that an object wears."],
    ["Material.set(entity, shader)", "set", "Has an object wear a shader, or with an empty name none."],
    ["Material.set_float(entity, name, value:number)", "set_value part:", "Sets a property that the object's shader declares."],
    ["Material.set_int(entity, name, value:number)", "set_value part:", "The same as Material.set_float: a shader has one kind of number."],

    ["Text.set(entity, text)", "set", ""],
    ["Text.set_color(entity, color, opacity?)", "set", ""],

    ["Animation.play(entity, animation)", "play_animation", ""],
    ["Animation.crossfade(entity, animation, seconds=blend)", "play_animation", "Starts an animation, and blends it in over some seconds."],
    ["Animation.stop(entity, animation?)", "stop_animation", ""],
    ["Animation.pause(entity, animation?)", "pause_animation", "Holds an animation where it is, or with none named all on the object. Animation.play resumes it."],
    ["Animation.is_playing(entity, animation?)", "animation_playing > playing", "Whether an animation plays on an object, or with none named whether any does."],
    ["Animation.get_length(animation)", "animation_length", ""],
    ["Animation.get_current(entity)", "current_animation > name", "The name of the last animation to have started of those that play on an object."],
    ["Animation.get_time(entity)", "current_animation > seconds", "The seconds into that animation."],
    ["Animation.set_speed(entity, speed)", "set_animation_speed", ""],
    ["Animation.set_time(entity, seconds)", "set_animation_time", ""],
    ["Animation.get_state(machine)", "current_state > name", "The name of the state that a state machine is in."],
    ["Animation.start_state_machine(machine, state=name)", "set_state_by_name", "Moves a state machine to a state, and gives whether it has one of that name."],
    ["Animation.set_trigger(machine, transition)", "state_transition", ""],

    ["Audio.play_sound(sound, volume?, pitch?, pan?, loop?)", "play_sound detached:true?", "Plays a sound, which goes on when the object is destroyed unless detached is false, and gives its voice."],
    ["Audio.play_sound_at(sound, x, y, volume?, pitch?)", "play_sound_at detached:true?", ""],
    ["Audio.set_sound_pitch(voice, pitch)", "set_voice_pitch", ""],
    ["Audio.stop_sound(voice)", "stop_voice", ""],
    ["Audio.set_sound_volume(voice, volume)", "set_voice_volume", ""],
    ["Audio.stop_sound_by_clip(sound)", "stop_sound", "Ends every play of a sound."],
    ["Audio.stop_all()", "stop_sound sound:", "Ends all sounds and the music."],
    ["Audio.play_music(sound, volume?, loop?)", "play_music fade:0", "Plays a sound as the music, at once. Music outlives its script and scene."],
    ["Audio.crossfade_music(sound, seconds=fade, volume?, loop?)", "play_music", ""],
    ["Audio.stop_music(seconds=fade?)", "stop_music", "Fades the music out, over a second unless told otherwise."],
    ["Audio.set_music_volume(volume)", "set_music_volume", ""],
    ["Audio.set_music_pitch(pitch)", "set_music_pitch", ""],
    ["Audio.seek_music(seconds)", "seek_music", ""],
    ["Audio.pause_music()", "pause_sounds of:music", "Holds the music where it is."],
    ["Audio.resume_music()", "resume_sounds of:music", "Lets the music play on."],
    ["Audio.pause_all()", "pause_sounds of:all", ""],
    ["Audio.resume_all()", "resume_sounds of:all", ""],
    ["Audio.set_master_volume(volume)", "set_bus_volume bus:master", "Multiplies the volume of all that plays, now and later."],
    ["Audio.set_bus_volume(bus, volume)", "set_bus_volume", ""],
    ["Audio.get_bus_volume(bus)", "bus_state > volume", "The volume that a bus was given, whether it is muted or not."],
    ["Audio.set_bus_muted(bus, muted)", "mute_bus", ""],
    ["Audio.is_bus_muted(bus)", "bus_state > muted", "Whether a bus is muted."],
    ["Audio.set_bus_solo(bus, solo)", "solo_bus", ""],
    ["Audio.get_music_clip()", "current_music > name", "The name of the sound that plays as music, or an empty text."],
    ["Audio.get_music_position()", "current_music > seconds", "The seconds into the music, by the ticks of the run."],

    ["Scene.load(scene)", "load_scene", ""],
    ["Scene.get_name()", "scene_name", ""],
    ["Scene.fade_out(seconds, color?)", "fade_out", "Fades the picture to a colour, black unless given. It stays so until Scene.fade_in, also in the next scene."],
    ["Scene.fade_in(seconds, color?)", "fade_in", ""],
    ["Scene.quit()", "stop_game", ""],
    ["Scene.restart()", "restart_game", ""],
    ["Time.pause()", "pause_game", ""],
    ["Time.resume()", "resume_game", ""],
    ["Time.is_paused()", "is_game_paused", "Whether Time.pause is in force."],

    ["Particles.emit_burst(entity, count=burstCount?)", "set on:particles then:emit", "Restarts a particle source. In burst mode it lets out count particles at once."],
    ["Particles.get_count()", "particle_count", ""],
    ["Particles.set(entity, name, value)", "set_value part:", "Writes a property of a particle source."],
    ["Particles.set_active(entity, active=emitting)", "set on:particles", "Switches a particle source, or that of an object, on or off."],
    ["Particles.set_rate(entity, rate)", "set on:particles", "Sets how many particles a source, or that of an object, lets out each second."],

    ["Camera.get_active()", "active_camera > object", "The camera that the game is shown through."],
    ["Camera.get_position()", "active_camera > x y", "Where the active camera is in the world."],
    ["Camera.shake(amplitude, seconds, frequency?)", "shake_camera", ""],
    ["Camera.flash(seconds, color?, opacity?)", "flash_screen", ""],
    ["Camera.get_zoom()", "get zoom on:camera", "The zoom of the active camera."],
    ["Camera.set_zoom(zoom)", "set on:camera", "Sets the zoom of the active camera, from 0.01 to 100."],
    ["Camera.get_screen_size()", "get width height on:camera", "The size of the active camera's picture, in pixels."],
    ["Camera.set_follow(entity, name, value)", "set_value part:", "Writes a variable of a camera's ready-made behavior Camera follow."],
    ["Camera.set(entity, name, value)", "set_value part:", "Writes a property of a camera."],
];
