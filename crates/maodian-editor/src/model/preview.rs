//! A document in the runtime, with its scripts off.

use maodian::files::Vfs;
use maodian::props::{CLIP, LAYER, POPUP, Z};
use maodian::{Affine, Diagnostic, ELEMENTS, Rect, Target, Ui, Value, Vec2, WidgetId};
use maodian_document::{Document, Node, NodeId, Workspace};
use rustc_hash::FxHashMap;

use super::options::Options;
use super::sample_data;
use super::tab::TabState;

/// What a preview shows.
pub(crate) struct Scene<'a> {
    pub(crate) files: Vfs,
    pub(crate) workspace: &'a Workspace,
    pub(crate) tab: &'a TabState,
    pub(crate) language: Option<String>,
}

/// A document's widgets, and which element each comes from.
pub struct Preview {
    /// The runtime. What is set on its widgets lasts until the document next changes.
    pub ui: Ui,
    widgets: FxHashMap<NodeId, WidgetId>,
    /// An element's other widgets: in the further rows of a list, or the other instances of a component.
    others: FxHashMap<NodeId, Vec<WidgetId>>,
    /// Each element and its widget, in drawing order from the back to the front.
    order: Vec<(NodeId, WidgetId)>,
}

impl Preview {
    pub(crate) fn new(options: &Options) -> Self {
        Self { ui: options.new_ui(), widgets: FxHashMap::default(), others: FxHashMap::default(), order: Vec::new() }
    }

    pub(crate) fn load(&mut self, scene: &Scene<'_>) {
        let ui = &mut self.ui;
        let document = scene.workspace.get(&scene.tab.path);
        self.widgets.clear();
        self.others.clear();
        self.order.clear();
        ui.take_diagnostics();
        let faults = document.map(Document::faults).filter(|faults| faults.has_errors());
        // While its text is being typed, a layout goes on looking as it last did.
        if faults.is_none() || ui.layouts().all(|layout| layout.path() != scene.tab.path) {
            for layout in &ui.layouts().cloned().collect::<Vec<_>>() {
                ui.close(layout);
            }
        }
        for fault in faults.into_iter().flat_map(|faults| faults.iter()) {
            ui.report(fault.clone());
        }
        let Some(document) = document.filter(|_| faults.is_none()) else { return };
        let loaded = ui.load_project(scene.files.clone());
        ui.report_failure(loaded);
        if let Some(language) = &scene.language {
            ui.set_language(language);
        }
        _ = ui.set_animated(ui.root(), "page", Value::Nil);
        sample_data::sample(ui);

        let inside = scene.tab.edited_component.as_ref();
        let host = inside.and_then(|inside| inside.host.as_ref());
        let host =
            host.and_then(|(path, node)| scene.workspace.get(path).and_then(|host| Some((host, host.node(*node)?))));
        let shown = host.map_or(document, |(host, _)| host);
        if !is_layout(shown.text()) {
            return;
        }
        for fault in ui.preview(shown.path(), shown.text()).1 {
            ui.report(fault);
        }
        // Lists make their rows in layout.
        ui.rect(ui.root());
        match inside.and_then(|inside| document.node(inside.component)) {
            Some(component) => self.match_component(document, component, host),
            None => {
                self.widgets.extend(document.root().map(|root| (root.id(), self.ui.root())));
                self.match_elements(document, self.ui.root(), |node| !is_definition(node));
            }
        }
    }

    /// Shows one instance of a component, with nothing else of its file.
    pub(crate) fn load_alone(&mut self, files: Vfs, path: &str, text: &str, component: &str) -> Option<WidgetId> {
        let ui = &mut self.ui;
        for layout in &ui.layouts().cloned().collect::<Vec<_>>() {
            ui.close(layout);
        }
        _ = ui.load_project(files);
        sample_data::sample(ui);
        ui.preview(path, text);
        ui.take_diagnostics();
        show_alone(ui, component)
    }

    pub(crate) fn take_problems(&mut self) -> Vec<Diagnostic> {
        // Errors in anchors are only reported during layout.
        self.ui.rect(self.ui.root());
        self.ui.take_diagnostics().iter().cloned().collect()
    }

