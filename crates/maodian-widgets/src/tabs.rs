//! Pages with a strip of headers to switch between them.

use maodian_core::props::{ENABLED, FOCUSABLE, SIZE, STYLE, VISIBLE};
use maodian_core::{
    AccessibleRole, Event, Input, Key, Kind, Modifiers, MouseButton, PadAction, PropertyKey, Result, Ui, Value, Widget,
    WidgetId, WidgetType,
};

use crate::controls::{
    Command, LABEL, LABELLED, ancestors, change, cycle_among, icon_name, is_a, is_same_choice, name_row, set_state,
    show_part, show_text, step_among, typed_like,
};
use crate::icon::{ICON, WITH_ICON, show_icon};

maodian_core::keywords! {
    /// The side that the headers are on.
    enum Strip {
        Top = "top",
        Bottom = "bottom",
        Left = "left",
        Right = "right",
    }
}

maodian_core::properties! {
    TABS;
    /// The current `Tab`'s `value`, or its number from 1 if it has none. With no match, the first tab is shown.
    VALUE: Value = "value", Kind::Data, "", [NOTIFY];
    /// The side that the headers are on. The widget is in the state of that name, and with `left` or `right` also in
    /// `vertical`.
    STRIP: Strip = "strip", Strip::KIND, "top", [NOTIFY];
}

maodian_core::properties! {
    TAB;
    /// What its `Tabs`' `value` is while this is the current page.
    TAB_VALUE: Value = "value", Kind::Data, "", [NOTIFY];
    /// Whether it has a header. Use this to hide a tab, since `Tabs` sets each page's `visible` itself.
    LISTED: bool = "listed", Kind::Bool, "true", [NOTIFY];
    /// Whether its header has a close button. That button and a middle click emit `close`.
    CLOSABLE: bool = "closable", Kind::Bool, "false", [NOTIFY];
}

pub(crate) fn tabs_type() -> WidgetType {
    WidgetType::new("Tabs", "Shows one of its `Tab`s, under a strip of their headers.", Tabs::default)
        .role(AccessibleRole::Hidden)
        .part_role("strip", AccessibleRole::TabList)
        .part_role("tab", AccessibleRole::Tab)
        .properties(TABS)
        .part("strip", "The `ScrollView` that holds the headers. It takes the focus.")
        .part("rule", "The `Panel` between the strip and the page.")
        .repeated_part("tab", "A header, which is a `Panel`; `selected` for the current page.")
        .repeated_part("icon", "A header's `Icon`.")
        .repeated_part("label", "A header's `Label`.")
        .repeated_part("close", "The `Mark` that closes a tab.")
        .repeated_part("indicator", "The `Panel` that marks the current header.")
        .part("body", "The `Panel` that holds the pages.")
        .hears_children()
        .theme(include_str!("tabs.xml"))
}

pub(crate) fn tab_type() -> WidgetType {
    WidgetType::new("Tab", "A page of `Tabs`. Its text and icon are shown in its header.", || Tab)
        .role(AccessibleRole::TabPanel)
        .properties(LABELLED)
        .properties(WITH_ICON)
        .properties(TAB)
        .part("tab", "Its header in the strip.")
        .part("icon", "Its header's `Icon`.")
        .part("label", "Its header's `Label`.")
        .part("close", "The `Mark` that closes it.")
        .part("indicator", "The `Panel` that marks its header while it is current.")
        .event("close", "The player asked to close it. It bubbles; remove the tab in a handler.")
        .decoration()
        .default(SIZE, "100% 100%")
        .hears(ENABLED)
        .hears(STYLE)
}

struct Tab;

impl Widget for Tab {
    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        let Some(tabs) = ancestors(ui, me).find(|above| is_a(ui, *above, "Tabs")) else { return };
        if property != STYLE {
            return ui.request_laid_out(tabs);
        }
        // The new style may hold other `Part`s for the header.
        ui.with(tabs, |tabs: &mut Tabs, ui| {
            if let Some(page) = tabs.pages.iter().find(|page| page.tab == me) {
                ui.skin_part_by(page.header, me);
            }
        });
    }
}

