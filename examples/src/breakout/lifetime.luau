function init(entity)
	Timer.after(entity, self.seconds, "expire")
end

function expire(entity)
	Entity.destroy(entity)
end
