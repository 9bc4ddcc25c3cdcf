//! The actions of controllers, which play transitions and turn other controllers' pages.

use super::Builder;
use super::gears::Variation;
use super::timelines::{set_loop, timeline_name};
use super::values::{field, quoted, seconds};
use crate::Element;
use crate::fairygui::read::{Controller, Kind, Node};
use crate::spelling::{literal, number};

/// The controller that a `change_page` action turns, and the instance that has it unless that is the component.
struct Turned<'p> {
    object: Option<usize>,
    controller: &'p Controller<'p>,
    parameter: &'p str,
}

impl<'p> Builder<'_, 'p> {
    fn turned_by(&self, action: &Node) -> Option<Turned<'p>> {
        let (object, owner) = match action.get("objectId") {
            None => (None, self.component),
            Some(id) => {
                let object = self.component.object_with_id(id)?;
                let Kind::Instance(used) = self.component.objects[object].kind else { return None };
                (Some(object), &self.library.components[used])
            }
        };
        let controller =
            owner.controller_named(action.get("controller")?).filter(|_| action.is("type", "change_page"))?;
        Some(Turned { object, controller, parameter: controller.parameter.as_deref()? })
    }

    /// The page of an instance's controller on each page of one of ours, if the actions always decide it.
    fn page_map(&self, source: &Controller, turned: &Turned) -> Option<Vec<Option<String>>> {
        let is_same = |other: &Turned| other.object == turned.object && other.parameter == turned.parameter;
        let turns_it = |action: &&Node| self.turned_by(action).is_some_and(|other| is_same(&other));
        let mut others = self.component.controllers.iter().filter(|other| !std::ptr::eq(*other, source));
        if turned.object.is_none()
            || source.parameter.is_none()
            || others.any(|other| other.actions().any(|it| turns_it(&it)))
        {
            return None;
        }
        let mut values = vec![None; source.pages.len()];
        for action in source.actions().filter(turns_it) {
            if action.get("fromPage").is_some() {
                return None;
            }
            for page in source.pages_in(action.get("toPage")) {
                values[page] =
                    Some(turned.controller.pages[turned.controller.page_after(action, source, page)?].value.clone());
            }
        }
        values.iter().all(Option::is_some).then_some(values)
    }

    /// The parameters of an instance that simply follow one of our controllers.
    pub(super) fn pages_passed_to(&self, object: usize) -> Vec<Variation> {
        let mut passed = Vec::new();
        let mut names = Vec::new();
        for (at, source) in self.component.controllers.iter().enumerate() {
            for turned in source.actions().filter_map(|action| self.turned_by(action)) {
                if turned.object == Some(object) && !names.contains(&turned.parameter) {
                    names.push(turned.parameter);
                    passed.extend(
                        self.page_map(source, &turned)
                            .map(|values| Variation::of_parameter(at, turned.parameter, values)),
                    );
                }
            }
        }
        passed
    }

    /// Adds a timeline for each page on which something happens, which plays when that page is reached.
    pub(super) fn add_actions(&mut self, timelines: &mut Vec<Element>) {
        let component = self.component;
        for source in &component.controllers {
            let mut by_page = vec![Vec::new(); source.pages.len()];
            let previous = format!("{}_before", source.parameter.as_deref().unwrap_or("page"));
            let mut needs_previous = false;
            for action in source.actions() {
                let from = action.get("fromPage").map(|ids| source.pages_in(Some(ids)));
                let mut is_kept = false;
                for page in source.pages_in(action.get("toPage")) {
                    let Some((element, code)) = self.effect_of(action, source, page, timelines) else { continue };
                    is_kept = true;
                    // What the first page does to the component's own controllers at the start is in their defaults.
                    let is_in_defaults =
                        page == source.home && self.turned_by(action).is_some_and(|it| it.object.is_none());
                    let from = from.clone().or_else(|| is_in_defaults.then(|| source.other_pages(&[page])));
                    by_page[page].extend(match &from {
                        // A button's states don't tell which one came before.
                        Some(from) if source.parameter.is_some() && !code.is_empty() => {
                            needs_previous = true;
                            let came_from =
                                |page: &usize| format!("self{} == {}", field(&previous), source.literal(*page));
                            let test = from.iter().map(came_from).collect::<Vec<_>>().join(" or ");
                            (!from.is_empty())
                                .then(|| Element::new("Cue").with("on-cue", format!("if {test} then {code} end")))
                        }
                        _ => element,
                    });
                }
                if !is_kept {
                    self.dropped(action, "an action whose page, transition or controller is missing or is a button's");
                } else if from.is_some() && source.parameter.is_none() {
                    self.approximated(action, "the action runs whichever page the button comes from");
                }
                action.ignore_all();
            }
            if needs_previous {
                self.declare(&previous, "{nil}");
            }
            for (page, mut children) in by_page.into_iter().enumerate() {
                if needs_previous {
                    let remember = format!("self{} = {}", field(&previous), source.literal(page));
                    children.push(Element::new("Cue").with("on-cue", remember));
                }
                if !children.is_empty() {
                    timelines.extend(self.trigger(source, page).map(|timeline| Element { children, ..timeline }));
                }
            }
        }
    }

    /// A timeline that plays when a controller comes to a page.
    fn trigger(&mut self, source: &Controller, page: usize) -> Option<Element> {
        let timeline = Element::new("Timeline");
        if source.parameter.is_some() {
            return Some(timeline.with("play-while", format!("{{{}}}", source.test(&[page]))));
        }
        let is_checkable = self.component.is_checkable();
        Some(match source.pages[page].name.as_str() {
            "down" if is_checkable => timeline.with("play-while", "{checked}"),
            "up" if is_checkable => timeline.with("play-while", "{not checked}"),
            "down" => timeline.with("play-on", "press"),
            "over" => timeline.with("play-on", "enter"),
            "up" => timeline.with("play-on", "release leave"),
            name => {
                self.dropped(source.node?, format!("the actions for the button's page `{name}`"));
                return None;
            }
        })
    }

    /// What an action does on a page: as a timeline's child if it needs one, and as Lua.
    fn effect_of(
        &mut self,
        action: &Node,
        source: &Controller,
        page: usize,
        timelines: &mut [Element],
    ) -> Option<(Option<Element>, String)> {
        if !action.is("type", "play_transition") {
            let turned = self.turned_by(action).filter(|turned| !std::ptr::eq(turned.controller, source))?;
            let page = turned.controller.page_after(action, source, page)?;
            if self.page_map(source, &turned).is_some() {
                return Some((None, String::new()));
            }
            let id = turned.object.map(|object| &self.component.objects[object].id);
            let mut track = Element::new("Track");
            track.attributes.extend(id.map(|id| ("target".into(), id.clone())));
            track.set("property", turned.parameter);
            track.push(Element::new("Key").with("at", 0).with("value", &turned.controller.pages[page].value));
            let widget = id.map_or("self".into(), |id| format!("ui.find({})", quoted(id)));
            return Some((Some(track), turned.controller.assignment(&widget, &turned.controller.literal(page))));
        }

        let name = timeline_name(
            self.component.node.children("transition").find(|it| it.get("name") == action.get("transition"))?,
        );
        if !self.writer.options.autoplay {
            return Some((None, String::new()));
        }
        let timeline = timelines.iter_mut().find(|timeline| timeline.get("name") == Some(&literal(name)))?;
        set_loop(timeline, action.number("repeat").unwrap_or(1.0));
        let delay = action.number("delay").unwrap_or_default().max(0.0);
        if action.is_on("stopOnExit") {
            let test = format!("{{{}}}", source.test(&source.pages_in(action.get("toPage"))));
            let is_free =
                timeline.get("autoplay").is_none() && timeline.get("play-while").is_none_or(|known| known == test);
            if is_free && source.parameter.is_some() && action.get("fromPage").is_none() {
                timeline.set("play-while", test);
                if delay > 0.0 {
                    timeline.set("delay", seconds(delay));
                }
                return Some((None, String::new()));
            }
            self.approximated(action, format!("`{name}` plays on when the controller leaves the page"));
        }
        let play = format!("self:play({})", quoted(name));
        let mut cue = Element::new("Cue");
        cue.attributes.extend((delay > 0.0).then(|| ("at".into(), seconds(delay))));
        let code = if delay > 0.0 {
            format!("ui.after({}, function() if self.alive then {play} end end)", number(delay))
        } else {
            play
        };
        Some((Some(cue.with("play", literal(name))), code))
    }
}