#[derive(Default)]
struct Tabs {
    strip: Option<WidgetId>,
    pages: Vec<Page>,
    current: Option<usize>,
}

#[derive(Clone, Copy)]
struct Page {
    tab: WidgetId,
    header: WidgetId,
    icon: WidgetId,
    label: WidgetId,
    close: WidgetId,
    indicator: WidgetId,
}

impl Page {
    fn new(ui: &mut Ui, strip: WidgetId, tab: WidgetId) -> Result<Self> {
        let header = ui.add_part(ui.part(strip, "content").unwrap_or(strip), "Panel", "tab")?;
        ui.skin_part_by(header, tab);
        let icon = ui.add_part(header, "Icon", "icon")?;
        let label = ui.add_part(header, "Label", "label")?;
        let close = ui.add_part(header, "Mark", "close")?;
        let indicator = ui.add_part(header, "Panel", "indicator")?;
        Ok(Self { tab, header, icon, label, close, indicator })
    }

    fn show(self, ui: &mut Ui, index: usize, value: Value, is_current: bool) {
        let text = ui.shown_text(self.tab, LABEL);
        let icon = icon_name(&ui.get(self.tab, ICON));
        let item = Value::map([("value", value), ("text", text.clone().into()), ("icon", icon)]);
        name_row(ui, self.header, item, index);
        ui.put(self.tab, VISIBLE, is_current);
        ui.put(self.header, VISIBLE, ui.get(self.tab, LISTED));
        ui.put(self.header, ENABLED, ui.get(self.tab, ENABLED));
        ui.put(self.close, VISIBLE, ui.get(self.tab, CLOSABLE));
        show_part(ui, self.indicator, is_current);
        set_state(ui, self.header, "selected", is_current);
        show_text(ui, self.label, text);
        show_icon(ui, self.icon, ui.get(self.tab, ICON));
    }

    fn is_offered(self, ui: &Ui) -> bool {
        ui.get(self.tab, LISTED) && ui.get(self.tab, ENABLED)
    }
}

impl Tabs {
    fn value_of(&self, ui: &Ui, index: usize) -> Value {
        let value = ui.get(self.pages[index].tab, TAB_VALUE);
        if value.is_nil() { (index + 1).into() } else { value }
    }

    fn match_pages(&mut self, ui: &mut Ui, me: WidgetId, strip: WidgetId) -> Result {
        let tabs: Vec<WidgetId> = ui.children(me).filter(|child| is_a(ui, *child, "Tab")).collect();
        // A header stays with its tab, which may have given it children.
        for page in self.pages.extract_if(.., |page| !tabs.contains(&page.tab)) {
            _ = ui.remove(page.header);
        }
        for (index, tab) in tabs.into_iter().enumerate() {
            let known = self.pages[index..].iter().position(|page| page.tab == tab);
            let page = match known {
                Some(0) => continue,
                Some(further) => self.pages.remove(index + further),
                None => Page::new(ui, strip, tab)?,
            };
            self.pages.insert(index, page);
            ui.insert(strip, page.header, index)?;
        }
        Ok(())
    }

    fn refresh(&mut self, ui: &mut Ui, me: WidgetId) {
        let Some(strip) = self.strip else { return };
        let matched = self.match_pages(ui, me, strip);
        ui.report_failure(matched);
        let value = ui.get(me, VALUE);
        let count = self.pages.len();
        let named = (0..count).find(|index| is_same_choice(&self.value_of(ui, *index), &value));
        let current = named.or_else(|| step_among(count, None, true, |index| self.pages[index].is_offered(ui)));
        let had_focus = ui.focused().is_some_and(|focused| ui.is_within(focused, me));
        for (index, page) in self.pages.iter().enumerate() {
            page.show(ui, index, self.value_of(ui, index), Some(index) == current);
        }
        // If the page that held the focus was just hidden, move the focus to the strip.
        if had_focus && ui.focused().is_none() {
            ui.focus(strip);
        }
        let before = std::mem::replace(&mut self.current, current);
        if let Some(current) = current.filter(|current| before.is_some_and(|before| before != *current)) {
            ui.reveal(self.pages[current].header, None);
        }
    }

