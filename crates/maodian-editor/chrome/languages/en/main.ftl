## Shell

menu-file = File
menu-edit = Edit
menu-view = View
menu-arrange = Arrange
menu-window = Window
edit-menu = Cut,Copy,Paste,Select all
tagline = Game interfaces, anchored
start-new = Start from an empty screen
start-open = Choose a project's folder
recent = Recent projects
search = Search
stop = Stop
nothing-found = Nothing matches
selected-count = { $count } selected
panel-hierarchy = Hierarchy
panel-palette = Widgets
panel-inspector = Inspector
panel-problems = Problems
panel-console = Console
outline-empty = Drag a widget onto the canvas to begin.
inspector-empty = Select a widget to see its properties.
no-problems = No problems
console-hint = Lua to run in play mode

## Commands

cmd-new-layout = New layout…
cmd-open-layout = Open layout…
cmd-new-project = New project…
cmd-open-project = Open project…
cmd-save = Save
cmd-save-all = Save all
cmd-close-tab = Close tab
cmd-close-project = Close project
cmd-quit = Quit
cmd-next-tab = Next tab
cmd-previous-tab = Previous tab
cmd-commands = Command palette…
cmd-show-left = Left panels
cmd-show-right = Right panel
cmd-show-bottom = Bottom panel
cmd-close-beside = Close the side view
cmd-reset-panels = Reset panels
cmd-language-english = English
cmd-language-chinese = Chinese
cmd-undo = Undo
cmd-redo = Redo
cmd-cut = Cut
cmd-copy = Copy
cmd-paste = Paste
cmd-paste-inside = Paste inside
cmd-duplicate = Duplicate
cmd-delete = Delete
cmd-select-all = Select all
cmd-select-parent = Select parent
cmd-select-children = Select children
cmd-select-none = Select none
cmd-rename = Rename
cmd-hide = Hide or show
cmd-lock = Lock or unlock
cmd-edit-text = Edit text
cmd-nudge-left = Nudge left
cmd-nudge-right = Nudge right
cmd-nudge-up = Nudge up
cmd-nudge-down = Nudge down
cmd-shove-left = Move left by 10
cmd-shove-right = Move right by 10
cmd-shove-up = Move up by 10
cmd-shove-down = Move down by 10
cmd-align-left = Align left
cmd-align-center = Align centres
cmd-align-right = Align right
cmd-align-top = Align top
cmd-align-middle = Align middles
cmd-align-bottom = Align bottom
cmd-distribute-x = Distribute horizontally
cmd-distribute-y = Distribute vertically
cmd-bring-to-front = Bring to front
cmd-bring-forward = Bring forward
cmd-send-backward = Send backward
cmd-send-to-back = Send to back
cmd-group = Group
cmd-ungroup = Ungroup
cmd-anchor-top-left = Anchor to the top left
cmd-anchor-top = Anchor to the top
cmd-anchor-top-right = Anchor to the top right
cmd-anchor-left = Anchor to the left
cmd-anchor-center = Anchor to the centre
cmd-anchor-right = Anchor to the right
cmd-anchor-bottom-left = Anchor to the bottom left
cmd-anchor-bottom = Anchor to the bottom
cmd-anchor-bottom-right = Anchor to the bottom right
cmd-stretch-x = Stretch horizontally
cmd-stretch-y = Stretch vertically
cmd-stretch-both = Stretch both ways
cmd-dock-top = Dock at the top
cmd-dock-bottom = Dock at the bottom
cmd-dock-left = Dock at the left
cmd-dock-right = Dock at the right
cmd-dock-fill = Fill what is left
cmd-anchor-none = Remove anchors
cmd-tool-select = Select tool
cmd-tool-turn = Rotate tool
cmd-tool-hand = Hand tool
cmd-zoom-in = Zoom in
cmd-zoom-out = Zoom out
cmd-zoom-actual = Actual size
cmd-zoom-fit = Fit the screen
cmd-zoom-selection = Fit the selection
cmd-show-rulers = Rulers and guides
cmd-show-grid = Grid
cmd-show-anchors = Anchors
cmd-snap = Snapping
cmd-clear-guides = Clear guides
cmd-rotate-device = Rotate the device
cmd-play = Play
cmd-show-problems = Show problems
cmd-clear-console = Clear the console
cmd-field-reset = Reset to default
cmd-field-bind = Bind to data…

