-- Generated from the definitions in engine/. `UPDATE_DOCS=1 cargo test -p pinwheel-catalog` rewrites it.

-- An object of the running game. Its properties and public variables are its fields.
type Entity = { [string]: any }
-- 0xRRGGBB, or "#rrggbb".
type Color = number | string

declare self: { [string]: any }
declare super: any

-- Prints values in the console.
declare function log(...: any): ()

-- The same as log.
declare function print(...: any): ()

-- What the script of this name returns, or the variables of a Variables asset.
declare function require(name: string): (any)

declare Animation: {
	-- Starts an animation, and blends it in over some seconds.
	crossfade: (entity: Entity, animation: string, seconds: number, options: { speed: number?, blendOut: number?, restart: boolean? }?) -> (),
	-- The name of the last animation to have started of those that play on an object.
	get_current: (entity: Entity) -> (string),
	-- The seconds that one pass of an animation takes at a speed of 1.
	get_length: (animation: string) -> (number),
	-- The name of the state that a state machine is in.
	get_state: (machine: string) -> (string),
	-- The seconds into that animation.
	get_time: (entity: Entity) -> (number),
	-- Whether an animation plays on an object, or with none named whether any does.
	is_playing: (entity: Entity, animation: string?) -> (boolean),
	-- Holds an animation where it is, or with none named all on the object. Animation.play resumes it.
	pause: (entity: Entity, animation: string?) -> (),
	-- Starts an animation on an object, or resumes it. blend and blend out are in seconds, and a negative speed plays backwards.
	play: (entity: Entity, animation: string, options: { speed: number?, blend: number?, blendOut: number?, restart: boolean? }?) -> (),
	-- Changes the speed of all that plays on an object.
	set_speed: (entity: Entity, speed: number) -> (),
	-- Moves all that plays on an object to some seconds from its start.
	set_time: (entity: Entity, seconds: number) -> (),
	-- Takes the transition of this name out of the current state. With none of that name, or two, the machine stays.
	set_trigger: (machine: string, transition: string) -> (boolean),
	-- Moves a state machine to a state, and gives whether it has one of that name.
	start_state_machine: (machine: string, state: string) -> (boolean),
	-- Ends an animation, or with none named all on the object, and puts back what was there before.
	stop: (entity: Entity, animation: string?, options: { blendOut: number? }?) -> (),
}

declare Audio: {
	-- Crossfades the music to a sound over some seconds. Music outlives its behavior and scene, and the same sound plays on.
	crossfade_music: (sound: string, seconds: number, volume: number?, loop: boolean?) -> (),
	-- The volume that a bus was given, whether it is muted or not.
	get_bus_volume: (bus: "master" | "music" | "sfx") -> (number),
	-- The name of the sound that plays as music, or an empty text.
	get_music_clip: () -> (string),
	-- The seconds into the music, by the ticks of the run.
	get_music_position: () -> (number),
	-- Whether a bus is muted.
	is_bus_muted: (bus: "master" | "music" | "sfx") -> (boolean),
	-- Holds what is playing where it is. What starts later plays.
	pause_all: () -> (),
	-- Holds the music where it is.
	pause_music: () -> (),
	-- Plays a sound as the music, at once. Music outlives its script and scene.
	play_music: (sound: string, volume: number?, loop: boolean?) -> (),
	-- Plays a sound, which goes on when the object is destroyed unless detached is false, and gives its voice.
	play_sound: (sound: string, volume: number?, pitch: number?, pan: number?, loop: ("fromTheAsset" | "on" | "off" | boolean)?, options: { detached: boolean? }?) -> (number),
	-- Starts a sound as the camera hears it from a point in the world: in full within 120 units, not at all from 1,000, and to the side that it is on.
	play_sound_at: (sound: string, x: number, y: number, volume: number?, pitch: number?, options: { loop: ("fromTheAsset" | "on" | "off" | boolean)?, detached: boolean? }?) -> (number),
	-- Lets what was held play on.
	resume_all: () -> (),
	-- Lets the music play on.
	resume_music: () -> (),
	-- Moves the music to some seconds from its start.
	seek_music: (seconds: number) -> (),
	-- Silences a bus, or lets it be heard again at the volume that it had.
	set_bus_muted: (bus: "master" | "music" | "sfx", muted: boolean) -> (),
	-- While any bus is solo, the others are silent.
	set_bus_solo: (bus: "master" | "music" | "sfx", solo: boolean) -> (),
	-- Multiplies the volume of all that plays on a bus, now and later.
	set_bus_volume: (bus: "master" | "music" | "sfx", volume: number) -> (),
	-- Multiplies the volume of all that plays, now and later.
	set_master_volume: (volume: number) -> (),
	-- Changes the pitch, and with it the speed, of the music that is playing.
	set_music_pitch: (pitch: number) -> (),
	-- Changes how loud the music that is playing is.
	set_music_volume: (volume: number) -> (),
	-- Changes the pitch, and with it the speed, of one play of a sound.
	set_sound_pitch: (voice: number, pitch: number) -> (),
	-- Changes how loud one play of a sound is.
	set_sound_volume: (voice: number, volume: number) -> (),
	-- Ends all sounds and the music.
	stop_all: () -> (),
	-- Fades the music out, over a second unless told otherwise.
	stop_music: (seconds: number?) -> (),
	-- Ends one play of a sound.
	stop_sound: (voice: number) -> (),
	-- Ends every play of a sound.
	stop_sound_by_clip: (sound: string) -> (),
}

