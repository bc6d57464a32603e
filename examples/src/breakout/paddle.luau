local function held(...)
	for _, key in { ... } do
		if Input.is_key_pressed(key) then
			return 1
		end
	end
	return 0
end

function update(entity, dt)
	local way = held("Right", "D", "GamepadRight", "LeftStickRight") - held("Left", "A", "GamepadLeft", "LeftStickLeft")
	entity.x = math.clamp(entity.x + way * self.speed * dt, -self.reach, self.reach)
end
