-- The ball calls this.
function hit(entity)
	local tile = Entity.find_child(entity, "Tile")
	self.strength -= 1
	Audio.play_sound("Brick sound", 0.7, 0.9 + self.points / 100, entity.x / 200)
	if self.strength > 0 then
		Tween.color(tile, 0x8b8fb0, 1, 0.2)
		return
	end
	local shards = Entity.spawn("Shards", entity.x, entity.y)
	Entity.find_child(shards, "Burst").color = tile.color
	Event.send("broken", entity, self.points)
	Entity.destroy(entity)
end
