-- A module: it is placed nowhere, and Rules requires it.

local Wall = {}

local COLORS = {
	r = 0xe5484d,
	o = 0xf7893b,
	y = 0xffd24d,
	g = 0x6fce5a,
	b = 0x4fa9f2,
	c = 0x7be8e0,
	p = 0xb06ee8,
	["#"] = 0xfff7ec,
}

-- Spawns a brick for each letter, and gives their number.
function Wall.build(rows)
	local count = 0
	for row, letters in rows do
		for column = 1, #letters do
			local letter = letters:sub(column, column)
			if COLORS[letter] then
				local brick = Entity.spawn("Brick", (column - 6) * 24, row * 10 - 60)
				Entity.find_child(brick, "Tile").color = COLORS[letter]
				brick.strength = if letter == "#" then 2 else 1
				brick.points = 10 * (#rows - row + 1)
				count += 1
			end
		end
	end
	return count
end

return Wall
