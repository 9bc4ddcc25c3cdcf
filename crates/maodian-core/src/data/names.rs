//! A component's parameters, and a row's `item` and `index`.

use maodian_data::{Named, Purpose, Reads};
use maodian_value::{Kind, Text, Value, WidgetId};

use super::{Formula, Holder};
use crate::tree::Ix;
use crate::{Error, ErrorKind, Result, Scope, Ui};

/// Whether `written`, in kebab or snake case, is the snake-case `name`.
pub(crate) fn same_name(name: &str, written: &str) -> bool {
    name.len() == written.len() && name.bytes().zip(written.bytes()).all(|(a, b)| a == b || (a, b) == (b'_', b'-'))
}

/// Gives `value` the type of a parameter's default. Tables, widgets and functions pass as they are.
pub(crate) fn fit_parameter(name: &str, default: &Value, value: Value) -> Result<Value> {
    let kind = match (default, &value) {
        (_, Value::Nil) => return Ok(default.clone()),
        _ if has_type_of(default, &value) => return Ok(value),
        (Value::Bool(_), Value::Text(_)) => Kind::Bool,
        (Value::Bool(_), _) => return Ok(true.into()),
        (Value::Text(_), _) => return Ok(value.to_string().into()),
        (_, Value::Text(text)) if text.trim().parse::<i64>().is_ok() => Kind::Integer,
        _ => Kind::Number,
    };
    kind.coerce(value).map_err(|error| {
        let help = error.help.or_else(|| Some(format!("a parameter takes the type of its default, here `{default}`")));
        Error::of(ErrorKind::Value, format!("invalid `{name}`: {}", error.message), help)
    })
}

fn has_type_of(default: &Value, value: &Value) -> bool {
    match (default, value) {
        (_, Value::Nil) => default.is_nil(),
        (Value::Bool(_), value) => matches!(value, Value::Bool(_)),
        (_, Value::List(_) | Value::Map(_) | Value::Table(_) | Value::Widget(_) | Value::Opaque(_)) => true,
        (Value::Int(_) | Value::Number(_), value) => value.as_number().is_some(),
        (Value::Text(_), value) => matches!(value, Value::Text(_)),
        _ => true,
    }
}

impl Ui {
    /// What a parameter, `item` or `index` stands for in `scope`.
    pub fn name(&self, scope: &Scope, name: &str) -> Option<Named> {
        let (holder, at) = scope.resolve(name)?;
        Some(holder.0.names.borrow()[at].value.clone())
    }

    /// Every name that [`name`](Self::name) finds in `scope`, innermost first.
    pub fn names(&self, scope: &Scope) -> Vec<Text> {
        let mut names: Vec<Text> = Vec::new();
        for holder in scope.outwards() {
            let own = holder.0.names.borrow();
            let is_visible = |name: &Text| scope.resolve(name).is_some_and(|(found, _)| found == holder);
            names.extend(own.iter().map(|ours| ours.name.clone()).filter(is_visible));
        }
        names
    }

    /// The parameters of the components that a widget is an instance of, in snake case.
    pub fn parameter_names(&self, widget: WidgetId) -> Vec<Text> {
        let extra = self.tree.index(widget).and_then(|ix| self.tree[ix].extra.as_ref());
        let names = |scope: &Scope| scope.0.names.borrow().iter().map(|ours| ours.name.clone()).collect::<Vec<_>>();
        extra.into_iter().flat_map(|extra| &extra.instances).flat_map(names).collect()
    }

    /// The value behind one of a row's [names](crate::Items::names): its own, or the data that it is an alias of.
    pub fn named_value<'a>(&'a self, named: &'a Named) -> &'a Value {
        match named {
            Named::Value(value) => value,
            Named::Alias(path) => self.data_at(path),
        }
    }

    pub(super) fn find_parameter(&self, ix: Ix, name: &str) -> Option<(Scope, usize)> {
        self.tree[ix].extra.as_ref()?.instances.iter().find_map(|scope| {
            let at = scope.0.names.borrow().iter().position(|ours| same_name(&ours.name, name))?;
            Some((scope.clone(), at))
        })
    }

    #[inline]
    pub(crate) fn parameter(&self, ix: Ix, name: &str) -> Option<Value> {
        let (scope, at) = self.find_parameter(ix, name)?;
        Some(self.named_value(&scope.0.names.borrow()[at].value).clone())
    }

    pub(crate) fn set_parameter(&mut self, ix: Ix, name: &str, value: Value) -> Result {
        let (scope, at) = self.find_parameter(ix, name).ok_or_else(|| self.unknown_property(ix, name))?;
        self.write_parameter(&scope, at, value, Text::default())?;
        self.end_parameter_binding(ix, &scope, at);
        self.note_outside_change(ix);
        Ok(())
    }

    pub(super) fn write_parameter(&mut self, scope: &Scope, at: usize, value: Value, file: Text) -> Result {
        let (value, file) = {
            let name = &scope.0.names.borrow()[at];
            let file = if value.is_nil() { name.default_file.clone() } else { file };
            (fit_parameter(&name.name, &name.default, value)?, file)
        };
        self.count_parameter(scope, at, &value)?;
        if !self.instance_root(scope).is_some_and(|root| self.transition_parameter(root, scope, at, &value)) {
            self.write_name(scope, at, Named::Value(value), file);
        }
        Ok(())
    }

    /// Gives a parameter a value on its way to the one that was written.
    pub(crate) fn show_parameter(&mut self, scope: &Scope, at: usize, value: Value) {
        self.write_name(scope, at, Named::Value(value), Text::default());
    }

    fn instance_root(&self, scope: &Scope) -> Option<Ix> {
        self.tree.index(scope.0.root.get()?)
    }

    fn count_parameter(&mut self, scope: &Scope, at: usize, value: &Value) -> Result {
        self.instance_root(scope)
            .map_or(Ok(()), |root| self.count_held(root, Holder::Parameter(scope.signal(at)), value))
    }

    pub(crate) fn write_name(&mut self, scope: &Scope, at: usize, value: Named, file: Text) {
        let name = &mut scope.0.names.borrow_mut()[at];
        if name.value != value || name.file != file {
            name.value = value;
            name.file = file;
            self.data.store.raise(scope.signal(at));
        }
    }

    /// A plain path to data of the right type becomes an alias: no copy is made, and only its readers see a change.
    /// A number with a transition is copied, since the transition has to start from the value before.
    pub(super) fn compute_parameter(
        &mut self,
        formula: &Formula,
        scope: &Scope,
        holder: &Scope,
        at: usize,
        reads: &mut Reads,
    ) {
        let glides = self.instance_root(holder).is_some_and(|root| self.has_parameter_transition(root, holder, at));
        let path = if glides { None } else { self.data.locate(formula, scope, reads) };
        if let Some(path) = path.filter(|path| has_type_of(&holder.0.names.borrow()[at].default, self.data_at(path))) {
            reads.shape(&path);
            _ = self.count_parameter(holder, at, &Value::Nil);
            self.write_name(holder, at, Named::Alias(path), Text::default());
            return;
        }
        let value = self.compute_as(formula, Some(scope), Kind::Data, Purpose::Parameter, reads);
        let file = value.as_str().map(|path| formula.file_of(Some(scope), path)).unwrap_or_default();
        if let Err(error) = self.write_parameter(holder, at, value, file) {
            let fallback = self.write_parameter(holder, at, Value::Nil, Text::default());
            self.report_failure(fallback.and(Err::<(), _>(formula.place_error(error))));
        }
    }
}
