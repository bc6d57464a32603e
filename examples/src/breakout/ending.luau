script = { extends = "Screen" }

-- Only what was committed to a save slot outlasts this.
function confirm()
	Scene.restart()
end
