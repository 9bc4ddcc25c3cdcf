//! Reads the arguments of a canvas's methods, as Lua and C give them.

use std::rc::Rc;

use maodian_core::{AddOn, Error, ErrorKind, FromValue, Kind, Result, Ui, Value, Vec2, WidgetId, did_you_mean};
use maodian_vfs::Vfs;

/// Further from the origin, an `f32` can't tell neighbouring pixels apart.
const FARTHEST: f32 = 1e7;

/// The arguments of one call, which are read in order.
pub(super) struct Arguments<'a> {
    method: &'a str,
    rest: std::slice::Iter<'a, Value>,
    files: &'a Vfs,
    /// The file that paths are first looked for beside.
    file: &'a str,
    /// The add-on that the canvas belongs to, which may use only its own files.
    add_on: Option<&'a AddOn>,
}

/// A call's last argument: a table of named options.
pub(super) struct Options<'a> {
    arguments: &'a Arguments<'a>,
    table: Value,
}

impl<'a> Arguments<'a> {
    pub(super) fn new(ui: &'a Ui, widget: WidgetId, method: &'a str, values: &'a [Value]) -> Self {
        // A type's script serves any layout, so its paths start at the project's root.
        let is_scripted = ui.widget_type_of(widget).is_some_and(|ty| ty.script().is_some());
        let file = ui.place_of(widget).filter(|_| !is_scripted).map(|place| place.source.file()).unwrap_or_default();
        Self { method, rest: values.iter(), files: ui.files(), file, add_on: ui.add_on_of(widget) }
    }

    pub(super) fn fault(&self, name: &str, message: impl std::fmt::Display, help: Option<String>) -> Error {
        Error::of(ErrorKind::Value, format!("invalid `{name}` in `{}`: {message}", self.method), help)
    }

    /// Fits a value to a kind, and makes a path start at the project's root.
    fn fit(&self, name: &str, kind: Kind, value: Value) -> Result<Value> {
        match kind.coerce(value).map_err(|error| self.fault(name, error.message, error.help))? {
            Value::Path(path) => {
                let resolved = maodian_vfs::resolve_near_or_rooted(self.files, self.file, &path);
                let path = resolved.map_err(|error| self.fault(name, &error, error.help()))?;
                self.add_on.map_or(Ok(()), |add_on| add_on.check_file(&path))?;
                Ok(Value::Path(path.into()))
            }
            Value::Number(number) if number.abs() > FARTHEST.into() => {
                Err(self.fault(name, format_args!("{number} is past the limit of {FARTHEST}"), None))
            }
            value => Ok(value),
        }
    }

    pub(super) fn optional<T: FromValue>(&mut self, name: &str, kind: Kind) -> Result<Option<T>> {
        let value = self.rest.next().cloned().unwrap_or_default();
        Ok(Option::from_value(&self.fit(name, kind, value)?))
    }

    pub(super) fn required<T: FromValue>(&mut self, name: &str, kind: Kind) -> Result<T> {
        let value = self.optional(name, kind)?;
        value.ok_or_else(|| self.fault(name, format_args!("expected {}, found nothing", kind.expects()), None))
    }

    pub(super) fn image(&mut self) -> Result<Rc<str>> {
        self.required("image", Kind::Image)
    }

    pub(super) fn point(&mut self, [x, y]: [&str; 2]) -> Result<Vec2> {
        Ok(Vec2::new(self.required(x, Kind::Number)?, self.required(y, Kind::Number)?))
    }

    pub(super) fn size(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(self.required("width", Kind::Distance)?, self.required("height", Kind::Distance)?))
    }

    /// The options, which may have these names. A lone value in place of the table is the option `main`.
    pub(super) fn options(&'a mut self, main: &str, names: &[&str]) -> Result<Options<'a>> {
        let table = match self.rest.next() {
            None | Some(Value::Nil) => Value::Nil,
            Some(table @ (Value::Map(_) | Value::Table(_))) => table.clone(),
            Some(Value::List(list)) if list.is_empty() => Value::Nil,
            Some(lone) => Value::map([(main, lone.clone())]),
        };
        if self.rest.any(|extra| !extra.is_nil()) {
            return Err(Error::of(ErrorKind::Value, format!("`{}` was given too many arguments", self.method), None));
        }
        for (key, _) in table.entries() {
            let key = key.to_string();
            if !names.contains(&key.as_str()) {
                let message = format!("`{}` has no option `{key}`", self.method);
                return Err(Error::of(ErrorKind::Unknown, message, did_you_mean(&key, names.iter().copied())));
            }
        }
        Ok(Options { arguments: self, table })
    }
}

impl Options<'_> {
    pub(super) fn get<T: FromValue>(&self, name: &str, kind: Kind) -> Result<Option<T>> {
        Ok(Option::from_value(&self.arguments.fit(name, kind, self.table.field(name).clone())?))
    }

    pub(super) fn fault(&self, name: &str, message: impl std::fmt::Display) -> Error {
        self.arguments.fault(name, message, None)
    }
}
