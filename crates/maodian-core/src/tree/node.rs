//! What the tree keeps for each widget.

use std::num::NonZeroU32;
use std::rc::Rc;

use maodian_markup::Place;
use maodian_value::{Rect, Text, Value};
use smallvec::SmallVec;

use super::inherit::Inherited;
use super::{Ix, NONE};
use crate::event::Listener;
use crate::input::HitGrid;
use crate::layout::{Constraints, Measured, Placement};
use crate::paint::{Give, Slot};
use crate::property::{FromValue, Property, PropertyKey, Values};
use crate::style::{Look, OwnWhen, Rules, States};
use crate::widget::TypeIx;
use crate::{Scope, Template};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Flags: u64 {
        const ALIVE = 1;
        /// It hangs from the screen.
        const ATTACHED = 1 << 1;
        /// It is attached, and neither it nor an ancestor is hidden.
        const SHOWN = 1 << 2;
        /// It is hidden for its own reasons, whatever its ancestors are.
        const HIDDEN = 1 << 3;
        /// An anchor's target is missing.
        const LOST = 1 << 4;
        /// It belongs to the inside of a composite widget.
        const PART = 1 << 5;
        /// The part that holds its owner's children.
        const CONTENT = 1 << 6;
        /// Its children are not all drawn in tree order.
        const SORTED = 1 << 7;
        const POPUP = 1 << 8;
        const MODAL = 1 << 9;
        const HAS_PARTS = 1 << 10;

        const SOLVE = 1 << 16;
        const ARRANGE = 1 << 17;
        /// It has a flow layout.
        const FLOWS = 1 << 18;
        /// It has had a docked child.
        const DOCKS = 1 << 19;
        /// Some anchor depends on its rectangle.
        const WATCHED = 1 << 20;
        /// Its widget wants to know when it or its content is laid out anew.
        const HEARS_LAYOUT = 1 << 21;
        const LAYOUT_NOTICE = 1 << 22;
        const BOUNDS_STALE = 1 << 23;
        const TEXT_CHANGED = 1 << 24;
        const CHILDREN_NOTICE = 1 << 25;
        /// It has enough children for a hit-testing grid.
        const CROWDED = 1 << 26;
        /// It is in the solver's queue.
        const QUEUED = 1 << 27;
        /// A part whose owner wants to know when its children are laid out anew.
        const RELAYS_LAYOUT = 1 << 31;

        const TRANSLATED = 1 << 32;
        /// It is rotated or scaled.
        const WARPED = 1 << 33;
        /// It is rotated by other than right angles.
        const TILTED = 1 << 34;
        const FADED = 1 << 35;
        const CLIPS = 1 << 36;
        /// It should have a chunk of its own.
        const ISOLATED = 1 << 37;
        /// Descendants far outside the visible part of its chunk are not painted.
        const CULLS = 1 << 38;
        const REPAINT = 1 << 39;
        const REPAINT_SUBTREE = 1 << 40;
        const MOVED = 1 << 41;
        /// Its mesh has outgrown its room before.
        const GROWN = 1 << 42;
        /// It is the root of a chunk.
        const CHUNK = 1 << 43;
        /// It shows another UI's frame.
        const EMBEDS = 1 << 44;
        /// It has painted text with an outline or a shadow.
        const TEXT_EFFECTS = 1 << 45;
    }
}

/// What layout reads comes first, so that it shares few cache lines.
#[repr(C)]
pub(crate) struct Node {
    pub flags: Flags,
    pub parent: Ix,
    pub first: Ix,
    pub next: Ix,
    pub generation: NonZeroU32,
    pub inherited: Rc<Inherited>,
    /// In device pixels, from the parent's corner.
    pub rect: Rect,
    pub placement: Placement,
    pub measured: Measured,
    pub slot: Slot,
    pub give: Give,
    /// A Bloom filter of every key that [`find`](Self::find) may find.
    pub mask: u64,
    /// A Bloom filter of the keys that have been written since it was loaded, which a reload keeps.
    pub rewritten: u64,
    pub locals: Values,
    pub look: Rc<Look>,
    pub extra: Option<Box<Extra>>,
    pub ty: TypeIx,
    pub states: States,
    /// Encloses it and its descendants, in its own space, unless it is a leaf or stale.
    pub bounds: Rect,
    pub last: Ix,
    pub previous: Ix,
    pub descendants: u32,
    pub scope: Scope,
    /// Where a layout wrote it.
    pub place: Option<Place>,
}

