-- Builds the sandbox. It runs once, with Lua's own globals, which no script ever sees.
local native, api, filtered, diverted, note_error, is_spent = ...

local error, getmetatable, load, next, rawget, rawset = error, getmetatable, load, next, rawget, rawset
local select, setmetatable, tostring, type, xpcall = select, setmetatable, tostring, type, xpcall
local concat, insert, remove, sort = table.concat, table.insert, table.remove, table.sort
local find, sub = string.find, string.sub

local function copy(from, to)
  to = to or {}
  for key, value in next, from do to[key] = value end
  return to
end

local function memoized(make)
  return setmetatable({}, { __index = function(known, name)
    known[name] = make(name)
    return known[name]
  end })
end

local function on_error(problem)
  if is_spent() then return problem end
  local metatable = type(problem) == "table" and getmetatable(problem)
  local has_text = type(metatable) == "table" and rawget(metatable, "__tostring")
  note_error(has_text and tostring(problem) or problem)
  return problem
end

local function rethrow(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

local library = {}
for name in ("assert error getmetatable ipairs pairs pcall rawequal rawget rawlen rawset select tonumber tostring type "
  .. "warn _VERSION"):gmatch("%S+") do
  library[name] = _G[name]
end
copy(api.global, library)

function library.print(...)
  local parts = { ... }
  for i = 1, select("#", ...) do parts[i] = tostring(parts[i]) end
  native.print(concat(parts, "\t"))
end

-- Read the clock first, because a short format can produce a very long result.
string.pack = filtered(string.pack, function(...)
  native.poll()
  return ...
end)

local LONGEST_DATE_FORMAT = 65536
local date = filtered(os.date, function(...)
  local format = ...
  if type(format) == "string" and #format > LONGEST_DATE_FORMAT then
    error("the format is longer than the limit of " .. LONGEST_DATE_FORMAT .. " bytes", 3)
  end
  local now = native.simulated_time()
  if not now or format ~= nil and type(format) ~= "string" then return ... end
  format = format or "%c"
  return sub(format, 1, 1) == "!" and format or "!" .. format, ({ ... })[2] or now
end)

-- The seconds since 1970 of a date in UTC. Years are counted from March, so that a leap day ends its year.
local function utc_time(at)
  local months = at.year * 12 + at.month - 3
  local year, month = months // 12, months % 12
  local days = year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + at.day - 719469
  return ((days * 24 + (at.hour or 12)) * 60 + (at.min or 0)) * 60 + (at.sec or 0)
end

local function time(at)
  local now = native.simulated_time()
  if now and at == nil then return now end
  if not (now and type(at) == "table" and at.year and at.month and at.day) then return os.time(at) end
  local seconds = utc_time(at) | 0
  copy(os.date("!*t", seconds), at)
  return seconds
end

local randomseed = math.randomseed
function math.randomseed(...)
  if select("#", ...) == 0 and native.simulated_time() then return randomseed(0) end
  return randomseed(...)
end

library.collectgarbage = filtered(collectgarbage, function(...)
  native.release()
  return ...
end)

-- Lua runs no hook in a finalizer, nor in the handler of a hook's error, so the time limit would miss both.
library.setmetatable = filtered(setmetatable, function(...)
  local _, metatable = ...
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then error("scripts can't use __gc", 3) end
  return ...
end)

library.xpcall = filtered(xpcall, function(...)
  local body, handler = ...
  if type(handler) ~= "function" then return ... end
  return body, function(problem)
    if is_spent() then return problem end
    return handler(problem)
  end, select(3, ...)
end)

-- A coroutine may count its instructions from zero, so starting one reads the clock. Its body runs in a protected
-- call, because a coroutine that is killed by a hook's error would run its `__close` methods with no hook.
local threads = setmetatable({}, { __mode = "k" })
local bodies = setmetatable({}, { __mode = "k" })
local last_thread = 1
local running = coroutine.running

local function protect(...)
  local body = ...
  if type(body) ~= "function" then return ... end
  native.poll()
  return function(...)
    last_thread = last_thread + 1
    threads[running()] = last_thread
    bodies[running()] = body
    return rethrow(xpcall(body, on_error, ...))
  end
end

local coroutines = copy(coroutine)
coroutines.create = filtered(coroutine.create, protect)
coroutines.wrap = filtered(coroutine.wrap, protect)

local data_metatable = {
  __metatable = "ui.data",
  __name = "ui.data",
  __index = native.data_get,
  __newindex = native.data_set,
  __len = native.data_length,
  __pairs = function(data) return native.data_next, data, nil end,
}
library.next = diverted(next, data_metatable, native.data_next)

local tables = copy(table)

tables.insert = diverted(insert, data_metatable, function(list, ...)
  local count = select("#", ...)
  if count == 1 and native.data_insert(list, #list + 1, ...) or count == 2 and native.data_insert(list, ...) then return end
  insert(list, ...)
end)

tables.remove = diverted(remove, data_metatable, function(list, position)
  local is_done, item = native.data_remove(list, position or #list)
  if is_done then return item end
  return remove(list, position)
end)

tables.sort = diverted(sort, data_metatable, function(list, less)
  local items = {}
  for i = 1, #list do items[i] = list[i] end
  sort(items, less)
  if native.data_is_list(list) then return native.data_reorder(list, items) end
  for i = 1, #items do list[i] = items[i] end
end)

-- Each layout has its own `string`, and `text:method()` also finds the functions that the running layout has added.
local strings = copy(string)
strings.dump = nil
local string_metatable = getmetatable("")
string_metatable.__metatable = "string"
string_metatable.__index = setmetatable(copy(strings), { __index = function(_, name)
  local own = rawget(native.globals(), "string")
  if type(own) == "table" then return own[name] end
end })

local namespaces = {
  coroutine = coroutines, math = math, os = { date = date, time = time }, string = strings, table = tables,
  ui = api.ui, utf8 = utf8,
}
local ui_metatable = {
  __index = native.ui_get,
  __newindex = function(ui, name, value)
    if not native.ui_set(name, value) then rawset(ui, name, value) end
  end,
  __metatable = "ui",
}

local host_functions = memoized(function(name)
  return function(...) return native.call_host(name, ...) end
end)
local host_metatable = {
  __index = function(_, name) return native.has_host_function(name) and host_functions[name] or nil end,
  __metatable = "host",
}

local resumed_bodies = setmetatable({}, { __mode = "k" })

-- Gives `arrange` a function that ends the wait, and suspends the running coroutine unless that returns `false`.
local function suspend(name, arrange)
  local thread = running()
  if not threads[thread] or not coroutine.isyieldable() then
    error("`" .. name .. "` works only in a coroutine: start one with `coroutine.wrap(f)()`", 3)
  end
  -- The script may resume the coroutine itself first, and then this wait must not end a later one.
  local is_waiting = true
  local function resume(...)
    if is_waiting and coroutine.status(thread) == "suspended" then rethrow(coroutine.resume(thread, ...)) end
  end
  resumed_bodies[resume] = bodies[thread]
  if not arrange(resume) then return true end
  local result = coroutine.yield()
  is_waiting = false
  return result
end

function api.ui.wait(seconds)
  suspend("ui.wait", function(resume) return api.ui.after(seconds or 0, resume) end)
end

function api.Animation.wait(animation)
  return suspend("wait", function(resume) return native.when_ended(animation, resume) end) == true
end

local modules_of = setmetatable({}, { __mode = "k" })

-- Lua's compiler runs no hook, so it reads its source in pieces from a Lua function, in which the hook does run.
local PIECE = 512

local function in_pieces(chunk)
  local is_text = type(chunk) == "string"
  local text, start = is_text and chunk or "", 1
  return function()
    if start > #text and not is_text then
      text, start = chunk(), 1
      if type(text) == "number" then text = tostring(text) end
      if type(text) ~= "string" then return text end
    end
    start = start + PIECE
    return sub(text, start - PIECE, start - 1)
  end
end

local function add_loaders(globals, loaded)
  local loading = {}
  local closer = { __close = function(mark) loading[mark[1]] = nil end }
  modules_of[globals] = loaded

  function globals.require(name)
    local path = native.find_module(name)
    if loaded[path] == nil then
      if loading[path] then error("`" .. name .. "` is required again while it is loading", 2) end
      loading[path] = true
      local _ <close> = setmetatable({ path }, closer)
      local module = native.load_module(path, globals)(name, path)
      loaded[path] = module == nil or module
    end
    return loaded[path]
  end

  globals.load = filtered(load, function(chunk, name, _, ...)
    -- The loops of this code have no guards.
    native.count_instructions()
    if type(chunk) == "string" and #chunk > PIECE then
      chunk, name = in_pieces(chunk), name or chunk
    elseif type(chunk) == "function" then
      chunk = in_pieces(chunk)
    end
    if select("#", ...) == 0 then return chunk, name, "t", globals end
    return chunk, name, "t", (...)
  end)
end

local function new_globals()
  local globals = copy(library)
  for name, namespace in next, namespaces do globals[name] = copy(namespace) end
  setmetatable(globals.ui, ui_metatable)
  globals.host = setmetatable({}, host_metatable)
  globals._G = globals
  add_loaders(globals, {})
  return globals
end

-- A play script reads and writes the layout's globals. Only it, and modules that it loads first, see `play`.
local function play_globals(layout)
  local globals = { play = copy(api.play) }
  add_loaders(globals, setmetatable({}, { __index = modules_of[layout] }))
  return setmetatable(globals, { __index = layout, __newindex = layout })
end

-- While a Lua layout runs, an unknown global with a capital letter makes an element.
local element_metatable = { __metatable = "element", __name = "element" }

local function layout_metatable(path)
  return { __index = function(_, name)
    if type(name) ~= "string" or not find(name, "^%u") then return nil end
    return function(content)
      return setmetatable({ name, native.line_in(path), content }, element_metatable)
    end
  end }
end

-- The globals for code that a debugger evaluates. Each variable is boxed, so that a `nil` one still hides a global.
local function frame_globals(boxes, globals)
  return setmetatable({}, {
    __index = function(_, name)
      if boxes[name] then return boxes[name].value end
      return globals[name]
    end,
    __newindex = function(_, name, value)
      if boxes[name] then boxes[name] = { value = value, is_assigned = true } else globals[name] = value end
    end,
  })
end

return {
  frame_globals = frame_globals,
  -- A thread that is stopped in its hook runs no hook, so `body` gets a new thread, where the time limit works.
  isolate = function(body, ...) return coroutines.wrap(body)(...) end,
  compile_in_pieces = function(code, name, globals) return assert(load(in_pieces(code), name, "t", globals)) end,
  library = library,
  new_globals = new_globals,
  play_globals = play_globals,
  layout_metatable = layout_metatable,
  element_metatable = element_metatable,
  on_error = on_error,
  xpcall = xpcall,
  threads = threads,
  resumed_bodies = resumed_bodies,
  data_metatable = data_metatable,
  nodes = setmetatable({}, { __mode = "k" }),
  proxies = setmetatable({}, { __mode = "v" }),
  widget_methods = api.Widget,
  type_methods = memoized(function(name)
    return function(widget, ...) return native.call_method(name, widget, ...) end
  end),
  event_metatable = {
    __metatable = "event",
    __name = "Event",
    __index = { stop = function(event)
      if type(event) ~= "table" then error("write `event:stop()`, with a colon", 2) end
      event.stopped = true
    end },
  },
}
