//! An entry of a menu, and the line between entries.

use maodian_core::props::CHECKABLE;
use maodian_core::{
    AccessibleRole, Diagnostic, Event, Key, Kind, PropertyKey, Result, Text, Ui, Widget, WidgetId, WidgetType,
};

use super::chain;
use crate::choice::{self, GROUP, GROUPED};
use crate::controls::{LABEL, LABELLED, is_for, show_text};
use crate::icon::{ICON, WITH_ICON, show_icon};

maodian_core::properties! {
    pub(super) MENU_ITEM;
    /// A key such as `ctrl+s`, shown beside the text. Under a `MenuBar` that is shown, the key clicks the item.
    SHORTCUT: Text = "shortcut", Kind::Text, "", [NOTIFY];
    /// Whether a click turns `checked` on and off. An item with a `group` is always checkable.
    TOGGLES: bool = "checkable", Kind::Bool, "false", [];
}

pub(crate) fn widget_type() -> WidgetType {
    let doc = "An entry of a menu. A click on it closes the menu. It is `selected` while it is highlighted.";
    WidgetType::new("MenuItem", doc, MenuItem::default)
        .role(AccessibleRole::MenuItem)
        .properties(LABELLED)
        .properties(WITH_ICON)
        .properties(CHECKABLE)
        .properties(GROUPED)
        .properties(MENU_ITEM)
        .part("gutter", "The `Panel` before the text, which holds the mark and the icon.")
        .part("mark", "The `Mark` that shows that it is checked.")
        .part("icon", "Its `Icon`.")
        .part("label", "The `Label` with its text.")
        .part("shortcut", "The `Label` with its key.")
        .part("arrow", "The `Mark` that points to a submenu.")
}

pub(crate) fn separator_type() -> WidgetType {
    WidgetType::new("Separator", "A thin line across a menu or any other column.", || Separator)
        .part("line", "The `Panel` that is seen.")
        .decoration()
}

struct Separator;

impl Widget for Separator {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        ui.add_part(me, "Panel", "line").map(drop)
    }
}

#[derive(Default)]
struct MenuItem {
    /// The icon, the label and the shortcut.
    parts: Option<[WidgetId; 3]>,
}

/// Formats a shortcut for display: `ctrl+page-up` becomes `Ctrl+Page Up`.
fn formatted(shortcut: &str) -> Text {
    let mut starts_word = true;
    let spell = |character: char| {
        let is_gap = character == '-' && !starts_word;
        let formatted = if starts_word { character.to_ascii_uppercase() } else { character };
        starts_word = is_gap || character == '+';
        if is_gap { ' ' } else { formatted }
    };
    shortcut.chars().map(spell).collect()
}

impl Widget for MenuItem {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let gutter = ui.add_part(me, "Panel", "gutter")?;
        ui.add_part(gutter, "Mark", "mark")?;
        let icon = ui.add_part(gutter, "Icon", "icon")?;
        self.parts = Some([icon, ui.add_part(me, "Label", "label")?, ui.add_part(me, "Label", "shortcut")?]);
        ui.add_part(me, "Mark", "arrow")?;
        for property in [LABEL.key(), ICON.key(), SHORTCUT.key()] {
            self.changed(ui, me, property);
        }
        Ok(())
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let Some([icon, label, shortcut]) = self.parts else { return };
        if property == LABEL {
            show_text(ui, label, ui.shown_text(me, LABEL));
        } else if property == ICON {
            show_icon(ui, icon, ui.get(me, ICON));
            crate::controls::set_state(ui, me, "with-icon", ui.get(icon, maodian_core::props::VISIBLE));
        } else if property == SHORTCUT {
            let chord = ui.get(me, SHORTCUT);
            if !chord.is_empty() && Key::parse_chord(&chord).is_none() {
                let warning = Diagnostic::warning(format!("`{chord}` is not a key such as `ctrl+s` or `f5`"));
                ui.report(warning.maybe_at(ui.place_of(me).cloned()));
            }
            show_text(ui, shortcut, formatted(&chord));
        } else {
            choice::keep_exclusive(ui, me);
        }
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        if event.name != "click" || !is_for(ui, me, event) {
            return;
        }
        if ui.get(me, TOGGLES) || !ui.get(me, GROUP).is_empty() {
            choice::toggle(ui, me);
        }
        if let Some(menu) = chain::outermost(ui, me) {
            chain::close(ui, menu);
        }
    }
}
