//! Evaluates an expression's tree, and records which data it read.

use std::borrow::Cow;

use maodian_value::{TableKey, Text, Value};
use smallvec::SmallVec;

use super::functions::{Function, text};
use super::operators::{Binary, wrong_type};
use super::sanitizer::{Purpose, Sanitizer, TextDirection};
use super::tree::{Node, Segment};
use crate::isolation::needs_isolation;
use crate::output::Output;
use crate::store::Interest;
use crate::{DataPath, EvalError, Messages, PathSite, Reads, Step, Store};

/// What a name stands for, other than the store's entry of that name.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    /// A value, such as a row's `index`.
    Value(Value),
    /// A place in the store, such as a row's `item`.
    Alias(DataPath),
}

/// The names that an expression sees before the store's: a component's parameters, `item` and `index`.
pub trait Names {
    /// What `name` means here. If that can change, add whatever it depends on to `reads`.
    fn lookup(&self, name: &str, reads: &mut Reads) -> Option<Named>;

    /// What `input_device()` gives. If that can change, add a signal to `reads`.
    fn input_device(&self, _reads: &mut Reads) -> Value {
        Value::Nil
    }

    /// The value of a whole path, if it is known without a look-up. Only [`Store::reevaluate`] has such values.
    fn slot(&self, _site: PathSite) -> Option<&Value> {
        None
    }
}

impl Names for () {
    fn lookup(&self, _: &str, _: &mut Reads) -> Option<Named> {
        None
    }
}

/// The context that an expression is evaluated in.
pub struct Evaluation<'a> {
    /// The data.
    pub store: &'a Store,
    /// Local names, which take precedence over the store's.
    pub names: &'a dyn Names,
    /// The translations.
    pub messages: &'a Messages,
    /// Receives the paths and signals that the expression reads. It isn't cleared first.
    pub reads: &'a mut Reads,
    /// What the result is for, which decides how the values in it are escaped and isolated.
    pub purpose: Purpose,
}

type Evaluated<T = Value> = Result<T, EvalError>;
type Steps = SmallVec<[Step; 8]>;

impl<'a> Evaluation<'a> {
    /// Runs `evaluate` with the sanitizer that the purpose calls for.
    ///
    /// Most text runs from left to right throughout, and isolation would change nothing. So it is left out at first,
    /// and text that turns out to need it is evaluated again.
    #[inline]
    pub(crate) fn with_sanitizer(&mut self, evaluate: impl Fn(&mut Self, Sanitizer) -> Evaluated) -> Evaluated {
        let purpose = self.purpose;
        let is_right_to_left = match purpose {
            Purpose::Data => return evaluate(self, Sanitizer::NONE),
            Purpose::Parameter => false,
            Purpose::Text(direction) | Purpose::Markup(direction) => match direction {
                TextDirection::OfLanguage => self.messages.is_right_to_left(),
                TextDirection::LeftToRight => false,
                TextDirection::RightToLeft => true,
            },
        };
        if !is_right_to_left {
            let value = evaluate(self, Sanitizer::without_isolation(purpose))?;
            if !value.as_str().is_some_and(needs_isolation) {
                return Ok(value);
            }
        }
        evaluate(self, Sanitizer::with_isolation(purpose))
    }

    #[inline]
    fn value(&mut self, node: &Node) -> Evaluated {
        self.sanitized(node, Sanitizer::NONE)
    }

    /// Evaluates `node` and applies `sanitizer` to the result. The sanitizer is passed down through nodes that only join
    /// or select values, so that it applies to each value, and `raw` and `msg` work inside those nodes.
    #[inline]
    pub(crate) fn sanitized(&mut self, node: &Node, sanitizer: Sanitizer) -> Evaluated {
        match node {
            Node::Path(name, segments) => sanitizer.apply(self.path(name, segments, Interest::Value)?.into_owned()),
            Node::Chain(first, rest) => sanitizer.apply(self.chain(first, rest)?),
            _ => self.sanitized_other(node, sanitizer),
        }
    }

    fn sanitized_other(&mut self, node: &Node, sanitizer: Sanitizer) -> Evaluated {
        match node {
            Node::Raw(inner) => self.value(inner),
            Node::Message(name, arguments) => self.message(name, arguments, sanitizer.for_pieces()),
            Node::And(operands) => self.and(operands, sanitizer),
            Node::Or(operands) => self.or(operands, sanitizer),
            Node::Concat(operands) => self.concat(operands, sanitizer.for_pieces()),
            Node::If(parts) => {
                let [condition, if_true, if_false] = &**parts;
                let branch = if self.test(condition)? { if_true } else { if_false };
                self.sanitized(branch, sanitizer)
            }
            Node::Call(function, arguments) => self.call(*function, arguments, sanitizer),
            Node::Constant(value) => sanitizer.only_brackets().apply(value.clone()),
            _ => sanitizer.apply(self.compute(node)?),
        }
    }

