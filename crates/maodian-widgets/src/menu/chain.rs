//! Opening, closing and walking a chain of nested menus.

use maodian_core::props::VISIBLE;
use maodian_core::{Event, Ui, WidgetId};

use crate::controls::{Command, ancestors, cycle_among, is_a, is_usable, set_state};

fn is_menu(ui: &Ui, widget: WidgetId) -> bool {
    matches!(ui.type_name(widget), Some("Menu" | "ContextMenu"))
}

pub(super) fn is_open(ui: &Ui, menu: WidgetId) -> bool {
    ui.has_state(menu, "open")
}

/// The menu whose list an entry is in.
pub(super) fn parent_menu(ui: &Ui, entry: WidgetId) -> Option<WidgetId> {
    ancestors(ui, entry).find(|above| is_menu(ui, *above)).filter(|_| !is_a(ui, entry, "ContextMenu"))
}

pub(super) fn outermost(ui: &Ui, entry: WidgetId) -> Option<WidgetId> {
    std::iter::successors(parent_menu(ui, entry), |menu| parent_menu(ui, *menu)).last()
}

pub(super) fn bar_of(ui: &Ui, menu: WidgetId) -> Option<WidgetId> {
    ui.parent(menu).filter(|parent| is_a(ui, *parent, "MenuBar"))
}

/// Another menu of the same bar that is open.
pub(super) fn open_neighbour(ui: &Ui, menu: WidgetId) -> Option<WidgetId> {
    ui.children(bar_of(ui, menu)?).find(|other| *other != menu && is_open(ui, *other))
}

/// The items and submenus in a menu's own list, also inside a wrapper such as a `Repeat`.
pub(super) fn entries(ui: &Ui, menu: WidgetId) -> Vec<WidgetId> {
    let within = |child| match ui.type_name(child) {
        Some("MenuItem" | "Menu") => vec![child],
        _ => entries(ui, child),
    };
    ui.children(menu).flat_map(within).collect()
}

pub(super) fn highlighted(ui: &Ui, menu: WidgetId) -> Option<WidgetId> {
    entries(ui, menu).into_iter().find(|entry| ui.has_state(*entry, "selected"))
}

pub(super) fn highlight(ui: &mut Ui, menu: WidgetId, chosen: Option<WidgetId>) {
    for entry in entries(ui, menu) {
        set_state(ui, entry, "selected", Some(entry) == chosen && is_usable(ui, entry));
    }
}

fn open_submenu(ui: &Ui, menu: WidgetId) -> Option<WidgetId> {
    entries(ui, menu).into_iter().find(|entry| is_open(ui, *entry))
}

pub(super) fn innermost(ui: &Ui, menu: WidgetId) -> WidgetId {
    std::iter::successors(Some(menu), |menu| open_submenu(ui, *menu)).last().unwrap_or(menu)
}

pub(super) fn open(ui: &mut Ui, menu: WidgetId, highlights: bool) {
    let Some(list) = ui.part(menu, "list").filter(|_| is_usable(ui, menu)) else { return };
    if !is_open(ui, menu) {
        match parent_menu(ui, menu) {
            Some(parent_menu) => {
                if let Some(other) = open_submenu(ui, parent_menu) {
                    close(ui, other);
                }
                highlight(ui, parent_menu, Some(menu));
            }
            None => {
                if let Some(other) = open_neighbour(ui, menu) {
                    close(ui, other);
                }
                ui.focus(menu);
            }
        }
        set_state(ui, menu, "open", true);
        ui.put(list, VISIBLE, true);
        ui.emit(Event::new("open", menu).without_bubbling());
    }
    if highlights {
        step(ui, menu, None, true);
    }
}

pub(super) fn close(ui: &mut Ui, menu: WidgetId) {
    let Some(list) = ui.part(menu, "list").filter(|_| is_open(ui, menu)) else { return };
    if let Some(submenu) = open_submenu(ui, menu) {
        close(ui, submenu);
    }
    highlight(ui, menu, None);
    set_state(ui, menu, "open", false);
    ui.put(list, VISIBLE, false);
    ui.emit(Event::new("close", menu).without_bubbling());
}

/// Opens the submenu that the mouse has come to rest on, and closes any other.
pub(super) fn follow_highlight(ui: &mut Ui, menu: WidgetId) {
    match highlighted(ui, menu).filter(|entry| is_menu(ui, *entry)) {
        Some(submenu) => open(ui, submenu, false),
        None => {
            if let Some(submenu) = open_submenu(ui, menu) {
                close(ui, submenu);
            }
        }
    }
}

fn step(ui: &mut Ui, menu: WidgetId, from: Option<WidgetId>, forwards: bool) {
    let entries = entries(ui, menu);
    let from = entries.iter().position(|entry| Some(*entry) == from);
    if let Some(to) = cycle_among(entries.len(), from, forwards, |index| is_usable(ui, entries[index])) {
        highlight(ui, menu, Some(entries[to]));
        ui.reveal(entries[to], None);
    }
}

fn step_along_bar(ui: &mut Ui, menu: WidgetId, forwards: bool) {
    let Some(bar) = bar_of(ui, menu) else { return };
    let menus: Vec<WidgetId> = ui.children(bar).filter(|other| is_menu(ui, *other) && is_usable(ui, *other)).collect();
    let from = menus.iter().position(|other| *other == menu);
    if let Some(to) = cycle_among(menus.len(), from, forwards, |_| true) {
        open(ui, menus[to], true);
    }
}

/// Runs a command in the innermost open list of `root`. Always returns true: an open menu uses every command.
pub(super) fn run_command(ui: &mut Ui, root: WidgetId, command: Command) -> bool {
    let menu = innermost(ui, root);
    let current = highlighted(ui, menu).filter(|entry| is_usable(ui, *entry));
    match (command, current) {
        (Command::Down | Command::Up, _) => step(ui, menu, current, command == Command::Down),
        (Command::First | Command::PageUp, _) => step(ui, menu, None, true),
        (Command::Last | Command::PageDown, _) => step(ui, menu, None, false),
        (Command::Right | Command::Accept, Some(entry)) if is_menu(ui, entry) => open(ui, entry, true),
        (Command::Accept, Some(item)) => ui.emit(Event::new("click", item).with("clicks", 1)),
        (Command::Accept, None) => close(ui, menu),
        (Command::Left, _) if menu != root => close(ui, menu),
        (Command::Left | Command::Right, _) => step_along_bar(ui, root, command == Command::Right),
    }
    true
}
