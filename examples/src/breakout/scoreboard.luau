-- Nobody reads sixty times a second.
script = { tick_rate = 15 }

local Game = require("Game")

function update()
	Text.set(Entity.find_by_name("Score"), `Score {Game.score}`)
	Text.set(Entity.find_by_name("Stage"), `Level {Game.level}`)
	Text.set(Entity.find_by_name("Lives"), `Lives {Game.lives}`)
end
