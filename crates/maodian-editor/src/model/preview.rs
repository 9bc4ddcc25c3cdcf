//! A document in the runtime, with its scripts off.

use maodian::files::Vfs;
use maodian::{Affine, Diagnostic, ELEMENTS, Rect, Target, Ui, Value, Vec2, WidgetId};
use maodian_document::{Document, Node, NodeId, Workspace};
use rustc_hash::FxHashMap;

use super::attributes::is_bound;
use super::options::Options;
use super::picking::{depth, face_of};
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
    /// The runtime. What is set on its widgets lasts until the document is next loaded.
    pub ui: Ui,
    widgets: FxHashMap<NodeId, WidgetId>,
    /// An element's other widgets: in the further rows of a list, or the other instances of a component.
    others: FxHashMap<NodeId, Vec<WidgetId>>,
    /// Each element and its widget, in drawing order from the back to the front.
    order: Vec<(NodeId, WidgetId)>,
    /// The document's path, and the elements that may become widgets, by the distance from their names to the end of
    /// the text that was loaded. Its start differs between a document and a file that declares another encoding.
    path: String,
    elements: FxHashMap<usize, NodeId>,
    /// The widget that holds all that is edited, and the elements that it stands for: the screen and the layout, or an
    /// instance with its component and that component's root.
    top: Option<(WidgetId, [NodeId; 2])>,
    /// The document's revision that the widgets show, unless they can't be patched.
    pub(super) revision: Option<u64>,
    /// The attributes that an ended draft has overwritten.
    pub(super) drafted: Vec<(NodeId, String)>,
    /// The elements for which something was revealed.
    pub(super) revealed: Vec<NodeId>,
    /// The widgets that were made to hold revealed tooltips, ghosts and rows.
    pub(super) frames: Vec<WidgetId>,
    /// The first widget of a layout that would be blank, which is shown while nothing is selected.
    pub(super) first_hidden: Option<NodeId>,
    loads: usize,
}

impl Preview {
    pub(crate) fn new(options: &Options) -> Self {
        Self::of(options.new_ui(), 0)
    }

    fn of(ui: Ui, loads: usize) -> Self {
        Self {
            ui,
            widgets: FxHashMap::default(),
            others: FxHashMap::default(),
            order: Vec::new(),
            path: String::new(),
            elements: FxHashMap::default(),
            top: None,
            revision: None,
            drafted: Vec::new(),
            revealed: Vec::new(),
            frames: Vec::new(),
            first_hidden: None,
            loads,
        }
    }

    /// How many times it has loaded a document. It is a work counter, for tests.
    pub fn loads(&self) -> usize {
        self.loads
    }

    /// Whether a draft has ended whose values the widgets still have.
    pub(crate) fn has_drafted_values(&self) -> bool {
        !self.drafted.is_empty()
    }

