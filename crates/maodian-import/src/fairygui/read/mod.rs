//! The source project, as data.

mod component;
mod controller;
mod library;
mod names;
mod node;
mod object;
mod parameters;
mod project;
mod relation;

pub(super) use self::component::{Component, Extension};
pub(super) use self::controller::{Controller, Gear};
pub(super) use self::library::Library;
pub(super) use self::node::{Node, list, parse_color, parse_number};
pub(super) use self::object::{Kind, Object, Rect};
pub(super) use self::parameters::{Aspect, SETTINGS};
pub(super) use self::project::{Item, Project};
pub(super) use self::relation::{Effect, Relation};
