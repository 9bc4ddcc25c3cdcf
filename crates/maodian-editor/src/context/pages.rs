//! The pages of the layout or component that is being edited: which there are, and which are shown.

use maodian::props::PAGE;
use maodian_document::Node;

use super::state::Context;
use crate::model::attributes::is_bound;
use crate::model::changes::Changes;
use crate::model::fault::{Fault, Result};
use crate::model::pages::Switch;
use crate::model::pages::condition::{Test, tests_of};
use crate::model::pages::declaration::{Declaration, Page};
use crate::model::pages::imported::ImportedPages;
use crate::model::pages::sets::{PageSet, sets_of};
use crate::model::pages::view::PageView;

impl Context {
    /// The `Component` that is being edited, or else the layout's root.
    pub(crate) fn page_scope(&self) -> Option<Node<'_>> {
        let component = self.tab.edited_component.as_ref().and_then(|inside| self.document().node(inside.component));
        component.or(self.document().root())
    }

    /// Every switch of the layout or component that is being edited, with its pages.
    pub(crate) fn page_sets(&self) -> Vec<PageSet> {
        let none = ImportedPages::default();
        let imported = self.peek().unwrap_or(&none);
        self.page_scope().map(|scope| sets_of(self.document(), scope, imported)).unwrap_or_default()
    }

    pub(crate) fn page_set(&self, switch: &Switch) -> Result<PageSet> {
        self.page_sets().into_iter().find(|set| set.switch == *switch).ok_or(Fault::refused("no-pages"))
    }

    /// Writes the list of a switch's pages. With no pages, it removes the list.
    pub(crate) fn declare_pages(&mut self, switch: &Switch, pages: &[Page]) -> Result {
        let known = self.page_set(switch).ok().and_then(|set| set.declaration);
        let comment = Declaration::comment(switch.parameter.as_deref(), pages);
        let document = self.document_mut()?;
        match known {
            Some(known) if pages.is_empty() => {
                let start = document.text()[..known.range.start].trim_end().len();
                document.replace(start..known.range.end, "")?;
            }
            Some(known) => document.replace(known.range, &comment)?,
            None if pages.is_empty() => {}
            None => _ = document.insert(switch.holder, 0, &comment)?,
        }
        Ok(())
    }

    /// Runs part of an edit, and lists the pages of any switch that it would otherwise reorder or leave out.
    pub(crate) fn keeping_pages(&mut self, change: impl FnOnce(&mut Self) -> Result) -> Result {
        let before = self.page_sets();
        change(self)?;
        let after = self.page_sets();
        for set in before {
            if !after.iter().any(|now| now.switch == set.switch && now.pages == set.pages) {
                self.declare_pages(&set.switch, &set.pages)?;
            }
        }
        Ok(())
    }

    /// The page that the canvas shows of a switch.
    pub(crate) fn shown_page(&self, switch: &Switch) -> Option<&str> {
        let picked = self.tab.pages.picked.iter().find(|(known, _)| known == switch).map(|(_, page)| page.as_str());
        let given = || {
            let inside = self.tab.edited_component.as_ref()?;
            let (path, instance) = inside.host.as_ref()?;
            let (_, page) = switch.attribute_of(self.workspace().get(path)?.node(*instance)?)?;
            let is_the_instances = switch.holder == inside.component || self.top()?.id() == switch.holder;
            Some(page).filter(|page| is_the_instances && !is_bound(page))
        };
        // Selecting a widget turns the canvas to a page that has it.
        let revealed = || {
            let model = &self.stage.model;
            let page = model.ui.get(model.widget(switch.holder).filter(|_| switch.parameter.is_none())?, PAGE);
            let selected = self.selected()?.outwards().filter_map(|node| node.get("pages"));
            selected.flat_map(str::split_whitespace).find(|listed| page == *listed)
        };
        picked.or_else(revealed).or_else(given).or_else(|| switch.start(self.document()))
    }

    /// What the user calls the page that they picked last.
    pub(crate) fn active_page_title(&self) -> Option<String> {
        let (switch, page) = self.tab.pages.active()?;
        let set = self.page_set(switch).ok()?;
        let title = set.pages[set.position(page)?].title();
        // Several parameters may each have a page picked.
        Some(switch.parameter.as_ref().map_or(title.to_owned(), |parameter| format!("{parameter} = {title}")))
    }

    /// The tests of a `When`, if they are all about pages and hold on those that are shown.
    pub(crate) fn holding_tests(&self, when: Node<'_>) -> Option<Vec<Test>> {
        let holds = |test: &Test| self.shown_page(&test.switch).is_some_and(|page| test.holds_on(page));
        tests_of(when).filter(|tests| tests.iter().all(holds))
    }

    /// Shows a page, and sends edits to it.
    pub(crate) fn show_page(&mut self, switch: &Switch, page: &str) {
        let mut view = self.tab.pages.clone();
        view.pick(switch, page);
        if self.tab.condition.take().is_some() {
            self.stage.invalidate();
        }
        self.set_page_view(view);
    }

    pub(crate) fn set_page_view(&mut self, view: PageView) {
        if self.tab.pages != view {
            self.tab.pages = view;
            self.stage.invalidate();
            self.changed(Changes::MODE);
        }
    }
}
