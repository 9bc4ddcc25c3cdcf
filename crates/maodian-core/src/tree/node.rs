//! What the tree keeps for each widget.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::rc::Rc;

use maodian_markup::Place;
use maodian_value::{Rect, Text, Vec2, WidgetId};

use super::{Enlargement, Inherited, Ix, Look, NONE, Scope, States};
use crate::property::{TypeIx, Values};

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
        /// Its type lets the pointer through, unless the widget has a use for it.
        const DECORATION = 1 << 11;
        /// Its type takes the parent's size for `auto`.
        const FILLS_PARENT = 1 << 12;
        /// Its type draws `shadow` itself.
        const DRAWS_OWN_SHADOW = 1 << 13;
        /// Its width or height is `fit`.
        const FITS = 1 << 14;
        /// Another widget takes its size from this one's.
        const SIZE_WATCHED = 1 << 15;

        /// Its rectangle has to be solved again.
        const SOLVE = 1 << 16;
        /// Its children have to be placed again.
        const ARRANGE = 1 << 17;
        /// It has a flow layout.
        const FLOWS = 1 << 18;
        /// It has had a docked child.
        const DOCKS = 1 << 19;
        /// Some anchor depends on its rectangle.
        const WATCHED = 1 << 20;
        /// Its widget wants to know when it or its content is laid out anew.
        const HEARS_LAYOUT = 1 << 21;
        /// It is waiting to be told that it was laid out.
        const LAYOUT_NOTICE = 1 << 22;
        /// The box around it and its descendants has to be worked out again.
        const BOUNDS_STALE = 1 << 23;
        /// Its text has to be shaped again.
        const TEXT_CHANGED = 1 << 24;
        /// It is waiting to be told that its children changed.
        const CHILDREN_NOTICE = 1 << 25;
        /// It has enough children for a hit-testing grid.
        const CROWDED = 1 << 26;
        /// It is in the solver's queue.
        const QUEUED = 1 << 27;
        /// It is anchored to something other than its parent.
        const FOLLOWER = 1 << 28;
        /// None of its children has come, gone or moved since its hit-testing grid was started.
        const GRID_CURRENT = 1 << 29;
        /// Its content's size has depended on its own height, as that of vertical text does.
        const MEASURED_BY_HEIGHT = 1 << 30;
        /// A part whose owner wants to know when its children are laid out anew.
        const RELAYS_LAYOUT = 1 << 31;

        const TRANSLATED = 1 << 32;
        /// It is rotated, scaled, skewed or tilted.
        const ROTATED_OR_SCALED = 1 << 33;
        /// It is skewed, or rotated by other than right angles.
        const SLANTED = 1 << 34;
        const FADED = 1 << 35;
        const CLIPS = 1 << 36;
        /// It should have a chunk of its own.
        const ISOLATED = 1 << 37;
        /// Descendants far outside the visible part of its chunk are not painted.
        const CULLS = 1 << 38;
        /// It is queued to be painted again.
        const REPAINT = 1 << 39;
        const REPAINT_SUBTREE = 1 << 40;
        /// It is queued to have its quads shifted.
        const MOVED = 1 << 41;
        /// It is queued to have its colours, and its descendants', brought up to date with its opacity.
        const REFADE = 1 << 61;
        /// Its mesh has outgrown its room before.
        const GROWN = 1 << 42;
        /// It is the root of a chunk.
        const CHUNK = 1 << 43;
        /// It shows another UI's frame.
        const EMBEDS = 1 << 44;
        /// It has painted text with an outline or a shadow.
        const TEXT_EFFECTS = 1 << 45;
        /// It has been painted with nothing missing, since it was shown and since its text last changed.
        const DRAWN = 1 << 46;
        /// It has `wait-for-art`, and is not drawn because something in it is still loading.
        const HELD = 1 << 47;
        /// It has `wait-for-art`, and has been drawn since it was shown.
        const REVEALED = 1 << 48;
        /// It has painted something that is rasterised for its size on the screen.
        const READS_ENLARGEMENT = 1 << 53;
        /// It has had a handler for `resize`.
        const HEARS_RESIZE = 1 << 51;
        const SKEWED = 1 << 55;
        /// It is turned out of the screen's plane.
        const TILTED = 1 << 56;
        /// It always has a chunk, which is listed with its effects.
        const GROUP = 1 << 57;
        /// A group that is drawn as one picture.
        const FLATTENED = 1 << 58;
        /// A `mask-by` names it, so it is only drawn into masks.
        const MASK_SOURCE = 1 << 59;
        /// The game draws at its place.
        const HOST_DRAWS = 1 << 60;
        /// Its type draws `background` and `border` itself.
        const DRAWS_OWN_BOX = 1 << 62;
        /// It draws outside its rectangle, as far as its `overflow`.
        const OVERFLOWS = 1 << 63;
    }
}

impl Flags {
    /// With any of these, something has to be done when a child of the widget is laid out anew.
    pub(crate) const FOLLOWS_CHILDREN: Self =
        Self::RELAYS_LAYOUT.union(Self::HEARS_LAYOUT).union(Self::CONTENT).union(Self::FITS);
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
    /// The point that it is placed, rotated and scaled by, as fractions of its size.
    pub pivot: Vec2,
    /// A Bloom filter of every key that [`find`](Self::find) may find.
    pub mask: u64,
    /// A Bloom filter of the keys that have been written since it was loaded, which a reload keeps.
    pub rewritten: u64,
    pub locals: Values,
    pub look: Rc<Look>,
    pub extra: Option<Box<Extra>>,
    pub ty: TypeIx,
    pub states: States,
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
    /// The values that animations give it now.
    pub animated: Values,
    /// The values of its own `When`s that apply now.
    pub conditional: Values,
    pub custom_states: Vec<Text>,
    /// The components that it is the root of, outermost first.
    pub instances: Vec<Scope>,
    /// What its `scale` counts as for rasterising. `None` until that is first asked after it came to rest.
    pub rest_scale: Option<f32>,
    /// What it was last rasterised for.
    pub painted_enlargement: Enlargement,
    /// Its name, if it is a part.
    pub part: Option<Cow<'static, str>>,
    /// The part that holds its children.
    pub content: Option<Ix>,
    /// Its children in drawing order, if they are `SORTED` and have not changed since.
    pub order: Option<Rc<[Ix]>>,
    /// The box around what it draws, from its own corner, if it `OVERFLOWS`.
    pub overflow: Rect,
    /// The widget that its `mask-by` names.
    pub mask_source: Option<WidgetId>,
}

impl Node {
    pub(crate) fn new(ty: TypeIx, look: Rc<Look>, inherited: Rc<Inherited>, scope: Scope) -> Self {
        Self {
            flags: Flags::ALIVE | Flags::TEXT_CHANGED | Flags::BOUNDS_STALE,
            parent: NONE,
            first: NONE,
            next: NONE,
            rect: Rect::default(),
            pivot: Vec2::ZERO,
            mask: look.mask,
            rewritten: 0,
            locals: Values::default(),
            look,
            inherited,
            extra: None,
            generation: NonZeroU32::MIN,
            ty,
            states: States::empty(),
            last: NONE,
            previous: NONE,
            descendants: 0,
            scope,
            place: None,
        }
    }

    #[inline]
    pub(crate) fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    pub(crate) fn extra_mut(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub(crate) fn content(&self) -> Option<Ix> {
        self.extra.as_ref()?.content
    }
}
