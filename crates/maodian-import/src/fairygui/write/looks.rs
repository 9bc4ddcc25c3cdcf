//! What any object can have: a transform, opacity, a filter, a tooltip, and whether it takes the pointer.

use super::Builder;
use super::objects::Widget;
use super::values::pair;
use crate::Element;
use crate::fairygui::read::{Extension, Kind, Node, Object};
use crate::spelling::{color, number, numbers};

/// The attribute that greys an object, and its values for off and on.
pub(super) struct Greying<'p> {
    pub attribute: &'p str,
    pub values: [&'p str; 2],
    pub is_parameter: bool,
}

impl<'p> Builder<'_, 'p> {
    pub(super) fn look(&mut self, at: usize, widget: &mut Widget) {
        let object = &self.component.objects[at];
        let node = object.node;
        let greying = self.greying(object);
        if node.is_on("grayed") {
            widget.element.set(greying.attribute, greying.values[1]);
        }
        let hit = self.hit(at, !node.is_off("touchable"));
        if hit != self.inherited_hit(object) {
            widget.element.set("hit", hit);
        }
        if let Some(tip) = node.get("tooltips") {
            let tip = self.plain_text(tip, Some((object, "-tips")));
            widget.element.set("tooltip", tip);
        }
        if let Some(data) = node.get("customData") {
            widget.element.set("tag", crate::spelling::literal(data));
        }
        let is_darkened = matches!(object.kind, Kind::Image | Kind::Clip | Kind::Loader | Kind::Graph);
        if self.component.setting("downEffect") == Some("dark") && is_darkened {
            let level = (self.down_effect_value().clamp(0.0, 1.0) * 255.0) as u8;
            widget.element.push(self.when_down().with("tint", color([level, level, level, u8::MAX])));
        }

        let opacity = self.opacity(at);
        let placed = widget.placed();
        placed.set("opacity", number(opacity));
        let transform = [node.get("rotation"), node.get("scale"), node.get("skew"), node.get("filterData")];
        if object.kind == Kind::Group {
            // FairyGUI draws nothing for a group, so these don't reach its members.
            node.ignore(&["filter", "blend"]);
            return;
        }
        if transform.iter().any(Option::is_some) {
            placed.set("rotate", number(node.number("rotation").unwrap_or_default()));
            for (name, value) in scale_and_skew(scale_of(node), node.numbers("skew").unwrap_or_default()) {
                placed.set(name, value);
            }
        }
        let filter = node.numbers("filterData").filter(|_| node.is("filter", "color"));
        if let Some(effects) = filter.map(|filter| effects(filter, false)).filter(|effects| !effects.is_empty()) {
            placed.set("effects", effects);
        }
        match node.get("blend") {
            None | Some("normal") => {}
            Some(mode @ ("add" | "multiply" | "screen")) => {
                placed.set("blend", mode);
                if matches!(object.kind, Kind::Instance(_) | Kind::List) || object.holder.is_some() {
                    placed.set("isolate", true);
                }
            }
            Some(mode) => self.approximated(node, format!("the blend mode `{mode}` is drawn as `normal`")),
        }
    }

    /// A group overwrites the opacity of its members when its own changes, and has no effect on it until then.
    pub(super) fn opacity(&self, at: usize) -> f32 {
        let objects = &self.component.objects;
        let own = |object: &Object| object.node.number("alpha").unwrap_or(1.0).clamp(0.0, 1.0);
        let fades = |object: &Object| object.gear("gearLook").is_some() || object.is_animated("Alpha");
        let object = &objects[at];
        let mut groups = std::iter::successors(object.group, |at| objects[*at].group).map(|at| &objects[at]);
        let opacity = own(object);
        let is_of_group = groups.any(|group| fades(group) && own(group) == opacity);
        if is_of_group || object.kind == Kind::Group && !fades(object) { 1.0 } else { opacity }
    }

    pub(super) fn greying(&self, object: &Object) -> Greying<'p> {
        let plain = Greying { attribute: "grey", values: ["false", "true"], is_parameter: false };
        let Kind::Instance(used) = object.kind else { return plain };
        let used = &self.library.components[used];
        if used.button_controller().is_some_and(|button| button.page_named("disabled").is_some()) {
            return Greying { attribute: "enabled", values: ["true", "false"], is_parameter: false };
        }
        let own =
            used.controller_named("grayed").and_then(|grayed| Some((grayed.parameter.as_ref()?, &grayed.pages[..])));
        match own {
            Some((attribute, [off, on, ..])) => {
                Greying { attribute, values: [&off.value, &on.value], is_parameter: true }
            }
            _ => plain,
        }
    }

    /// The `hit` of an object's widget.
    pub(super) fn hit(&self, at: usize, is_touchable: bool) -> &'static str {
        let object = &self.component.objects[at];
        let is_control = matches!(object.kind, Kind::Instance(_) | Kind::List | Kind::Edit);
        let lets_through =
            matches!(object.kind, Kind::Image | Kind::Clip | Kind::Label | Kind::Group | Kind::Placeholder);
        // In a slider, a child that takes the pointer is a handle.
        let is_in_the_way = self.component.extension == Extension::Slider && object.name != "grip";
        match self.hit_area() {
            Some(area) if area == at => "shape",
            _ if lets_through => "auto",
            Some(_) if !is_control => "none",
            _ if !is_touchable || is_in_the_way || object.node.name == "text" && object.kind == Kind::RichText => {
                "none"
            }
            _ if object.kind == Kind::Loader && self.component.node.is_off("opaque") => "self",
            _ => self.inherited_hit(object),
        }
    }

    /// The `hit` that an object's widget has if none is written on it.
    fn inherited_hit(&self, object: &Object) -> &'static str {
        let Kind::Instance(used) = object.kind else { return "auto" };
        let root = self.library.components[used].node;
        if root.is_off("opaque") || root.get("hitTest").or(root.get("mask")).is_some() { "children" } else { "self" }
    }

    /// Removes a `hit` that only repeats that of an instance's root.
    pub(super) fn drop_inherited_hit(&self, object: &Object, element: &mut Element) {
        if element.get("hit") == Some(self.inherited_hit(object)) {
            element.remove("hit");
        }
    }
}

