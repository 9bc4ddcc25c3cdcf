//! An instance's argument that differs from page to page. A `When` can't set one, so it is an expression:
//! `{if(tab == 'sell', 'Sell', 'Buy')}`, or for more pages `{if(…, 'Sell') or if(…, 'Mend') or 'Buy'}`.

use maodian_document::{Document, Node};

use super::condition::{Test, lone_expression};
use crate::model::attributes::is_bound;
use crate::model::code::spelling::quoted;
use crate::model::code::tokens::{Token, inside, span, split_outside_brackets};

pub(crate) struct PageChoice {
    /// Each test, and the expression that it picks.
    pub(crate) arms: Vec<(Test, String)>,
    pub(crate) otherwise: String,
}

/// An attribute's text as an expression. Text that is mixed with expressions has none.
pub(crate) fn as_expression(written: &str, is_text: bool) -> Option<String> {
    match written.strip_prefix('@') {
        _ if !is_bound(written) && !is_text => Some(written.to_owned()),
        Some(escaped) if !is_bound(written) => Some(quoted(escaped)),
        None if !is_bound(written) => Some(quoted(&written.replace("{{", "{").replace("}}", "}"))),
        Some(message) => (!message.contains([' ', '{'])).then(|| format!("msg({})", quoted(message))),
        None => Some(written[span(&lone_expression(written)?)?].to_owned()),
    }
}

/// The test, the value and any third argument of a call of `if`.
type Arm<'t, 'a> = (Test, &'t [Token<'a>], Option<&'t [Token<'a>]>);

fn read_arm<'t, 'a>(node: Node<'_>, call: &'t [Token<'a>]) -> Option<Arm<'t, 'a>> {
    let (name, brackets) = call.split_first()?;
    match split_outside_brackets(inside(brackets, "(", ")").filter(|_| name.text == "if")?, ",")[..] {
        [test, value] => Some((Test::read(node, test)?, value, None)),
        [test, value, otherwise] => Some((Test::read(node, test)?, value, Some(otherwise))),
        _ => None,
    }
}

impl PageChoice {
    /// Reads an attribute of `node`. One that is the same on all pages has no arms.
    pub(crate) fn read(node: Node<'_>, attribute: &str, is_text: bool) -> Option<Self> {
        let Some(written) = node.get(attribute) else {
            return Some(Self { arms: Vec::new(), otherwise: "nil".into() });
        };
        let Some(tokens) = lone_expression(written) else {
            return Some(Self { arms: Vec::new(), otherwise: as_expression(written, is_text)? });
        };
        let mut arms = Vec::new();
        let mut rest = &tokens[..];
        loop {
            let first = split_outside_brackets(rest, "or")[0];
            let (test, value, after) = match (read_arm(node, first), rest.get(first.len() + 1..)) {
                (Some((test, value, Some(after))), None) | (Some((test, value, None)), Some(after)) => {
                    (test, value, after)
                }
                _ => return Some(Self { arms, otherwise: written[span(rest)?].to_owned() }),
            };
            arms.push((test, written[span(value)?].to_owned()));
            rest = after;
        }
    }

    /// As an attribute, or `None` for the parameter's default.
    pub(crate) fn to_attribute(&self, document: &Document) -> Option<String> {
        // Expressions nest only so deep, and a chain of `or` doesn't nest. But it would pass over a `false`.
        let nests = self.arms.len() == 1
            || self.arms.iter().any(|(_, value)| plain_value(value).is_none_or(|it| it == "false"));
        let wrap = |rest: String, (test, value): &(Test, String)| {
            let test = test.to_expression(document);
            if nests { format!("if({test}, {value}, {rest})") } else { format!("if({test}, {value}) or {rest}") }
        };
        match plain_value(&self.otherwise).filter(|_| self.arms.is_empty()) {
            _ if self.arms.is_empty() && self.otherwise == "nil" => None,
            Some(value) => Some(value.to_owned()),
            None => Some(format!("{{{}}}", self.arms.iter().rev().fold(self.otherwise.clone(), wrap))),
        }
    }
}

/// An expression as an attribute would have it, if it is a literal that needs no escapes in either.
pub(crate) fn plain_value(expression: &str) -> Option<&str> {
    match expression.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(text) => Some(text).filter(|text| !text.contains(['\'', '\\', '{', '}']) && !text.starts_with('@')),
        None => Some(expression).filter(|it| it.parse::<f64>().is_ok_and(f64::is_finite) || it.parse::<bool>().is_ok()),
    }
}
