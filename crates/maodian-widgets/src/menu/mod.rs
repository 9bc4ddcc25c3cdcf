//! Menus: a bar of them, a button that drops one, nested ones, and context menus.
//!
//! Whether a menu is open and which entry is highlighted are the states `open` and `selected`, so any menu of a chain
//! can work on the others. The outermost one holds the focus and takes the keys.

mod bar;
mod chain;
mod item;
mod shortcut;

use maodian_core::props::{ENABLED, FOCUSABLE, HIT, POPUP, POS, SIDE, SIZE, TO, VISIBLE};
use maodian_core::{
    AccessibleRole, Error, ErrorKind, Event, Input, Kind, ListenerId, MouseButton, PropertyKey, Result, Target, Ui,
    Value, Vec2, Widget, WidgetId, WidgetType,
};

pub(crate) use self::bar::widget_type as bar_type;
pub(crate) use self::item::{separator_type, widget_type as item_type};
use crate::controls::{Command, LABEL, LABELLED, is_a, is_usable, set_state};
use crate::icon::{ICON, WITH_ICON};

maodian_core::properties! {
    CONTEXT_MENU;
    /// Whether it opens on a right click or long press in its parent. If not, only `open()` opens it, and
    /// its shortcuts work only while it is open.
    AUTOMATIC: bool = "automatic", Kind::Bool, "true", [];
    /// The widget that was clicked to open it, or that had the focus when a shortcut was pressed while it was closed.
    TARGET: Value = "target", Kind::Data, "", [] [READ_ONLY];
}

/// The mouse may cross other entries for this long on its way to a submenu.
const SUBMENU_DELAY: f64 = 0.2;

pub(crate) fn menu_type() -> WidgetType {
    let doc = "A title that opens a list of its children: in a `MenuBar`, in another menu, or alone as a button. \
               It is in the state `in-bar` or `nested` accordingly, and in `open` while its list shows.";
    with_list(
        WidgetType::new("Menu", doc, Menu::default)
            .role(AccessibleRole::MenuOpener)
            .part_role("list", AccessibleRole::Menu),
    )
    .properties(LABELLED)
    .properties(WITH_ICON)
    .method("open", "Opens its list.")
    .part("title", "The `MenuItem` that is seen while it is closed.")
    .theme(include_str!("theme.xml"))
}

pub(crate) fn context_menu_type() -> WidgetType {
    let doc = "A list of its children that opens at the pointer on its parent's `context` event.";
    with_list(
        WidgetType::new("ContextMenu", doc, || Menu { is_context: true, ..Menu::default() })
            .role(AccessibleRole::Hidden)
            .part_role("list", AccessibleRole::Menu),
    )
    .properties(CONTEXT_MENU)
    .default(SIDE, "top-left")
    .default(SIZE, "0 0")
    .default(HIT, "children")
    .method("open", "`open([x, y])` opens it at a point of the screen, by default the pointer.")
}

fn with_list(ty: WidgetType) -> WidgetType {
    ty.event(
        "open",
        "Its list was opened, and is not drawn yet: the time to fill it or enable entries. It doesn't bubble.",
    )
    .event("close", "Its list was closed. It doesn't bubble.")
    .method("close", "Closes its list.")
    .part("list", "The `ScrollView` that holds its children.")
    .hears_showing()
    .hears(ENABLED)
}

#[derive(Default)]
struct Menu {
    is_context: bool,
    /// For a context menu: the parent that it listens to, and its listeners there.
    listeners: Option<(WidgetId, [ListenerId; 2])>,
    target: Option<WidgetId>,
    /// What had the focus before the outermost menu took it.
    restores: Option<WidgetId>,
}

impl Menu {
    fn find_role(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(parent) = ui.parent(me) else { return };
        if !self.is_context {
            let is_nested = chain::parent_menu(ui, me).is_some();
            set_state(ui, me, "nested", is_nested);
            set_state(ui, me, "in-bar", is_a(ui, parent, "MenuBar"));
            ui.put(me, FOCUSABLE, !is_nested);
        } else if self.listeners.is_none_or(|(heard, _)| heard != parent) {
            if let Some((heard, listeners)) = self.listeners.take() {
                for listener in listeners {
                    ui.off(heard, listener);
                }
            }
            self.listeners = Self::listen_to_parent(ui, me, parent).ok().map(|listeners| (parent, listeners));
        }
    }