declare Camera: {
	-- Lays a colour over the picture, which fades away.
	flash: (seconds: number, color: Color?, opacity: number?) -> (),
	-- The camera that the game is shown through.
	get_active: () -> (Entity?),
	-- Where the active camera is in the world.
	get_position: () -> (number, number),
	-- The size of the active camera's picture, in pixels.
	get_screen_size: () -> (number, number),
	-- The zoom of the active camera.
	get_zoom: () -> (number),
	-- Writes a property of a camera.
	set: (entity: Entity, name: string, value: any) -> (),
	-- Writes a variable of a camera's ready-made behavior Camera follow.
	set_follow: (entity: Entity, name: string, value: any) -> (),
	-- Sets the zoom of the active camera, from 0.01 to 100.
	set_zoom: (zoom: number) -> (),
	-- Shakes the picture by up to some units, and less as the seconds run out. No object moves.
	shake: (amplitude: number, seconds: number, frequency: number?) -> (),
}

declare Data: {
	-- A field of a row of a data table, or with no field the whole row.
	get: (table: string, row: string, field: string?) -> (any),
	-- The names of the rows of a data table, in order.
	rows: (table: string) -> ({ any }),
}

declare Debug: {
	-- Outlines a circle in the world, for one tick.
	draw_circle: (x: number, y: number, radius: number, color: Color?) -> (),
	-- Draws a line in the world, in front of everything, for one tick.
	draw_line: (x1: number, y1: number, x2: number, y2: number, color: Color?) -> (),
	-- Outlines a rectangle around a point in the world, for one tick.
	draw_rect: (x: number, y: number, width: number, height: number, color: Color?) -> (),
	-- How many objects there are, enabled or not, with behaviors and colliders.
	get_entity_count: () -> (number),
}