pub(super) fn limit_size(node: &Node, element: &mut Element) {
    let Some([min_width, max_width, min_height, max_height]) = node.numbers("restrictSize") else { return };
    for (name, limits) in [("min-size", [min_width, min_height]), ("max-size", [max_width, max_height])] {
        if limits.iter().any(|limit| *limit > 0.0) {
            element.set(name, limits.map(|limit| if limit > 0.0 { number(limit) } else { "auto".into() }).join(" "));
        }
    }
}

pub(super) fn scale_of(node: &Node) -> [f32; 2] {
    node.numbers("scale").unwrap_or([1.0; 2])
}

/// FairyGUI's skew turns each axis and keeps its length. Ours shears, which lengthens it, so the scale makes up for it.
pub(super) fn scale_and_skew(scale: [f32; 2], [x, y]: [f32; 2]) -> [(&'static str, String); 2] {
    // A shear can't reach a right angle.
    let [x, y] = [x, y].map(|angle| if angle.to_radians().cos().abs() < 0.01 { angle - 1.0 } else { angle });
    let [(sin_x, cos_x), (sin_y, cos_y)] = [x, y].map(|angle| angle.to_radians().sin_cos());
    let kept = [scale[0] * cos_y, scale[1] * cos_x];
    // Ours shears first and then scales, so each slope is measured before the scale.
    let slopes = [-scale[1] * sin_x / kept[0], scale[0] * sin_y / kept[1]];
    let angles = slopes.map(|slope| if slope.is_finite() { slope.atan().to_degrees() } else { 0.0 });
    [("scale", pair(kept)), ("skew", numbers(&angles))]
}

/// A colour filter as `effects`. With `keeps_all`, it lists the same functions for any filter, as animating it needs.
pub(super) fn effects([brightness, contrast, saturation, hue]: [f32; 4], keeps_all: bool) -> String {
    // FairyGUI adds the brightness, and CSS multiplies by it. A contrast before or after that makes the same line.
    let slope = (1.0 + contrast).max(0.0);
    let offset = (brightness - 0.5) * slope + 0.5;
    let [before, factor, after] = if offset >= 0.0 {
        let factor = (slope + 2.0 * offset).max(1e-3);
        [slope / factor, factor, 1.0]
    } else {
        let after = 1.0 - 2.0 * offset;
        [1.0, slope / after, after]
    };
    let factors = [("contrast", before), ("brightness", factor), ("contrast", after), ("saturate", 1.0 + saturation)];
    let needed = factors.into_iter().filter(|(_, factor)| keeps_all || number(*factor) != "1");
    let mut functions: Vec<_> = needed.map(|(name, factor)| format!("{name}({})", number(factor.max(0.0)))).collect();
    if keeps_all || hue != 0.0 {
        functions.push(format!("hue-rotate({}deg)", number(hue * 180.0)));
    }
    functions.join(" ")
}
