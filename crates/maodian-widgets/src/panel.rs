//! `Panel`: groups other widgets.

use maodian_core::WidgetType;

pub(crate) fn widget_type() -> WidgetType {
    let doc = "Groups other widgets, and draws nothing but what the common properties give it. \
               Outside a flow and without a `layout`, its `auto` size is its parent's.";
    WidgetType::new("Panel", doc, || ()).decoration().fills_parent()
}