## Devices

device-design = Design size
device-custom = Custom size
device-720p = Desktop 720p
device-1080p = Desktop 1080p
device-ultrawide = Ultrawide
device-4-3 = Monitor 4:3
device-handheld = Handheld
device-notch = Phone, notch
device-punch-hole = Phone, punch hole
device-tablet = Tablet

## Inspector

section-parameters = Parameters
section-element = { $name }
section-own = { $name }
section-own-more = { $name }, advanced
section-place = Position and anchors
section-look = Appearance
section-text = Text
section-events = Events
section-flow = Layout of children
section-transform = Transform
section-limits = Limits and order
section-input = Input
section-more = Other
stretch = Stretch
dock = Dock
mixed = Mixed
add-handler = Add a handler…
add-entry = Add…
from-own = Set on this element.
from-binding = Bound. It is now: { $name }
from-style = From the style { $name }.
from-theme = From the theme: { $name }.
from-ancestor = Inherited from { $name }.
from-elsewhere = From its component, a state or an animation.
from-default = The default.

## Questions

answer-ok = OK
answer-cancel = Cancel
answer-save = Save
answer-discard = Don't save
answer-keep-mine = Keep my edits
answer-take-theirs = Load the file
name-layout = Name the new layout
name-project = Choose a folder for the new project
name-entry = Name the new entry
open-this-folder = Open this folder
pick-command = Type a command
pick-layout = Open a layout
pick-folder = Choose a folder, or type a path
pick-event = Choose an event
pick-binding = Choose data, or type an expression
pick-value = Choose a value
pick-style = Choose a style
pick-font = Choose a font
pick-image = Choose an image
pick-target = Anchor to…
save-changes = Save the changes to { $name }?
conflict = Another program changed { $name }, and you have unsaved edits. If you load the file, Undo brings them back.

## Notices and refusals

reloaded = { $name } changed on disk, and was reloaded.
removed = { $name } was removed from the disk. Saving brings it back.
recovered = Unsaved edits to { $name } were recovered.
converted = { $name } was converted from { $encoding } to UTF-8.
refused = Not changed: { $name }
no-command = There is no command { $name }.
is-bound = This widget's { $name } comes from the game's data, so it can't be changed by hand.
not-movable = Select one widget on the canvas first.
not-playing = This works only while the layout is playing.
playing = The layout can't be edited while it is playing.
no-document = No layout is open.
preview-lua = This is a preview. A Lua layout is a program, so only its code can be edited.
preview-json = This is a preview. JSON layouts are written by tools, and the canvas edits XML.
broken = This file has a mistake in its text, so it can't be shown. Problems says where.
read-only = This file can't be edited here.
misplaced = It can't go there. Choose a panel or another widget that holds it.
malformed = That can't be written in a layout: { $name }
bad-id = { $name } can't be a widget's name: use letters, digits and _, and don't start with a digit.
id-taken = Another widget is called { $name }. Choose a different name.
not-saved = { $name } was not saved, because another program changed it.
file-exists = { $name } already exists.
bad-file-name = { $name } can't be a file in this project.

## Studio

menu-project = Project
panel-assets = Assets
panel-timeline = Timeline
panel-data = Data
panel-languages = Languages
panel-source = Source
panel-styles = Styles
panel-slices = Nine-slice
panel-devices = Devices
panel-project = Project
cmd-show-assets = Show assets
cmd-show-timeline = Show the timeline
cmd-show-data = Show sample data
cmd-show-languages = Show messages
cmd-show-source = Source
cmd-show-styles = Styles and theme
cmd-show-devices = Devices side by side
cmd-show-project = Project settings
cmd-leave-mode = Done
mode-component = Component { $name }
mode-state = State { $name }
mode-page = Page { $name }
mode-timeline = Timeline { $name }
mode-recording = Recording { $name }

