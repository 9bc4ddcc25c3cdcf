//! The areas of the window, and the panels in them.

use maodian::WidgetId;

use super::state::Context;
use crate::model::changes::Changes;
use crate::model::fault::Result;

/// The panes that a splitter resizes, with the property that it changes.
pub(crate) const PANES: [(&str, &str); 5] =
    [("left", "width"), ("lower_left", "height"), ("right", "width"), ("bottom", "height"), ("beside", "width")];

/// Where a panel goes. Panels in one area share it as tabs.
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
    /// Beside the canvas, where it takes half the room. It starts closed.
    Beside,
}

impl Area {
    pub(crate) const ALL: [Self; 5] = [Self::Left, Self::LowerLeft, Self::Right, Self::Bottom, Self::Beside];

    pub(crate) fn pane(self, context: &mut Context) -> WidgetId {
        context.state::<AreaWidgets>().panes[self as usize]
    }

    pub(crate) fn tab_strip(self, context: &mut Context) -> WidgetId {
        context.state::<AreaWidgets>().tab_strips[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        PANES[self as usize].0
    }

    /// The command, and the setting, that opens and closes it.
    pub(crate) fn switch(self) -> &'static str {
        match self {
            Self::Left | Self::LowerLeft => "show-left",
            Self::Right => "show-right",
            Self::Bottom => "show-bottom",
            Self::Beside => "show-beside",
        }
    }
}

/// The widgets of each area, in the order of `Area::ALL`, and the tab of each panel that has been added.
#[derive(Default)]
pub(crate) struct AreaWidgets {
    panes: Vec<WidgetId>,
    tab_strips: Vec<WidgetId>,
    panels: Vec<(String, WidgetId)>,
}

impl AreaWidgets {
    pub(crate) fn install(context: &mut Context) -> Result {
        let find_all = |prefix: &str| -> Result<Vec<WidgetId>> {
            PANES.iter().map(|(name, _)| context.find(&format!("{prefix}_{name}"))).collect()
        };
        let widgets = Self { panes: find_all("pane")?, tab_strips: find_all("area")?, panels: Vec::new() };
        *context.state() = widgets;
        Ok(())
    }

    fn tab_of(&self, panel: &str) -> Option<WidgetId> {
        self.panels.iter().find(|(name, _)| name == panel).map(|(_, tab)| *tab)
    }
}

impl Context {
    /// Opens a layout of the chrome, and makes its first widget a panel, whose title is the message `panel-NAME`.
    ///
    /// # Errors
    /// When the layout doesn't load.
    pub fn add_panel(&mut self, area: Area, name: &str, layout: &str) -> Result<WidgetId> {
        let tabs = area.tab_strip(self);
        let panel = self.ui.open(layout)?;
        let tab = self.make(tabs, "Tab", &[("id", format!("panel_{name}").into()), ("value", name.into())])?;
        self.ui.bind_message(tab, "text", &format!("panel-{name}"))?;
        self.ui.add(tab, panel)?;
        self.state::<AreaWidgets>().panels.push((name.to_owned(), tab));
        if self.settings.get::<String>(&format!("front.{}", area.name())).is_some_and(|front| front == name) {
            self.ui.set(tabs, "value", name)?;
        }
        Ok(panel)
    }

    /// Brings a panel to the front of its area, and opens that.
    ///
    /// # Errors
    /// When there is no such panel.
    pub fn show_panel(&mut self, name: &str) -> Result {
        let tab = self.state::<AreaWidgets>().tab_of(name);
        let tab = tab.ok_or_else(|| maodian::Error::new(format!("there is no panel `{name}`")))?;
        for area in Area::ALL {
            let tabs = area.tab_strip(self);
            if self.ui.parent(tab) == Some(tabs) {
                self.put(tabs, "value", name)?;
                self.set_open(area, true);
                self.changed(Changes::PANELS);
            }
        }
        Ok(())
    }

    /// Whether a panel is in view, and so has to keep up with changes.
    pub fn shows_panel(&self, name: &str) -> bool {
        self.peek::<AreaWidgets>().and_then(|areas| areas.tab_of(name)).is_some_and(|panel| self.ui.is_shown(panel))
    }

    /// Whether an area is open.
    pub fn is_open(&self, area: Area) -> bool {
        self.settings.get(area.switch()).unwrap_or(area != Area::Beside)
    }

    /// Opens or closes an area.
    pub fn set_open(&mut self, area: Area, is_open: bool) {
        self.settings.set(area.switch(), is_open);
        self.changed(Changes::VIEW);
    }
}
