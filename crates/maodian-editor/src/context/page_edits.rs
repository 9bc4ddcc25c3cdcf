//! Reads and writes attributes on the page that is shown.

use maodian_document::{Document, Node, NodeId};

use super::state::Context;
use crate::model::code::written::set_in_place;
use crate::model::fault::{Fault, Result};
use crate::model::pages::choice::{PageChoice, as_expression, plain_value};
use crate::model::pages::condition::{Conjunction, Test, hiding_whens, is_only_on, is_shown_on, tests_of};
use crate::model::pages::{Switch, snake_case};

/// Where an attribute's value is kept.
enum Home {
    Element,
    /// The `When` that gives the value that is shown.
    When(NodeId),
    /// A `When` for this page alone, which may not exist yet.
    OwnWhen(Switch, String),
    /// An expression that picks an instance's argument by the page.
    Choice(Switch, String),
    /// The pages that the widget is shown on.
    Display(Switch, String),
    /// The element, with nothing left that would override it on any page.
    AllPages(Switch),
}

/// The attributes that decide the same as `name`.
fn rivals(name: &str) -> Vec<&str> {
    match name {
        "size" => vec!["size", "width", "height"],
        "width" | "height" => vec![name, "size"],
        _ => vec![name],
    }
}

fn sets(when: Node<'_>, name: &str) -> bool {
    rivals(name).iter().any(|rival| when.get(rival).is_some())
}

/// Sets or removes an attribute of a `When`, and removes that if it then does nothing.
fn put_in_when(document: &mut Document, when: NodeId, name: &str, value: Option<&str>) -> Result {
    document.put(when, name, value)?;
    if name == "size" {
        document.unset(when, "width")?;
        document.unset(when, "height")?;
    }
    let is_empty = |when: Node<'_>| {
        when.attributes().all(|(name, _)| ["if", "if-page"].contains(&name)) && when.children().next().is_none()
    };
    if document.node(when).is_some_and(is_empty) {
        document.remove(&[when])?;
    }
    Ok(())
}

/// Splits a `When` that several pages share, and gives the part for one page.
fn isolate(document: &mut Document, when: NodeId, page: &str) -> Result<NodeId> {
    let tests = document.node(when).and_then(tests_of).unwrap_or_default();
    let [test] = &tests[..] else { return Ok(when) };
    if test.is_single() {
        return Ok(when);
    }
    let own = document.duplicate(&[when])?.pop().ok_or(Fault::refused("misplaced"))?;
    let mut others = test.clone();
    others.exclude(page);
    for (when, test) in [(when, others), (own, Test::on(&test.switch, [page]))] {
        let (attribute, condition) = test.to_attribute(document);
        document.set(when, attribute, &condition)?;
    }
    Ok(own)
}

/// The `When` of one page. A new one goes before those of states, so that they still win.
fn own_when(document: &mut Document, widget: NodeId, switch: &Switch, page: &str) -> Result<NodeId> {
    let test = Test::on(switch, [page]);
    let children: Vec<_> = document.node(widget).into_iter().flat_map(Node::children).collect();
    if let Some(when) = children.iter().rfind(|when| tests_of(**when).is_some_and(|tests| tests == [test.clone()])) {
        return Ok(when.id());
    }
    let position = children.iter().rposition(|when| tests_of(*when).is_some()).map_or(0, |last| last + 1);
    let (attribute, condition) = test.to_attribute(document);
    Ok(document.add(widget, position, "When", &[(attribute, &condition)])?)
}

impl Context {
    /// The page that the user has picked, if it concerns this widget.
    fn active_page_around(&self, widget: Node<'_>) -> Option<(&Switch, &str)> {
        let (switch, page) = self.tab.pages.active()?;
        self.document().node(switch.holder)?.contains(widget).then_some((switch, page))
    }

    /// Whether a widget's values can depend on the pages that are shown.
    pub(crate) fn is_paged(&self, node: NodeId) -> bool {
        let Some(widget) = self.document().node(node).filter(|node| node.parent().is_some()) else { return false };
        self.active_page_around(widget).is_some() || widget.children().any(|when| self.holding_tests(when).is_some())
    }

    /// Whether a widget can be shown on some of a switch's pages and not on others.
    pub(crate) fn can_be_on_pages(&self, widget: Node<'_>, switch: &Switch) -> bool {
        let Some(parent) = widget.parent().filter(|_| self.stage.model.widget(widget.id()).is_some()) else {
            return false;
        };
        let is_inside = self.top().is_some_and(|top| top != widget && top.contains(widget));
        is_inside && (switch.parameter.is_some() || Switch::page_of(parent) == *switch)
    }

