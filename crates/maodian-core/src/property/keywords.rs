//! The keywords of the common properties.

pub use super::tiled_cells::TiledCells;

crate::keywords! {
    /// One of a rectangle's nine points.
    pub enum Side {
        /// The top left corner.
        TopLeft = "top-left",
        /// The middle of the top edge.
        Top = "top",
        /// The top right corner.
        TopRight = "top-right",
        /// The middle of the left edge.
        Left = "left",
        /// The centre.
        Center = "center",
        /// The middle of the right edge.
        Right = "right",
        /// The bottom left corner.
        BottomLeft = "bottom-left",
        /// The middle of the bottom edge.
        Bottom = "bottom",
        /// The bottom right corner.
        BottomRight = "bottom-right",
    }

    /// The strip of its parent that a widget takes.
    pub enum Dock {
        /// It is not docked.
        None = "none",
        /// Along the top.
        Top = "top",
        /// Along the bottom.
        Bottom = "bottom",
        /// Along the left.
        Left = "left",
        /// Along the right.
        Right = "right",
        /// All that is left.
        Fill = "fill",
    }

    /// How a widget arranges the children that have no anchor.
    pub enum FlowLayout {
        /// It doesn't.
        None = "none",
        /// Side by side.
        Row = "row",
        /// One below another.
        Column = "column",
        /// In rows of equal columns.
        Grid = "grid",
    }

    /// Where children sit across a flow.
    pub enum Align {
        /// Those with an `auto` size fill the line.
        Stretch = "stretch",
        /// At the top or left.
        Start = "start",
        /// In the middle.
        Center = "center",
        /// At the bottom or right.
        End = "end",
    }

    /// Where children sit along a flow.
    pub enum Justify {
        /// At the start.
        Start = "start",
        /// In the middle.
        Center = "center",
        /// At the end.
        End = "end",
        /// Spread from end to end.
        SpaceBetween = "space-between",
        /// Spread, with half a space at each end.
        SpaceAround = "space-around",
        /// Spread, with a whole space at each end.
        SpaceEvenly = "space-evenly",
    }

    /// The size that `aspect` keeps.
    pub enum AspectFrom {
        /// The height follows the width.
        Width = "width",
        /// The width follows the height.
        Height = "height",
    }

    /// How rectangles are rounded.
    pub enum Snap {
        /// To device pixels.
        Pixel = "pixel",
        /// Not at all.
        None = "none",
        /// To whole units, as NGUI does.
        Ngui = "ngui",
    }

    /// Which rectangle of a target an anchor uses.
    pub enum Follow {
        /// As laid out.
        Layout = "layout",
        /// As drawn, with `translate`, `rotate` and `scale`.
        Drawn = "drawn",
        /// The upright box around what shows of it, as drawn and clipped.
        Visible = "visible",
    }

    /// Where lines of text may break.
    pub enum WordBreak {
        /// Between words, and between any two Chinese or Japanese characters. Korean words stay whole.
        Auto = "auto",
        /// Only between words, so Chinese and Japanese break at spaces and punctuation.
        Keep = "keep",
        /// Between any two graphemes, except before closing and after opening punctuation.
        Anywhere = "anywhere",
    }

    /// Which way a widget's children run.
    pub enum Direction {
        /// As written.
        LeftToRight = "ltr",
        /// Mirrored.
        RightToLeft = "rtl",
        /// Mirrored while the language is written from right to left.
        Auto = "auto",
    }

    /// The layers of the screen, from back to front.
    #[derive(PartialOrd, Ord)]
    pub enum Layer {
        /// Name plates and markers.
        World = "world",
        /// What is always on screen.
        Hud = "hud",
        /// Dialogs.
        Window = "window",
        /// Menus and drop-down lists.
        Popup = "popup",
        /// Tutorials.
        Guide = "guide",
        /// Tooltips and drag ghosts.
        Tooltip = "tooltip",
    }

    /// Who takes the pointer.
    pub enum Hit {
        /// The widget, unless it is only decoration; and its children.
        Auto = "auto",
        /// The widget and its children.
        Own = "self",
        /// Only its children.
        Children = "children",
        /// Nothing in its subtree.
        None = "none",
        /// The widget where its shape, mask or image is opaque; and its children.
        Shape = "shape",
    }

    /// Where a tooltip shows. It flips to the other side when there is no room.
    pub enum TooltipSide {
        /// Below the widget; above it for a finger; at the mouse on a large widget.
        Auto = "auto",
        /// Above the widget.
        Top = "top",
        /// Below it.
        Bottom = "bottom",
        /// To its left, level with its top.
        Left = "left",
        /// To its right, level with its top.
        Right = "right",
        /// Following the mouse.
        Pointer = "pointer",
    }

    /// How colours combine with what is behind.
    pub enum Blend {
        /// They cover it.
        Normal = "normal",
        /// They add light to it.
        Add = "add",
        /// They darken it, and white changes nothing.
        Multiply = "multiply",
        /// They lighten it, and black changes nothing.
        Screen = "screen",
    }

    /// What is seen of a widget that is turned over.
    pub enum Backface {
        /// Its mirror image.
        Visible = "visible",
        /// Nothing.
        Hidden = "hidden",
    }

    /// How images are enlarged.
    pub enum Filter {
        /// Small images keep crisp texels on a dense screen; all else is smooth.
        Auto = "auto",
        /// Always smooth.
        Smooth = "smooth",
        /// Crisp texels at any size, for pixel art.
        Pixel = "pixel",
    }

    /// The shape of the mouse pointer.
    pub enum Cursor {
        /// The usual arrow.
        Default = "default",
        /// A pointing hand.
        Hand = "hand",
        /// An I-beam.
        Text = "text",
        /// Arrows in four directions.
        Move = "move",
        /// An open hand.
        Grab = "grab",
        /// A closed hand.
        Grabbing = "grabbing",
        /// Cross hairs.
        Crosshair = "crosshair",
        /// A stop sign.
        NotAllowed = "not-allowed",
        /// An hourglass.
        Wait = "wait",
        /// A question mark.
        Help = "help",
        /// Left and right arrows.
        ResizeHorizontal = "resize-ew",
        /// Up and down arrows.
        ResizeVertical = "resize-ns",
        /// Arrows from the top left to the bottom right.
        ResizeFalling = "resize-nwse",
        /// Arrows from the bottom left to the top right.
        ResizeRising = "resize-nesw",
        /// No pointer.
        None = "none",
    }
}

impl Side {
    /// Where it is, as fractions of a rectangle's size.
    #[inline]
    pub fn fractions(self) -> maodian_value::Vec2 {
        maodian_value::Vec2::new(f32::from(self as u8 % 3) * 0.5, f32::from(self as u8 / 3) * 0.5)
    }
}