## Assets

assets-empty = Drop images on the window to import them.
slices-empty = Double-click an image in Assets to slice it.
side-left = Left
side-top = Top
side-right = Right
side-bottom = Bottom
cmd-import = Import a file…
cmd-assets-up = Up one folder
cmd-assets-unused = Unused assets
cmd-asset-users = Who uses this?
cmd-asset-move = Rename or move…
cmd-asset-slice = Edit nine-slice
cmd-asset-mockup = Use as this layout's mock-up
cmd-asset-outside = Open in my editor
cmd-show-mockup = Mock-up
cmd-skin-button = Make a button
cmd-skin-bar = Make a bar
cmd-skin-slider = Make a slider
cmd-open-outside = Open in my code editor
cmd-choose-code-editor = Choose my code editor…
name-code-editor = The command to run, as in: code -g FILE:LINE. Leave it empty to let the system choose.
pick-user = Go to a use
imported = Imported { $name }.
not-used = Nothing names { $name }.
in-use = { $name } is in use.
in-project = { $name } is in the project, or holds it.
no-code-editor = The code editor didn't start: { $name }

## Components, styles and states

cmd-make-component = Make a component…
cmd-edit-component = Edit the component
cmd-field-expose = Expose as a parameter…
cmd-new-style = New style…
cmd-edit-theme = Edit the theme
cmd-add-part = Skin a part…
styles-hint = Click a sample to edit it.
state-hint = The state or page that edits go into
state-normal = Normal
state-other = Other state…
page-new = New page…
page-named = Page { $name }
name-state = Name the state, such as locked or checked hover
name-if-page = Name the page
name-component = Name the component
name-parameter = Name the parameter
name-style = Name the style
pick-part = Choose a part
component-exists = There is already a widget or component called { $name }.
style-exists = There is already a style called { $name }.
bad-parameter = A parameter can't be called { $name }.
cmd-swap-component = Swap the component…
cmd-detach-instance = Detach the instance
cmd-move-component = Move the component to a file…
pick-component = Choose the component to swap in
name-component-file = The file to move the component to, new or existing
component-made = { $name } is now a component, in { $to }.
component-kept = The component stays in this file, because its handlers share the global { $name }.
component-moved = { $name } moved to { $to }, which { $from } now imports.
values-dropped = The new component doesn't take these, so they were removed: { $name }
no-component = There is no component called { $name }.
component-not-xml = This component is written as code, in { $name }, so it can only be changed there.
not-a-library = { $name } holds more than components and styles. Choose another file.
import-cycle = { $name } already uses this file, so this file can't use its components. Move the component to a file of its own.
shares-global = The component's handlers share the global { $name } with the rest of its file. Move that to a module, or have the handlers emit an event.
not-detachable = This instance can't be detached: what uses { $name } needs the component.
would-differ = This instance can't be detached: a widget's { $name } would change.

## Renaming