declare Entity: {
	-- Puts a word among an object's tags.
	add_tag: (entity: Entity, tag: string) -> (),
	-- The objects placed under another, in hierarchy order.
	children: (entity: Entity, options: { recursive: boolean? }?) -> ({ any }),
	-- Every object with this name below another, at any depth.
	children_by_name: (entity: Entity, name: string?) -> ({ any }),
	-- Removes an object and everything below it. A spawned container goes with the last thing in it.
	destroy: (entity: Entity) -> (),
	-- The first object with this name, enabled or not.
	find_by_name: (name: string) -> (Entity?),
	-- Every enabled object with this tag, in hierarchy order.
	find_by_tag: (tag: string) -> ({ any }),
	-- The object with this name below another, from the nearest level that has one. It may be a path, such as Mast/Flag.
	find_child: (entity: Entity, path: string) -> (Entity?),
	-- Every enabled object whose position is within a circle in the world; with a tag, only those that have it.
	find_in_radius: (x: number, y: number, radius: number, tag: string?) -> ({ any }),
	-- The property or public variable that a text names. With a part, that of the child which is called so.
	get_custom: (entity: Entity, part: string?, name: string) -> (any),
	-- The variable health of an object, as the ready-made behavior Health has it.
	get_health: (entity: Entity) -> (number),
	-- What an object is called.
	get_name: (entity: Entity) -> (string),
	-- Whether a word is among an object's tags.
	has_tag: (entity: Entity, tag: string) -> (boolean),
	-- Whether an object places this asset.
	is_asset: (entity: Entity, asset: string?) -> (boolean),
	-- Whether an object exists and is enabled, along with all its parents.
	is_enabled: (entity: Entity) -> (boolean),
	-- The enabled object with this tag that is closest to another, and how far off it is.
	nearest_with_tag: (entity: Entity, tag: string?) -> (Entity?, number),
	-- Every object with this name, in hierarchy order.
	objects_by_name: (name: string?) -> ({ any }),
	-- Every object that places this asset, in hierarchy order.
	objects_of_asset: (asset: string?) -> ({ any }),
	-- The object that the behavior is placed under.
	owner: () -> (Entity?),
	-- The object that another is placed under.
	parent: (entity: Entity) -> (Entity?),
	-- Takes a word out of an object's tags.
	remove_tag: (entity: Entity, tag: string) -> (),
	-- The placed behavior itself.
	self: () -> (Entity?),
	-- Writes the property or public variable that a text names. With a part, that of the child which is called so.
	set_custom: (entity: Entity, part: string?, name: string, value: any) -> (),
	-- Writes each field of a struct to the property or public variable of its name.
	set_fields: (entity: Entity, part: string?, values: { [string]: any }) -> (),
	-- Writes the variables of an object's ready-made behavior Health.
	set_health: (entity: Entity, health: number, maxHealth: number?) -> (),
	-- Writes the variables of an object's ready-made behavior Damage.
	set_hitbox: (entity: Entity, damage: number, knockback: number?, retrigger: number?) -> (),
	-- Places an object under another, or with none at the top. It keeps its local position.
	set_parent: (entity: Entity, parent: Entity?) -> (),
	-- Places an asset in the running scene. Its behaviors start with the next tick.
	spawn: (asset: string, x: number?, y: number?, parent: Entity?, options: { z: number? }?) -> (Entity?),
	-- The same as Entity.spawn: a container is placed like any other asset.
	spawn_prefab: (asset: string, x: number?, y: number?, parent: Entity?, options: { z: number? }?) -> (Entity?),
}

declare Event: {
	-- Keeps the behaviors of an object from hearing an event.
	off: (name: string, entity: Entity) -> (),
	-- Has the behaviors of an object hear an event again, after Event.off.
	on: (name: string, entity: Entity) -> (),
	-- Sends an event to every script and graph. They hear it once the present kind of event is over.
	send: (name: string, sender: Entity?, data: any, options: { to: Entity? }?) -> (),
	-- Sends an event to the scripts and graphs at and below an object.
	send_to: (name: string, sender: Entity?, target: Entity, data: any) -> (),
}

