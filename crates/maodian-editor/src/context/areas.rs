//! The panels: adding, showing and closing them. The shell's `docking` lets the user rearrange them.

use maodian::{Vec2, WidgetId};

use super::focus::CANVAS;
use super::handles::{Handles, handles};
use super::state::Context;
use crate::model::arrangement::{Arrangement, HOMES};
use crate::model::changes::Changes;
use crate::model::fault::Result;
use crate::model::request::Request;
use crate::model::settings::Settings;

/// The name of the setting that keeps the arrangement.
const SETTING: &str = "panels";

/// Where a panel goes, until the user moves it. Panels in one area share it as tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// With the hierarchy.
    Left,
    /// With the palette.
    LowerLeft,
    /// With the inspector.
    Right,
    /// Under the canvas.
    Bottom,
    /// Beside the canvas, where it takes half the room. A panel here starts closed.
    Beside,
}

impl Area {
    /// The name of its group.
    pub(crate) fn name(self) -> &'static str {
        HOMES[self as usize]
    }
}

handles! {
    pub(crate) struct Widgets {
        canvas_area,
        docks,
        floats,
        shelf,
    }
}

#[derive(Clone)]
pub(crate) struct Panel {
    pub(crate) name: String,
    pub(crate) home: Area,
    /// The widget that holds its content, and moves from group to group.
    pub(crate) page: WidgetId,
}

pub(crate) struct Panels {
    pub(crate) all: Vec<Panel>,
    pub(crate) arrangement: Arrangement,
    /// The panel, or the canvas, that keys act on.
    pub(super) focused: String,
}

impl Panels {
    pub(crate) fn new(settings: &Settings) -> Self {
        let stored = settings.get::<String>(SETTING).and_then(|text| Arrangement::parse(&text));
        Self { all: Vec::new(), arrangement: stored.unwrap_or_default(), focused: CANVAS.into() }
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Panel> {
        self.all.iter().find(|panel| panel.name == name)
    }
}

impl Context {
    /// Opens a layout of the chrome, and makes its first widget a panel, whose title is the message `panel-NAME`.
    ///
    /// # Errors
    /// When the layout doesn't load.
    pub fn add_panel(&mut self, area: Area, name: &str, layout: &str) -> Result<WidgetId> {
        let content = self.ui.open(layout)?;
        let properties = [("id", format!("panel_{name}").into()), ("dock", "fill".into()), ("clip", true.into())];
        let page = self.make(Widgets::of(self).shelf, "Panel", &properties)?;
        self.ui.add(page, content)?;
        self.panels.all.push(Panel { name: name.to_owned(), home: area, page });
        self.panels.arrangement.install(name, area.name(), area != Area::Beside);
        self.changed(Changes::PANELS);
        Ok(content)
    }

    /// Opens a panel where it last was, in front of its group.
    ///
    /// # Errors
    /// When there is no such panel.
    pub fn show_panel(&mut self, name: &str) -> Result {
        let arrangement = &self.panels.arrangement;
        let group = arrangement.group_of(name).filter(|_| self.panels.named(name).is_some());
        let group = group.ok_or_else(|| maodian::Error::new(format!("there is no panel `{name}`")))?;
        if let Some(side) = arrangement.side_of(group) {
            self.settings.set(&format!("show-{}", side.name()), true);
        }
        self.rearrange(|arrangement| arrangement.show(name))
    }

    /// Whether a panel is in view, and so has to keep up with changes.
    pub fn shows_panel(&self, name: &str) -> bool {
        self.panels.named(name).is_some_and(|panel| self.ui.is_shown(panel.page))
    }

    /// Changes where the panels are, shows that at once, and remembers it.
    pub(crate) fn rearrange(&mut self, change: impl FnOnce(&mut Arrangement)) -> Result {
        self.remember_panels(change);
        self.changed(Changes::PANELS);
        self.request(Request::ShowPanels)
    }

    /// Notes a change that the widgets already show, such as a splitter's move.
    pub(crate) fn remember_panels(&mut self, change: impl FnOnce(&mut Arrangement)) {
        let before = self.panels.arrangement.clone();
        change(&mut self.panels.arrangement);
        if self.panels.arrangement != before {
            self.settings.set(SETTING, self.panels.arrangement.to_text());
        }
    }

    /// Whether a floating panel lies over `widget` at a point of the chrome.
    pub(crate) fn is_covered(&mut self, widget: WidgetId, point: Vec2) -> bool {
        let windows: Vec<_> = self.ui.children(Widgets::of(self).floats).collect();
        let mut from_front = windows.into_iter().rev();
        let window = from_front.find(|window| self.ui.rect(*window).is_some_and(|rect| rect.contains(point)));
        window.is_some_and(|window| !self.ui.is_within(widget, window))
    }
}
