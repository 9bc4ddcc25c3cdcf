//! The scenes, which use only ordinary widgets, the public API and default settings.

pub(crate) mod bag;
pub(crate) mod chat;
mod damage;
mod list;
mod particles;
pub(crate) mod plates;
pub(crate) mod raid;
pub(crate) mod table;

use maodian_core::Result;

use crate::fixture::{Case, Fixture};

type Build = fn(&Fixture) -> Result<Case>;

pub(crate) const ALL: &[(&str, Build)] = &[
    ("idle", bag::idle),
    ("hover", bag::hover),
    ("text10", bag::text10),
    ("text10-data", bag::text10_through_data),
    ("move", bag::move_window),
    ("resize", bag::resize),
    ("damage", damage::damage),
    ("plates", plates::plates),
    ("plates-lua", plates::plates_from_lua),
    ("chat", chat::chat),
    ("list", list::list),
    ("raid", raid::raid),
    ("particles", particles::particles),
    ("particles-add", particles::additive_particles),
    ("sort-number", table::sort_by_number),
    ("sort-text", table::sort_by_text),
    ("filter", table::filter),
    ("edit-sorted", table::edit_rows),
];
