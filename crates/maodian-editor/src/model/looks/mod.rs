//! Values of looks, taken apart as text. What is not edited keeps its spelling, such as a colour's name.

pub(crate) mod arithmetic;
pub(crate) mod entries;
pub(crate) mod gradient;
pub(crate) mod hsb;
pub(crate) mod outline;
pub(crate) mod particles;
pub(crate) mod words;

/// What the inspector's colour picker shares with the handles on the canvas.
#[derive(Default)]
pub(crate) struct FillEditing {
    /// The fill that the picker is open for. If it is a gradient, the canvas shows its handles.
    pub(crate) property: Option<String>,
    /// The index of the gradient's stop whose colour is being picked.
    pub(crate) stop: usize,
    /// Whether the pointer is down on a handle, which must not close the picker.
    pub(crate) is_handle_held: bool,
}
