//! The names that a widget type and its members may have, so that layouts and scripts can spell them.

use maodian_value::is_id;

use crate::{ELEMENTS, Error, ErrorKind, Result, WidgetType};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Member {
    Property,
    Event,
    Method,
    Part,
}

impl Member {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Property => "property",
            Self::Event => "event",
            Self::Method => "method",
            Self::Part => "part",
        }
    }

    /// A name with the separator that this kind of member has: `_` for a method, else `-`.
    pub(super) fn spell(self, name: &str) -> String {
        if self == Self::Method { name.replace('-', "_") } else { name.replace('_', "-") }
    }

    pub(super) fn check(self, name: &str) -> Result {
        let help = if self == Self::Property && name.starts_with("on-") {
            "`on-` starts the name of a handler"
        } else if is_id(&name.replace('-', "_")) && name == self.spell(name) {
            return Ok(());
        } else if self == Self::Method {
            "use letters, digits and `_`, and start with a letter"
        } else {
            "use letters, digits and `-`, and start with a letter"
        };
        Err(Error::of(
            ErrorKind::Value,
            format!("`{name}` can't be the name of a type's {}", self.noun()),
            Some(help.into()),
        ))
    }
}

pub(super) fn check_type_name(name: &str) -> Result {
    let help = if name == "Screen" || ELEMENTS.iter().any(|element| element.name == name) {
        "layouts use that name for something else"
    } else if is_id(name) {
        return Ok(());
    } else {
        "use letters, digits and `_`, and start with a letter"
    };
    Err(Error::of(ErrorKind::Value, format!("`{name}` can't be the name of a widget type"), Some(help.into())))
}

impl WidgetType {
    /// Fails if layouts or scripts couldn't spell its name or a member's. It is for names that come from outside Rust.
    pub fn check_names(&self) -> Result {
        check_type_name(self.name())?;
        for info in self.own_properties() {
            Member::Property.check(&info.name)?;
        }
        let lists =
            [(Member::Event, self.own_events()), (Member::Method, self.methods()), (Member::Part, self.parts())];
        for (member, list) in lists {
            for info in list {
                member.check(&info.name)?;
            }
        }
        Ok(())
    }
}