declare Input: {
	-- Binds one more key to an input action, until the game restarts.
	add_binding: (action: string, key: string, negative: boolean?) -> (),
	-- Four keys, the arrows at first, as a direction of length 1 or 0.
	axis_input: (options: { left: string?, right: string?, up: string?, down: string? }?) -> (number, number),
	-- Takes all keys from an input action, until the game restarts.
	clear_bindings: (action: string) -> (),
	-- How far an input action is pressed, from -1 to 1.
	get_action_axis: (action: string) -> (number),
	-- The names of the project's input actions.
	get_actions: () -> ({ any }),
	-- The names of the keys that an input action is bound to, the positive ones first.
	get_bindings: (action: string) -> ({ any }),
	-- How far a stick or a trigger goes before the value of an input action leaves 0.
	get_dead_zone: (action: string) -> (number),
	-- How far one player, counted from 0, pushes a stick along an axis, from -1 to 1.
	get_gamepad_axis: (player: number, axis: "leftX" | "leftY" | "rightX" | "rightY") -> (number),
	-- The seconds for which an input action has been down, or 0. A pause does not stop them.
	get_hold_time: (action: string) -> (number),
	-- The names of the keys and buttons that went down during this tick.
	get_just_pressed: () -> ({ any }),
	-- What was used last: keyboard, mouse, gamepad or none.
	get_last_device: () -> (string),
	-- The last player to have used a gamepad, or -1.
	get_last_gamepad: () -> (number),
	-- How far the pointer has moved in the camera's picture during this tick.
	get_mouse_delta: () -> (number, number),
	-- Where the pointer is, from the top left of the camera's picture.
	get_mouse_position: () -> (number, number),
	-- By how many notches the wheel turned during this tick; positive is scrolling down.
	get_mouse_wheel: () -> (number),
	-- Where the pointer is in the world.
	get_mouse_world_position: () -> (number, number),
	-- How far one player, counted from 0, presses an input action, from -1 to 1.
	get_player_action: (player: number, action: string) -> (number),
	-- Four keys of one player, counted from 0, as a direction of length 1 or 0.
	get_player_axis: (player: number, options: { left: string?, right: string?, up: string?, down: string? }?) -> (number, number),
	-- Whether one player, counted from 0, pressed a key or a button during this tick, and whether they let it go.
	get_player_key_change: (player: number, key: string) -> (boolean, boolean),
	-- Where the pointer of one player, counted from 0, is in the world.
	get_player_mouse: (player: number) -> (number, number),
	-- Whether an input action was pressed during this tick, for the second time within some seconds.
	is_action_double_tapped: (action: string, seconds: number?) -> (boolean),
	-- True in the one tick in which a press of an input action has lasted for some seconds, 0.5 unless given.
	is_action_held: (action: string, seconds: number?) -> (boolean),
	-- Whether an input action was pressed during this tick.
	is_action_just_pressed: (action: string) -> (boolean),
	-- Whether an input action was let go during this tick.
	is_action_just_released: (action: string) -> (boolean),
	-- Whether an input action is being held.
	is_action_pressed: (action: string) -> (boolean),
	-- Whether an input action was let go during this tick, sooner than some seconds after its press.
	is_action_tapped: (action: string, seconds: number?) -> (boolean),
	-- Whether one player, counted from 0, holds a button such as GamepadSouth.
	is_gamepad_button_pressed: (player: number, button: string) -> (boolean),
	-- Whether the pointer is over an object, as On click would judge it.
	is_hovered: (entity: Entity) -> (boolean),
	-- Whether a key went down during this tick.
	is_key_just_pressed: (key: string) -> (boolean),
	-- Whether a key went up during this tick.
	is_key_just_released: (key: string) -> (boolean),
	-- Whether a key is being held.
	is_key_pressed: (key: string) -> (boolean),
	-- Whether the left mouse button went down during this tick.
	is_mouse_left_just_pressed: () -> (boolean),
	-- Whether the left mouse button went up during this tick.
	is_mouse_left_just_released: () -> (boolean),
	-- Whether the left mouse button is being held.
	is_mouse_left_pressed: () -> (boolean),
	-- Whether the middle mouse button went down during this tick.
	is_mouse_middle_just_pressed: () -> (boolean),
	-- Whether the middle mouse button went up during this tick.
	is_mouse_middle_just_released: () -> (boolean),
	-- Whether the middle mouse button is being held.
	is_mouse_middle_pressed: () -> (boolean),
	-- Whether the right mouse button went down during this tick.
	is_mouse_right_just_pressed: () -> (boolean),
	-- Whether the right mouse button went up during this tick.
	is_mouse_right_just_released: () -> (boolean),
	-- Whether the right mouse button is being held.
	is_mouse_right_pressed: () -> (boolean),
	-- Takes a key from an input action, until the game restarts.
	remove_binding: (action: string, key: string) -> (),
	-- Gives every input action the keys of the project settings again, and the usual dead zone.
	reset_bindings: () -> (),
	-- Binds an input action to lists of key names, until the game restarts. The negative ones make its value -1.
	set_bindings: (action: string, keys: { any }, negative: { any }?) -> (),
	-- Sets how far a stick or a trigger goes before the value of an input action leaves 0, up to 0.95.
	set_dead_zone: (action: string, share: number) -> (),
	-- The number of the first player who pressed a key or a button during this tick, or -1.
	who_pressed: (key: string) -> (number),
}

