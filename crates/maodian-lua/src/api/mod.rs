//! The table of everything that scripts can call. The Lua bindings, the reference and the annotations are all built
//! from it.
//!
//! To add a function, add a row to its library. Add-ons get it only once it is listed in `add_on/allowed.rs`.

pub(crate) mod animation;
mod globals;
mod loading;
mod play;
pub(crate) mod shared;
mod ui;
mod widget;
mod windows;

use std::rc::Rc;

use mlua::{Function, Table};

pub(crate) use self::ui::UI;
pub(crate) use self::widget::WIDGET;
use crate::add_on::Group;
use crate::call::{Call, Native};
use crate::vm::Vm;

/// All that Maodian adds to Lua. Widgets also have their types' properties and methods, and events their own fields.
pub const API: &[&Library] = &[
    &globals::GLOBALS,
    &UI,
    &WIDGET,
    &animation::ANIMATION,
    &globals::EVENT,
    &globals::HANDLE,
    &globals::RECT,
    &play::PLAY,
];

/// How scripts reach a library's entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LibraryKind {
    /// Each is a global.
    Globals,
    /// They are in the global table of the library's name: `ui.find(…)`.
    Table,
    /// They belong to values of the class of that name: `w:remove()`.
    Class,
}

/// A group of functions and fields.
#[derive(Debug)]
#[non_exhaustive]
pub struct Library {
    /// The table's or the class's name.
    pub name: &'static str,
    /// How scripts reach its entries.
    pub kind: LibraryKind,
    /// What it is, in Markdown.
    pub doc: &'static str,
    /// The functions and fields, in the order of the reference.
    pub entries: &'static [Entry],
}

/// Whether an entry is a function or a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntryKind {
    /// A function. In a class, it is called with a colon.
    Function,
    /// A read-only field.
    Field,
    /// A field that can also be written.
    WritableField,
}

/// A function or a field.
#[derive(Debug)]
pub struct Entry {
    /// The name, in snake case.
    pub name: &'static str,
    /// Whether it is a function or a field.
    pub kind: EntryKind,
    /// In LuaLS's notation: a field's type, or `(id: string): Widget?` for a function, without a method's `self`.
    /// A function with several forms has one on each line.
    pub signature: &'static str,
    /// What it does, in Markdown.
    pub doc: &'static str,
    run: Option<Native>,
    write: Option<Native>,
}

type Str = &'static str;

const fn function(name: Str, signature: Str, doc: Str, run: Native) -> Entry {
    Entry { name, kind: EntryKind::Function, signature, doc, run: Some(run), write: None }
}

const fn field(name: Str, signature: Str, doc: Str, read: Native) -> Entry {
    Entry { kind: EntryKind::Field, ..function(name, signature, doc, read) }
}

const fn writable_field(name: Str, signature: Str, doc: Str, read: Native, write: Native) -> Entry {
    Entry { kind: EntryKind::WritableField, write: Some(write), ..function(name, signature, doc, read) }
}

/// Describes what the prelude defines, or a field of a plain table.
const fn described(name: Str, signature: Str, doc: Str) -> Entry {
    let kind = if matches!(signature.as_bytes(), [b'(', ..]) { EntryKind::Function } else { EntryKind::Field };
    Entry { name, kind, signature, doc, run: None, write: None }
}

impl Entry {
    pub(crate) fn reader(&self) -> Option<Native> {
        self.run.filter(|_| self.kind != EntryKind::Function)
    }

    pub(crate) fn writer(&self) -> Option<Native> {
        self.write
    }
}

impl Library {
    /// The entry of that name.
    pub fn entry(&self, name: &str) -> Option<&'static Entry> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    pub(crate) fn functions(&self, vm: &Rc<Vm>) -> mlua::Result<Table> {
        let table = vm.lua.create_table()?;
        let is_widget = self.name == WIDGET.name;
        for entry in self.entries {
            let (name, Some(run), EntryKind::Function) = (entry.name, entry.run, entry.kind) else { continue };
            let group = Group::Library(self.name);
            let run = move |call: &mut Call| {
                call.vm.check_allowed(group, name)?;
                run(call)
            };
            let method = move |call: &mut Call| {
                call.take_this()?;
                run(call)
            };
            table.raw_set(name, if is_widget { expose(vm, name, method)? } else { expose(vm, name, run)? })?;
        }
        Ok(table)
    }
}

/// Wraps `run` as a Lua function. `name` is used in error messages.
pub(crate) fn expose(
    vm: &Rc<Vm>,
    name: Str,
    run: impl Fn(&mut Call) -> crate::call::ReplyResult + 'static,
) -> mlua::Result<Function> {
    vm.native(move |vm, arguments| Call::run(vm, name, arguments, &run))
}