    pub(crate) fn load(&mut self, scene: &Scene<'_>) {
        for frame in &self.frames {
            _ = self.ui.remove(*frame);
        }
        *self = Self::of(std::mem::take(&mut self.ui), self.loads + 1);
        let ui = &mut self.ui;
        let document = scene.workspace.get(&scene.tab.path);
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
        sample_data::sample(ui, &scene.tab.path);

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
            Some(component) => {
                let root = component_root(component);
                let instance = host.and_then(|(host, node)| written_instance(ui, host, node));
                let instance = instance.or_else(|| show_sample(ui, document, component.get("name")?));
                self.top = instance.map(|instance| (instance, [root.id(), component.id()]));
                self.note_elements(document, root.subtree().skip(1));
            }
            None => {
                self.top = document.root().map(|root| (ui.root(), [root.id(); 2]));
                let outermost = document.root().into_iter().flat_map(Node::children);
                self.note_elements(document, outermost.filter(|it| it.name() != "Component").flat_map(Node::subtree));
            }
        }
        self.match_elements();
        if self.order.iter().all(|(_, widget)| !self.ui.is_shown(*widget)) {
            self.first_hidden = document.nodes().skip(1).map(Node::id).find(|node| self.widget(*node).is_some());
        }
        self.revision = Some(document.revision());
    }

    /// Shows one instance of a component, with nothing else of its file.
    pub(crate) fn load_alone(&mut self, files: Vfs, path: &str, text: &str, component: &str) -> Option<WidgetId> {
        let ui = &mut self.ui;
        for layout in &ui.layouts().cloned().collect::<Vec<_>>() {
            ui.close(layout);
        }
        _ = ui.load_project(files);
        sample_data::sample(ui, path);
        ui.preview(path, text);
        ui.take_diagnostics();
        show_alone(ui, component)
    }

    pub(crate) fn take_problems(&mut self) -> Vec<Diagnostic> {
        // Errors in anchors are only reported during layout.
        self.ui.rect(self.ui.root());
        self.ui.take_diagnostics().iter().cloned().collect()
    }

    fn note_elements<'a>(&mut self, document: &Document, nodes: impl Iterator<Item = Node<'a>>) {
        document.path().clone_into(&mut self.path);
        self.elements = nodes.map(|node| (key_of_element(document, node), node.id())).collect();
    }

    /// The element that a widget comes from, if that is one of those being edited.
    pub(super) fn element_of(&self, widget: WidgetId) -> Option<NodeId> {
        match self.top {
            Some((top, [node, _])) if top == widget => Some(node),
            _ => self.elements.get(&key_of_widget(&self.ui, &self.path, widget)?).copied(),
        }
    }

    /// The widgets whose subtrees hold all that can be picked.
    pub(super) fn tops(&self) -> Vec<WidgetId> {
        let Some((top, _)) = self.top else { return Vec::new() };
        let apart = self.frames.iter().copied().filter(|frame| !self.ui.is_within(*frame, top));
        [top].into_iter().chain(apart).collect()
    }

    /// Maps elements to widgets. An instance maps to its root only, and a list's template to its first row.
    pub(super) fn match_elements(&mut self) {
        self.widgets.clear();
        self.others.clear();
        self.order.clear();
        let Some((top, [_, outer])) = self.top else { return };
        let ui = &self.ui;
        let tops = self.tops();
        let mut waiting: Vec<_> = tops.iter().rev().copied().collect();
        while let Some(widget) = waiting.pop() {
            match self.element_of(widget).filter(|_| widget != ui.root()) {
                Some(node) if self.widgets.contains_key(&node) => self.others.entry(node).or_default().push(widget),
                Some(node) => {
                    self.widgets.insert(node, widget);
                    self.order.push((node, widget));
                }
                None => {}
            }
            let first = waiting.len();
            waiting.extend(ui.children(widget));
            let depth = |child: &WidgetId| depth(ui, widget, *child);
            waiting[first..].sort_by(|a, b| depth(a).partial_cmp(&depth(b)).unwrap_or(std::cmp::Ordering::Equal));
            waiting[first..].reverse();
        }
        self.widgets.insert(outer, top);
        if top == ui.root() {
            return;
        }
        // The component's other instances.
        for widget in ui.descendants(ui.root()).filter(|widget| tops.iter().all(|top| !ui.is_within(*widget, *top))) {
            if let Some(node) = self.element_of(widget) {
                self.others.entry(node).or_default().push(widget);
            }
        }
    }

    /// The widget that shows an element: its own, or a part that stands for it.
    fn face(&self, node: NodeId) -> Option<WidgetId> {
        Some(face_of(&self.ui, self.widget(node)?))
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
        self.ui.rect(self.face(node)?)
    }

    /// The upright rectangle around an element as drawn.
    pub fn drawn_rect(&mut self, node: NodeId) -> Option<Rect> {
        self.ui.drawn_rect(self.face(node)?)
    }

    /// An element's size, and the transform from its own coordinates to the screen's.
    pub fn frame(&mut self, node: NodeId) -> Option<(Vec2, Affine)> {
        Some((self.rect(node)?.size, self.ui.transform(self.face(node)?)?))
    }

    /// The rectangle that an element's anchor to `target` measures along.
    pub fn target_rect(&mut self, node: NodeId, target: &Target) -> Option<Rect> {
        self.ui.anchor_rect(self.widget(node)?, target)
    }
}

/// Whether an element is part of a component's definition.
pub(crate) fn is_definition(node: Node<'_>) -> bool {
    node.outwards().any(|outer| outer.name() == "Component")
}

/// Whether a document defines components, and has no widget of its own to show.
pub(crate) fn is_library(document: &Document) -> bool {
    let is_widget = |node: Node<'_>| ELEMENTS.iter().all(|element| element.name != node.name());
    let has_widget = || document.root().into_iter().flat_map(Node::children).any(is_widget);
    document.nodes_of_type("Component").next().is_some() && !has_widget()
}

fn key_of_element(document: &Document, node: Node<'_>) -> usize {
    document.text().len() - (node.range().start + "<".len())
}

fn key_of_widget(ui: &Ui, path: &str, widget: WidgetId) -> Option<usize> {
    let place = ui.place_of(widget).filter(|place| place.source.path() == path)?;
    place.source.text().len().checked_sub(place.span.start as usize)
}

/// The first widget that an element of the layout around a component became.
fn written_instance(ui: &Ui, host: &Document, node: Node<'_>) -> Option<WidgetId> {
    let key = key_of_element(host, node);
    ui.descendants(ui.root()).find(|widget| key_of_widget(ui, host.path(), *widget) == Some(key))
}

/// [Shows](show_alone) a component, with the arguments of its first instance in its own file.
fn show_sample(ui: &mut Ui, document: &Document, component: &str) -> Option<WidgetId> {
    let earlier = ui.take_diagnostics();
    let instance = show_alone(ui, component);
    if let Some((instance, written)) = instance.zip(document.nodes_of_type(component).next()) {
        let parameters = ui.parameter_names(instance);
        let is_parameter = |name: &str| parameters.iter().any(|known| *known == name.replace('-', "_").as_str());
        for (name, value) in written.attributes().filter(|(name, value)| is_parameter(name) && !is_bound(value)) {
            _ = ui.set(instance, name, value);
        }
    }
    ui.rect(ui.root());
    // A binding that fails for lack of an argument is no fault of the component.
    let is_in_binding = |fault: &Diagnostic| fault.place().is_some_and(|place| is_bound(place.text()));
    let own = ui.take_diagnostics().into_iter().filter(|fault| !is_in_binding(fault));
    for fault in earlier.into_iter().chain(own) {
        ui.report(fault);
    }
    instance
}

/// Shows one instance of a component in the middle of an empty screen.
pub(crate) fn show_alone(ui: &mut Ui, component: &str) -> Option<WidgetId> {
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