declare Material: {
	-- The name of the shader that an object wears.
	get: (entity: Entity) -> (string),
	-- Has an object wear a shader, or with an empty name none.
	set: (entity: Entity, shader: string) -> (),
	-- Sets a property that the object's shader declares.
	set_float: (entity: Entity, name: string, value: number) -> (),
	-- The same as Material.set_float: a shader has one kind of number.
	set_int: (entity: Entity, name: string, value: number) -> (),
}

declare Math: {
	-- The direction from one point to another, in degrees: 0 is right and 90 is down.
	angle_between: (x1: number, y1: number, x2: number, y2: number) -> (number),
	-- The angle of a direction in degrees: 0 is right and 90 is down.
	atan2: (y: number?, x: number?) -> (number),
	-- A number, kept from min to max.
	clamp: (value: number, min: number, max: number) -> (number),
	-- The cosine of an angle in degrees.
	cos: (degrees: number?) -> (number),
	-- How far apart two points are.
	distance: (x1: number, y1: number, x2: number, y2: number) -> (number),
	-- The dot product of two vectors: positive where they point the same way.
	dot: (x1: number?, y1: number?, x2: number?, y2: number?) -> (number),
	-- How long a vector is.
	length: (x: number?, y: number?) -> (number),
	-- a where t is 0, b where it is 1, and a blend between. With no curve to follow, the ease curve is linear.
	lerp: (a: number, b: number, t: number, ease: ("linear" | "in" | "out" | "inOut" | "curve")?) -> (number),
	-- A vector's direction, at length 1, or 0 if it has none.
	normalize: (x: number?, y: number?) -> (number, number),
	-- A number from min up to max, drawn once for each event and each round of a loop.
	random: (min: number?, max: number?) -> (number),
	-- The sine of an angle in degrees.
	sin: (degrees: number?) -> (number),
	-- The tangent of an angle in degrees, or 0 at a right angle.
	tan: (degrees: number?) -> (number),
}

declare Noise: {
	-- The distances to the two nearest of some scattered points, and a number from 0 to 1 for the region of the nearest.
	cellular: (x: number, y: number, seed: number?) -> (number, number, number),
	-- Octaves of noise, each finer than the last, summed.
	fractal: (x: number, y: number, options: { z: number?, seed: number?, kind: ("simplex" | "perlin" | "perlin3" | "cellular")?, mode: ("fbm" | "ridged" | "turbulence")?, octaves: number?, frequency: number?, lacunarity: number?, gain: number? }?) -> (number),
	-- Fractal noise at columns times rows points, step apart from x and y, row by row.
	grid: (x: number, y: number, columns: number, rows: number, step: number, options: { z: number?, seed: number?, kind: ("simplex" | "perlin" | "perlin3" | "cellular")?, mode: ("fbm" | "ridged" | "turbulence")?, octaves: number?, frequency: number?, lacunarity: number?, gain: number? }?) -> ({ any }),
	-- A smooth field from -1 to 1, which is 0 at whole numbers.
	perlin: (x: number, y: number, seed: number?) -> (number),
	-- A smooth field from -1 to 1, which is 0 at whole numbers.
	perlin3: (x: number, y: number, z: number, seed: number?) -> (number),
	-- A smooth field from -1 to 1, with no grain along the axes.
	simplex: (x: number, y: number, seed: number?) -> (number),
}