    /// Whether a widget is an instance that has `name` as a parameter.
    fn is_argument(&self, widget: Node<'_>, name: &str) -> bool {
        let instance = self.stage.model.widget(widget.id()).filter(|_| self.top() != Some(widget));
        let names = instance.map(|instance| self.stage.model.ui.parameter_names(instance)).unwrap_or_default();
        names.iter().any(|known| *known == snake_case(name).as_str())
    }

    fn home_of(&self, widget: Node<'_>, name: &str) -> Home {
        let active = self.active_page_around(widget);
        if let Some((switch, _)) = active.filter(|_| self.tab.pages.edits_all) {
            return Home::AllPages(switch.clone());
        }
        if let Some((switch, page)) = active
            && name == "visible"
            && widget.get("visible") != Some("false")
            && self.can_be_on_pages(widget, switch)
        {
            return Home::Display(switch.clone(), page.to_owned());
        }
        if let Some(when) =
            widget.children().filter(|when| sets(*when, name) && self.holding_tests(*when).is_some()).last()
        {
            return Home::When(when.id());
        }
        match active {
            None => Home::Element,
            Some((switch, page)) if widget.outwards().any(|outer| is_only_on(outer, switch, page)) => Home::Element,
            Some((switch, page)) if self.is_argument(widget, name) => Home::Choice(switch.clone(), page.to_owned()),
            Some((switch, page)) => Home::OwnWhen(switch.clone(), page.to_owned()),
        }
    }