/// What few widgets have.
#[derive(Default)]
pub(crate) struct Extra {
    pub animated: Values,
    pub motion: Option<Box<crate::animation::Motion>>,
    /// The values of its own `When`s that apply now.
    pub conditional: Values,
    pub whens: Vec<OwnWhen>,
    pub custom_states: Vec<Text>,
    /// What its larger values count against the data limit.
    pub held: Vec<(crate::data::Holder, maodian_data::DataCharge)>,
    /// Its own `Part` elements.
    pub rules: Option<Rc<Rules>>,
    pub listeners: Vec<Listener>,
    /// Its handlers on other widgets.
    pub listens_to: Vec<(maodian_value::WidgetId, crate::ListenerId)>,
    pub bindings: SmallVec<[u32; 2]>,
    pub constraints: Option<Box<Constraints>>,
    /// The components that it is the root of, outermost first.
    pub instances: Vec<Scope>,
    pub part: Option<&'static str>,
    pub content: Option<Ix>,
    pub templates: Vec<Template>,
    pub order: Option<Rc<[Ix]>>,
    pub grid: Option<Box<HitGrid>>,
    /// When its widget's next tick is due.
    pub tick: Option<f64>,
}

impl Node {
    pub(crate) fn new(ty: TypeIx, look: Rc<Look>, inherited: Rc<Inherited>, scope: Scope) -> Self {
        Self {
            flags: Flags::ALIVE | Flags::TEXT_CHANGED | Flags::BOUNDS_STALE,
            parent: NONE,
            first: NONE,
            next: NONE,
            rect: Rect::default(),
            placement: Placement::default(),
            slot: Slot::default(),
            give: Give::default(),
            mask: look.mask,
            rewritten: 0,
            locals: Values::default(),
            look,
            inherited,
            extra: None,
            generation: NonZeroU32::MIN,
            ty,
            states: States::empty(),
            measured: Measured::STALE,
            bounds: Rect::default(),
            last: NONE,
            previous: NONE,
            descendants: 0,
            scope,
            place: None,
        }
    }

    /// The strongest value that is set on this widget, if any is.
    #[inline]
    pub(crate) fn find(&self, key: PropertyKey) -> Option<&Value> {
        if key.may_be_in(self.mask) { self.search(key) } else { None }
    }

    fn search(&self, key: PropertyKey) -> Option<&Value> {
        if let Some(extra) = &self.extra
            && let Some(value) = extra.animated.get(key).or_else(|| extra.conditional.get(key))
        {
            return Some(value);
        }
        self.look.over.get(key).or_else(|| self.locals.get(key)).or_else(|| self.look.under.get(key))
    }

    /// As [`find`](Self::find), as if nothing were animated.
    pub(crate) fn find_resting(&self, key: PropertyKey) -> Option<&Value> {
        let own = self.extra.as_ref().and_then(|extra| extra.conditional.get(key));
        own.or_else(|| [&self.look.over, &self.locals, &self.look.under].into_iter().find_map(|values| values.get(key)))
    }

    /// For the passes, which know the common defaults and skip the table.
    #[inline]
    pub(crate) fn get_or<T: FromValue>(&self, property: Property<T>, default: T) -> T {
        self.find(property.key()).map_or(default, T::from_value)
    }

    #[inline]
    pub(crate) fn get<T: FromValue + Default>(&self, property: Property<T>) -> T {
        self.find(property.key()).map_or_else(T::default, T::from_value)
    }

    #[inline]
    pub(crate) fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    pub(crate) fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn forget_grid(&mut self) {
        if let Some(extra) = self.extra.as_mut().filter(|extra| extra.grid.is_some()) {
            extra.grid = None;
        }
    }

    pub(crate) fn content(&self) -> Option<Ix> {
        self.extra.as_ref()?.content
    }
}
