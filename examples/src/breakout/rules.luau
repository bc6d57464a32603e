-- Counts the score, the lives and the levels. The other scripts report to it by events.

local Game = require("Game")
local Wall = require("Wall of bricks")

local function show(screen)
	local object = Entity.find_by_name(screen)
	object.enabled = true
	return object
end

local function finish(screen)
	local best = math.max(Game.score, Save.get("records", "best") or 0)
	Save.set("records", "best", best)
	Save.commit("records")
	Text.set(Entity.find_child(show(screen), "Summary"), `Score {Game.score}\nBest {best}`)
	Audio.stop_music()
end

function next_level(entity)
	local level = Data.get("Levels", `Level {Game.level + 1}`)
	if not level then
		return finish("Victory screen")
	end
	Game.level += 1
	Game.bricks = Wall.build(level.rows)
	Event.send("new_ball", entity, level.speed)
end

function init(entity)
	next_level(entity)
	show("Title screen")
end

function on_begin()
	Audio.play_music("Theme", 0.5)
end

function on_broken(entity, points)
	Game.score += points
	Game.bricks -= 1
	if Game.bricks == 0 then
		Audio.play_sound("Clear sound")
		Event.send("new_ball", entity)
		Timer.after(entity, 1, "next_level")
	end
end

function on_missed(entity)
	Audio.play_sound("Miss sound")
	Game.lives -= 1
	if Game.lives == 0 then
		finish("Game over screen")
	else
		Event.send("new_ball", entity)
	end
end