declare Particles: {
	-- Restarts a particle source. In burst mode it lets out count particles at once.
	emit_burst: (entity: Entity, count: number?) -> (),
	-- How many particles are alive, of all sources.
	get_count: () -> (number),
	-- Writes a property of a particle source.
	set: (entity: Entity, name: string, value: any) -> (),
	-- Switches a particle source, or that of an object, on or off.
	set_active: (entity: Entity, active: boolean) -> (),
	-- Sets how many particles a source, or that of an object, lets out each second.
	set_rate: (entity: Entity, rate: number) -> (),
}

declare Persistent: {
	-- Drops all that was set, and resets the global variables that are not saved in the browser.
	clear: () -> (),
	-- The global variable of a name, or else the number that was set under it.
	get_number: (key: string) -> (number?),
	-- The global variable of a name, or else the text that was set under it.
	get_string: (key: string) -> (string?),
	-- Whether a global variable has a name, or a value was set under it.
	has: (key: string) -> (boolean),
	-- Writes the global variable of a name, or else keeps the value under it across scenes.
	set_number: (key: string, value: number) -> (),
	-- Writes the global variable of a name, or else keeps the value under it across scenes.
	set_string: (key: string, value: string) -> (),
}

declare Physics: {
	-- Places a joint asset under an object, at a point within it, and ties it to another; with none, to the world.
	add_joint: (entity: Entity, other: Entity?, joint: string, x: number?, y: number?) -> (Entity?),
	-- Pushes a dynamic rigidbody for one tick. A force of 980 holds up a kilogram.
	apply_force: (entity: Entity, x: number, y: number, torque: number?) -> (),
	-- Kicks a dynamic rigidbody: its speed changes at once, by the impulse over its mass.
	apply_impulse: (entity: Entity, x: number, y: number, angular: number?) -> (),
	-- The first collider that a moving circle would meet. distance is how far its centre goes.
	circle_cast: (x: number, y: number, dx: number, dy: number, radius: number, length: number?, options: { layers: string?, hitTriggers: boolean?, ignoreOwner: boolean? }?) -> ({ entity_id: Entity?, collider: Entity?, x: number, y: number, normal_x: number, normal_y: number, distance: number }?),
	-- How fast an object's rigidbody turns, in degrees per second.
	get_angular_velocity: (entity: Entity) -> (number),
	-- The objects whose colliders touch those of an object now.
	get_contacts: (entity: Entity) -> ({ any }),
	-- The gravity of the running scene, in units per second squared.
	get_gravity: () -> (number, number),
	-- The speed of an object's rigidbody, in units per second.
	get_velocity: (entity: Entity) -> (number, number),
	-- Lets an object fall through one-way colliders for a time.
	ignore_one_way: (entity: Entity, seconds: number?) -> (),
	-- Whether an object's colliders touch any other now, or with other wired, that object's.
	is_touching: (entity: Entity, other: Entity?, options: { layers: string?, hitTriggers: boolean? }?) -> (boolean, Entity?),
	-- Moves an object at a speed per second for this tick, stopping its colliders at solids and sliding along them.
	move_character: (entity: Entity, vx: number, vy: number, options: { slopeLimit: number?, stepHeight: number?, groundSnap: number?, ride: boolean?, pushMass: number? }?) -> ({ grounded: boolean, hit: boolean, other: Entity?, blocked_x: boolean, blocked_y: boolean, normal_x: number, normal_y: number }),
	-- The objects with a collider that reaches into a box around a point in the world.
	overlap_box: (x: number, y: number, width: number, height: number, rotation: number?, options: { layers: string?, hitTriggers: boolean?, ignoreOwner: boolean? }?) -> ({ any }),
	-- The objects with a collider that reaches into a circle in the world.
	overlap_circle: (x: number, y: number, radius: number, options: { layers: string?, hitTriggers: boolean?, ignoreOwner: boolean? }?) -> ({ any }),
	-- The objects with a collider at a point in the world.
	overlap_point: (x: number, y: number, options: { layers: string?, hitTriggers: boolean?, ignoreOwner: boolean? }?) -> ({ any }),
	-- The first collider along a line in the world, from x and y in the direction dx and dy.
	raycast: (x: number, y: number, dx: number, dy: number, length: number?, options: { layers: string?, hitTriggers: boolean?, ignoreOwner: boolean? }?) -> ({ entity_id: Entity?, collider: Entity?, x: number, y: number, normal_x: number, normal_y: number, distance: number }?),
	-- Every collider along a line in the world, as parallel lists, nearest first.
	raycast_all: (x: number?, y: number?, dx: number?, dy: number?, length: number?, options: { layers: string?, hitTriggers: boolean?, ignoreOwner: boolean? }?) -> ({ any }, { any }, { any }, { any }, { any }, { any }, { any }),
	-- Destroys a joint, or an object's joint.
	remove_joint: (entity: Entity) -> (),
	-- Sets how fast a dynamic or kinematic rigidbody turns, in degrees per second, clockwise.
	set_angular_velocity: (entity: Entity, speed: number?) -> (),
	-- Makes an object's rigidbody dynamic, static or kinematic.
	set_body_type: (entity: Entity, type: "dynamic" | "static" | "kinematic") -> (),
	-- Replaces the gravity of the running scene, in units per second squared.
	set_gravity: (x: number, y: number) -> (),
	-- Sets the speed of the motor of a joint, or of an object's joint.
	set_motor_speed: (entity: Entity, speed: number) -> (),
	-- Sets the speed of a dynamic or kinematic rigidbody, in units per second.
	set_velocity: (entity: Entity, x: number, y: number) -> (),
}

