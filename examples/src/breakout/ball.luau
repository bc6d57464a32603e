-- Waits on the paddle until it is served, and then bounces.

local Game = require("Game")
local STEEPEST_RETURN = 60
local FLOOR = 100

-- 0 degrees is straight up.
local function head(degrees)
	self.vx, self.vy = self.speed * Math.sin(degrees), -self.speed * Math.cos(degrees)
end

local function hold(isHeld)
	self.isHeld = isHeld
	Entity.find_by_name("Serve hint").enabled = isHeld
end

local function bounce(entity, moved)
	local other = moved.other
	local along = Math.dot(self.vx, self.vy, moved.normal_x, moved.normal_y)
	if Entity.has_tag(other, "paddle") and entity.y < other.y then
		head(math.clamp((entity.x - other.x) / 22, -1, 1) * STEEPEST_RETURN)
		other.scale = 1.15
		Tween.scale(other, 1, 0.15, "ease_out")
	elseif along < 0 then
		-- Off a corner it could leave almost level, and never come down.
		local vx, vy = self.vx - 2 * along * moved.normal_x, self.vy - 2 * along * moved.normal_y
		local degrees = math.clamp(Math.atan2(vx, math.abs(vy)), -70, 70)
		head(if vy < 0 then degrees else 180 - degrees)
	end
	if Entity.has_tag(other, "brick") then
		Script.call(entity, other, "hit")
	else
		Audio.play_sound("Bounce sound", 0.6, 1, entity.x / 200)
	end
end

function on_new_ball(_, speed)
	self.speed = speed or self.speed
	hold(true)
end

function on_key_down(_, key)
	if self.isHeld and Game.bricks > 0 and (key == "Space" or key == "GamepadSouth") then
		hold(false)
		head(math.random(-30, 30))
	end
end

function update(entity)
	if self.isHeld then
		local x, y = Transform.get_position(Entity.find_by_name("Paddle"))
		return Transform.set_position(entity, x, y - 7)
	end
	local moved = Physics.move_character(entity, self.vx, self.vy)
	if moved.other then
		bounce(entity, moved)
	elseif entity.y > FLOOR then
		self.isHeld = true
		Event.send("missed", entity)
	end
end
