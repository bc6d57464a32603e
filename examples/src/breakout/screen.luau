-- What the screens share. A script that extends this has Run while paused, and a function confirm.

local Screen = {}

function Screen.on_enable()
	Time.pause()
end

function Screen.on_key_down(entity, key)
	if key == "Enter" or key == "GamepadStart" then
		Script.call(entity, self, "confirm")
	end
end

return Screen
