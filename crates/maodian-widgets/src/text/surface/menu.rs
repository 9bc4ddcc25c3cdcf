//! The menu for the clipboard, and the events that open and answer it.

use maodian_core::text::Caret;
use maodian_core::{Event, Pointer, Ui, Vec2, WidgetId, props};
use maodian_data::Locale;

use super::Surface;
use super::pool::new_part;
use crate::text::keys::Command;
use crate::text::properties::MENU;

/// In the order of the `menu` property.
const COMMANDS: [Command; 4] = [Command::Cut, Command::Copy, Command::Paste, Command::SelectAll];
/// The gap between the touch menu and the text.
const CLEARANCE: f32 = 8.0;

fn captions_in(language: &str) -> &'static str {
    let locale = Locale::parse(language).unwrap_or_default();
    match locale.language() {
        "zh" | "yue" if locale.script() == Some("Hant") => "剪下,複製,貼上,全選",
        "zh" | "yue" => "剪切,复制,粘贴,全选",
        "ja" => "切り取り,コピー,貼り付け,すべて選択",
        "ko" => "잘라내기,복사,붙여넣기,모두 선택",
        _ => "Cut,Copy,Paste,Select all",
    }
}

pub(super) struct Menu {
    panel: WidgetId,
    items: Vec<WidgetId>,
    is_open: bool,
}

impl Menu {
    fn new(ui: &mut Ui, holder: WidgetId) -> Option<Self> {
        let panel = new_part(ui, holder, "Panel", "menu")?;
        ui.put(panel, props::POPUP, true);
        ui.put(panel, props::KEEP_ON_SCREEN, true);
        let items: Vec<_> = COMMANDS.iter().filter_map(|_| new_part(ui, panel, "Button", "menu-item")).collect();
        for item in &items {
            ui.put(*item, props::FOCUSABLE, false);
        }
        Some(Self { panel, items, is_open: false })
    }

    pub(super) fn holds(&self, ui: &Ui, widget: WidgetId) -> bool {
        ui.is_within(widget, self.panel)
    }

    /// Returns whether it was open.
    pub(super) fn close(&mut self, ui: &mut Ui) -> bool {
        ui.put(self.panel, props::VISIBLE, false);
        std::mem::take(&mut self.is_open)
    }
}

impl Surface {
    /// For [`Widget::event`](maodian_core::Widget::event). Returns what the player chose from the menu.
    pub(in crate::text) fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) -> Option<Command> {
        let item = self
            .overlay
            .menu
            .as_ref()
            .and_then(|menu| menu.items.iter().position(|item| ui.is_within(event.source, *item)));
        match &*event.name {
            "click" if item.is_some() => {
                event.stop();
                self.overlay.close_menu(ui);
                return item.map(|item| COMMANDS[item]);
            }
            _ if event.source != me => {}
            "click" => self.follow_link(ui, me, event),
            // If the game handles `context` itself, don't open the built-in menu as well.
            "context" if self.mode.is_selectable && !ui.has_handler(me, "context") => {
                let local = ui.to_local(me, event.position);
                if self.open_menu(ui, me, local, event.pointer != Pointer::Mouse) {
                    event.stop();
                }
            }
            "leave" => self.set_active_link(ui, me, None),
            "blur" => {
                self.set_active_link(ui, me, None);
                self.forget_gestures(ui, me);
            }
            _ => {}
        }
        None
    }

    /// After Select All, reopens the touch menu if the touch handles are shown.
    pub(in crate::text) fn selected_all(&mut self, ui: &mut Ui, me: WidgetId) {
        if self.overlay.has_handles {
            self.open_touch_menu(ui, me);
        }
        ui.request_laid_out(me);
    }

    pub(super) fn open_touch_menu(&mut self, ui: &mut Ui, me: WidgetId) {
        self.overlay.has_handles = true;
        ui.request_laid_out(me);
        let range = self.selection.range();
        let view = self.placement.view;
        let [start, end] =
            [Caret::new(range.start), Caret::upstream(range.end)].map(|caret| self.rect_of(ui, me, caret).origin);
        let [start, end] = [start, end].map(|point| point.max(Vec2::ZERO).min(view));
        let x = if start.y == end.y { (start.x + end.x) / 2.0 } else { view.x / 2.0 };
        self.open_menu(ui, me, Vec2::new(x, start.y) / ui.scale() - Vec2::new(0.0, CLEARANCE), true);
    }

    /// Opens the menu. Returns whether it has any item to show.
    fn open_menu(&mut self, ui: &mut Ui, me: WidgetId, local: Vec2, is_touch: bool) -> bool {
        if self.overlay.menu.is_none() {
            self.overlay.menu = self.overlay.holder(ui, me).and_then(|holder| Menu::new(ui, holder));
        }
        let Some(menu) = &mut self.overlay.menu else { return false };
        let mode = self.mode;
        let can_copy = !self.selection.is_empty() && !self.mode.is_secret;
        let is_offered = [mode.is_editable, true, mode.is_editable, true];
        let is_useful = [can_copy, can_copy, true, self.selection.range().len() < self.text_layout.len()];
        let captions = ui.get(me, MENU);
        let captions = if captions == "auto" { captions_in(ui.language()) } else { &captions };
        let mut captions = captions.split([',', '，']).map(str::trim);
        menu.is_open = false;
        for (at, item) in menu.items.iter().enumerate() {
            let caption = captions.next().unwrap_or("");
            // The touch menu hides the items that the mouse menu disables.
            let is_shown = !caption.is_empty() && is_offered[at] && (is_useful[at] || !is_touch);
            ui.put(*item, "text", caption);
            ui.put(*item, props::VISIBLE, is_shown);
            ui.put(*item, props::ENABLED, is_useful[at]);
            menu.is_open |= is_shown;
        }
        _ = ui.set_state(menu.panel, "touch", is_touch);
        ui.put(menu.panel, props::LAYOUT, if is_touch { "row" } else { "column" });
        ui.put(menu.panel, props::PIVOT, if is_touch { "bottom" } else { "top-left" });
        ui.put(menu.panel, props::POS, [local.x, local.y]);
        ui.put(menu.panel, props::VISIBLE, menu.is_open);
        menu.is_open
    }
}