    /// An attribute as the page that is shown has it, or `None` if that page has no value of its own.
    pub(crate) fn page_attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        let widget = self.document().node(node)?;
        match self.home_of(widget, name) {
            Home::Element | Home::AllPages(_) => widget.get(name),
            Home::When(when) => self.document().get(when, name),
            Home::OwnWhen(..) => None,
            Home::Display(switch, page) => Some(if is_shown_on(widget, &switch, &page) { "true" } else { "false" }),
            Home::Choice(switch, page) => {
                let arms = PageChoice::read(widget, name, true)?.arms;
                let (_, value) = arms.iter().find(|(test, _)| test.switch == switch && test.holds_on(&page))?;
                let written = widget.get(name)?;
                let Some(plain) = plain_value(value) else { return Some(written) };
                written.find(plain).map(|start| &written[start..start + plain.len()])
            }
        }
    }

    /// Sets or removes an attribute on the page that is shown, within an [`edit`](Self::edit).
    pub(crate) fn write_on_page(&mut self, node: NodeId, name: &str, value: Option<&str>) -> Result {
        self.keeping_pages(|context| context.write_in_home(node, name, value))
    }

    fn write_in_home(&mut self, node: NodeId, name: &str, value: Option<&str>) -> Result {
        let widget = self.document().node(node).ok_or(Fault::refused("misplaced"))?;
        match self.home_of(widget, name) {
            Home::Element => Ok(self.document_mut()?.put(node, name, value)?),
            Home::When(when) => {
                let tests = self.document().node(when).and_then(tests_of).unwrap_or_default();
                let page = tests.first().and_then(|test| self.shown_page(&test.switch)).unwrap_or_default().to_owned();
                let document = self.document_mut()?;
                let when = isolate(document, when, &page)?;
                put_in_when(document, when, name, value)
            }
            Home::OwnWhen(..) if value.is_none() => Ok(()),
            Home::Display(switch, page) if value.is_none_or(|value| value.parse::<bool>().is_ok()) => {
                self.show_on_page(node, &switch, &page, value != Some("false"))
            }
            Home::OwnWhen(switch, page) | Home::Display(switch, page) => {
                let document = self.document_mut()?;
                let when = own_when(document, node, &switch, &page)?;
                put_in_when(document, when, name, value)
            }
            Home::Choice(switch, page) => self.choose_on_page(node, name, value, &switch, &page),
            Home::AllPages(switch) => {
                let is_ours =
                    |when: &Node<'_>| tests_of(*when).is_some_and(|all| all.iter().any(|it| it.switch == switch));
                let whens: Vec<_> = widget.children().filter(is_ours).map(Node::id).collect();
                let document = self.document_mut()?;
                whens.into_iter().try_for_each(|when| put_in_when(document, when, name, None))?;
                Ok(document.put(node, name, value)?)
            }
        }
    }

    fn choose_on_page(&mut self, node: NodeId, name: &str, value: Option<&str>, switch: &Switch, page: &str) -> Result {
        let model = &mut self.stage.model;
        let shown = model.widget(node).and_then(|instance| model.ui.value(instance, name).ok());
        let takes_text = shown.is_some_and(|shown| shown.as_str().is_some());
        let instance = self.document().node(node).ok_or(Fault::refused("misplaced"))?;
        if switch.parameter.is_none() {
            return Err(Fault::Refused("argument-on-page", name.to_owned()));
        }
        let is_literal = |value: &str| value.parse::<f64>().is_ok() || value.parse::<bool>().is_ok();
        let is_text = |value: Option<&str>| takes_text || !value.is_some_and(is_literal);
        let mixed = || Fault::Refused("mixed-on-page", name.to_owned());
        let mut choice = PageChoice::read(instance, name, is_text(instance.get(name))).ok_or_else(mixed)?;
        for (test, _) in choice.arms.iter_mut().filter(|(test, _)| test.switch == *switch && test.holds_on(page)) {
            test.exclude(page);
        }
        choice.arms.retain(|(test, _)| !test.pages.is_empty());
        if let Some(value) = value {
            let expression = as_expression(value, is_text(Some(value))).ok_or_else(mixed)?;
            choice.arms.insert(0, (Test::on(switch, [page]), expression));
        }
        let written = choice.to_attribute(self.document());
        Ok(self.document_mut()?.put(node, name, written.as_deref())?)
    }

    /// Shows or hides a widget on one page, within an [`edit`](Self::edit).
    pub(crate) fn show_on_page(&mut self, node: NodeId, switch: &Switch, page: &str, is_shown: bool) -> Result {
        let set = self.page_set(switch)?;
        let widget = self.document().node(node).ok_or(Fault::refused("misplaced"))?;
        let is_on = |other: &&str| if *other == page { is_shown } else { is_shown_on(widget, switch, other) };
        let pages: Vec<_> = set.values().filter(is_on).collect();
        if pages.is_empty() {
            return Err(Fault::refused("on-no-page"));
        }
        let shown = Some(Test::on(switch, &pages)).filter(|_| pages.len() < set.pages.len());
        let hidden = Test::on(switch, set.values().filter(|other| !pages.contains(other)));
        let whens: Vec<_> = hiding_whens(widget, switch).iter().map(|(when, _)| when.id()).collect();
        // A script or a timeline may need `visible` itself to be free, which is why a `When` would hide the widget.
        let uses_when = !whens.is_empty() || switch.parameter.is_some() && widget.get("visible") == Some("false");
        let document = self.document_mut()?;
        whens.into_iter().try_for_each(|when| put_in_when(document, when, "visible", None))?;
        if uses_when && !hidden.pages.is_empty() {
            let (attribute, condition) = hidden.to_attribute(document);
            document.add(node, 0, "When", &[(attribute, &condition), ("visible", "false")])?;
        }
        self.set_display(node, switch, shown.filter(|_| !uses_when))
    }

    /// Replaces what a widget's `pages` or `visible` says about a switch.
    fn set_display(&mut self, node: NodeId, switch: &Switch, test: Option<Test>) -> Result {
        let document = self.document_mut()?;
        if switch.parameter.is_none() {
            return Ok(document.put(node, "pages", test.map(|test| test.pages.join(" ")).as_deref())?);
        }
        let known = document.node(node).and_then(|widget| Conjunction::read(widget, "visible"));
        if known.is_none() && test.is_none() {
            return Ok(());
        }
        let mut all = known.unwrap_or_default();
        all.tests.retain(|known| known.switch != *switch);
        all.tests.extend(test);
        match all.to_attribute(document) {
            Some(visible) => Ok(set_in_place(document, node, "visible", &visible)?),
            None => Ok(document.unset(node, "visible")?),
        }
    }

    /// Shows a new widget only on the page that is being edited, if there is one, within an [`edit`](Self::edit).
    pub(crate) fn keep_to_page(&mut self, node: NodeId) -> Result {
        self.model();
        let Some(widget) = self.document().node(node).filter(|_| !self.tab.pages.edits_all) else { return Ok(()) };
        let Some((switch, page)) = self.active_page_around(widget) else { return Ok(()) };
        if !self.can_be_on_pages(widget, switch) || widget.outwards().any(|outer| is_only_on(outer, switch, page)) {
            return Ok(());
        }
        let test = Test::on(switch, [page]);
        self.set_display(node, &test.switch.clone(), Some(test))
    }
}