    fn chain(&mut self, first: &Node, rest: &[(Binary, Node)]) -> Evaluated {
        let is_nil_test = matches!(rest, [(_, Node::Constant(Value::Nil))]);
        let mut left = if is_nil_test { self.value_for_shape(first)?.into_owned() } else { self.value(first)? };
        for (operator, right) in rest {
            left = operator.apply(&left, &self.value(right)?)?;
        }
        Ok(left)
    }

    /// Calls a function. If it builds text from its arguments, each argument is sanitized, as with `..`.
    fn call(&mut self, function: Function, arguments: &[Node], sanitizer: Sanitizer) -> Evaluated {
        let pieces = sanitizer.except_brackets().for_pieces();
        let (of_arguments, of_result) = match (function, arguments) {
            (Function::Lines, [text]) => return self.sanitized(text, sanitizer.keeping_lines()),
            (Function::Upper | Function::Lower | Function::ToString, _) => {
                (sanitizer.except_brackets(), sanitizer.only_brackets())
            }
            (Function::Format | Function::Join, _) => (pieces, sanitizer.only_brackets()),
            _ => (Sanitizer::NONE, sanitizer),
        };
        let mut values = SmallVec::<[Value; 4]>::new();
        for argument in arguments {
            values.push(self.sanitized(argument, of_arguments)?);
        }
        match function {
            Function::Upper | Function::Lower => self.reads.signal(Reads::LANGUAGE),
            Function::Join if pieces.changes_text() && values.first().is_some_and(Value::is_table) => {
                let items = values[0].items().iter().map(|item| pieces.apply(item.clone()));
                values[0] = Value::list(items.collect::<Evaluated<Vec<_>>>()?);
            }
            _ => {}
        }
        of_result.apply(function.call(&values, self.messages.locale().language())?)
    }

    fn compute(&mut self, node: &Node) -> Evaluated {
        match node {
            Node::Inside(table, segments) => self.value(table).and_then(|table| self.inside(&table, segments)),
            Node::Not(inner) => self.test(inner).map(|met| (!met).into()),
            Node::Length(inner) => length(&*self.value_for_shape(inner)?),
            Node::Unary(operator, inner) => operator.apply(&self.value(inner)?),
            Node::List(items) => self.values(items).map(Value::list),
            Node::Map(entries) => self.map(entries),
            Node::InputDevice => Ok(self.names.input_device(self.reads)),
            Node::Language => {
                self.reads.signal(Reads::LANGUAGE);
                Ok(self.messages.language().into())
            }
            _ => self.value(node),
        }
    }

    fn values(&mut self, nodes: &[Node]) -> Evaluated<SmallVec<[Value; 4]>> {
        nodes.iter().map(|node| self.value(node)).collect()
    }

    fn map(&mut self, entries: &[(TableKey, Node)]) -> Evaluated {
        let values = entries.iter().map(|(key, node)| Ok((key.clone(), self.value(node)?)));
        values.collect::<Evaluated<Vec<_>>>().map(Value::table)
    }

    fn and(&mut self, operands: &[Node], sanitizer: Sanitizer) -> Evaluated {
        let Some((last, conditions)) = operands.split_last() else { return Ok(Value::Nil) };
        for condition in conditions {
            let value = self.value_for_shape(condition)?;
            if !value.is_truthy() {
                return Ok(value.into_owned());
            }
        }
        self.sanitized(last, sanitizer)
    }

    fn or(&mut self, operands: &[Node], sanitizer: Sanitizer) -> Evaluated {
        let mut value = Value::Nil;
        for operand in operands {
            value = self.sanitized(operand, sanitizer)?;
            if value.is_truthy() {
                break;
            }
        }
        Ok(value)
    }

    fn concat(&mut self, operands: &[Node], sanitizer: Sanitizer) -> Evaluated {
        let mut output = Output::default();
        for operand in operands {
            match self.sanitized(operand, sanitizer)? {
                Value::Nil => return Ok(Value::Nil),
                value => output.push(text(&value, "..")?)?,
            }
        }
        Ok(output.finish().into())
    }

    fn test(&mut self, node: &Node) -> Evaluated<bool> {
        self.value_for_shape(node).map(|value| value.is_truthy())
    }

