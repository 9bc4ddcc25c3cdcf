## Refusals and their fixes

cmd-apply-fix = Apply the offered fix
fix-stop = Stop
fix-show-source = Show the source
fix-open-file = Open that file
fix-save-file = Save it
fix-unbind = Use a fixed value
fix-place-freely = Place it freely
fix-undock = Undock it
fix-select-instance = Select the instance
fix-release-followers = Release the others
fix-wrap = Put it in a panel
holds-one = A tooltip or a ghost is one widget. To have several, put them in a panel.
follows-itself = These widgets would follow each other in a circle: { $name }
placed-by-flow = Its parent lines this widget up with the others.
placed-by-dock = This widget is docked, so it stays at its parent's side.
placed-by-owner = This is placed by the widget that it belongs to. Move that one instead.
placed-by-instance = A component has no position of its own. Each instance is moved in its layout.

## Handling

cmd-copy-style = Copy style
cmd-paste-style = Paste style
style-copied = Style copied. Select other widgets, and paste it with Ctrl+Alt+V.
menu-attachments = Tooltip, ghost and menu
cmd-edit-tooltip = Edit the tooltip
cmd-edit-drag-ghost = Edit the drag ghost
cmd-edit-context-menu = Edit the context menu
outline-styles = Styles
outline-rules = Its other looks, by state, page or data. Click to list them.
