//! Conditions that hold on some pages: `if-page="a b"`, `{tab == 'a' or tab == 'b'}` and `{tab ~= 'c'}`.

use maodian_document::{Document, Node};

use super::Switch;
use crate::model::code::tokens::{Token, inside, span, split_outside_brackets, tokens};

/// Holds while a switch is on one of some pages or, if it is negated, on none of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub(crate) switch: Switch,
    pub(crate) pages: Vec<String>,
    pub(crate) is_negated: bool,
}

impl Test {
    pub(crate) fn on(switch: &Switch, pages: impl IntoIterator<Item = impl ToString>) -> Self {
        let pages = pages.into_iter().map(|page| page.to_string()).collect();
        Self { switch: switch.clone(), pages, is_negated: false }
    }

    /// Reads the tokens of an expression that is written in `node`.
    pub(crate) fn read(node: Node<'_>, tokens: &[Token<'_>]) -> Option<Self> {
        let tokens = inside(tokens, "(", ")").unwrap_or(tokens);
        let [name, operator, ..] = tokens else { return None };
        let is_negated = operator.text == "~=";
        let (comparison, joint) = if is_negated { ("~=", "and") } else { ("==", "or") };
        let page = |part: &[Token<'_>]| match part {
            [left, operator, right] if left.text == name.text && operator.text == comparison => right.literal(),
            _ => None,
        };
        let pages = split_outside_brackets(tokens, joint).into_iter().map(page).collect::<Option<_>>()?;
        Some(Self { switch: Switch::parameter_of(node, name.text)?, pages, is_negated })
    }

    pub(crate) fn holds_on(&self, page: &str) -> bool {
        self.pages.iter().any(|known| known == page) != self.is_negated
    }

    /// Whether it holds on one page at most.
    pub(crate) fn is_single(&self) -> bool {
        !self.is_negated && self.pages.len() <= 1
    }

    /// Makes it fail on a page.
    pub(crate) fn exclude(&mut self, page: &str) {
        self.pages.retain(|known| known != page);
        if self.is_negated {
            self.pages.push(page.to_owned());
        }
    }

    /// As an expression, without braces.
    pub(crate) fn to_expression(&self, document: &Document) -> String {
        let (comparison, joint) = if self.is_negated { ("~=", " and ") } else { ("==", " or ") };
        let compare =
            |page: &String| format!("{} {comparison} {}", self.switch.name(), self.switch.literal(document, page));
        if self.pages.is_empty() {
            return self.is_negated.to_string();
        }
        self.pages.iter().map(compare).collect::<Vec<_>>().join(joint)
    }

    /// As the attribute of a `When`.
    pub(crate) fn to_attribute(&self, document: &Document) -> (&'static str, String) {
        match self.switch.parameter {
            Some(_) => ("if", format!("{{{}}}", self.to_expression(document))),
            None => ("if-page", self.pages.join(" ")),
        }
    }
}

/// The tokens of an attribute that is one `{…}` and nothing else.
pub(crate) fn lone_expression(attribute: &str) -> Option<Vec<Token<'_>>> {
    let is_lone = attribute.starts_with('{') && !attribute.starts_with("{{");
    is_lone.then(|| inside(&tokens(attribute), "{", "}").map(<[_]>::to_vec))?
}

/// An expression that holds while all of its parts do.
#[derive(Clone, Debug, Default)]
pub(crate) struct Conjunction {
    pub(crate) tests: Vec<Test>,
    /// The parts that are not about pages, as they are written.
    pub(crate) others: Vec<String>,
}

impl Conjunction {
    /// Reads an attribute of `node`, if that is a lone expression.
    pub(crate) fn read(node: Node<'_>, attribute: &str) -> Option<Self> {
        let written = node.get(attribute)?;
        let tokens = lone_expression(written)?;
        let has_or = split_outside_brackets(&tokens, "or").len() > 1;
        let mut all = Self::default();
        for part in if has_or { vec![&tokens[..]] } else { split_outside_brackets(&tokens, "and") } {
            match Test::read(node, part) {
                Some(test) => all.add(test),
                None => all.others.push(written[span(part)?].to_owned()),
            }
        }
        Some(all)
    }

    /// Adds a test, as part of an earlier one if both are negated.
    fn add(&mut self, test: Test) {
        match self.tests.iter_mut().find(|known| known.switch == test.switch && known.is_negated && test.is_negated) {
            Some(known) => known.pages.extend(test.pages),
            None => self.tests.push(test),
        }
    }

    /// As an attribute, or `None` if it has no parts.
    pub(crate) fn to_attribute(&self, document: &Document) -> Option<String> {
        let tests = self.tests.iter().map(|test| test.to_expression(document));
        let parts: Vec<_> = tests.chain(self.others.iter().cloned()).collect();
        let enclosed = |part: &String| {
            let needs_brackets = parts.len() > 1 && split_outside_brackets(&tokens(part), "or").len() > 1;
            if needs_brackets { format!("({part})") } else { part.clone() }
        };
        (!parts.is_empty()).then(|| format!("{{{}}}", parts.iter().map(enclosed).collect::<Vec<_>>().join(" and ")))
    }
}

/// The tests of a `When`, if its conditions are all about pages.
pub(crate) fn tests_of(when: Node<'_>) -> Option<Vec<Test>> {
    if when.name() != "When" || when.get("state").is_some() {
        return None;
    }
    let mut tests = match when.get("if") {
        Some(_) => Conjunction::read(when, "if").filter(|all| all.others.is_empty())?.tests,
        None => Vec::new(),
    };
    tests.extend(when.get("if-page").map(|pages| Test::on(&Switch::page_of(when), pages.split_whitespace())));
    Some(tests).filter(|tests| !tests.is_empty())
}

/// The tests that a widget's `pages` and `visible` put on its being shown.
pub(crate) fn display_tests(widget: Node<'_>) -> Vec<Test> {
    let mut tests = Conjunction::read(widget, "visible").unwrap_or_default().tests;
    if let Some((pages, parent)) = widget.get("pages").filter(|pages| !pages.trim().is_empty()).zip(widget.parent()) {
        tests.push(Test::on(&Switch::page_of(parent), pages.split_whitespace()));
    }
    tests
}

/// The `When`s that hide a widget on some pages of a switch, each with its test.
pub(crate) fn hiding_whens<'a>(widget: Node<'a>, switch: &Switch) -> Vec<(Node<'a>, Test)> {
    let whens = widget.children().filter(|when| when.get("visible") == Some("false"));
    let with_test = |when| match &tests_of(when)?[..] {
        [test] if test.switch == *switch => Some((when, test.clone())),
        _ => None,
    };
    whens.filter_map(with_test).collect()
}

/// Whether a page lets a widget be shown, whatever its ancestors do.
pub(crate) fn is_shown_on(widget: Node<'_>, switch: &Switch, page: &str) -> bool {
    display_tests(widget).iter().all(|test| test.switch != *switch || test.holds_on(page))
        && hiding_whens(widget, switch).iter().all(|(_, test)| !test.holds_on(page))
}

/// Whether a widget's own attributes show it on one page of a switch, and on no other.
pub(crate) fn is_only_on(widget: Node<'_>, switch: &Switch, page: &str) -> bool {
    display_tests(widget).iter().any(|test| test.switch == *switch && test.is_single() && test.holds_on(page))
}
