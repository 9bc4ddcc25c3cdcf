//! Shows values, and what is inside them. No metamethod runs.

use std::ops::Range;

use maodian_core::{Error, Result, Step, Value, WidgetId};
use mlua::{MultiValue, Table, Value as LuaValue};

use super::Stack;
use super::frames::{Level, Slot};
use crate::api::WIDGET;
use crate::call::{Call, Reply};
use crate::chunk::is_name;
use crate::convert::describe;
use crate::failure::{CallResult, invalid};
use crate::widget::{id_of, label};

/// How many characters of a string, and how many entries of a table, one line shows.
const PREVIEW_TEXT: usize = 500;
const PREVIEW_ENTRIES: usize = 8;
/// The globals that every layout starts with, beside its functions.
const NAMESPACES: [&str; 11] =
    ["_G", "coroutine", "host", "load", "math", "os", "require", "string", "table", "ui", "utf8"];

/// What an id that was given to the debugger refers to.
#[derive(Clone)]
pub(super) enum Object {
    Frame(Level),
    Locals(Level),
    Upvalues(Level),
    Globals(Table),
    Value(LuaValue),
}

/// A named value, as text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Variable {
    /// A name, or a key in brackets.
    pub name: String,
    /// One line, as Lua would write it.
    pub value: String,
    /// Lua's name for its type, or a widget's type.
    pub type_name: String,
    /// The id to pass to [`Stack::variables`] for its contents, if it has any.
    pub inside: Option<usize>,
    /// How many of its contents are list items. They come first.
    pub items: usize,
}

impl Variable {
    pub(super) fn group(name: &str, inside: usize) -> Self {
        Self { name: name.to_owned(), inside: Some(inside), ..Self::default() }
    }
}