    /// Makes a context menu answer its parent's `context` event, and the shortcuts that are pressed in its parent.
    fn listen_to_parent(ui: &mut Ui, me: WidgetId, parent: WidgetId) -> Result<[ListenerId; 2]> {
        let context = ui.on_for(me, parent, "context", move |ui, event| {
            if is_usable(ui, me) && ui.get(me, AUTOMATIC) && ui.parent(me) == Some(parent) {
                event.stop();
                let position = event.position;
                let target = event.target;
                ui.with(me, |menu: &mut Self, ui| menu.open_at(ui, me, position, Some(target)));
            }
            Ok(())
        })?;
        let key = ui.on_for(me, parent, "key", move |ui, event| {
            let is_open = chain::is_open(ui, me);
            let is_live = (is_open || ui.get(me, AUTOMATIC)) && ui.parent(me) == Some(parent);
            if is_live && let Some(item) = shortcut::item_for(ui, me, event) {
                if !is_open {
                    let focused = ui.focused();
                    ui.with(me, |menu: &mut Self, _| menu.target = focused);
                }
                shortcut::click(ui, item, event);
            }
            Ok(())
        })?;
        Ok([context, key])
    }

    fn open_at(&mut self, ui: &mut Ui, me: WidgetId, position: Vec2, target: Option<WidgetId>) {
        let Some(list) = ui.part(me, "list") else { return };
        chain::close(ui, me);
        self.target = target;
        ui.put(list, TO, Target::Screen);
        // Anchors ignore transforms, so convert the position to untransformed coordinates.
        let position = ui.rect(me).unwrap_or_default().origin + ui.to_local(me, position);
        let is_mirrored = crate::controls::is_mirrored(ui, me);
        let width = ui.window_size()[0] as f32 / ui.scale();
        ui.put(list, POS, if is_mirrored { Vec2::new(width - position.x, position.y) } else { position });
        self.open(ui, me, false);
    }

    fn open(&mut self, ui: &mut Ui, me: WidgetId, highlights: bool) {
        if !chain::is_open(ui, me) && chain::parent_menu(ui, me).is_none() {
            self.restores = ui.focused().filter(|focused| chain::bar_of(ui, *focused).is_none() || *focused == me);
        }
        chain::open(ui, me, highlights);
    }

    /// Returns whether the press is swallowed.
    fn pressed_outside(ui: &mut Ui, me: WidgetId, source: WidgetId, button: MouseButton) -> bool {
        if !chain::is_open(ui, me) || ui.is_within(source, me) {
            return false;
        }
        chain::close(ui, me);
        let is_on_bar = chain::bar_of(ui, me).is_some_and(|bar| ui.is_within(source, bar));
        chain::parent_menu(ui, me).is_none() && button == MouseButton::Primary && !is_on_bar
    }

    fn hover(&mut self, ui: &mut Ui, me: WidgetId, source: WidgetId, is_in_list: bool) {
        if is_in_list {
            let entry = chain::entries(ui, me).into_iter().find(|entry| ui.is_within(source, *entry));
            if entry.is_some() && entry != chain::highlighted(ui, me) {
                chain::highlight(ui, me, entry);
                ui.request_tick(me, SUBMENU_DELAY);
            }
        } else if chain::open_neighbour(ui, me).is_some() {
            self.open(ui, me, false);
        }
    }
}

