//! Brings what is selected into view: a hidden window, another page, a menu, a tooltip, the row of an empty list.
//!
//! Nothing here is taken back. Once the selection has left what was revealed, the preview is loaded again.

use maodian::props::{BACKGROUND, COLOR, FONT, FONT_SIZE, PAGE, PAGES, TO, TOOLTIP_SIDE, VISIBLE};
use maodian::{Named, Target, TooltipSide, Ui, Value, WidgetId};
use maodian_document::{Document, Node, NodeId};

use super::preview::Preview;
use super::tab::TabState;

/// How many rows stand in for the items of an empty list.
const SAMPLE_ROWS: i64 = 3;
/// The room between a widget and what is shown beside it.
const GAP: f32 = 6.0;

/// Whether an element's child is shown apart from the widget that the element is written in.
pub(crate) fn is_overlay(node: Node<'_>) -> bool {
    matches!(node.name(), "Tooltip" | "DragGhost")
}

impl Preview {
    /// The elements that must be in view, outermost first.
    fn wanted<'a>(&self, document: &'a Document, tab: &TabState) -> Vec<Node<'a>> {
        let is_on_canvas =
            |node: &Node<'_>| node.outwards().any(|it| it.parent().is_some() && self.widget(it.id()).is_some());
        let selected = tab.selection.last().and_then(|node| document.node(*node)).filter(is_on_canvas);
        let selected = selected.map(|node| node.children().next().filter(|_| is_overlay(node)).unwrap_or(node));
        let default = tab.edited_component.as_ref().map(|inside| inside.component).or(self.first_hidden);
        let innermost = selected.or_else(|| document.node(default?));
        let mut chain: Vec<_> = innermost.into_iter().flat_map(Node::outwards).collect();
        chain.reverse();
        // A page that the user has picked is shown as it is.
        chain.truncate(chain.iter().take_while(|node| !tab.pages.hides(**node)).count());
        chain
    }

    /// Whether something is revealed that the selection no longer asks for.
    pub(crate) fn reveals_too_much(&self, document: &Document, tab: &TabState) -> bool {
        let wanted = self.wanted(document, tab);
        self.revealed.iter().any(|node| wanted.iter().all(|it| it.id() != *node))
    }

    /// Whether an element is in view, or open, only because of the selection.
    pub(crate) fn is_revealed(&self, node: Node<'_>) -> bool {
        node.outwards().any(|outer| outer.name() != "Component" && self.revealed.contains(&outer.id()))
    }

    /// Shows the selected element and the tabs that the user has turned to.
    pub(crate) fn reveal(&mut self, document: &Document, tab: &TabState) {
        for page in tab.open_pages.iter().filter(|page| page.is_current(document)) {
            if let Some(widget) = self.widget(page.tab) {
                turn_to(&mut self.ui, widget);
            }
        }
        let keeps_page = tab.condition.as_ref().is_some_and(|(attribute, _)| *attribute == "if-page");
        for node in self.wanted(document, tab) {
            if self.reveal_element(node, keeps_page) {
                self.revealed.push(node.id());
            }
        }
        // Bindings that find no data in a sample row are no faults of the layout.
        self.take_problems();
    }

    /// Returns whether anything had to change.
    fn reveal_element(&mut self, node: Node<'_>, keeps_page: bool) -> bool {
        let is_built = self.widget(node.id()).is_none() && self.build_beside_owner(node).is_some();
        let Some(widget) = self.widget(node.id()) else {
            let skinned = node.parent().filter(|_| node.name() == "Part").and_then(|owner| self.widget(owner.id()));
            return skinned.is_some_and(|owner| open_dropdown(&mut self.ui, owner));
        };
        let ui = &mut self.ui;
        let lineage: Vec<_> = std::iter::successors(Some(widget), |inner| ui.parent(*inner)).collect();
        let mut has_changed = is_built;
        for outer in lineage.into_iter().rev() {
            has_changed |= unhide(ui, outer);
            has_changed |= !keeps_page && go_to_page_of(ui, outer);
            has_changed |= open_menu(ui, outer);
            has_changed |= outer != widget && open_dropdown(ui, outer);
        }
        let has_samples = give_sample_rows(ui, widget);
        if has_changed || has_samples {
            ui.rect(widget);
            self.match_elements();
        }
        if is_built || has_samples {
            self.name_empty_texts(node);
        }
        has_changed || has_samples
    }

    /// Builds a tooltip's or a ghost's content, or a row that no item calls for, and shows it beside its owner.
    fn build_beside_owner(&mut self, node: Node<'_>) -> Option<()> {
        let parent = node.parent()?;
        let owner = self.widget(if is_overlay(parent) { parent.parent()? } else { parent }.id())?;
        let ui = &self.ui;
        let templates = if is_overlay(parent) { ui.overlay_templates(owner) } else { ui.templates(owner) };
        let names = [("item", Named::Value(1.into())), ("index", Named::Value(1.into()))];
        let content = templates.iter().find_map(|template| {
            let built = self.ui.create_row(template, if is_overlay(parent) { &[] } else { &names }).ok()?;
            if self.element_of(built) == Some(node.id()) {
                return Some(built);
            }
            _ = self.ui.remove(built);
            None
        })?;
        let frame = make_frame(&mut self.ui, owner, content, if is_overlay(parent) { parent.name() } else { "Panel" })?;
        self.frames.push(frame);
        self.match_elements();
        Some(())
    }

    /// Shows the expression in place of each text in `top` that is empty for lack of data.
    fn name_empty_texts(&mut self, top: Node<'_>) {
        for node in top.subtree() {
            let Some(expression) = node.get("text").and_then(|it| it.strip_prefix('{')?.strip_suffix('}')) else {
                continue;
            };
            for widget in self.copies(node.id()) {
                if self.ui.value(widget, "text").is_ok_and(|text| text.as_str() == Some("")) {
                    _ = self.ui.set_animated(widget, "text", expression);
                }
            }
        }
    }
}