impl Stack<'_> {
    /// Stores `object` and returns its id. Ids start at 1.
    pub(super) fn keep(&mut self, object: Object) -> usize {
        self.objects.push(object);
        self.objects.len()
    }

    pub(super) fn object(&self, number: usize) -> Option<&Object> {
        self.objects.get(number.checked_sub(1)?)
    }

    fn known(&self, number: usize) -> Result<Object> {
        self.object(number).cloned().ok_or_else(|| Error::new("the value is no longer at hand"))
    }

    /// The variables inside a scope, a table or a widget, limited to `range`.
    pub fn variables(&mut self, inside: usize, range: Range<usize>) -> Result<Vec<Variable>> {
        let entries = self.entries(&self.known(inside)?).map_err(|fault| self.vm.explain(fault))?;
        let shown = entries.into_iter().skip(range.start).take(range.len());
        Ok(shown.map(|(key, value)| self.variable(self.key_name(&key), value)).collect())
    }

    /// Gives one of those variables the value of an expression.
    pub fn assign(&mut self, inside: usize, name: &str, expression: &str) -> Result<Variable> {
        let object = self.known(inside)?;
        let mut attempt = || match &object {
            Object::Frame(level) | Object::Locals(level) | Object::Upvalues(level) => {
                self.run_at(Some(level), &format!("{name} = {expression}\nreturn {name}"))
            }
            Object::Globals(table) => self.assign_entry(&object, LuaValue::Table(table.clone()), name, expression),
            Object::Value(holder) => self.assign_entry(&object, holder.clone(), name, expression),
        };
        let results = attempt().map_err(|fault| self.vm.explain(fault))?;
        Ok(self.results(results))
    }

    fn assign_entry(
        &mut self,
        object: &Object,
        holder: LuaValue,
        name: &str,
        expression: &str,
    ) -> CallResult<MultiValue> {
        let key = self.entries(object)?.into_iter().map(|(key, _)| key).find(|key| self.key_name(key) == name);
        let key = key.ok_or_else(|| invalid(format!("there is no `{name}`")))?;
        let boxes = self.boxes([("_holder", holder), ("_key", key)].into_iter())?;
        let context = self.vm.context()?;
        let code = format!("_holder[_key] = {expression}\nreturn _holder[_key]");
        self.run(context.clone(), &boxes, self.vm.globals(&context)?, &code)
    }

    pub(super) fn results(&mut self, mut values: MultiValue) -> Variable {
        if values.len() == 1 {
            return self.variable(String::new(), values.pop_front().unwrap_or_default());
        }
        let texts: Vec<String> = values.iter().map(|value| self.preview(value, 1)).collect();
        Variable { value: texts.join(", "), ..Variable::default() }
    }

    fn variable(&mut self, name: String, value: LuaValue) -> Variable {
        let widget = id_of(&value).and_then(|widget| self.ui.type_name(widget));
        let type_name = widget.unwrap_or(if value.is_integer() { "number" } else { value.type_name() }).to_owned();
        let items = value.as_table().map_or(0, |table| match self.vm.node_of(table) {
            Ok(Some(node)) => node.length(self.ui),
            _ => table.sequence_values::<LuaValue>().count(),
        });
        let text = self.preview(&value, 2);
        let inside = (widget.is_some() || value.is_table()).then(|| self.keep(Object::Value(value)));
        Variable { name, value: text, type_name, inside, items }
    }

    fn entries(&mut self, object: &Object) -> CallResult<Vec<(LuaValue, LuaValue)>> {
        let lua = &self.vm.lua;
        let named = match object {
            Object::Frame(level) | Object::Locals(level) => {
                let mut locals = level.variables(lua, Slot::Local);
                locals.retain(|(_, name, _)| is_name(name));
                let is_hidden = |at: usize| locals[at + 1..].iter().any(|(_, later, _)| *later == locals[at].1);
                let mut named: Vec<_> = (0..locals.len())
                    .filter(|at| !is_hidden(*at))
                    .map(|at| (locals[at].1.clone(), locals[at].2.clone()))
                    .collect();
                let extra = level.variables(lua, |number| Slot::Local(-number));
                if !extra.is_empty() {
                    named.push((
                        "...".to_owned(),
                        LuaValue::Table(lua.create_sequence_from(extra.into_iter().map(|(.., value)| value))?),
                    ));
                }
                named
            }
            Object::Upvalues(level) => {
                let upvalues = level.variables(lua, Slot::Upvalue).into_iter();
                upvalues.filter(|(_, name, _)| name != "_ENV").map(|(_, name, value)| (name, value)).collect()
            }
            Object::Globals(globals) => {
                let library = &self.vm.prelude().library;
                let mut entries = self.table_entries(globals, usize::MAX)?;
                entries.retain(|(key, value)| {
                    !NAMESPACES.contains(&self.key_name(key).as_str())
                        && library.raw_get::<LuaValue>(key).is_ok_and(|ours| ours != *value)
                });
                return Ok(entries);
            }
            Object::Value(LuaValue::Table(table)) => return self.table_entries(table, usize::MAX),
            Object::Value(value) => id_of(value).map_or(Ok(Vec::new()), |widget| self.widget_entries(widget))?,
        };
        named.into_iter().map(|(name, value)| Ok((LuaValue::String(self.vm.lua.create_string(name)?), value))).collect()
    }

    /// The list first, then the other keys in the order of their text.
    fn table_entries(&self, table: &Table, most: usize) -> CallResult<Vec<(LuaValue, LuaValue)>> {
        if let Some(node) = self.vm.node_of(table)? {
            let content = node.read(self.ui);
            let entries = content.entries().take(most).map(|(key, value)| {
                Ok((self.vm.to_lua(&key.clone().into())?, self.vm.entry(&node, &Step::from(key), value)?))
            });
            return entries.collect();
        }
        let mut entries = table.pairs::<LuaValue, LuaValue>().take(most).collect::<mlua::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(|(key, _)| match key.as_integer() {
            Some(number @ 1..) => (number, String::new()),
            _ => (i64::MAX, self.key_name(key)),
        });
        Ok(entries)
    }

    /// Its fields, its parameters, and those of its properties that have a value.
    fn widget_entries(&mut self, widget: WidgetId) -> CallResult<Vec<(String, LuaValue)>> {
        let Some(ty) = self.ui.widget_type_of(widget) else { return Ok(Vec::new()) };
        let mut names: Vec<String> = ty.all_properties().map(|info| info.name.replace('-', "_")).collect();
        names.extend(self.ui.parameter_names(widget).iter().map(ToString::to_string));
        names.sort_unstable();
        names.dedup();
        let mut entries = Vec::new();
        for entry in WIDGET.entries {
            let mut call =
                Call { vm: self.vm, ui: self.ui, this: widget, arguments: MultiValue::new(), name: entry.name };
            if let Some(Ok(Reply::Value(value))) = entry.reader().map(|read| read(&mut call)) {
                entries.push((entry.name.to_owned(), value));
            }
        }
        entries.extend(
            names.into_iter().filter_map(|name| self.ui.value(widget, name.as_str()).ok().map(|value| (name, value))),
        );
        entries.retain(|(_, value)| !value.is_nil());
        entries.into_iter().map(|(name, value)| Ok((name, self.vm.to_lua(&value.to_plain())?))).collect()
    }

    fn key_name(&self, key: &LuaValue) -> String {
        let name = key.as_string().map(|name| name.to_string_lossy()).filter(|name| is_name(name) || name == "...");
        name.unwrap_or_else(|| format!("[{}]", self.preview(key, 0)))
    }

    fn preview(&self, value: &LuaValue, depth: usize) -> String {
        match value {
            LuaValue::Nil | LuaValue::Boolean(_) | LuaValue::Integer(_) => value.to_string().unwrap_or_default(),
            LuaValue::Number(number) if number.fract() == 0.0 => format!("{number:?}"),
            LuaValue::Number(number) => Value::Number(*number).to_string(),
            LuaValue::String(text) => {
                let text = text.to_string_lossy();
                let shown: String = text.chars().take(PREVIEW_TEXT).collect();
                format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
            }
            LuaValue::Table(_) if depth == 0 => "{…}".to_owned(),
            LuaValue::Table(table) => {
                let entries = self.table_entries(table, PREVIEW_ENTRIES + 1).unwrap_or_default();
                let parts = (1..).zip(&entries).map(|(number, (key, value))| match key.as_integer() {
                    _ if number > PREVIEW_ENTRIES as i64 => "…".to_owned(),
                    Some(key) if key == number => self.preview(value, depth - 1),
                    _ => format!("{} = {}", self.key_name(key), self.preview(value, depth - 1)),
                });
                format!("{{{}}}", parts.collect::<Vec<_>>().join(", "))
            }
            LuaValue::Function(function) => {
                let info = function.info();
                let place =
                    info.source.zip(info.line_defined).and_then(|(chunk, line)| self.vm.sources.line(&chunk, line));
                place.map_or("function".to_owned(), |place| {
                    format!("function at {}:{}", place.source.path(), place.line())
                })
            }
            _ if let Some(widget) = id_of(value) => label(self.ui, widget),
            _ => describe(value).to_owned(),
        }
    }
}
