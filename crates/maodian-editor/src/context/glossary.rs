//! The names and help of properties, values, widgets and events, in the editor's language.
//!
//! English has no messages for them: it shows a layout's own words, and the help that comes with each declaration.
//! Another language has them in its `terms.ftl`, as `KIND-NAME`, or as `KIND-OWNER-NAME` where one widget or element
//! gives the name another meaning.

use maodian::{COMMON_EVENTS, ELEMENTS, Ui, Value, props};
use rustc_hash::FxHashMap;

use super::state::Context;
use crate::model::chrome::optional_message;
use crate::model::display::plain;

/// What the editor calls something, and what it says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its name.
    pub name: String,
    /// Its help, as one line of plain text.
    pub help: String,
}

/// The built-in widgets and elements that declare each property, event and part, by its documentation. Those that every
/// widget has are listed without an owner.
pub(crate) struct Owners(FxHashMap<String, Vec<String>>);

impl Owners {
    pub(crate) fn of(ui: &Ui) -> Self {
        let common = props::COMMON.iter().map(|info| &info.doc).chain(COMMON_EVENTS.iter().map(|info| &info.doc));
        let mut owners: FxHashMap<_, Vec<_>> = common.map(|doc| (doc.to_string(), Vec::new())).collect();
        let mut add = |owner: &str, doc: &str| owners.entry(doc.to_owned()).or_default().push(owner.to_owned());
        for ty in ui.widget_types() {
            let members = ty.own_events().iter().chain(ty.parts()).map(|info| &info.doc);
            for doc in ty.own_properties().iter().map(|info| &info.doc).chain(members) {
                add(ty.name(), doc);
            }
        }
        for element in ELEMENTS {
            for info in element.attributes {
                add(element.name, &info.doc);
            }
        }
        Self(owners)
    }
}

impl Context {
    /// A property or an element's attribute, by its name and documentation. One that is not built in, such as a
    /// component's parameter, keeps both.
    pub fn property_term(&self, name: &str, doc: &str) -> Term {
        if name.starts_with("on-") && doc.is_empty() {
            return self.event_term(name, doc);
        }
        self.member_term("property", name, doc)
    }

    /// An event, as `click` or `on-click`. Its documentation may be empty.
    pub fn event_term(&self, name: &str, doc: &str) -> Term {
        let event = name.strip_prefix("on-").unwrap_or(name);
        let found =
            if doc.is_empty() { self.term(&format!("event-{event}")) } else { self.member("event", event, doc) };
        found.unwrap_or_else(|| as_declared(name, doc))
    }

    /// A part of a widget, by its name and documentation.
    pub fn part_term(&self, name: &str, doc: &str) -> Term {
        self.member_term("part", name, doc)
    }

    /// A widget's type, or another element of a layout.
    pub fn type_term(&self, name: &str, doc: &str) -> Term {
        self.term(&format!("type-{name}")).unwrap_or_else(|| as_declared(name, doc))
    }

    /// One of the words that a property takes.
    pub fn keyword_name(&self, property: &str, keyword: &str) -> String {
        let own = self.message(&format!("value-{property}-{keyword}"));
        own.or_else(|| self.message(&format!("value-{keyword}"))).unwrap_or_else(|| keyword.to_owned())
    }

    /// The words that a property takes, as a dropdown's `items`.
    pub fn keyword_items(&self, property: &str, keywords: &[&str]) -> Value {
        let item =
            |word: &&str| Value::map([("value", (*word).to_owned()), ("text", self.keyword_name(property, word))]);
        Value::list(keywords.iter().map(item))
    }

    /// A widget's state, such as `hover`, or several with spaces between them.
    pub fn state_name(&self, states: &str) -> String {
        let name = |state: &str| self.message(&format!("state-is-{state}")).unwrap_or_else(|| state.to_owned());
        states.split_whitespace().map(name).collect::<Vec<_>>().join(" ")
    }

    fn member_term(&self, kind: &str, name: &str, doc: &str) -> Term {
        self.member(kind, name, doc).unwrap_or_else(|| as_declared(name, doc))
    }

    fn member(&self, kind: &str, name: &str, doc: &str) -> Option<Term> {
        let mut owners = self.owners.0.get(doc)?.iter();
        let specific = owners.find_map(|owner| self.term(&format!("{kind}-{owner}-{name}")));
        specific.or_else(|| self.term(&format!("{kind}-{name}")))
    }

    fn term(&self, message: &str) -> Option<Term> {
        Some(Term { name: self.message(message)?, help: self.message(&format!("{message}.help")).unwrap_or_default() })
    }

    fn message(&self, name: &str) -> Option<String> {
        optional_message(&self.ui, name, &Value::Nil)
    }
}

fn as_declared(name: &str, doc: &str) -> Term {
    Term { name: name.to_owned(), help: plain(doc) }
}
