function update(entity, dt)
	local vx, vy = self.vx, self.vy + 980 * dt
	local x, y = Transform.get_position(entity)
	x += vx * dt
	y += vy * dt
	Transform.set_position(entity, x, y)
	if x < 0 then
		self.vx = math.abs(vx)
	elseif x > 640 then
		self.vx = -math.abs(vx)
	end
	self.vy = if y > 360 then -math.abs(vy) else vy
end
