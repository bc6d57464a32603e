-- Wraps the library functions through which a script could escape its limits. It runs before they are frozen.
local charge, caught = ...
local pcall, setmetatable, rawget, type, error, tonumber = pcall, setmetatable, rawget, type, error, tonumber

local function length(value)
	return if type(value) == "string" or type(value) == "table" then rawlen(value) else 0
end

-- These do any amount of work within one step, so they are charged for it beforehand.
local function meter(library, name, cost)
	local original = library[name]
	library[name] = function(...)
		charge(cost(...))
		return original(...)
	end
end

local function search(text, part)
	return length(text) * (1 + length(part) // 256) // 64
end

local function size(list)
	return length(list) // 8
end

meter(string, "find", search)
meter(string, "split", search)
meter(string, "rep", function(text, count)
	return length(text) * (tonumber(count) or 0) // 1024
end)
meter(table, "create", function(count)
	return (tonumber(count) or 0) // 64
end)
meter(table, "move", function(_, first, last)
	return ((tonumber(last) or 0) - (tonumber(first) or 0)) // 8
end)
meter(table, "sort", length)
meter(table, "concat", size)
meter(table, "clone", size)

local function outcome(succeeded, ...)
	if succeeded then
		return true, ...
	end
	return false, caught((...))
end

local function protected(...)
	return outcome(pcall(...))
end

local function handled(handler, succeeded, ...)
	if succeeded then
		return true, ...
	end
	return false, handler((...))
end

_G.pcall = protected

function _G.xpcall(body, handler, ...)
	return handled(handler, protected(body, ...))
end

function _G.setmetatable(target, metatable)
	if type(metatable) == "table" and rawget(metatable, "__mode") ~= nil then
		error("weak tables would make a run depend on the garbage collector", 2)
	end
	return setmetatable(target, metatable)
end

-- An address differs from run to run, so a table is spelled "table". Interpolation calls string.format.
local tostring, format, match = tostring, string.format, string.match

local function withoutAddress(value)
	local kind = type(value)
	if kind ~= "table" and kind ~= "function" and kind ~= "buffer" then
		return value
	end
	local text = tostring(value)
	return if match(text, "^%a+: 0x%x+$") then kind else text
end

function _G.tostring(value)
	return tostring(withoutAddress(value))
end

function string.format(pattern, ...)
	local values = table.pack(...)
	for index = 1, values.n do
		values[index] = withoutAddress(values[index])
	end
	return format(pattern, table.unpack(values, 1, values.n))
end
