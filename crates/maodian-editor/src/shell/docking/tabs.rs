//! A group of panels, under a strip of their tabs.

use maodian::{Event, MouseButton, Value, WidgetId};

use super::moving;
use crate::context::Context;
use crate::model::fault::Result;

/// The Lucide icon that stands for a panel where there is no room for its title.
pub(super) fn icon_of(panel: &str) -> &'static str {
    match panel {
        "hierarchy" => "list-tree",
        "palette" => "shapes",
        "assets" => "folder",
        "inspector" => "sliders-horizontal",
        "problems" => "triangle-alert",
        "console" => "terminal",
        "timeline" => "clapperboard",
        "data" => "braces",
        "languages" => "languages",
        "source" => "code-xml",
        "styles" => "palette",
        "slices" => "grid-3x3",
        "devices" => "monitor-smartphone",
        "project" => "package",
        _ => "panel-top",
    }
}

#[derive(Clone)]
pub(super) struct Tab {
    pub(super) panel: String,
    pub(super) header: WidgetId,
    page: WidgetId,
}

#[derive(Clone)]
pub(super) struct TabGroup {
    pub(super) name: String,
    pub(super) root: WidgetId,
    pub(super) strip: WidgetId,
    pub(super) tabs: Vec<Tab>,
    /// The window that it floats in.
    pub(super) window: Option<WidgetId>,
}

impl TabGroup {
    pub(super) fn build(context: &mut Context, name: &str, parent: WidgetId, window: Option<WidgetId>) -> Result<Self> {
        let styled = |role: &str, style: &str| [("id", format!("{role}_{name}").into()), ("style", style.into())];
        let root = context.make(parent, "Panel", &styled("area", "panel-group"))?;
        let strip = context.make(root, "Panel", &styled("strip", "panel-strip"))?;
        context.make(root, "Panel", &[("style", "panel-rule".into())])?;
        let mut tabs = Vec::new();
        for panel in context.panels.arrangement.clone().tabs(name) {
            let Some(page) = context.panels.named(panel).map(|panel| panel.page) else { continue };
            let id = format!("tab_{}", panel.replace('-', "_"));
            let properties = [("id", id.into()), ("panel", panel.into()), ("glyph", icon_of(panel).into())];
            let header = context.make(strip, "PanelTab", &properties)?;
            context.ui.add(root, page)?;
            tabs.push(Tab { panel: panel.to_owned(), header, page });
        }
        let close = context.make(strip, "ClosePanel", &[("id", format!("close_{name}").into())])?;

        let group = Self { name: name.to_owned(), root, strip, tabs, window };
        let own = group.clone();
        context.on(strip, "press", move |context, event| own.press(context, event, close))?;
        let own = group.clone();
        context.on(strip, "resize", move |context, _| own.refresh(context))?;
        let name = name.to_owned();
        context.on(close, "click", move |context, _| {
            let front = context.panels.arrangement.front(&name).unwrap_or_default().to_owned();
            super::close_panel(context, &front)
        })?;
        context.on(strip, "context", |context, event| {
            let at = [event.position.x.into(), event.position.y.into()];
            Ok(context.ui.call(context.find("tab_menu")?, "open", &at).map(drop)?)
        })?;
        Ok(group)
    }

    /// Shows the front panel. If the titles don't fit, the other tabs show icons instead.
    pub(super) fn refresh(&self, context: &mut Context) -> Result {
        if !context.ui.is_alive(self.root) {
            return Ok(());
        }
        let front = context.panels.arrangement.front(&self.name).unwrap_or_default().to_owned();
        for tab in &self.tabs {
            let properties = [
                ("caption", Value::from(context.text(&format!("panel-{}", tab.panel)))),
                ("front", (tab.panel == front).into()),
                ("compact", false.into()),
            ];
            for (name, value) in properties {
                context.put(tab.header, name, value)?;
            }
            context.put(tab.page, "visible", tab.panel == front)?;
        }
        let mut top_of = |tab: Option<&Tab>| Some(context.ui.rect(tab?.header)?.origin.y);
        if top_of(self.tabs.first()) != top_of(self.tabs.last()) {
            for tab in self.tabs.iter().filter(|tab| tab.panel != front) {
                context.put(tab.header, "compact", true)?;
            }
        }
        Ok(())
    }

    fn press(&self, context: &mut Context, event: &Event, close: WidgetId) -> Result {
        if context.ui.is_within(event.target, close) {
            return Ok(());
        }
        let tab = self.tabs.iter().find(|tab| context.ui.is_within(event.target, tab.header));
        let front = context.panels.arrangement.front(&self.name).unwrap_or_default().to_owned();
        let panel = tab.map_or(front, |tab| tab.panel.clone());
        if event.button == MouseButton::Middle {
            return if tab.is_some() { super::close_panel(context, &panel) } else { Ok(()) };
        }
        super::open_panel(context, &panel)?;
        match (event.button, tab, self.window) {
            (MouseButton::Primary, Some(_), _) => moving::drag_tab(context, event.position, panel),
            (MouseButton::Primary, None, Some(window)) => moving::drag_window(context, event.position, window),
            _ => {}
        }
        Ok(())
    }
}
