system = { query = { write = { "x", "y", "vx", "vy" } } }

function update(ctx, q)
	local xs, ys, vxs, vys = q.write.x, q.write.y, q.write.vx, q.write.vy
	local dt = ctx.dt
	local pull = 980 * dt
	for at = 0, q.count * 8 - 8, 8 do
		local vx, vy = buffer.readf64(vxs, at), buffer.readf64(vys, at) + pull
		local x, y = buffer.readf64(xs, at) + vx * dt, buffer.readf64(ys, at) + vy * dt
		buffer.writef64(xs, at, x)
		buffer.writef64(ys, at, y)
		if x < 0 then
			buffer.writef64(vxs, at, math.abs(vx))
		elseif x > 640 then
			buffer.writef64(vxs, at, -math.abs(vx))
		end
		if y > 360 then
			vy = -math.abs(vy)
		end
		buffer.writef64(vys, at, vy)
	end
end
