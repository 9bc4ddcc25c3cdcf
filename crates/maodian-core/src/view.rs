//! What a widget can see while it is measured or painted.

use std::cell::Cell;
use std::rc::Rc;

use maodian_data::TextDirection;
use maodian_sprites::AnimationFrame;
use maodian_text::{BaseDirection, FontId, Paragraph, TextStyle, TextSystem};
use maodian_value::{Color, Rect, Sides, Value, Vec2};

use crate::assets::{AssetsCtx, Image};
use crate::property::{FromValue, Property, PropertyName, PropertyTables};
use crate::tree::{Flags, Ix, Node, Tree, padding_of};
use crate::{Diagnostics, Error, WordBreak};

/// One widget's properties, with fonts and images. It can't change the tree. Sizes are in device pixels.
pub struct View<'a> {
    pub(crate) tree: &'a mut Tree,
    properties: &'a PropertyTables,
    pub(crate) assets: AssetsCtx<'a>,
    pub(crate) ix: Ix,
    /// A copy of its node's. A widget asks for dozens of properties as it is painted, few of which are set.
    mask: u64,
    /// Whether the widget has asked for its size. If so, its quads can't simply be stretched when it is resized.
    pub(crate) size_was_read: Cell<bool>,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(tree: &'a mut Tree, properties: &'a PropertyTables, assets: AssetsCtx<'a>, ix: Ix) -> Self {
        Self { mask: tree[ix].mask, tree, properties, assets, ix, size_was_read: Cell::new(false) }
    }

    #[inline]
    pub(crate) fn node(&self) -> &Node {
        &self.tree[self.ix]
    }

    /// One of the widget's properties, which are in logical units.
    #[inline]
    pub fn get<T: FromValue>(&self, property: Property<T>) -> T {
        T::from_value(self.tree.effective(self.properties, self.ix, property.info()))
    }

    /// One of the widget's properties by name or key, for a type that was described at run time and so has no
    /// [`Property`] constants. `None` if the widget has no such property.
    pub fn value(&self, name: impl PropertyName) -> Option<&Value> {
        let info = &self.properties.declared(self.node().ty, name.to_key())?.info;
        let is_same_name = name.written().is_none_or(|written| info.is_named(written));
        is_same_name.then(|| self.tree.effective(self.properties, self.ix, info))
    }

    /// A property's value if anything sets it, without the cost of a copy or of finding its default.
    #[inline]
    pub fn find<T>(&self, property: Property<T>) -> Option<&Value> {
        if property.key().may_be_in(self.mask) { self.node().search(property.key()) } else { None }
    }

    /// Whether the widget is in a state, such as `hover`.
    pub fn has_state(&self, state: &str) -> bool {
        self.tree.has_state(self.ix, state)
    }

    /// Device pixels to a logical unit.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.tree.scale
    }

    /// The widget's rectangle as last laid out, from its own corner.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.size_was_read.set(true);
        Rect::of_size(self.node().rect.size)
    }

    /// For content whose width follows from its height, as that of vertical text does: the height inside the padding,
    /// once the widget has one. The widget is measured again whenever its height changes.
    pub fn height_to_fill(&mut self) -> Option<f32> {
        self.tree[self.ix].flags |= Flags::MEASURED_BY_HEIGHT;
        let height = self.node().rect.size.y;
        (height > 0.0).then(|| (height - self.padding().total().y).max(0.0))
    }

    /// Its padding, in whole pixels.
    #[inline]
    pub fn padding(&self) -> Sides {
        padding_of(self.node(), self.scale())
    }

    /// Its inherited text colour.
    #[inline]
    pub fn color(&self) -> Color {
        self.node().inherited.color
    }

    /// Whether it is laid out from right to left.
    pub fn is_mirrored(&self) -> bool {
        self.node().inherited.mirrored
    }

    /// Whether its text has to be shaped anew since this was last asked: at first, and after a change of the scale,
    /// the fonts or a property that is declared with [`Affects::TEXT`](crate::Affects::TEXT).
    #[inline]
    pub fn take_text_change(&mut self) -> bool {
        let flags = &mut self.tree[self.ix].flags;
        let changed = flags.contains(Flags::TEXT_CHANGED);
        *flags -= Flags::TEXT_CHANGED;
        changed
    }

    /// Its inherited font, at its size on the device, and its inherited direction or else the language's.
    #[inline]
    pub fn text_style(&mut self) -> TextStyle {
        let node = &self.tree[self.ix];
        let mut style = TextStyle::new(node.inherited.font_size * self.tree.scale);
        style.word_break = match node.inherited.word_break {
            WordBreak::Auto => maodian_text::WordBreak::Auto,
            WordBreak::Keep => maodian_text::WordBreak::Keep,
            WordBreak::Anywhere => maodian_text::WordBreak::Anywhere,
        };
        style.direction = match node.inherited.text_direction {
            TextDirection::OfLanguage => self.assets.cache.language_direction,
            TextDirection::LeftToRight => BaseDirection::LeftToRight,
            TextDirection::RightToLeft => BaseDirection::RightToLeft,
        };
        if !node.inherited.font.is_nil() {
            style.font = self.assets.font(&node.inherited.font, node.place.as_ref());
        }
        style
    }

    /// A font by a value of the `font` property. A missing one warns once.
    pub fn font(&mut self, font: &Value) -> Option<FontId> {
        self.assets.font(font, self.tree[self.ix].place.as_ref())
    }

    /// Shapes, wraps and measures text.
    #[inline]
    pub fn text_system(&mut self) -> &mut TextSystem {
        &mut self.assets.cache.text
    }

    /// Warns, once for each, of the characters in `paragraph` that no font has, or has the widget wait for their
    /// [pieces](crate::Ui::await_font_pieces).
    #[inline]
    pub fn warn_of_missing_glyphs(&mut self, paragraph: &Paragraph) {
        if !paragraph.missing_chars().is_empty() {
            self.assets.note_lacking(paragraph.missing_chars(), self.ix, self.tree.id(self.ix));
            self.assets.warn_of_missing(paragraph.missing_chars(), self.tree[self.ix].place.as_ref());
        }
    }

    /// Adds an error to the UI's diagnostics, at the widget's place unless it has its own.
    pub fn report(&mut self, error: Error) {
        let error = error.maybe_at(self.tree[self.ix].place.as_ref());
        self.assets.env.diagnostics.extend(Diagnostics::from(error));
    }

    /// An image by its path from the project's root. One that can't be loaded warns once, and is a placeholder.
    ///
    /// While loading is asynchronous, this reads only the file's header, for [`image_size`](Self::image_size).
    #[inline]
    pub fn image_named(&mut self, path: &str) -> Image {
        let image = self.assets.sized_image(path, self.tree.id(self.ix), self.tree[self.ix].place.as_ref());
        self.use_image(image);
        image
    }

    /// Has the widget measured and painted again if the game changes the image. Returns whether it can be drawn now.
    #[inline]
    pub(crate) fn use_image(&mut self, image: Image) -> bool {
        !self.assets.cache.images[image].is_host_texture()
            || self.assets.use_host_image(image, self.ix, self.tree.id(self.ix))
    }

    /// As [`Ui::image_frames`](crate::Ui::image_frames).
    pub fn image_frames(&mut self, path: &str) -> Option<Rc<[AnimationFrame]>> {
        self.assets.animation(path)
    }

    /// The size at which an image is shown when nothing sizes it.
    #[inline]
    pub fn image_size(&self, image: Image) -> Vec2 {
        self.assets.cache.images[image].size * self.scale()
    }
}
