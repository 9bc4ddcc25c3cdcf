//! Tables: plain ones, a widget's properties, and the elements of a Lua layout.

use std::ops::Range;

use full_moon::ast::{Expression, Field, FunctionArgs, TableConstructor};
use full_moon::tokenizer::TokenReference;

use super::calls::{Argument, arguments_of};
use super::{Operand, Walker};
use crate::facts::{About, Form, Holder, Receiver, Role, snake_case};
use crate::read::elements::{Head, is_handler};
use crate::vocabulary::is_built_in_element;

/// A field of a table's constructor.
struct Entry<'r, 't> {
    /// Its name, where that is written, and how. `None` if it is listed or its key is computed.
    key: Option<(&'r str, Range<usize>, Form)>,
    value: &'t Expression,
}

impl<'r> Walker<'r, '_> {
    fn entries<'t>(&mut self, table: &'t TableConstructor) -> Vec<Entry<'r, 't>> {
        let entry = |field: &'t Field| match field {
            Field::NoKey(value) => Some(Entry { key: None, value }),
            Field::NameKey { key, value, .. } => {
                Some(Entry { key: Some((self.word(key), self.span(key), self.form)), value })
            }
            Field::ExpressionKey { key, value, .. } => {
                let name = self.plain_string(key).map(|(name, span)| (name, span, Form::Free));
                // A key that is a path, as in `{ ["a.png"] = 3 }`, is reported when that file moves.
                self.expression(key, &Holder::sink(Role::Other, None));
                Some(Entry { key: name, value })
            }
            _ => None,
        };
        table.fields().iter().filter_map(entry).collect()
    }

    /// The text between a string's quotes, as written, and where it is.
    fn plain_string(&self, expression: &Expression) -> Option<(&'r str, Range<usize>)> {
        let Expression::String(token) = expression else { return None };
        let inside = self.word(token).strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
        Some((inside, self.code.span_of(self.code.range_of(inside))))
    }

    pub(super) fn table(&mut self, table: &TableConstructor, into: &Holder) {
        let any_entry = into.entry();
        for Entry { key, value } in self.entries(table) {
            let Some((name, ..)) = key.filter(|_| *into != Holder::Ignored) else {
                self.expression(value, &any_entry);
                continue;
            };
            // It may be read by its name, or by a key that is computed.
            let holder = self.reader.new_local();
            let parameters = self.expression(value, &holder).parameters;
            let entry = Operand { parameters, ..Operand::of(holder) };
            for into in [&Holder::Field(snake_case(name)), &any_entry] {
                self.flow(&entry.holder, into, value);
                self.pass_arguments(&entry, into, value);
            }
        }
    }

    /// The arguments of `ui.create`, `set` or `tween`, of which the first holds properties.
    pub(super) fn properties(&mut self, receiver: &Receiver, arguments: &[Argument]) {
        for (position, argument) in arguments.iter().enumerate() {
            match argument {
                Argument::Table(table) if position == 0 => self.property_table(receiver, table),
                Argument::Table(options) => self.tween_options(receiver, options),
                Argument::Other(table) if position == 0 => {
                    self.expression(table, &Holder::Unknown);
                    self.any_id(*table);
                }
                _ => _ = self.argument(argument, &Holder::Ignored),
            }
        }
    }

    fn property_table(&mut self, receiver: &Receiver, table: &TableConstructor) {
        for Entry { key, value } in self.entries(table) {
            let Some((name, span, form)) = key else {
                self.expression(value, &Holder::Unknown);
                continue;
            };
            self.reader.mention(About::Member(receiver.clone()), snake_case(name), span, self.node, form);
            let receiver = if *receiver == Receiver::Unknown { Receiver::AnyWidget } else { receiver.clone() };
            self.expression(value, &self.member(receiver, name));
        }
    }

    fn tween_options(&mut self, receiver: &Receiver, options: &TableConstructor) {
        for Entry { key, value } in self.entries(options) {
            match (key, value) {
                (Some(("from", ..)), Expression::TableConstructor(start)) => self.property_table(receiver, start),
                _ => _ = self.expression(value, &Holder::Ignored),
            }
        }
    }

    /// Whether calling this name makes an element. A module that a Lua layout requires can make them too.
    pub(super) fn is_element(&self, token: &TokenReference) -> bool {
        let name = self.word(token);
        let is_known = || is_built_in_element(name) || self.reader.vocabulary.widget_type(name).is_some();
        let is_own = || self.assignments.contains_key(name) || self.locals.iter().any(|(local, _)| *local == name);
        let is_whole_file = self.code.text().len() == self.reader.text.len();
        is_whole_file && name.starts_with(char::is_uppercase) && (self.is_layout || is_known()) && !is_own()
    }

    pub(super) fn element(&mut self, name: &TokenReference, arguments: &FunctionArgs) {
        let arguments = arguments_of(arguments);
        let entries = match arguments.first() {
            Some(Argument::Table(table)) => self.entries(table),
            _ => Vec::new(),
        };
        let (named, children): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.key.is_some());
        let heads = named.iter().filter_map(|Entry { key, value }| {
            let (name, span, form) = key.clone()?;
            Some(Head { name, span, value: self.plain_string(value), form })
        });
        let heads: Vec<_> = heads.collect();
        let (node, holders) = self.reader.element(self.span(name), Form::Lua, self.node, &heads);
        let outer = self.node.replace(node);
        for ((entry, head), holder) in named.iter().zip(&heads).zip(holders) {
            let holder = if is_handler(head.name) { Holder::Written(node, snake_case(head.name)) } else { holder };
            self.expression(entry.value, &holder);
        }
        for child in children {
            self.expression(child.value, &Holder::Unknown);
        }
        if let Some(Argument::Other(content)) = arguments.first() {
            self.expression(content, &Holder::Unknown);
            if matches!(content, Expression::Var(_) | Expression::FunctionCall(_)) {
                self.any_id(*content);
            }
        }
        self.node = outer;
    }
}