/// Makes a `Tab` the current one of its `Tabs`. Returns whether the widget is one.
fn turn_to(ui: &mut Ui, page: WidgetId) -> bool {
    let is_tab = |ui: &Ui, widget| ui.type_name(widget) == Some("Tab");
    let Some(tabs) = ui.parent(page).filter(|it| is_tab(ui, page) && ui.type_name(*it) == Some("Tabs")) else {
        return false;
    };
    if !ui.get(page, VISIBLE) {
        let value = ui.value(page, "value").ok().filter(|value| !value.is_nil());
        let number = ui.children(tabs).filter(|it| is_tab(ui, *it)).position(|tab| tab == page);
        ui.put(tabs, "value", value.or(number.map(|number| (number + 1).into())));
    }
    true
}

/// A tab stays in front once it was turned to, so that counts as no change.
fn unhide(ui: &mut Ui, widget: WidgetId) -> bool {
    !turn_to(ui, widget) && !ui.get(widget, VISIBLE) && ui.set_animated(widget, "visible", true).is_ok()
}

fn go_to_page_of(ui: &mut Ui, widget: WidgetId) -> bool {
    let pages = ui.get(widget, PAGES);
    let Some((first, parent)) = pages.split_whitespace().next().zip(ui.parent(widget)) else { return false };
    let current = ui.get(parent, PAGE);
    if pages.split_whitespace().any(|page| current == page) {
        return false;
    }
    let owner = std::iter::successors(Some(parent), |inner| ui.parent(*inner)).find(|it| ui.is_set(*it, PAGE));
    ui.set_animated(owner.unwrap_or(ui.root()), "page", first).is_ok()
}

/// The menu's own `open` would also take the focus, and close when another widget takes that.
fn open_menu(ui: &mut Ui, widget: WidgetId) -> bool {
    let is_closed = matches!(ui.type_name(widget), Some("Menu" | "ContextMenu")) && !ui.has_state(widget, "open");
    let Some(list) = Some(widget).filter(|_| is_closed).and_then(|menu| ui.part(menu, "list")) else { return false };
    _ = ui.set_state(widget, "open", true);
    ui.put(list, VISIBLE, true);
    if let Some(owner) = ui.parent(widget).filter(|_| ui.type_name(widget) == Some("ContextMenu")) {
        // As after a right click in the middle of its owner.
        ui.put(list, TO, Target::Handle(owner));
        ui.put(list, "side", "center");
        ui.put(list, "pivot", "top-left");
    }
    true
}

