-- A batch script: one call moves all the stars. Each column is a buffer with 8 bytes for each of them.
system = { query = { read = { "speed" }, write = { "y" } } }

local TOP, BOTTOM = -68, 90

function update(ctx, q)
	for at = 0, q.count * 8 - 8, 8 do
		local y = buffer.readf64(q.write.y, at) + buffer.readf64(q.read.speed, at) * ctx.dt
		buffer.writef64(q.write.y, at, if y > BOTTOM then TOP else y)
	end
end
