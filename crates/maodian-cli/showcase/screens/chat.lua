-- The log keeps lines rather than markup, so that it can be shown anew by channel and in another language.
local COLORS = { world = "#ffc98a", party = "#8fd4ff", system = "#f2e28a" }
local MOST_LINES, CHATTER_SECONDS, CARD_SECONDS = 200, 9, 4
local CHATTER = {
  { channel = "system", message = "chat-welcome" },
  { channel = "world", unit = "trader", message = "chat-sale", item = "moon_crown" },
  { channel = "party", unit = "healer", message = "chat-heal" },
  { channel = "party", unit = "ranger", message = "chat-drop", item = "ember_sword" },
  { channel = "world", unit = "trader", message = "chat-buy", item = "peach" },
}

local log, say, card = ui.find "log", ui.find "say", ui.find "linked"
local lines, chattered, card_timer = {}, 0, nil

local function item_link(kind)
  local color = ui.data.qualities[ui.data.items[kind].quality]
  local name = ui.escape("[" .. ui.translate("item-name", { kind = kind }) .. "]")
  return ("[link=%s][color=%s]%s[/color][/link]"):format(kind, color, name)
end

local function markup_of(line)
  local speaker = line.name or line.unit and ui.translate("unit-name", { kind = line.unit })
  local label = ui.translate("channel-name", line) .. (speaker and " · " .. speaker or "")
  local text = line.markup or ui.translate(line.message, { item = line.item and item_link(line.item) or "" })
  return ("[color=%s]%s:[/color] %s"):format(COLORS[line.channel], ui.escape(label), text)
end

local function show(line)
  local channel = ui.data.chat.channel
  if channel == "all" or channel == line.channel then log:append(markup_of(line)) end
end

local function add(line)
  table.insert(lines, line)
  if #lines > MOST_LINES then table.remove(lines, 1) end
  show(line)
end

local function chatter()
  add(CHATTER[chattered == 0 and 1 or (chattered - 1) % (#CHATTER - 1) + 2])
  chattered = chattered + 1
end

function send()
  if say.text:match "%S" then
    if ui.data.chat.channel == "system" then ui.data.chat.channel = "all" end
    add { channel = ui.data.chat.channel == "party" and "party" or "world", name = ui.data.units[1].name, markup = say.markup }
  end
  say.markup = ""
  if ui.focused == say then ui.focused = nil end
end

function show_card(kind)
  if card_timer then card_timer:cancel() end
  card.visible = kind ~= nil
  if not kind then return end
  ui.data.chat.linked = kind
  -- A finger never leaves a link.
  card_timer = ui.after(CARD_SECONDS, show_card)
end

ui.on("said", add)
ui.watch("language() .. chat.channel", function()
  log.markup = ""
  for _, line in ipairs(lines) do show(line) end
end)
ui.on("link-item", function(place)
  local kind = (ui.data.bag[place] or ui.data.worn[place]).kind
  if not kind then return end
  say:insert_markup(item_link(kind))
  say:focus()
end)

for _ = 1, 4 do chatter() end
ui.every(CHATTER_SECONDS, chatter)