fn open_dropdown(ui: &mut Ui, widget: WidgetId) -> bool {
    let is_closed = ui.type_name(widget) == Some("Dropdown") && !ui.has_state(widget, "open");
    if is_closed {
        // One that has the focus before it opens stays open when its options change.
        ui.focus(widget);
    }
    is_closed && ui.call(widget, "open", &[]).is_ok()
}

fn give_sample_rows(ui: &mut Ui, widget: WidgetId) -> bool {
    let is_empty = if ui.type_name(widget) == Some("Table") {
        ui.value(widget, "count").is_ok_and(|count| count.as_int() == Some(0))
    } else {
        !ui.templates(widget).is_empty() && ui.children(widget).next().is_none()
    };
    is_empty && ui.set_animated(widget, "items", Value::list(1..=SAMPLE_ROWS)).is_ok()
}

/// Puts `content` into a new widget of the type `ty`, which hangs from `owner`.
fn make_frame(ui: &mut Ui, owner: WidgetId, content: WidgetId, ty: &str) -> Option<WidgetId> {
    let frame = ui.create_in(&ui.scope_of(owner)?, ty).ok()?;
    let (side, pivot, offset) = match ui.get(owner, TOOLTIP_SIDE) {
        _ if ty != "Tooltip" => ("top-right", "top-left", [GAP, 0.0]),
        TooltipSide::Right => ("top-right", "top-left", [GAP, 0.0]),
        TooltipSide::Left => ("top-left", "top-right", [-GAP, 0.0]),
        TooltipSide::Top => ("top", "bottom", [0.0, -GAP]),
        _ => ("bottom", "top", [0.0, GAP]),
    };
    for (name, value) in [("side", side), ("pivot", pivot), ("layer", "tooltip"), ("layout", "column")] {
        ui.put(frame, name, value);
    }
    ui.put(frame, TO, Target::Handle(owner));
    ui.put(frame, "pos", offset);
    ui.put(frame, "keep-on-screen", ty == "Tooltip");
    if ty == "Panel" {
        // A row takes its width, its height and its text's look from its list.
        let width = ui.rect(owner)?.size.x;
        ui.put(frame, "width", Some(width).filter(|width| *width > 0.0));
        if let Some(height) = ui.value(owner, "row-height").ok().filter(|height| !height.is_nil()) {
            ui.put(content, "height", height);
        }
        ui.put(frame, FONT, ui.get(owner, FONT));
        ui.put(frame, FONT_SIZE, ui.get(owner, FONT_SIZE));
        ui.put(frame, COLOR, ui.get(owner, COLOR));
    }
    ui.set_state(frame, "bare", ui.is_set(content, BACKGROUND)).ok()?;
    ui.add(frame, content).and_then(|()| ui.add(ui.root(), frame)).ok()?;
    Some(frame)
}

/// A `Tab` that the user has turned to.
#[derive(Debug)]
pub(crate) struct OpenPage {
    tab: NodeId,
    tabs: NodeId,
    /// The `value` that its `Tabs` had then. Writing another one shows that page instead.
    written: Option<String>,
}

impl OpenPage {
    fn is_current(&self, document: &Document) -> bool {
        document.get(self.tabs, "value") == self.written.as_deref()
    }

    /// Notes the tabs that `node` is on, each in place of any other tab of its `Tabs`.
    pub(crate) fn note_around(node: Node<'_>, pages: &mut Vec<Self>) {
        for (tab, tabs) in node.outwards().filter(|it| it.name() == "Tab").filter_map(|it| Some((it, it.parent()?))) {
            pages.retain(|page| page.tabs != tabs.id());
            pages.push(Self { tab: tab.id(), tabs: tabs.id(), written: tabs.get("value").map(str::to_owned) });
        }
    }
}