impl Widget for Menu {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        if self.is_context {
            // Stop pointer events here, so that they don't bubble to the widget that the menu belongs to.
            for name in ["click", "context", "press", "release"] {
                ui.on(me, name, |_, event| {
                    event.stop();
                    Ok(())
                })?;
            }
        } else {
            ui.add_part(me, "MenuItem", "title")?;
            self.changed(ui, me, LABEL.key());
        }
        let list = ui.add_part(me, "ScrollView", "list")?;
        ui.put(list, VISIBLE, false);
        ui.put(list, POPUP, true);
        ui.set_content(me, list)
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property == LABEL || property == ICON {
            let Some(title) = ui.part(me, "title") else { return };
            ui.put(title, LABEL, ui.shown_text(me, LABEL));
            ui.put(title, ICON, ui.get(me, ICON));
            return;
        }
        if ui.is_shown(me) {
            self.find_role(ui, me);
        }
        if !is_usable(ui, me) {
            chain::close(ui, me);
        }
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let is_open = chain::is_open(ui, me);
        let is_outermost = chain::parent_menu(ui, me).is_none();
        let list = ui.part(me, "list");
        let is_in_list = |ui: &Ui, source| list.is_some_and(|list| ui.is_within(source, list));
        match input {
            Input::Outside(press) => Self::pressed_outside(ui, me, press.source, press.button),
            Input::Move(to) => {
                let is_in_list = is_in_list(ui, to.source);
                if to.pointer == maodian_core::Pointer::Mouse {
                    self.hover(ui, me, to.source, is_in_list);
                }
                is_in_list && is_outermost
            }
            Input::Down(at) | Input::Up(at) | Input::Wheel(_, at) | Input::LongPress(at) => {
                is_outermost && is_in_list(ui, at.source)
            }
            _ if !is_outermost => false,
            Input::Back if is_open => {
                chain::close(ui, chain::innermost(ui, me));
                true
            }
            _ => match Command::in_reading_order(ui, me, input) {
                Some(command) if is_open => chain::run_command(ui, me, command),
                Some(Command::Accept) if !self.is_context => {
                    self.open(ui, me, true);
                    true
                }
                Some(Command::Down) if chain::bar_of(ui, me).is_some() && matches!(input, Input::Key(..)) => {
                    self.open(ui, me, true);
                    true
                }
                _ => false,
            },
        }
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.target != me {
            return;
        }
        match event.name.as_str() {
            "click" if ui.part(me, "list").is_some_and(|list| !ui.is_within(event.source, list)) => {
                event.stop();
                match chain::parent_menu(ui, me) {
                    None if chain::is_open(ui, me) => chain::close(ui, me),
                    _ => self.open(ui, me, false),
                }
            }
            "blur" if !ui.focused().is_some_and(|focused| ui.is_within(focused, me)) => chain::close(ui, me),
            "close" if !chain::is_open(ui, me) => {
                let restores = self.restores.take();
                // If the player reached the menu by keys, the focus stays on its title.
                let stays = !self.is_context && ui.has_state(me, "focus-visible");
                if ui.focused() == Some(me) && !restores.is_some_and(|widget| ui.focus(widget)) && !stays {
                    ui.clear_focus();
                }
            }
            _ => {}
        }
    }

    fn tick(&mut self, ui: &mut Ui, me: WidgetId) {
        chain::follow_highlight(ui, me);
    }

    fn read(&mut self, _: &mut Ui, _: WidgetId, _: PropertyKey) -> Value {
        self.target.into()
    }

    fn call(&mut self, ui: &mut Ui, me: WidgetId, method: &str, arguments: &[Value]) -> Result<Value> {
        let coordinate =
            |value: &Value| value.as_number().filter(|number| number.abs() < 1e6).map(|number| number as f32);
        match (method, arguments) {
            ("close", _) => chain::close(ui, me),
            _ if !self.is_context => self.open(ui, me, false),
            (_, []) => self.open_at(ui, me, ui.pointer_position(), ui.hovered()),
            (_, [x, y]) if let Some((x, y)) = coordinate(x).zip(coordinate(y)) => {
                self.open_at(ui, me, Vec2::new(x, y), None)
            }
            _ => return Err(Error::of(ErrorKind::Value, "`open` takes `x` and `y`, or nothing", None)),
        }
        Ok(Value::Nil)
    }
}
