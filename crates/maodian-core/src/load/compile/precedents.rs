//! In a long layout, most widgets are written much as the last one of their type. Their attributes are not looked up
//! or parsed again.

use std::rc::Rc;

use maodian_markup::{Attribute, AttributeValue};
use maodian_value::{Kind, Value};

use crate::PropertyInfo;
use crate::property::TypeIx;
use crate::props::ID;

/// Further types, and further attributes of one element, share these places.
const TYPES: usize = 16;
const POSITIONS: usize = 8;

/// Where an attribute is written.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// The file, which decides what a path means.
    pub unit: usize,
    pub ty: TypeIx,
    /// Among its element's attributes.
    pub position: usize,
}

impl Site {
    #[inline]
    fn index(self) -> usize {
        usize::from(self.ty) % TYPES * POSITIONS + self.position % POSITIONS
    }
}

struct Precedent<'a> {
    site: Site,
    attribute: &'a Attribute,
    info: Rc<PropertyInfo>,
    value: Value,
}

/// The attribute that was last compiled to a fixed value, for each type and position.
#[derive(Default)]
pub(super) struct Precedents<'a>(Vec<Option<Precedent<'a>>>);

impl<'a> Precedents<'a> {
    /// The attribute's property if its precedent has the same name, and its value if that has the same text too.
    #[inline]
    pub(super) fn find(&self, site: Site, attribute: &Attribute) -> Option<(&Rc<PropertyInfo>, Option<&Value>)> {
        let known = self.0.get(site.index())?.as_ref()?;
        if known.site.ty != site.ty || known.site.unit != site.unit || known.attribute.name != attribute.name {
            return None;
        }
        let is_same_text = matches!(
            (&known.attribute.value, &attribute.value),
            (AttributeValue::Written(before), AttributeValue::Written(now)) if before == now
        );
        Some((&known.info, is_same_text.then_some(&known.value)))
    }

    #[inline]
    pub(super) fn note(&mut self, site: Site, attribute: &'a Attribute, info: &Rc<PropertyInfo>, value: &Value) {
        // These are checked at each of their places.
        if info.key == ID || info.kind == Kind::Transition {
            return;
        }
        if self.0.is_empty() {
            self.0.resize_with(TYPES * POSITIONS, || None);
        }
        self.0[site.index()] = Some(Precedent { site, attribute, info: info.clone(), value: value.clone() });
    }
}