declare Save: {
	-- Empties a save slot. Save.commit then removes it from the browser.
	clear: (slot: string) -> (),
	-- Stores a save slot in the browser, where later runs find it.
	commit: (slot: string) -> (),
	-- What a save slot holds under a key.
	get: (slot: string, key: string) -> (any),
	-- Puts a value into a save slot. Only Save.commit makes it outlast the run.
	set: (slot: string, key: string, value: any) -> (),
}

declare Scene: {
	-- Fades the picture in from a colour.
	fade_in: (seconds: number, color: Color?) -> (),
	-- Fades the picture to a colour, black unless given. It stays so until Scene.fade_in, also in the next scene.
	fade_out: (seconds: number, color: Color?) -> (),
	-- What the running scene is called.
	get_name: () -> (string),
	-- Swaps the running scene when this tick ends. Global variables and machines carry on.
	load: (scene: string) -> (),
	-- Ends the run when this tick ends.
	quit: () -> (),
	-- Begins the run anew when this tick ends. Only persistent variables carry on.
	restart: () -> (),
}

declare Script: {
	-- Calls a function of a script at or below an object, at once. It gets its object, the value and the caller.
	call: (caller: Entity?, target: Entity, name: string, value: any) -> (any),
	-- Places a script or a graph under an object. It starts with the next tick.
	load: (entity: Entity, script: string) -> (Entity?),
	-- Runs a graph from its Start to its End, as Run behavior does, and gives the values of its End.
	run: (behavior: string, arguments: { [string]: any }?) -> ({ [string]: any }),
}

declare Sprite: {
	-- Gives an object's anchorX and anchorY. The point that sits at the position: 0 is the left edge and 1 the right.
	get_anchor: (entity: Entity) -> (number, number),
	-- Gives an object's color and opacity. Fills a box or a text, and tints a picture.
	get_color: (entity: Entity) -> (number, number),
	-- Sets an object's anchorX and anchorY. The point that sits at the position: 0 is the left edge and 1 the right.
	set_anchor: (entity: Entity, x: number, y: number) -> (),
	-- Sets an object's color and opacity. Fills a box or a text, and tints a picture.
	set_color: (entity: Entity, color: Color, opacity: number?) -> (),
	-- Has a sprite wear a texture, or a frame of one.
	set_region: (entity: Entity, frame: string) -> (),
	-- Sets an object's width and height. In world units, before scale.
	set_size: (entity: Entity, width: number, height: number) -> (),
	-- Sets an object's z. It is the draw order.
	set_z_order: (entity: Entity, z: number) -> (),
}

declare State: {
	-- Drops a checkpoint.
	forget: (name: string) -> (),
	-- Whether a checkpoint has been saved under a name.
	has: (name: string) -> (boolean),
	-- Puts the game back as a checkpoint has it, when this tick ends. Save slots and persistent variables stay.
	load: (name: string) -> (),
	-- Keeps the whole running game under a name, as it is when this tick ends.
	save: (name: string) -> (),
}

