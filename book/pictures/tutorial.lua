-- The art that the tutorial names, for the editor's play test shop.lua.
ART = {
  from = SHOWCASE .. "/art", folders = { "frames", "items" }, icons = "items",
  window = "window.webp", slot = "window.webp", border = 28, buttons = { "button.webp" }, ink = "#3a2608",
  goods = { "elixir.webp", "iron_sword.webp", "moon_crown.webp", "peach.webp", "ruby_ring.webp", "wind_boots.webp" },
}
