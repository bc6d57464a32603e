function init(entity)
	self.middle, self.elapsed = entity.y, 0
end

function update(entity, dt)
	self.elapsed += dt
	entity.y = self.middle + self.distanceY * Math.sin(360 * self.elapsed / self.seconds)
end
