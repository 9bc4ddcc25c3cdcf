//! Describes a UI to screen readers and other assistive technology, through [AccessKit](https://accesskit.dev).
//!
//! Give the updates of a [`Description`] to AccessKit's adapter for the window, and the adapter's requests to [`act`].
//! With its `accessibility` feature, `maodian-winit` does both.
//!
//! ```
//! # let mut ui = maodian_core::Ui::new();
//! let mut description = maodian_accesskit::Description::new("My Game");
//! ui.update(0.0);
//! assert!(!description.update(&mut ui).nodes.is_empty());
//! assert!(description.update(&mut ui).nodes.is_empty());
//! ```

mod action;
mod name;
mod node;
mod role;
mod tree;

pub use accesskit;

pub use self::action::act;
pub use self::tree::Description;

fn node_id(widget: maodian_core::WidgetId) -> accesskit::NodeId {
    accesskit::NodeId(widget.to_bits())
}

/// A property as a script sees it; `Nil` if the widget has none of that name.
fn property(ui: &mut maodian_core::Ui, widget: maodian_core::WidgetId, name: &str) -> maodian_core::Value {
    ui.has_property(widget, name).then(|| ui.value(widget, name).ok()).flatten().unwrap_or_default().to_plain()
}