    /// Evaluates `node` for a caller that needs only a table's presence or size, so a table is read for its shape only.
    fn value_for_shape(&mut self, node: &Node) -> Evaluated<Cow<'a, Value>> {
        match node {
            Node::Path(name, segments) => self.path(name, segments, Interest::Shape),
            _ => self.value(node).map(Cow::Owned),
        }
    }

    #[inline]
    fn path(&mut self, name: &Text, segments: &[Segment], in_tables: Interest) -> Evaluated<Cow<'a, Value>> {
        match self.names.slot(PathSite::of(name)) {
            Some(value) => Ok(Cow::Borrowed(value)),
            None => self.look_up(name, segments, in_tables),
        }
    }

    #[inline(never)]
    fn look_up(&mut self, name: &Text, segments: &[Segment], in_tables: Interest) -> Evaluated<Cow<'a, Value>> {
        let start = self.reads.progress();
        let mut steps = Steps::new();
        if let Some(held) = self.start(name, &mut steps) {
            let value = self.inside(&held, segments)?;
            self.reads.add_slot(PathSite::of(name), start, &value, false);
            return Ok(Cow::Owned(value));
        }
        let Some(value) = self.find(segments, &mut steps)? else { return Ok(Cow::Owned(Value::Nil)) };
        self.reads.record(&steps, if value.is_table() { in_tables } else { Interest::Value });
        if !value.is_table() {
            self.reads.add_slot(PathSite::of(name), start, value, true);
        }
        Ok(Cow::Borrowed(value))
    }

    /// Appends the segments' steps, with the key types that the store has, and returns the value there. `None` if an
    /// index is not a valid key.
    #[inline]
    fn find(&mut self, segments: &[Segment], steps: &mut Steps) -> Evaluated<Option<&'a Value>> {
        let first = steps.len();
        if !self.walk(segments, steps)? {
            return Ok(None);
        }
        let value = self.store.at(steps);
        if !value.is_nil() {
            return Ok(Some(value));
        }
        self.store.respell(steps, first, |place| self.reads.record(place, Interest::Shape));
        Ok(Some(self.store.at(steps)))
    }

    /// Where in the store a plain path points.
    pub(crate) fn locate(&mut self, name: &Text, segments: &[Segment]) -> Option<DataPath> {
        let mut steps = Steps::new();
        (self.start(name, &mut steps).is_none() && self.find(segments, &mut steps).ok()?.is_some())
            .then(|| steps.into_iter().collect())
    }

    /// Returns the value of a local `name`. If `name` refers to the store, appends its path to `steps` instead.
    #[inline]
    fn start(&mut self, name: &Text, steps: &mut Steps) -> Option<Value> {
        match self.names.lookup(name, self.reads) {
            Some(Named::Value(value)) => return Some(value),
            Some(Named::Alias(path)) => steps.extend(path.steps().iter().cloned()),
            None => steps.push(Step::Key(name.clone())),
        }
        None
    }

    /// Appends the segments' steps. Returns false if an index is not a valid key, such as `nil`.
    fn walk(&mut self, segments: &[Segment], steps: &mut Steps) -> Evaluated<bool> {
        for segment in segments {
            let step = match segment {
                Segment::Fixed(step) => Some(step.clone()),
                Segment::Computed(index) => Step::from_value(&self.value(index)?),
            };
            let Some(step) = step else { return Ok(false) };
            steps.push(step);
        }
        Ok(true)
    }

    fn inside(&mut self, table: &Value, segments: &[Segment]) -> Evaluated {
        let mut steps = Steps::new();
        let is_found = self.walk(segments, &mut steps)?;
        Ok(is_found.then(|| steps.iter().fold(table, |table, step| step.follow_either(table)).clone()).into())
    }

    /// Formats a message. Each variable is the argument of that name, or else what the name means in an expression.
    fn message(&mut self, name: &str, arguments: &Node, sanitizer: Sanitizer) -> Evaluated {
        self.reads.signal(Reads::LANGUAGE);
        let (written, table) = match arguments {
            Node::Map(entries) => (entries.as_slice(), Value::Nil),
            _ => (&[][..], self.value(arguments)?),
        };
        if !matches!(table, Value::Nil | Value::Map(_) | Value::Table(_))
            && table.as_list().is_none_or(|items| !items.is_empty())
        {
            return Err(wrong_type("msg", "a table of named arguments", &table));
        }
        let messages = self.messages;
        let mut variable = |variable: &str| {
            if let Some((_, node)) =
                written.iter().rfind(|(key, _)| matches!(key, TableKey::Text(name) if name == variable))
            {
                return self.sanitized(node, sanitizer);
            }
            let value = match table.field(variable) {
                Value::Nil => self.path(&variable.into(), &[], Interest::Value)?.into_owned(),
                given => given.clone(),
            };
            sanitizer.apply(value)
        };
        messages.resolve(name, &mut variable).map(Value::Text)
    }
}

fn length(value: &Value) -> Evaluated {
    match value {
        Value::Nil => Ok(Value::Nil),
        _ if value.is_table() => Ok(value.entry_count().into()),
        _ => value.as_str().map(|text| text.len().into()).ok_or_else(|| wrong_type("#", "a table or a string", value)),
    }
}
