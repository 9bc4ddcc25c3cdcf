//! Which panel keys act on.

use maodian::WidgetId;
use maodian_document::NodeId;

use super::areas::Widgets;
use super::handles::Handles;
use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

/// What the canvas is called where a panel's name is expected.
pub(crate) const CANVAS: &str = "canvas";

/// The panels that show the selected elements, or add to them. Only there do keys edit those elements.
pub(crate) const ELEMENT_PANELS: &[&str] = &[CANVAS, "hierarchy", "inspector", "timeline", "palette", "styles"];

/// What was last seen, to notice a change.
#[derive(Default)]
struct Seen {
    widget: Option<WidgetId>,
    selection: Vec<NodeId>,
}

pub(crate) fn install(context: &mut Context) -> Result {
    context.on(context.ui.root(), "press", |context, event| {
        focus_around(context, event.target);
        Ok(())
    })?;
    context.watch(Changes::FRAME, |context, _| {
        let widget = context.ui.focused();
        let before = std::mem::replace(&mut context.state::<Seen>().widget, widget);
        if let Some(widget) = widget.filter(|_| before != widget) {
            focus_around(context, widget);
        }
        Ok(())
    });
    context.watch(Changes::SELECTION, follow_selection);
    context.watch(Changes::PANELS | Changes::PROJECT, |context, _| {
        if !context.shows_panel(context.focused_panel()) {
            context.focus_panel(CANVAS);
        }
        Ok(())
    });
    context.show("focused_panel", CANVAS)
}

fn focus_around(context: &mut Context, widget: WidgetId) {
    let pages = context.panels.all.iter().map(|panel| (panel.name.as_str(), panel.page));
    let canvas = (CANVAS, Widgets::of(context).canvas_area);
    let name = pages.chain([canvas]).find(|(_, page)| context.ui.is_within(widget, *page)).map(|it| it.0.to_owned());
    if let Some(name) = name {
        context.focus_panel(&name);
    }
}

/// When a panel selects a widget, as dropping an image on the canvas does, the next key is meant for that widget.
fn follow_selection(context: &mut Context, _: Changes) -> Result {
    let selection = context.tab.selection.clone();
    let before = std::mem::replace(&mut context.state::<Seen>().selection, selection);
    let is_new = !context.tab.selection.is_empty() && before != context.tab.selection;
    if is_new && !ELEMENT_PANELS.contains(&context.focused_panel()) && !context.ui.holds_keys() {
        context.focus_panel(CANVAS);
    }
    Ok(())
}

impl Context {
    /// The name of the panel that keys act on, or `canvas`. It is the one that was last pressed or typed in.
    pub fn focused_panel(&self) -> &str {
        &self.panels.focused
    }

    /// Has keys act on a panel, or on `canvas`.
    pub fn focus_panel(&mut self, name: &str) {
        if self.panels.focused != name {
            self.panels.focused = name.to_owned();
            let shown = self.show("focused_panel", name);
            self.report(shown);
            // Rename and Find uses go back to the selected element.
            if name == CANVAS {
                self.tab.subject = None;
            }
            self.changed(Changes::TABS);
        }
    }
}
