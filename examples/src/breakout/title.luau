script = { extends = "Screen" }

function confirm(entity)
	Time.resume()
	Event.send("begin", entity)
	entity.enabled = false
end

on_click = confirm