    fn select(&mut self, ui: &mut Ui, me: WidgetId, index: Option<usize>) -> bool {
        if let Some(index) = index.filter(|index| Some(*index) != self.current) {
            change(ui, me, VALUE, typed_like(self.value_of(ui, index), &ui.get(me, VALUE)));
        }
        index.is_some()
    }

    fn page_at(&self, ui: &Ui, source: WidgetId) -> Option<usize> {
        self.pages.iter().position(|page| ui.is_within(source, page.header))
    }
}

fn is_vertical(ui: &Ui, me: WidgetId) -> bool {
    matches!(ui.get(me, STRIP), Strip::Left | Strip::Right)
}

impl Widget for Tabs {
    fn created(&mut self, ui: &mut Ui, me: WidgetId) -> Result {
        let strip = ui.add_part(me, "ScrollView", "strip")?;
        ui.put(strip, FOCUSABLE, true);
        self.strip = Some(strip);
        ui.add_part(me, "Panel", "rule")?;
        let body = ui.add_part(me, "Panel", "body")?;
        self.changed(ui, me, STRIP.key());
        ui.set_content(me, body)
    }

    fn changed(&mut self, ui: &mut Ui, me: WidgetId, property: PropertyKey) {
        if property != STRIP {
            return self.refresh(ui, me);
        }
        for side in [Strip::Top, Strip::Bottom, Strip::Left, Strip::Right] {
            set_state(ui, me, side.name(), side == ui.get(me, STRIP));
        }
        set_state(ui, me, "vertical", is_vertical(ui, me));
    }

    fn children_changed(&mut self, ui: &mut Ui, me: WidgetId) {
        self.refresh(ui, me);
    }

    fn laid_out(&mut self, ui: &mut Ui, me: WidgetId) {
        self.refresh(ui, me);
    }

    fn input(&mut self, ui: &mut Ui, me: WidgetId, input: &Input) -> bool {
        let command = Command::in_reading_order(ui, me, input).filter(|_| ui.focused() == Some(me));
        let count = self.pages.len();
        let is_offered = |index: usize| self.pages[index].is_offered(ui);
        let to = match (input, command, is_vertical(ui, me)) {
            (Input::Pad(action @ (PadAction::Next | PadAction::Previous)), ..) => {
                cycle_among(count, self.current, *action == PadAction::Next, is_offered)
            }
            (Input::Key(Key::Tab, held), ..) if held.contains(Modifiers::CTRL) => {
                cycle_among(count, self.current, !held.contains(Modifiers::SHIFT), is_offered)
            }
            (_, Some(Command::Right), false) | (_, Some(Command::Down), true) => {
                step_among(count, self.current, true, is_offered)
            }
            (_, Some(Command::Left), false) | (_, Some(Command::Up), true) => {
                step_among(count, self.current, false, is_offered)
            }
            (_, Some(Command::First), _) => step_among(count, None, true, is_offered),
            (_, Some(Command::Last), _) => step_among(count, None, false, is_offered),
            _ => None,
        };
        self.select(ui, me, to)
    }

    fn event(&mut self, ui: &mut Ui, me: WidgetId, event: &mut Event) {
        let is_middle = event.name == "press" && event.button == MouseButton::Middle;
        let Some(index) = self.page_at(ui, event.source).filter(|_| event.name == "click" || is_middle) else { return };
        let page = self.pages[index];
        if ui.get(page.tab, CLOSABLE) && (is_middle || ui.is_within(event.source, page.close)) {
            ui.emit(Event::new("close", page.tab).with("value", self.value_of(ui, index)));
        } else if !is_middle {
            self.select(ui, me, Some(index));
        }
    }
}
