//! One language's messages.

use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_syntax::ast::{Entry, Pattern};
use maodian_value::{Text, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::format_smolstr;
use unic_langid::LanguageIdentifier;

use super::limits::{self, LARGEST_NUMBER, MOST_DECIMALS};
use super::{Variables, pseudo};
use crate::output::Output;
use crate::{EvalError, SyntaxError};

/// A pattern's file, its entry there, and which of the entry's attributes it is.
type Location = (Rc<FluentResource>, usize, Option<usize>);

pub(super) struct Catalog {
    bundle: FluentBundle<Rc<FluentResource>>,
    /// By `message`, `message.attribute`, `-term` and `-term.attribute`. The bundle doesn't show its terms.
    patterns: FxHashMap<Text, Location>,
    is_pseudo: bool,
}

impl Catalog {
    pub(super) fn new(language: LanguageIdentifier) -> Self {
        let mut bundle = FluentBundle::new(vec![language]);
        // Many game fonts have no glyphs for the isolation marks.
        bundle.set_use_isolating(false);
        // This fails only for a name that is taken, and the bundle is empty.
        let _ = bundle.add_function("NUMBER", number);
        Self { bundle, patterns: FxHashMap::default(), is_pseudo: false }
    }

    pub(super) fn add(&mut self, file: &str) -> Vec<SyntaxError> {
        let source = file.trim_start_matches('\u{feff}');
        let mut errors = match limits::check_source(source) {
            Ok(()) => self.add_resource(source),
            Err(error) => vec![error],
        };
        let skipped = file.len() - source.len();
        for SyntaxError { range, .. } in &mut errors {
            *range = file.floor_char_boundary(range.start + skipped)..file.ceil_char_boundary(range.end + skipped);
        }
        errors.sort_by_key(|error| error.range.start);
        errors
    }

    fn add_resource(&mut self, source: &str) -> Vec<SyntaxError> {
        let (resource, faults) = FluentResource::try_new(source.to_owned()).map_or_else(|bad| bad, |ok| (ok, vec![]));
        let mut errors: Vec<_> = faults.into_iter().map(|fault| explain(source, fault)).collect();
        let resource = Rc::new(resource);
        let mut seen = FxHashSet::default();
        for (index, entry) in resource.entries().enumerate() {
            let (prefix, id, has_value, attributes) = match entry {
                Entry::Message(message) => ("", message.id.name, message.value.is_some(), &message.attributes),
                Entry::Term(term) => ("-", term.id.name, true, &term.attributes),
                _ => continue,
            };
            if !seen.insert(id) {
                let start = id.as_ptr().addr() - resource.source().as_ptr().addr();
                let error = SyntaxError::new(format!("`{id}` is defined twice"), start..start + id.len());
                errors.push(error.with_help("each message and term needs a name of its own; the last one is used"));
            }
            self.forget(id);
            if has_value {
                self.patterns.insert(format_smolstr!("{prefix}{id}"), (resource.clone(), index, None));
            }
            for (position, attribute) in attributes.iter().enumerate().rev() {
                let name = format_smolstr!("{prefix}{id}.{}", attribute.id.name);
                self.patterns.insert(name, (resource.clone(), index, Some(position)));
            }
        }
        self.bundle.add_resource_overriding(resource.clone());
        errors
    }

    /// Drops the value of the message or term that `id` replaces. Its attributes go stale: see [`Self::has`].
    fn forget(&mut self, id: &str) {
        self.patterns.remove(id);
        self.patterns.remove(&format_smolstr!("-{id}"));
    }

    pub(super) fn set_pseudo(&mut self, is_pseudo: bool) {
        self.is_pseudo = is_pseudo;
        self.bundle.set_transform(is_pseudo.then_some(pseudo::transform));
    }

    /// Asks the bundle, which knows when a later file has replaced a message and with it its attributes.
    pub(super) fn has(&self, name: &str) -> bool {
        match name.split_once('.') {
            Some((id, attribute)) => {
                self.bundle.get_message(id).is_some_and(|it| it.get_attribute(attribute).is_some())
            }
            None => self.bundle.get_message(name).is_some_and(|message| message.value().is_some()),
        }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.patterns.keys().map(Text::as_str).filter(|name| self.has(name))
    }

    fn pattern(&self, name: &str) -> Option<&Pattern<&str>> {
        let (resource, index, attribute) = self.patterns.get(name)?;
        let (value, attributes) = match resource.get_entry(*index)? {
            Entry::Message(message) => (message.value.as_ref(), &message.attributes),
            Entry::Term(term) => (Some(&term.value), &term.attributes),
            _ => return None,
        };
        attribute.map_or(value, |position| Some(&attributes.get(position)?.value))
    }

    pub(super) fn format(&self, name: &str, variables: Variables) -> Result<Text, EvalError> {
        let fault = |what: &dyn std::fmt::Display| EvalError::new(format!("in the message `{name}`: {what}"));
        let (pattern, used) = limits::survey(name, &|name| self.pattern(name)).map_err(|what| fault(&what))?;
        let mut arguments = FluentArgs::with_capacity(used.len());
        for variable in used {
            arguments.set(variable, argument(&variables(variable)?)?);
        }
        let (mut output, mut errors) = (Output::default(), Vec::new());
        let (open, close) = if self.is_pseudo { pseudo::MARKS } else { ("", "") };
        output.push(open)?;
        self.bundle.write_pattern(&mut output, pattern, Some(&arguments), &mut errors).map_err(Output::too_long)?;
        output.push(close)?;
        errors.first().map_or_else(|| Ok(output.finish()), |error| Err(fault(error)))
    }
}

fn explain(source: &str, fault: fluent_syntax::parser::ParserError) -> SyntaxError {
    let mut message = fault.kind.to_string();
    if let Some(initial) = message.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    let found = source[source.floor_char_boundary(fault.pos.start)..].chars().next();
    let help = found.filter(|found| !found.is_ascii()).map(|found| {
        format!("found `{found}`; names and punctuation such as `=`, `{{` and `$` must be ASCII, unlike the text")
    });
    SyntaxError { message, range: fault.pos, help }
}

/// Fluent's numbers are floats, and its plural rules panic on huge ones and NaN, so those go as text.
fn argument(value: &Value) -> Result<FluentValue<'static>, EvalError> {
    let text = Output::of(value)?;
    let number =
        value.as_number().filter(|number| number.abs() < LARGEST_NUMBER).and_then(|_| text.parse::<f64>().ok());
    Ok(number.map_or_else(|| String::from(text).into(), FluentValue::from))
}

/// `NUMBER()`. The library's own ignores `maximumFractionDigits`, and doesn't bound `minimumFractionDigits`.
fn number<'a>(positional: &[FluentValue<'a>], named: &FluentArgs) -> FluentValue<'a> {
    let mut value = positional.first().cloned().unwrap_or(FluentValue::None);
    if let FluentValue::Number(number) = &mut value {
        number.options.merge(named);
        let fewest = &mut number.options.minimum_fraction_digits;
        *fewest = fewest.filter(|digits| *digits > 0).map(|digits| digits.min(MOST_DECIMALS));
        if let Some(most) = number.options.maximum_fraction_digits.filter(|digits| *digits < MOST_DECIMALS) {
            let scale = 10_f64.powi(most as i32);
            number.value = (number.value * scale).round() / scale + 0.0;
        }
    }
    value
}
