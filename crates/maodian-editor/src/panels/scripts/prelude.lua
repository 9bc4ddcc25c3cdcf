-- What an editor script sees. An element is a table that stands for a key of the host's.
local host, commands, keys = host, {}, setmetatable({}, { __mode = "k" })
local elements, methods = setmetatable({}, { __mode = "v" }), {}
local Element = { __name = "Element" }

-- Calls the host. An error is given the line of the script, which is two calls further out.
local function call(name, ...)
  local reply = host[name](...)
  if reply.error then error(reply.error, 3) end
  return reply.value
end

local function element(key)
  if key == nil then return nil end
  local found = elements[key] or setmetatable({}, Element)
  elements[key], keys[found] = found, key
  return found
end

local function element_list(list)
  local all = {}
  for i, key in ipairs(list or {}) do all[i] = element(key) end
  return all
end

local function key_of(value)
  return keys[value] or error("expected an element, got " .. type(value) .. "; call methods with a colon", 3)
end

-- A value as an attribute spells it.
local function text_of(value)
  if type(value) == "table" then
    local parts = {}
    for i, part in ipairs(value) do parts[i] = text_of(part) end
    return table.concat(parts, " ")
  elseif math.type(value) == "float" then
    return (("%.4f"):format(value):gsub("%.?0+$", ""):gsub("^%-0$", "0"))
  end
  return value ~= nil and tostring(value) or nil
end

function Element.__index(self, name)
  if name == "type" or name == "path" or name == "rect" then return (call(name, keys[self])) end
  if name == "parent" then return element(call("parent", keys[self])) end
  if name == "children" then return element_list(call("children", keys[self])) end
  return methods[name]
end

function Element.__newindex(_, name)
  error(("an element has no field to write; did you mean `:set(%q, value)`?"):format(name), 2)
end

function methods:get(name) return (call("get", key_of(self), name)) end
function methods:set(name, value) call("set", key_of(self), name, text_of(value)) end
function methods:attributes() return (call("attributes", key_of(self))) end
function methods:descendants() return element_list(call("descendants", key_of(self))) end
function methods:remove() call("remove", key_of(self)) end
function methods:duplicate() return element(call("duplicate", key_of(self))) end
function methods:move(parent, position) call("move", key_of(self), key_of(parent), position) end

function methods:add(type_name, attributes, position)
  local key = call("add", key_of(self), type_name, position)
  local names = {}
  for name in pairs(attributes or {}) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do call("set", key, name, text_of(attributes[name])) end
  return element(key)
end

editor = {}
function editor.selection() return element_list(call("selection")) end
function editor.root(path) return element(call("root", path)) end
function editor.find(id) return element(call("find", id)) end
function editor.layouts() return (call("layouts")) end
function editor.tell(text) call("tell", tostring(text)) end

function editor.select(list)
  local chosen = {}
  for i, item in ipairs(keys[list] and { list } or list) do chosen[i] = key_of(item) end
  call("select", table.unpack(chosen))
end

function editor.command(command)
  if type(command) ~= "table" or type(command.title) ~= "string" or type(command.run) ~= "function" then
    error("a command is a table with a `title` and a function `run`", 2)
  end
  if commands[command.title] then error(("there is a command `%s` already"):format(command.title), 2) end
  call("declare", command.title, command.ask, command.needs_selection == true)
  commands[command.title] = command.run
end

ui = nil

-- The editor's way in.
function editor._run(title, answer)
  local run = commands[title] or error(("the script no longer has the command `%s`"):format(title), 0)
  run(answer)
end
