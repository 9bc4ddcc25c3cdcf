//! A document in the runtime, with its scripts off.

use maodian::files::Vfs;
use maodian::props::{CLIP, LAYER, POPUP, Z};
use maodian::{Affine, Diagnostic, Rect, Target, Ui, Vec2, WidgetId};
use maodian_document::{Document, Node, NodeId};
use rustc_hash::FxHashMap;

use crate::Options;

/// A document's widgets, and which element each comes from.
pub struct Preview {
    /// The runtime. What is set on its widgets lasts until the document next changes.
    pub ui: Ui,
    widgets: FxHashMap<NodeId, WidgetId>,
    /// From the back to the front.
    order: Vec<(NodeId, WidgetId)>,
}

impl Preview {
    pub(crate) fn new(options: &Options) -> Self {
        Self { ui: options.new_ui(), widgets: FxHashMap::default(), order: Vec::new() }
    }

    pub(crate) fn load(&mut self, files: Vfs, document: Option<&Document>) {
        self.ui.layouts().cloned().collect::<Vec<_>>().iter().for_each(|layout| self.ui.close(layout));
        self.ui.take_diagnostics();
        self.widgets.clear();
        self.order.clear();
        if let Some(document) = document {
            let loaded = self.ui.load_project(files);
            self.ui.report_failure(loaded);
            let faults = match document.faults() {
                faults if faults.has_errors() => faults.clone(),
                _ => self.ui.preview(document.path(), document.text()).1,
            };
            faults.into_iter().for_each(|fault| self.ui.report(fault));
            self.widgets.extend(document.root().map(|root| (root.id(), self.ui.root())));
            self.match_elements(document);
        }
    }

    pub(crate) fn take_problems(&mut self) -> Vec<Diagnostic> {
        // Anchors' faults come to light in layout.
        self.ui.rect(self.ui.root());
        self.ui.take_diagnostics().iter().cloned().collect()
    }

    fn match_elements(&mut self, document: &Document) {
        let (ui, mut waiting) = (&self.ui, vec![self.ui.root()]);
        while let Some(widget) = waiting.pop() {
            let place = ui.place_of(widget).filter(|place| place.source.path() == document.path());
            let node = place.and_then(|place| document.node_at(place.span.start as usize));
            // An instance is picked as a whole, and a list's first row stands for its template.
            if let Some(node) = node.filter(|node| !is_definition(*node) && !self.widgets.contains_key(&node.id())) {
                self.widgets.insert(node.id(), widget);
                self.order.push((node.id(), widget));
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

    /// An element's size, and what takes points from its corner to the screen.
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
