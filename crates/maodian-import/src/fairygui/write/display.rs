//! The display gears, which decide on which pages an object is shown.

use super::Builder;
use super::gears::all_of;
use super::values::seconds;
use crate::Element;
use crate::fairygui::read::Object;

impl Builder<'_, '_> {
    /// Shows the element only where `visible` and the object's display gears say.
    pub(super) fn display(&mut self, object: &Object, element: &mut Element) {
        let controllers = &self.component.controllers;
        let is_hidden = object.node.is_off("visible");
        if is_hidden {
            element.set("visible", false);
        }
        let is_either = object.gear("gearDisplay2").is_some_and(|gear| gear.node.count("condition") == 1);
        let gears = ["gearDisplay", "gearDisplay2"].into_iter().filter_map(|name| object.gear(name));
        let mut shown: Vec<_> = gears
            .map(|gear| (gear.controller, controllers[gear.controller].pages_in(gear.node.get("pages"))))
            .collect();
        let is_always = |(controller, pages): &(usize, Vec<usize>)| pages.len() == controllers[*controller].pages.len();
        if is_either && (object.gear("gearDisplay").is_none() || shown.iter().any(is_always)) {
            return;
        }
        shown.retain(|condition| !is_always(condition));
        if let [(first, pages), (second, others)] = &shown[..]
            && first == second
        {
            let is_shown = |page: &usize| {
                usize::from(pages.contains(page)) + usize::from(others.contains(page)) > usize::from(!is_either)
            };
            shown = vec![(*first, (0..controllers[*first].pages.len()).filter(is_shown).collect())];
            shown.retain(|condition| !is_always(condition));
        }
        let hidden: Vec<_> = shown.iter().map(|(at, pages)| (*at, controllers[*at].other_pages(pages))).collect();
        let hidden: Vec<_> = hidden.iter().map(|(at, pages)| (*at, &pages[..])).collect();
        if is_either && shown.len() == 2 {
            return element.children.insert(0, self.when(&hidden).with("visible", false));
        }
        let mut tests = Vec::new();
        for ((at, pages), hidden) in shown.iter().zip(hidden) {
            let controller = &controllers[*at];
            if pages.is_empty() {
                element.set("visible", false);
                return;
            } else if controller.parameter.is_none() {
                self.uses_pages = true;
                element.set("pages", controller.names(pages));
            } else if is_hidden || object.is_animated("Visible") {
                // `visible` is left free for scripts and timelines, and both must then allow it.
                element.children.insert(0, self.when(&[hidden]).with("visible", false));
            } else {
                tests.push(controller.test(pages));
            }
        }
        if !tests.is_empty() {
            element.set("visible", format!("{{{}}}", all_of(&tests)));
        }
        self.linger(object, element);
    }

    /// FairyGUI hides an object only when the gears of the same controller have finished gliding.
    fn linger(&mut self, object: &Object, element: &mut Element) {
        let Some(display) = object.gear("gearDisplay") else { return };
        let gliding =
            object.gears.iter().filter(|gear| gear.controller == display.controller && gear.node.is_on("tween"));
        let ends = gliding
            .map(|gear| gear.node.number("duration").unwrap_or(0.3) + gear.node.number("delay").unwrap_or_default());
        if let Some(end) = ends.reduce(f32::max).filter(|_| element.get("transition").is_some()) {
            element.push(Element::new("Timeline").with("play-on", "hide").with("duration", seconds(end)));
        }
    }
}
