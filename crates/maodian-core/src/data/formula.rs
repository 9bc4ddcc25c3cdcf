//! Works out what a `{…}` or `@name` gives, and fits it to a property.

use std::rc::Rc;

use maodian_data::{DataPath, EvalError, Evaluation, Interpolation, Named, Names, Purpose, Reads, TextDirection};
use maodian_markup::{Diagnostic, Place};
use maodian_value::{Kind, Text, Value};

use super::item_test::ItemTest;
use super::{Data, INPUT_DEVICE_SIGNAL, PALETTE_SIGNAL};
use crate::property::{parse_value, plain};
use crate::{AddOn, Error, ErrorKind, InputDevice, PropertyInfo, Result, Scope, Storage, Ui};

/// A bound value, with where it was written.
#[derive(Clone)]
pub(crate) struct Formula {
    pub expression: Interpolation,
    /// Its source, as it would be written in XML.
    pub text: Text,
    pub file: Text,
    pub place: Option<Place>,
    /// The add-on whose file it is written in. A style's formula has no scope to tell that.
    pub add_on: Option<AddOn>,
}

/// An attribute's value, before it is fitted to anything.
#[derive(Clone)]
pub(crate) enum Written {
    Fixed(Value),
    Bound(Rc<Formula>),
}

impl Formula {
    /// An expression without braces, from a script or the game.
    pub(super) fn parse(expression: &str) -> Result<Self> {
        let parsed = Interpolation::from_expression(expression).map_err(|error| {
            Error::of(ErrorKind::Value, format!("invalid expression `{expression}`: {}", error.message), error.help)
        })?;
        Ok(Self::unplaced(parsed, format!("{{{expression}}}")))
    }

    pub(super) fn unplaced(expression: Interpolation, text: String) -> Self {
        Self { expression, text: text.into(), file: Text::default(), place: None, add_on: None }
    }

    /// The add-on that it is confined to when it is evaluated in `scope`.
    #[inline]
    pub(super) fn add_on_in<'a>(&'a self, scope: Option<&'a Scope>) -> Option<&'a AddOn> {
        self.add_on.as_ref().or_else(|| scope?.add_on())
    }

    /// The file that a resulting `path` is relative to: the one where its beginning was written, or none if data gave it.
    pub(super) fn file_of(&self, scope: Option<&Scope>, path: &str) -> Text {
        let begins = |start: &str| !start.is_empty() && path.starts_with(start);
        if !self.text.starts_with(['{', '@']) || self.text.split(['\'', '"']).skip(1).step_by(2).any(begins) {
            return self.file.clone();
        }
        let mut words = self.text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let from_name = words.find_map(|word| {
            let (holder, at) = scope?.resolve(word)?;
            let name = &holder.0.names.borrow()[at];
            matches!(&name.value, Named::Value(value) if value.as_str().is_some_and(begins)).then(|| name.file.clone())
        });
        from_name.unwrap_or_default()
    }

    /// Evaluates it for a value of `kind`.
    #[inline]
    pub(super) fn evaluate(&self, kind: Kind, evaluation: &mut Evaluation) -> std::result::Result<Value, EvalError> {
        match kind {
            Kind::Text | Kind::Markup | Kind::Names | Kind::Data => self.expression.evaluate(evaluation),
            _ => self.expression.evaluate_whole(evaluation),
        }
    }

    pub(super) fn place_error(&self, error: Error) -> Error {
        error.maybe_at(self.place.as_ref())
    }
}

/// What a value for the property is evaluated for. `None` if that is left until there is an item to evaluate it for.
#[inline]
pub(super) fn purpose_of(info: &PropertyInfo, direction: TextDirection) -> Option<Purpose> {
    match info.kind {
        Kind::Markup => Some(Purpose::Markup(direction)),
        _ if info.storage.contains(Storage::SHOWN) => Some(Purpose::Text(direction)),
        _ if info.storage.contains(Storage::PER_ITEM) => None,
        _ => Some(Purpose::Data),
    }
}

/// The names of a scope, and the palette. Styles have no scope, and are all recomputed when the palette changes.
struct Visible<'a> {
    scope: Option<&'a Scope>,
    palette: &'a Value,
    /// Any other name is looked up in this add-on's branch of the data.
    add_on: Option<&'a AddOn>,
    input_device: Option<InputDevice>,
}

impl Names for Visible<'_> {
    fn lookup(&self, name: &str, reads: &mut Reads) -> Option<Named> {
        if let Some((holder, at)) = self.scope.and_then(|scope| scope.resolve(name)) {
            reads.signal(holder.signal(at));
            return Some(holder.0.names.borrow()[at].value.clone());
        }
        if name == "palette" {
            if self.scope.is_some() {
                reads.signal(PALETTE_SIGNAL);
            }
            return Some(Named::Value(self.palette.clone()));
        }
        self.add_on.map(|add_on| Named::Alias(add_on.data_path().child(crate::Step::Key(name.into()))))
    }

    fn input_device(&self, reads: &mut Reads) -> Value {
        reads.signal(INPUT_DEVICE_SIGNAL);
        InputDevice::or_first(self.input_device).name().into()
    }
}

