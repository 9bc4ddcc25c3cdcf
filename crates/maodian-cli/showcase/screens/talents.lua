-- The skill tree's handlers and drawings. The rules are in game/talents.lua.
local data = ui.data

-- The point at `reach` along one of the radar chart's five spokes, from its middle.
local function on_spoke(spoke, reach)
  local angle = (spoke - 1) / 5 * 2 * math.pi
  return math.sin(angle) * reach, -math.cos(angle) * reach
end

local function show_aspects()
  local outline, captions = {}, {}
  for spoke, aspect in ipairs(data.talents.aspects) do
    outline[spoke] = { on_spoke(spoke, aspect.share) }
    captions[spoke] = { on_spoke(spoke, 103) }
  end
  data.talents.outline = outline
  data.talents.captions = captions
end

function draw_web(canvas)
  local radius = 80
  local function point(spoke, reach)
    local x, y = on_spoke(spoke, reach)
    return radius + x, radius + y
  end
  for ring = 3, 1, -1 do
    local corners = {}
    for spoke = 1, 5 do corners[spoke] = { point(spoke, radius * ring / 3) } end
    canvas:draw_polygon(corners, { background = "#8fa8ff0c", border = "1 #3c4c74" })
  end
  for spoke = 1, 5 do
    local x, y = point(spoke, radius)
    canvas:draw_line(radius, radius, x, y, "1 #3c4c74")
  end
end

-- Rings and rays around the tree's root.
function draw_star_chart(canvas, width, height)
  local x, y = width / 2, height - 64
  for ring, radius in ipairs { 106, 160, 216, 300, 394, 420 } do
    canvas:draw_circle(x, y, radius, ring % 3 == 2 and { border = "7 #a8b8ff14", dash = "1 9" } or { border = "1 #a8b8ff1c" })
  end
  for step = -3, 3 do
    local sin, cos = math.sin(step * math.pi / 7), math.cos(step * math.pi / 7)
    canvas:draw_line(x + sin * 160, y - cos * 160, x + sin * 600, y - cos * 600, "1 #a8b8ff0e")
  end
end

-- A first click chooses a talent, and a second learns it.
function pick(name)
  if data.talents.chosen ~= name then
    data.talents.chosen = name
  elseif data.talents.points == 0 then
    ui.find("talent_points"):play "short"
  else
    ui.post("learn", name)
  end
end

function pull(node, event)
  if event.phase == "end" then
    node:tween({ translate = { 0, 0 } }, 0.8, { easing = "out-elastic" })
  else
    node:stop_animations()
    node.translate = { node.translate[1] + event.dx, node.translate[2] + event.dy }
  end
end

ui.on("learnt", function(name)
  local sparks, place = ui.find "sparks", ui.find("talent_" .. name).pos
  sparks.colors = { data.talents.nodes[name].color, "white" }
  sparks:spawn(60, place[1], place[2])
  ui.sound "learn"
end)

ui.watch("talents.aspects", show_aspects)
show_aspects()
