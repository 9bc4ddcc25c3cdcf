//! Clipping and scrolling, for components and lists alike.

use super::Builder;
use super::values::pair;
use crate::Element;
use crate::fairygui::read::{Extension, Node, list};

/// The bits of `scrollBarFlags`.
mod flag {
    pub(super) const BAR_ON_LEFT: usize = 1;
    pub(super) const SNAPS: usize = 2;
    pub(super) const BAR_WHEN_NEEDED: usize = 4;
    pub(super) const PAGES: usize = 8;
    pub(super) const NO_DRAGGING: usize = 32;
    pub(super) const NO_BOUNCE: usize = 128;
    pub(super) const NO_INERTIA: usize = 256;
    pub(super) const NO_CLIP: usize = 512;
    pub(super) const FLOATING_BAR: usize = 1024;
}

impl Builder<'_, '_> {
    /// `list_axis` is the axis along which the element's rows run, if it is a `List` or a `Tree`.
    pub(super) fn clip_and_scroll(&mut self, node: &Node, element: &mut Element, list_axis: Option<usize>) {
        let overflow = node.get("overflow");
        let softness = node.numbers("clipSoftness").filter(|softness| *softness != [0.0; 2]);
        if let Some(softness) = softness.filter(|_| matches!(overflow, Some("hidden" | "scroll"))) {
            let attribute = if overflow == Some("scroll") { "scroll-fade" } else { "clip-softness" };
            element.set(attribute, pair(softness.map(|length| length.max(0.0))));
        }
        if overflow == Some("scroll") {
            return self.scroll(node, element, list_axis);
        }
        node.ignore(&[
            "scroll",
            "scrollBar",
            "scrollBarFlags",
            "scrollBarMargin",
            "scrollBarRes",
            "ptrRes",
            "pageController",
        ]);
        let clips = overflow == Some("hidden");
        if clips != list_axis.is_some() {
            element.set("clip", clips);
        }
        if list_axis.is_some() {
            element.set("scroll-axes", "none");
        }
    }

    fn scroll(&mut self, node: &Node, view: &mut Element, list_axis: Option<usize>) {
        let has = |flag: usize| node.count("scrollBarFlags") & flag != 0;
        let axes = match node.get("scroll") {
            Some("both") => [true, true],
            Some("horizontal") => [true, false],
            _ => [false, true],
        };
        if axes != [true; 2] {
            view.set("scroll-axes", if axes[0] { "horizontal" } else { "vertical" });
        }
        view.set("scroll-drag", if has(flag::NO_DRAGGING) { "never" } else { "always" });
        let settings = [
            (flag::PAGES, "paging", "true"),
            (flag::NO_BOUNCE, "bounce", "false"),
            (flag::NO_INERTIA, "inertia", "false"),
            (flag::NO_CLIP, "clip", "false"),
        ];
        for (_, name, value) in settings.into_iter().filter(|(flag, ..)| has(*flag)) {
            view.set(name, value);
        }
        if has(flag::SNAPS) && !has(flag::PAGES) {
            view.set("scroll-snap", "start");
        }
        let pulled = list(node.get("ptrRes"));
        if pulled.first().is_some_and(|header| !header.is_empty()) {
            view.set("pull-to-refresh", true);
            self.approximated(node, "pulling down to refresh shows the standard indicator, and not the header");
        }
        if pulled.get(1).is_some_and(|footer| !footer.is_empty()) {
            self.dropped(node, "the footer for pulling up; handle `scroll` to load more");
        }
        if std::ptr::eq(node, self.component.node) {
            node.ignore(&["pageController"]);
        } else {
            self.follow_pages(node, view, true);
        }

        let default = self.writer.project.common["scrollBars"]["defaultDisplay"].as_str().unwrap_or("visible");
        let display = node.get("scrollBar").filter(|display| *display != "default").unwrap_or(default);
        let urls = self.library.scroll_bars(node);
        // The project's default bars are those of FairyGUI's editor, and a game need not set them.
        let has_own_bars = list(node.get("scrollBarRes")).iter().any(|url| !url.is_empty());
        if display == "hidden" || has(flag::PAGES) && !has_own_bars {
            node.ignore(&["scrollBarMargin"]);
            return view.set("scroll-bars", "never");
        }
        let mut is_skinned = false;
        for axis in (0..2).filter(|axis| axes[*axis]) {
            let Some(bar) = urls[axis].and_then(|url| self.usable(node, url)) else { continue };
            let bar = &self.library.components[bar];
            if bar.extension != Extension::ScrollBar {
                self.dropped(node, format!("the scroll bar `{}`, which is another kind of component", bar.name));
                continue;
            }
            self.imports.insert(&bar.file);
            let styles = view.get("style").map_or(String::new(), |styles| format!("{styles} "));
            view.set("style", styles + &bar.name);
            is_skinned = true;
        }
        let stays = is_skinned && display == "visible";
        if stays && has_own_bars && !has(flag::BAR_WHEN_NEEDED) {
            view.set("scroll-bars", "always");
        }
        // A component's children follow its whole size, whatever its bars take.
        // Nor does a grid lose a column to a bar that the game may not have.
        let gives_room = list_axis.is_some() && (has_own_bars || view.get("layout") != Some("grid"));
        if stays && !has(flag::FLOATING_BAR) && gives_room {
            view.set("bar-place", "beside");
        }
        if has(flag::BAR_ON_LEFT) {
            self.approximated(node, "the scroll bar is on the right");
        }
        if node.numbers("scrollBarMargin").is_some_and(|margin: [f32; 4]| margin != [0.0; 4]) {
            self.approximated(node, "the scroll bars have no margin");
        }
    }

    /// Keeps a view's page and a controller's in step. `is_view` tells whether the element scrolls.
    pub(super) fn follow_pages(&mut self, node: &Node, view: &mut Element, is_view: bool) {
        let Some(controller) = self.named_controller(node, "pageController") else { return };
        if !is_view {
            return self.dropped(node, "`pageController` of a component whose root is no plain scroll view");
        }
        view.set("scroll-page", format!("{{{} + 1}}", controller.parameter.as_deref().unwrap_or_default()));
        view.set("on-scroll", controller.assignment("self.instance", "self.scroll_page - 1"));
    }
}
