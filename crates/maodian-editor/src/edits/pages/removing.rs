//! Removing a page, with its `When`s and its part in every condition.

use maodian_document::{Document, Node, NodeId};
use maodian_index::is_handler;

use super::{STEP, replace_mentions};
use crate::context::Context;
use crate::model::code::tokens::tokens;
use crate::model::code::written::set_in_place;
use crate::model::fault::{Fault, Result};
use crate::model::pages::Switch;
use crate::model::pages::choice::PageChoice;
use crate::model::pages::condition::{Conjunction, Test, is_only_on};

/// What becomes of an attribute that tests for the page.
enum Outcome {
    /// Its new value, if it has one.
    Value(Option<String>),
    /// It can no longer hold.
    Never,
}

struct Removal<'a> {
    switch: &'a Switch,
    page: &'a str,
    remaining: Vec<&'a str>,
}

impl Removal<'_> {
    fn concerns(&self, test: &Test) -> bool {
        test.switch == *self.switch && test.pages.iter().any(|page| page == self.page)
    }

    /// Rewrites the tests that name the page, and says whether there were any.
    fn narrow<'t>(&self, tests: impl Iterator<Item = &'t mut Test>) -> bool {
        let mut is_changed = false;
        for test in tests.filter(|test| self.concerns(test)) {
            *test = Test::on(self.switch, self.remaining.iter().filter(|page| test.holds_on(page)));
            is_changed = true;
        }
        is_changed
    }

    fn outcome(&self, document: &Document, node: Node<'_>, attribute: &str, value: &str) -> Option<Outcome> {
        if self.switch.parameter.is_none() {
            let is_ours = ["pages", "if-page"].contains(&attribute) && Switch::page_of(node.parent()?) == *self.switch;
            let (gone, kept): (Vec<_>, Vec<_>) = value.split_whitespace().partition(|page| *page == self.page);
            let outcome = if kept.is_empty() { Outcome::Never } else { Outcome::Value(Some(kept.join(" "))) };
            return (is_ours && !gone.is_empty()).then_some(outcome);
        }
        if is_handler(attribute) || !value.contains('{') {
            return None;
        }
        if let Some(mut all) = Conjunction::read(node, attribute)
            && self.narrow(all.tests.iter_mut())
        {
            let can_hold = all.tests.iter().all(|test| !test.pages.is_empty());
            return Some(if can_hold { Outcome::Value(all.to_attribute(document)) } else { Outcome::Never });
        }
        if let Some(mut choice) = PageChoice::read(node, attribute, true)
            && self.narrow(choice.arms.iter_mut().map(|(test, _)| test))
        {
            choice.arms.retain(|(test, _)| !test.pages.is_empty());
            return Some(Outcome::Value(choice.to_attribute(document)));
        }
        Some(self.with_known_results(value)).filter(|new| new != value).map(|new| Outcome::Value(Some(new)))
    }

    /// Any other expression, with `true` or `false` in place of each comparison with the page.
    fn with_known_results(&self, value: &str) -> String {
        let start = value.find('{').unwrap_or_default();
        let mut rewritten = value.to_owned();
        for run in tokens(&value[start..]).windows(4).rev() {
            let is_ours = run[0].text != "." && run[1].text == self.switch.name();
            if is_ours && ["==", "~="].contains(&run[2].text) && run[3].literal().as_deref() == Some(self.page) {
                rewritten.replace_range(start + run[1].start..start + run[3].end(), &(run[2].text == "~=").to_string());
            }
        }
        rewritten
    }

    fn apply(&self, document: &mut Document) -> Result {
        let mut outcomes = Vec::new();
        for node in document.node(self.switch.holder).into_iter().flat_map(Node::subtree) {
            for (name, value) in node.attributes() {
                outcomes.extend(self.outcome(document, node, name, value).map(|it| (node.id(), name.to_owned(), it)));
            }
        }
        for (id, attribute, outcome) in outcomes {
            let Some(node) = document.node(id) else { continue };
            let is_pointless = node.name() == "When" && attribute.starts_with("if")
                || attribute == "play-while" && node.get("name").is_none();
            match (outcome, attribute.as_str()) {
                (Outcome::Value(Some(value)), _) => set_in_place(document, id, &attribute, &value)?,
                (Outcome::Never, _) if is_pointless => document.remove(&[id])?,
                (Outcome::Value(None), _) | (Outcome::Never, "play-while") => document.unset(id, &attribute)?,
                (Outcome::Never, "pages") => {
                    document.unset(id, "pages")?;
                    document.set(id, "visible", "false")?;
                }
                (Outcome::Never, _) => document.set(id, &attribute, "false")?,
            }
        }
        Ok(())
    }
}

/// The outermost widgets that are shown on this page and no other.
pub(crate) fn widgets_only_on(document: &Document, switch: &Switch, page: &str) -> Vec<NodeId> {
    let inside = document.node(switch.holder).into_iter().flat_map(Node::subtree);
    let found: Vec<_> = inside.filter(|node| is_only_on(*node, switch, page)).map(Node::id).collect();
    document.outermost(&found).unwrap_or_default().into_iter().map(Node::id).collect()
}

/// Removes a page. Its own widgets are deleted or else hidden, and whatever went to it goes to the first page.
pub(crate) fn remove_page(context: &mut Context, switch: &Switch, page: &str, deletes_widgets: bool) -> Result {
    let mut set = context.page_set(switch)?;
    set.pages.retain(|known| known.value != page);
    let start = switch.start(context.document()).filter(|start| *start != page).or(set.values().next());
    let start = start.ok_or(Fault::refused("last-page"))?.to_owned();
    context.edit(STEP, |context| {
        context.declare_pages(switch, &set.pages)?;
        if deletes_widgets {
            let widgets = widgets_only_on(context.document(), switch, page);
            let all = context.document().outermost(&widgets)?.into_iter().flat_map(Node::subtree);
            let leaving: Vec<_> = all.map(Node::id).collect();
            context.detach_anchors_to(&leaving)?;
            context.remove_tracks_of(&leaving)?;
            context.document_mut()?.remove(&widgets)?;
        }
        Removal { switch, page, remaining: set.values().collect() }.apply(context.document_mut()?)?;
        replace_mentions(context, switch, &start, |mention| mention.page == page && !mention.is_test)
    })?;
    context.show_page(switch, &start);
    Ok(())
}