cmd-find-uses = Find uses…
cmd-type-id = Type an id
cmd-field-rename = Rename the parameter…
cmd-field-uses = Find the parameter's uses…
rename-file = Rename or move ‘{ $name }’
rename-region = Rename the region ‘{ $name }’
rename-id = Rename the widget ‘{ $name }’
rename-component = Rename the component ‘{ $name }’
rename-parameter = Rename the parameter ‘{ $name }’
rename-style = Rename the style ‘{ $name }’
rename-timeline = Rename the timeline ‘{ $name }’
rename-message = Rename the message ‘{ $name }’
rename-other = Rename ‘{ $name }’
rename-uses = { $count ->
    [0] Nothing uses it.
    [one] It has one use.
   *[other] It has { $count } uses.
}
rename-summary = { $places ->
    [0] No text changes.
    [one] One place changes.
   *[other] { $places } places change, in { $files ->
        [one] one file
       *[other] { $files } files
    }.
}
rename-unfollowed = { $count ->
    [one] One possible use can't be followed: check it yourself.
   *[other] { $count } possible uses can't be followed: check them yourself.
}
rename-saves = This is saved at once.
rename-saves-edits = This is saved at once, with your edits to { $name }.
renamed = { $files ->
    [0] Renamed to { $name }.
    [one] Renamed to { $name }, and saved one file.
   *[other] Renamed to { $name }, and saved { $files } files.
}
rename-undone = The rename was undone, also on disk.
rename-redone = The rename was made again, also on disk.
no-name = The selection has no name that anything could use.
later-work = That step also involves { $name }, which has changed since. Undo the change there first.
save-before-undo = That step is in the saved files. Save { $name } first.
not-undone = Not undone: { $name }
not-redone = Not redone: { $name }
not-a-layout = This file is not a layout. Its text can be edited in Source.
tracks-removed = { $count ->
    [one] Its animation track was removed with it.
   *[other] Its { $count } animation tracks were removed with it.
}

## Timeline

cmd-timeline-new = New timeline…
cmd-timeline-play = Play the timeline
cmd-timeline-record = Record keys
cmd-timeline-track = Key a property…
cmd-timeline-cue = Add an event
cmd-timeline-loop = Loop
cmd-timeline-ping-pong = Go there and back
cmd-timeline-autoplay = Play when shown
cmd-field-key = Add a key
timeline-empty = Add a timeline, press record, and change the widgets at each moment.
curve-empty = Select a key to shape its easing.
lane-events = Events
name-timeline = Name the timeline
pick-property = Choose a property
no-timeline = There is no timeline yet.
timeline-exists = The timeline needs a name of its own.

## Data and languages

cmd-invent-data = Fill in from bindings
cmd-capture-data = Capture from play mode
data-hint = JSON that stands in for the game's data here. It is never shipped.
cmd-add-language = Add a language…
cmd-add-message = Add a message…
cmd-extract-text = Extract text to a message…
cmd-field-extract = Extract to a message…
message = Message
missing = Missing
pseudo = Pseudo
overflows = This doesn't fit its widget.
messages-missing = { $count } missing
messages-long = { $count } too long
name-language = The language's tag, such as zh-CN
name-message = Name the message
bad-language = { $name } is not a new language tag.
bad-message = { $name } can't name a message: use Latin letters, digits and hyphens.
message-exists = There is already another message called { $name }.
not-extractable = This has no text that a message could hold.

## Importing a project

cmd-import-project = Import a project…
start-import = From a FairyGUI project or a Photoshop file
pick-source = Choose a FairyGUI project or a Photoshop file, or type a path
import-this-folder = Import this folder
not-a-source = { $name } is not a FairyGUI project or a Photoshop file.
import-title = { $stage ->
    [working] Importing { $name }…
    [done] Imported { $name }
   *[other] { $name } was not imported
}
import-counts = { $files } files. { $dropped } dropped, { $approximated } approximated.
import-dropped = Dropped
import-approximated = Approximated
import-report = The report is saved as { $name }
import-open = Open project
import-overwrite = Overwrite
import-close = Close

## Project

cmd-publish = Publish
device-upright = { $name }, upright
settings = Settings
setting-entry = First layout
setting-fit = Fit
setting-fonts = Fonts
setting-language = Language
setting-theme = Theme
pack-file = Pack
pack-size = Size
pack-files = Files
pack-images = On pages
pack-pages = Atlas pages
pack-layout = Layout
pack-widgets = Widgets
pack-draws = Draw calls
pack-textures = Textures
pack-left-out = Left out, unless listed under [pack] include
pack-reason = { $reason ->
    [excluded] Excluded
    [hidden] Hidden
    [test] Test
    [pack] Pack
    [unused] Unused
   *[other] Not a UI file
}
published = Published { $name }.
not-published = Nothing was published, because the project has errors.
