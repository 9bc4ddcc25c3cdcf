//! `Tooltip` and `DragGhost`: the frames that the core shows over the screen.

use maodian_core::{AccessibleRole, PropertyKey, Result, Text, Ui, Widget, WidgetId, WidgetType, props};

use crate::caption::TEXT;

maodian_core::properties! {
    TOOLTIP;

    /// The text of a plain tooltip, taken from the `tooltip` property of the widget that it describes.
    TIP_TEXT: Text = "text", maodian_core::Kind::Text, "", [NOTIFY] [SHOWN];
}

pub(crate) fn tooltip_type() -> WidgetType {
    let doc = "Inside a widget, its one child is that widget's tooltip. Its styles skin the frame of every tooltip. \
               The frame is in the state `bare` if the content sets its own `background`.";
    WidgetType::new("Tooltip", doc, Tooltip::default)
        .role(AccessibleRole::Tooltip)
        .shows_tooltips(TIP_TEXT)
        .properties(TOOLTIP)
        .default(props::LAYOUT, "column")
        .part("label", "The text of a plain tooltip.")
        .theme(include_str!("overlay.xml"))
}

pub(crate) fn ghost_type() -> WidgetType {
    let doc = "Inside a `draggable` widget, its one child follows the pointer during a drag. Its styles skin the \
               frame of every drag ghost.";
    WidgetType::new("DragGhost", doc, || ()).shows_drag_ghosts().default(props::LAYOUT, "column").isolated()
}

#[derive(Default)]
struct Tooltip {
    label: Option<WidgetId>,
}

impl Tooltip {
    fn show_text(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let label = self.label.map_or_else(|| ui.add_part(me, "Label", "label"), Ok)?;
        self.label = Some(label);
        ui.set(label, TEXT, ui.shown_text(me, TIP_TEXT))
    }
}

impl Widget for Tooltip {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, _: PropertyKey) {
        let shown = self.show_text(ui, me);
        ui.report_failure(shown);
    }
}
