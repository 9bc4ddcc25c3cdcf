//! What a layout compiles to: everything parsed and checked once, ready to be built any number of times.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_markup::Place;
use maodian_value::{Text, Value};
use rustc_hash::FxHashMap;

use crate::data::{Formula, Written};
use crate::property::TypeIx;
use crate::property::Values;
use crate::style::{Rules, StyleSet, When};
use crate::tree::Ix;
use crate::{Code, Function, Handler, PropertyInfo, PropertyKey, Scope, Ui};

/// One file.
#[derive(Default)]
pub(super) struct Document {
    pub path: Text,
    /// Keeps its scripts' globals for as long as a layout has it.
    pub _module: Option<Rc<crate::Module>>,
    pub imports: Vec<Text>,
    pub components: FxHashMap<Text, Rc<Component>>,
    pub styles: StyleSet,
    /// The styles that it names, which the layout that imports it may be the one to define.
    pub style_uses: Vec<(Text, Place)>,
    pub body: Vec<Item>,
    pub cost: Cost,
}

pub(super) enum Item {
    Widget(Plan),
    Import(Text),
    Attachment(Attachment),
}

pub(super) enum Script {
    Code(Rc<Code>),
    Function(Function),
}

/// A widget, an instance of a component, or `<Children/>`.
pub(super) struct Plan {
    /// For an instance, this and `locals` already include the component's root.
    pub ty: TypeIx,
    pub is_slot: bool,
    /// The widget that is built from it last takes them.
    pub locals: RefCell<Values>,
    pub place: Place,
    pub children: Option<Rc<[Plan]>>,
    pub details: Option<Box<Details>>,
}

/// The parts of a plan that are usually absent, boxed to keep plans small.
#[derive(Default)]
pub(super) struct Details {
    pub instance: Option<Instance>,
    pub bindings: Vec<(Rc<PropertyInfo>, Rc<Formula>)>,
    pub handlers: Vec<(Text, Action)>,
    pub whens: Vec<When>,
    pub rules: Option<Rc<Rules>>,
    pub attachments: Vec<Attachment>,
    /// A template's `if`.
    pub test: Option<Rc<Formula>>,
}

pub(super) enum Action {
    Code(Rc<Code>),
    Call(Handler),
}

/// What an element such as `<Tooltip>` does to the widget that it is written in, once that exists; at the top of a
/// layout, to the screen. It must run no widget's or script's code.
pub(super) type Attachment = Box<dyn Fn(&mut Ui, Ix, &BuildContext)>;

pub(super) struct Instance {
    pub component: Rc<Component>,
    /// By the parameter's position.
    pub arguments: Vec<(usize, Written)>,
    /// The properties that it sets, which end the root's own bindings.
    pub overrides: Vec<PropertyKey>,
    pub file: Text,
}

pub(super) struct Component {
    pub file: Text,
    /// Names in snake case, and defaults.
    pub parameters: Vec<(Text, Written)>,
    pub root: Plan,
    /// The root's id inside the component. Outside, it has the instance's.
    pub root_id: Option<Text>,
    pub cost: Cost,
}

/// What a plan is built with: its scope, and the plans that replace its `<Children/>`.
#[derive(Clone)]
pub(super) struct BuildContext {
    pub scope: Scope,
    pub slot_content: Option<Rc<(Rc<[Plan]>, BuildContext)>>,
}

impl BuildContext {
    pub(super) fn of(scope: &Scope) -> Self {
        Self { scope: scope.clone(), slot_content: None }
    }
}

impl Plan {
    pub(super) fn new(ty: TypeIx, place: Place) -> Self {
        Self { ty, is_slot: false, locals: RefCell::default(), place, children: None, details: None }
    }

    /// An instance that sets nothing yet.
    pub(super) fn of_instance(component: &Rc<Component>, place: Place, file: Text) -> Self {
        let root = &component.root;
        let instance = Instance { component: component.clone(), arguments: Vec::new(), overrides: Vec::new(), file };
        let rules = root.details.as_ref().and_then(|details| details.rules.clone());
        let details = Details { instance: Some(instance), rules, ..Details::default() };
        Self { locals: root.locals.clone(), details: Some(Box::new(details)), ..Self::new(root.ty, place) }
    }

    pub(super) fn details_mut(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }

    pub(super) fn instance(&self) -> Option<&Instance> {
        self.details.as_ref()?.instance.as_ref()
    }

    pub(super) fn instance_mut(&mut self) -> Option<&mut Instance> {
        self.details.as_mut()?.instance.as_mut()
    }
}

impl Written {
    /// The value that sets the type of a parameter with this default. `Nil` if the default is bound.
    pub(super) fn as_default(&self) -> &Value {
        if let Self::Fixed(value) = self { value } else { const { &Value::Nil } }
    }
}

/// What some plans expand to, known before they are built.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub elements: usize,
    pub text_bytes: usize,
    pub depth: usize,
    /// How many levels lie above their `<Children/>`, if they have one.
    pub slot: Option<usize>,
}

impl Cost {
    pub(super) fn beside(self, other: Self) -> Self {
        Self {
            elements: self.elements.saturating_add(other.elements),
            text_bytes: self.text_bytes.saturating_add(other.text_bytes),
            depth: self.depth.max(other.depth),
            slot: self.slot.or(other.slot),
        }
    }

    /// The cost with `inner` in place of its `<Children/>`.
    pub(super) fn around(self, inner: Self) -> Self {
        let above = self.slot.unwrap_or(self.depth);
        let depth = self.depth.max(above + inner.depth);
        Self { depth, slot: inner.slot.map(|below| above + below), ..self.beside(inner) }
    }
}
