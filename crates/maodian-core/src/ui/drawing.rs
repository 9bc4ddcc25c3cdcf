//! The calls of games, tools and composite widgets about how the UI is drawn.

use maodian_draw::{Frame, TextureId};
use maodian_value::{Affine, Rect, WidgetId};

use crate::tree::Flags;
use crate::{Batch, Ui};

impl Ui {
    /// For a composite widget: marks a part that it scrolls by setting its `pos`, while there is anything to scroll.
    ///
    /// The part gets draw calls of its own, so moving it repaints nothing. Of many descendants, those far out of view
    /// are not painted.
    pub fn set_scrolling(&mut self, part: WidgetId, scrolls: bool) {
        if let Some(ix) = self.tree.index(part).filter(|ix| self.tree[*ix].is(Flags::CULLS) != scrolls) {
            self.tree[ix].flags.set(Flags::ISOLATED | Flags::CULLS, scrolls);
            self.paint_ctx().unsequence(ix);
        }
    }

    /// Draws another UI's frame over a widget's background and under its children, cut to the widget.
    ///
    /// `placing` takes the frame's pixels to the widget's own. Call it after each of the other UI's updates: only what
    /// changed is copied. An empty frame shows nothing.
    pub fn embed(&mut self, widget: WidgetId, frame: &Frame, placing: Affine) {
        self.paint_ctx().embed(widget, frame, placing);
    }

    /// For an editor that [embeds](Self::embed) this UI: has its frames show `area`, which may reach beyond the screen.
    ///
    /// The area is in whole pixels from the screen's corner, and the draws are then measured from the area's. Layout
    /// and input are as before. With `None`, frames show the screen.
    pub fn set_drawn_area(&mut self, area: Option<Rect>) {
        self.scene.draws_stale |= std::mem::replace(&mut self.scene.drawn_area, area) != area;
    }

    /// For a [tool](crate::Tool::after_update): draws another UI's frame over all else, or with `None` stops that.
    ///
    /// It doesn't count in [`stats`](Self::stats). Its host textures are this UI's own textures, by their numbers.
    pub fn draw_in_front(&mut self, frame: Option<&Frame>) {
        self.paint_ctx().draw_in_front(frame);
    }

    /// The number and size of each atlas page and large image.
    pub fn textures(&self) -> Vec<(TextureId, [u32; 2])> {
        self.frame.textures().filter(|(id, _)| !self.scene.is_front_texture(*id)).collect()
    }

    /// The last frame's draws, each with its reason. It visits every widget, so it is for tools.
    pub fn batches(&self) -> Vec<Batch> {
        self.scene.explain_draws(&self.tree, &self.frame)
    }
}
