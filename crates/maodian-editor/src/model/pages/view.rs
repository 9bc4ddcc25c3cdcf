//! The pages that a tab shows, and how a preview is turned to them.

use maodian_document::Node;

use super::Switch;
use super::condition::is_shown_on;
use crate::model::preview::Preview;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PageView {
    /// The page that the user has picked for each switch. The last one is being edited.
    pub(crate) picked: Vec<(Switch, String)>,
    /// Whether edits go to all of that switch's pages instead.
    pub(crate) edits_all: bool,
}

impl PageView {
    /// The page that the user picked last.
    pub(crate) fn active(&self) -> Option<(&Switch, &str)> {
        self.picked.last().map(|(switch, page)| (switch, page.as_str()))
    }

    pub(crate) fn pick(&mut self, switch: &Switch, page: &str) {
        self.picked.retain(|(known, _)| known != switch);
        self.picked.push((switch.clone(), page.to_owned()));
    }

    /// Whether a widget is not on one of the picked pages.
    pub(crate) fn hides(&self, widget: Node<'_>) -> bool {
        self.picked.iter().any(|(switch, page)| !is_shown_on(widget, switch, page))
    }

    /// Turns a newly loaded preview to the picked pages.
    pub(crate) fn apply(&self, preview: &mut Preview) {
        for (switch, page) in &self.picked {
            for widget in preview.copies(switch.holder) {
                _ = match &switch.parameter {
                    Some(name) => preview.ui.set(widget, name.as_str(), page),
                    None => preview.ui.set_animated(widget, "page", page),
                };
            }
        }
        if self.picked.is_empty() {
            return;
        }
        // The widgets of the first page would stay for their closing animations, and no time passes in the model.
        let ui = &mut preview.ui;
        ui.refresh_bindings();
        let leaving = ui.descendants(ui.root()).filter(|widget| ui.is_leaving(*widget));
        for timeline in leaving.flat_map(|widget| ui.timelines(widget)).collect::<Vec<_>>() {
            if ui.animation(timeline).is_some_and(|info| info.is_playing) {
                _ = ui.finish(timeline);
            }
        }
    }
}
