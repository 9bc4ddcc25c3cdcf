//! The types that `maodian.toml` describes: those of its scripts, and stand-ins for the game's.

use std::rc::Rc;

use maodian_markup::{Diagnostic, Diagnostics, MemberDescription, Place, PropertyDescription, WidgetDescription};

use super::mismatch::mismatches;
use super::names::{Member, check_type_name};
use crate::property::parse_value;
use crate::props::COMMON;
use crate::{Affects, Error, ErrorKind, PropertyInfo, Result, Ui, WidgetType, kind_named};

/// What the described types are built on.
pub(super) struct Bases {
    placeholder: WidgetType,
    scripted: WidgetType,
}

impl Default for Bases {
    fn default() -> Self {
        let plain = WidgetType::new("", "", || ());
        Self { placeholder: plain.clone(), scripted: plain }
    }
}

impl WidgetType {
    /// The type that a description declares, with widgets that do nothing. Members that have faults are left out.
    pub fn from_description(description: &WidgetDescription) -> Self {
        Self::new("", "", || ()).described_by(description, &mut Diagnostics::new())
    }

    /// This type with the name and the members of a description.
    fn described_by(mut self, description: &WidgetDescription, faults: &mut Diagnostics) -> Self {
        let mut report = |result: Result, place: &Place| {
            if let Err(error) = result {
                faults.extend(Diagnostics::from(error.at(place)));
            }
        };
        self.name = description.name.clone().into();
        self.doc = description.doc.clone().into();
        self.takes_templates = description.has_templates;
        for property in &description.properties {
            report(property_info(property).map(|info| self.properties.push(info)), &property.place);
        }
        for default in &description.defaults {
            report(self.add_default(default), &default.place);
        }
        for (member, list) in members_of(description) {
            for described in list {
                report(self.add_member(member, described), &described.place);
            }
        }
        self.description = Some(Rc::new(description.clone()));
        self
    }

    fn add_default(&mut self, default: &MemberDescription) -> Result {
        let info = self.property_named(&default.name)?.clone();
        parse_value(&info, default.text.as_str().into(), "")?;
        self.changed_defaults.push((info, default.text.clone().into()));
        Ok(())
    }

    fn add_member(&mut self, member: Member, described: &MemberDescription) -> Result {
        let name = member.spell(&described.name);
        member.check(&name)?;
        let list = match member {
            Member::Event => &mut self.events,
            Member::Method => &mut self.methods,
            _ => &mut self.parts,
        };
        if list.iter().any(|known| known.name == name) {
            return Err(Error::new(format!("`{}` has the {} `{name}` already", self.name, member.noun())));
        }
        list.push(super::MemberInfo { name: name.into(), doc: described.text.clone().into() });
        Ok(())
    }
}

pub(super) fn members_of(description: &WidgetDescription) -> [(Member, &[MemberDescription]); 3] {
    [(Member::Event, &description.events), (Member::Method, &description.methods), (Member::Part, &description.parts)]
}

/// A description doesn't say what a property affects, so it affects all that a widget's own property can.
pub(super) fn property_info(property: &PropertyDescription) -> Result<PropertyInfo> {
    let info = PropertyInfo::owned(&property.name, kind_named(&property.kind)?, &property.default, &property.doc);
    Member::Property.check(&info.name)?;
    if COMMON.iter().any(|common| common.key == info.key) {
        let help = "give this one another name, or change the default of that one under `defaults`";
        return Err(Error::of(
            ErrorKind::Value,
            format!("every widget has `{}` already", info.name),
            Some(help.into()),
        ));
    }
    if !info.default.is_empty() {
        parse_value(&info, property.default.as_str().into(), "")?;
    }
    Ok(info.affecting(Affects::PAINT | Affects::MEASURE | Affects::TEXT | Affects::NOTIFY))
}

impl Ui {
    /// Sets what the types in `maodian.toml` are built on; the standard widgets call this. A type with a `script` gets
    /// the widgets and methods of `scripted`. Any other gets those of `placeholder`, until the game registers its own.
    pub fn set_described_bases(&mut self, placeholder: WidgetType, scripted: WidgetType) {
        self.types.bases = Bases { placeholder, scripted };
    }

    /// Makes these the described types, in place of any earlier ones.
    pub(crate) fn describe_types(&mut self, descriptions: &[WidgetDescription]) -> Diagnostics {
        let mut faults = Diagnostics::new();
        let had_any = self.types.withdraw_described();
        for description in descriptions {
            if let Err(error) = self.describe_type(description, &mut faults) {
                faults.extend(Diagnostics::from(error.at(&description.place)));
            }
        }
        if had_any {
            self.restyle_all();
        }
        faults
    }

    fn describe_type(&mut self, description: &WidgetDescription, faults: &mut Diagnostics) -> Result {
        check_type_name(&description.name)?;
        let bases = &self.types.bases;
        let base = if description.script.is_some() { &bases.scripted } else { &bases.placeholder };
        let ty = base.clone().described_by(description, faults);
        match (self.types.named(&description.name), &description.script) {
            (None, _) => self.types.insert(ty).map(drop),
            (Some(real), None) => {
                faults.extend(mismatches(description, &self.types[real]));
                Ok(())
            }
            (Some(_), Some(_)) => {
                let message = format!("the widget type `{}` exists already, so a script can't define it", ty.name());
                Err(Diagnostic::error(message).help("give it another name").into())
            }
        }
    }
}