impl Data {
    #[inline]
    pub(super) fn evaluating<R>(
        &self,
        formula: &Formula,
        scope: Option<&Scope>,
        purpose: Purpose,
        reads: &mut Reads,
        run: impl FnOnce(&mut Evaluation) -> R,
    ) -> R {
        let names = Visible {
            scope,
            add_on: formula.add_on_in(scope),
            palette: &self.palette,
            input_device: self.input_device,
        };
        run(&mut Evaluation { store: &self.store, names: &names, messages: &self.messages, reads, purpose })
    }

    #[inline]
    pub(super) fn count_text(&mut self, result: &Value) {
        if let Value::Text(text) = result {
            self.text_bytes = self.text_bytes.wrapping_add(text.len());
        }
    }

    /// Where in the data a formula points, if it is a plain path.
    pub(super) fn locate(&self, formula: &Formula, scope: &Scope, reads: &mut Reads) -> Option<DataPath> {
        self.evaluating(formula, Some(scope), Purpose::Data, reads, |evaluation| {
            formula.expression.data_path(evaluation)
        })
    }
}

impl Ui {
    /// A fault is reported, and gives `Nil`; a missing message gives its name.
    #[inline]
    pub(crate) fn compute(&mut self, formula: &Formula, scope: Option<&Scope>, reads: &mut Reads) -> Value {
        self.compute_as(formula, scope, Kind::Data, Purpose::Data, reads)
    }

    #[inline]
    pub(super) fn compute_as(
        &mut self,
        formula: &Formula,
        scope: Option<&Scope>,
        kind: Kind,
        purpose: Purpose,
        reads: &mut Reads,
    ) -> Value {
        match self.data.evaluating(formula, scope, purpose, reads, |evaluation| formula.evaluate(kind, evaluation)) {
            Ok(value) => {
                self.data.count_text(&value);
                value
            }
            Err(error) => self.formula_failed(formula, error.to_string()),
        }
    }

    #[cold]
    fn formula_failed(&mut self, formula: &Formula, message: String) -> Value {
        let missing = formula.expression.message_names().find(|name| !self.data.messages.has(name));
        let fault = if missing.is_some() { Diagnostic::warning(message) } else { Diagnostic::error(message) };
        self.report(fault.maybe_at(formula.place.clone()));
        missing.into()
    }

    pub(crate) fn compute_property(
        &mut self,
        formula: &Formula,
        scope: Option<&Scope>,
        info: &PropertyInfo,
        reads: &mut Reads,
    ) -> Value {
        self.compute_directed_property(formula, scope, info, TextDirection::OfLanguage, reads)
    }

    /// `direction` is that of the widget, in case the property is text that it shows.
    pub(super) fn compute_directed_property(
        &mut self,
        formula: &Formula,
        scope: Option<&Scope>,
        info: &PropertyInfo,
        direction: TextDirection,
        reads: &mut Reads,
    ) -> Value {
        let Some(purpose) = purpose_of(info, direction) else { return ItemTest::value(formula, scope) };
        let value = self.compute_as(formula, scope, info.kind, purpose, reads);
        self.fit_to_property(formula, scope, info, purpose, value)
    }

    /// Turns what a formula gave into a value of the property. A fault is reported, and gives `Nil`.
    pub(super) fn fit_to_property(
        &mut self,
        formula: &Formula,
        scope: Option<&Scope>,
        info: &PropertyInfo,
        purpose: Purpose,
        mut value: Value,
    ) -> Value {
        if purpose == Purpose::Data {
            // A parameter may have been isolated, in case it would be shown.
            value = plain(value);
        }
        let file = match (&value, info.kind) {
            (Value::Text(path), Kind::Image | Kind::Fill | Kind::Font | Kind::Icon) => formula.file_of(scope, path),
            _ => Text::default(),
        };
        let is_empty = value.as_str() == Some("");
        let parsed = parse_value(info, value, &file);
        match parsed.and_then(|value| AddOn::admit(formula.add_on_in(scope), info.key, value)) {
            Ok(value) => value,
            // What a parameter holds when it is not given.
            Err(_) if is_empty && info.kind != Kind::Bool => Value::Nil,
            Err(_) if info.kind == Kind::Bool => Value::Bool(!is_empty),
            Err(error) => self.report_failure(Err(formula.place_error(error))).unwrap_or_default(),
        }
    }
}
