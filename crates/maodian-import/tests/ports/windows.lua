-- What FairyGUI's `Window` class does for a component that has a `frame`.
local windows = {}

--- Lets the player move `widget` by dragging `handle`.
function windows.drag_by(handle, widget)
  handle.hit = "self"
  handle:on("pan", function(_, event)
    local rect = widget.local_rect
    widget:set { side = "top-left", pivot = "top-left", pos = { rect.x + event.dx, rect.y + event.dy } }
  end)
end

--- Shows a new instance of `component` in the middle of the screen, unless one is open.
function windows.show(component, id)
  local window = ui.find(id)
  if window then return window end
  window = ui.screen:add(ui.create(component, { id = id, side = "center", pivot = "center" }))
  window:find("frame/closeButton"):on("click", function() window:remove() end)
  local area = window:find("frame/dragArea")
  if area then windows.drag_by(area, window) end
  return window
end

return windows
