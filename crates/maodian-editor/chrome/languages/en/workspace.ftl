## Panels

menu-panels = Panels
cmd-open-panel = Open a panel…
cmd-float-panel = Float the panel
cmd-close-panel = Close the panel
pick-panel = Choose a panel

## Assets

cmd-asset-delete = Delete the asset
cmd-asset-duplicate = Duplicate the asset
cmd-asset-open = Open the asset
cmd-asset-next = Next asset
cmd-asset-previous = Previous asset
cmd-assets-all = Select all assets
cmd-assets-list = Assets as a list
cmd-new-folder = New folder…
name-folder = Name the folder
answer-delete = Delete
delete-used = { $count ->
    [one] { $name } is in use. Delete it anyway?
   *[other] Some of these { $count } assets are in use. Delete them anyway?
}
delete-undoable = These places will lose what they show. Undo brings the files back.
may-be-used = {" "}may be used through data or a script
deleted = { $count ->
    [one] Deleted { $name }.
   *[other] Deleted { $count } assets.
}
files-undone = Undone, also on disk.
files-redone = Redone, also on disk.

## The file dialog

name-or-path = A file's name or path
nothing-here = Nothing here
no-folder = The folder { $name } can't be opened.
no-file = There is no file { $name }.
replace-file = { $name } already exists. Replace it?
answer-replace = Replace
place-home = Home
place-desktop = Desktop
place-documents = Documents
place-downloads = Downloads
place-pictures = Pictures

## Data and translations

nothing-to-invent = The sample data already has all that this layout reads.
cmd-extract-all = Extract all text
cmd-export-translations = Export translations…
cmd-import-translations = Import translations…
nothing-to-extract = This layout has no text left to extract.
extracted = { $count ->
    [one] Extracted one message.
   *[other] Extracted { $count } messages.
}
no-messages = The project has no messages yet.
pick-format = Choose the kind of file
format-xlsx = Excel workbook, all languages
format-csv = CSV table, all languages
format-po = PO file for { $name }
exported = Exported { $name }.
import-translations-from = Translations in { $name }
messages-change = { $count ->
    [one] {" "}One message changes.
   *[other] {" "}{ $count } messages change.
}
no-translation-changes = No translation changes.
errors-left-out = Messages with errors stay as they are.
answer-import = Import
answer-import-source = Import the source text too
answer-close = Close
translations-imported = { $count ->
    [one] Imported one translation.
   *[other] Imported { $count } translations.
}

## How the design fits the screen

fit-none = none
fit-width = width
fit-height = height
fit-contain = contain
fit-cover = cover