declare Text: {
	-- Sets an object's text. What it says.
	set: (entity: Entity, text: string) -> (),
	-- Sets an object's color and opacity. Fills a box or a text, and tints a picture.
	set_color: (entity: Entity, color: Color, opacity: number?) -> (),
}

declare Time: {
	-- The seconds of game time that this tick covers.
	get_delta: () -> (number),
	-- The seconds of game time since the run began.
	get_elapsed: () -> (number),
	-- How fast game time passes; 1 is real time.
	get_scale: () -> (number),
	-- The seconds since 1970: the date at which the run began, and its ticks since.
	get_unix: () -> (number),
	-- Whether Time.pause is in force.
	is_paused: () -> (boolean),
	-- From the next tick, only behaviors marked Run while paused go on.
	pause: () -> (),
	-- Ends a pause, from the next tick.
	resume: () -> (),
	-- Sets how fast game time passes, from 0 to 100. At 0, graphs still run, with a dt of 0.
	set_scale: (scale: number) -> (),
}

declare Timer: {
	-- After some seconds, calls the function of this name in a script of an object, or else sends it the event.
	after: (entity: Entity, seconds: number, name: string, value: any) -> (number),
	-- Keeps a timer from going off.
	cancel: (timer: number) -> (),
	-- As Timer.after, again and again, and at most once a tick.
	every: (entity: Entity, seconds: number, name: string, value: any) -> (number),
}

declare Transform: {
	-- Where an object is within its parent.
	get_position: (entity: Entity) -> (number, number),
	-- Gives an object's rotation. Degrees, clockwise.
	get_rotation: (entity: Entity) -> (number),
	-- Gives an object's scale. Multiplies the size, of children too.
	get_scale: (entity: Entity) -> (number),
	-- Where an object is in the world.
	get_world_position: (entity: Entity) -> (number, number),
	-- How an object is turned in the world, in degrees, clockwise.
	get_world_rotation: (entity: Entity) -> (number),
	-- The scale of an object times that of all its parents.
	get_world_scale: (entity: Entity) -> (number),
	-- Turns an object so that its right side faces a point in the world.
	look_at: (entity: Entity, x: number, y: number) -> (),
	-- Moves an object within its parent.
	move: (entity: Entity, dx: number, dy: number, options: { scale: number?, dt: number? }?) -> (),
	-- Moves an object toward a point in the world, at a speed per second and never past it.
	move_toward: (entity: Entity, x: number, y: number, speed: number) -> (boolean),
	-- Puts an object at a position within its parent.
	set_position: (entity: Entity, x: number, y: number) -> (),
	-- Sets an object's rotation. Degrees, clockwise.
	set_rotation: (entity: Entity, degrees: number) -> (),
	-- Sets an object's scale. Multiplies the size, of children too.
	set_scale: (entity: Entity, scale: number) -> (),
}

declare Tween: {
	-- Ends a tween where it is.
	cancel: (tween: number) -> (),
	-- Ends every tween of an object where it is.
	cancel_all: (entity: Entity) -> (),
	-- Fades a sprite or a text to a colour and an opacity.
	color: (entity: Entity, color: Color, opacity: number, seconds: number, ease: string?, options: { curve: string? }?) -> (number),
	-- Glides an object to a position within its parent.
	position: (entity: Entity, x: number, y: number, seconds: number, ease: string?, options: { curve: string? }?) -> (number),
	-- Turns an object to an angle, by as many degrees as lie between.
	rotation: (entity: Entity, degrees: number, seconds: number, ease: string?, options: { curve: string? }?) -> (number),
	-- Glides an object to a scale.
	scale: (entity: Entity, scale: number, seconds: number, ease: string?, options: { curve: string? }?) -> (number),
	-- Glides the number or colour that a text names.
	value: (entity: Entity, name: string, to: number, seconds: number, ease: string?, options: { curve: string? }?) -> (number),
}