    fn match_component(&mut self, document: &Document, component: Node<'_>, host: Option<(&Document, Node<'_>)>) {
        let ui = &mut self.ui;
        let root = component_root(component);
        let written = host.and_then(|(host, node)| {
            ui.descendants(ui.root()).find(|widget| element_of(ui, host, *widget) == Some(node))
        });
        let Some(instance) = written.or_else(|| show_alone(ui, component.get("name")?)) else { return };
        self.widgets.extend([(root.id(), instance), (component.id(), instance)]);
        self.order.push((root.id(), instance));
        let is_part = |node: Node<'_>| root.contains(node) && node != root;
        self.match_elements(document, instance, is_part);
        for widget in self.ui.descendants(self.ui.root()).filter(|widget| !self.ui.is_within(*widget, instance)) {
            let node = element_of(&self.ui, document, widget).filter(|node| is_part(*node));
            if let Some(node) = node {
                self.others.entry(node.id()).or_default().push(widget);
            }
        }
    }

    /// Maps elements to widgets. An instance maps to its root only, and a list's template to its first row.
    fn match_elements(&mut self, document: &Document, top: WidgetId, is_wanted: impl Fn(Node<'_>) -> bool) {
        let ui = &self.ui;
        let mut waiting = vec![top];
        while let Some(widget) = waiting.pop() {
            match element_of(ui, document, widget).filter(|node| is_wanted(*node)).map(Node::id) {
                Some(node) if self.widgets.contains_key(&node) => self.others.entry(node).or_default().push(widget),
                Some(node) => {
                    self.widgets.insert(node, widget);
                    self.order.push((node, widget));
                }
                None => {}
            }
            let first = waiting.len();
            waiting.extend(ui.children(widget));
            let depth = |child: &WidgetId| {
                ((widget == ui.root()).then(|| ui.get(*child, LAYER)), ui.get(*child, POPUP), ui.get(*child, Z))
            };
            waiting[first..].sort_by(|a, b| depth(a).partial_cmp(&depth(b)).unwrap_or(std::cmp::Ordering::Equal));
            waiting[first..].reverse();
        }
    }

    /// The widget that an element became. The root element is the screen.
    pub fn widget(&self, node: NodeId) -> Option<WidgetId> {
        self.widgets.get(&node).copied()
    }

    /// Every widget that an element became.
    pub fn copies(&self, node: NodeId) -> Vec<WidgetId> {
        self.widget(node).into_iter().chain(self.others.get(&node).into_iter().flatten().copied()).collect()
    }

    /// The elements whose widgets are shown, from the back to the front.
    pub fn shown(&self) -> Vec<NodeId> {
        self.order.iter().filter(|(_, widget)| self.ui.is_shown(*widget)).map(|(node, _)| *node).collect()
    }

    /// An element's rectangle as laid out.
    pub fn rect(&mut self, node: NodeId) -> Option<Rect> {
        self.ui.rect(self.widget(node)?)
    }

    /// The upright rectangle around an element as drawn.
    pub fn drawn_rect(&mut self, node: NodeId) -> Option<Rect> {
        self.ui.drawn_rect(self.widget(node)?)
    }

    /// An element's size, and the transform from its own coordinates to the screen's.
    pub fn frame(&mut self, node: NodeId) -> Option<(Vec2, Affine)> {
        Some((self.rect(node)?.size, self.ui.transform(self.widget(node)?)?))
    }

    /// The rectangle that an element's anchor to `target` measures along.
    pub fn target_rect(&mut self, node: NodeId, target: &Target) -> Option<Rect> {
        self.ui.anchor_rect(self.widget(node)?, target)
    }

    /// The elements that are drawn at a point of the screen, from the front to the back.
    pub fn under(&mut self, point: Vec2) -> Vec<NodeId> {
        let ui = &mut self.ui;
        let covers = |ui: &mut Ui, widget| {
            ui.local_rect(widget).is_some_and(|rect| Rect::of_size(rect.size).contains(ui.to_local(widget, point)))
        };
        let is_drawn_there = |(_, widget): &&(NodeId, WidgetId)| {
            ui.is_shown(*widget) && covers(ui, *widget) && {
                let outer = |inner: &WidgetId| ui.parent(*inner).filter(|_| !ui.get(*inner, POPUP));
                let clips: Vec<_> =
                    std::iter::successors(Some(*widget), outer).filter(|it| ui.get(*it, CLIP)).collect();
                clips.into_iter().all(|clip| covers(ui, clip))
            }
        };
        self.order.iter().rev().filter(is_drawn_there).map(|(node, _)| *node).collect()
    }
}

/// Whether an element is part of a component's definition.
pub(crate) fn is_definition(node: Node<'_>) -> bool {
    node.outwards().any(|outer| outer.name() == "Component")
}

fn element_of<'a>(ui: &Ui, document: &'a Document, widget: WidgetId) -> Option<Node<'a>> {
    document.node_at(ui.place_of(widget).filter(|place| place.source.path() == document.path())?.span.start as usize)
}

/// Shows one instance of a component in the middle of an empty screen.
fn show_alone(ui: &mut Ui, component: &str) -> Option<WidgetId> {
    let root = ui.root();
    let scope = ui.layouts().next()?.scope().clone();
    for top in ui.children(root).collect::<Vec<_>>() {
        _ = ui.set_animated(top, "visible", false);
    }
    let instance = ui.create_in(&scope, component).ok()?;
    ui.put(instance, "side", "center");
    ui.add(root, instance).ok().map(|()| instance)
}

/// The element that a component's instances are: its lone widget, or else the component itself.
pub(crate) fn component_root(component: Node<'_>) -> Node<'_> {
    let mut children = component.children();
    match (children.next(), children.next()) {
        (Some(only), None) if ELEMENTS.iter().all(|element| element.name != only.name()) => only,
        _ => component,
    }
}

/// Whether a text is a layout in any spelling, rather than a script, an atlas or data.
pub(crate) fn is_layout(text: &str) -> bool {
    ["<Layout", "return Layout", "\"Layout\""].iter().any(|mark| text.contains(mark))
}
