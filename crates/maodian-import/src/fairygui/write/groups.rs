//! Advanced groups, which become panels around their members.

use super::Builder;
use crate::Element;
use crate::fairygui::geometry::SIZES;
use crate::fairygui::read::{Kind, Object};
use crate::spelling::number;

impl Builder<'_, '_> {
    /// The widgets of the objects in a group, or in no group.
    pub(super) fn members_of(&mut self, group: Option<usize>) -> Vec<Element> {
        self.drawing_order(group).into_iter().map(|member| self.object(member, [true; 2])).collect()
    }

    /// A group is listed after its members, but its panel is drawn where the first of them was.
    fn drawing_order(&mut self, group: Option<usize>) -> Vec<usize> {
        let objects = &self.component.objects;
        let member_above =
            |at: usize| std::iter::successors(Some(at), |at| objects[*at].group).find(|at| objects[*at].group == group);
        let drawn = (0..objects.len()).filter(|at| objects[*at].kind != Kind::Group);
        let mut members: Vec<_> = drawn.filter_map(member_above).collect();
        members.dedup();
        let mut is_listed = vec![false; objects.len()];
        members.retain(|&member| {
            let is_repeat = std::mem::replace(&mut is_listed[member], true);
            if is_repeat {
                let what =
                    format!("the members of `{}` are drawn together, where the first one was", objects[member].name);
                self.approximated(objects[member].node, what);
            }
            !is_repeat
        });
        members.extend((0..objects.len()).filter(|at| objects[*at].group == group && !is_listed[*at]));
        members
    }

    pub(super) fn group(&mut self, at: usize) -> Element {
        let objects = &self.component.objects;
        let group = &objects[at];
        let node = group.node;
        let mut panel = Element::new("Panel");
        node.ignore(&[
            "colGap",
            "lineGap",
            "excludeInvisibles",
            "autoSizeDisabled",
            "mainGridIndex",
            "mainGridMinSize",
        ]);
        let Some(along) = group.flow_axis() else {
            panel.children = self.members_of(Some(at));
            return panel;
        };
        panel.set("layout", ["row", "column"][along]);
        if let Some(gap) = node.number(["colGap", "lineGap"][along]).filter(|gap| *gap != 0.0) {
            panel.set("gap", number(gap));
        }
        let members = self.drawing_order(Some(at));
        let lies_at = |member: usize, fraction: f32| self.lies_across(at, member, fraction);
        let shared =
            [0.0, 0.5, 1.0].into_iter().find(|fraction| members.iter().all(|member| lies_at(*member, *fraction)));
        let fraction = shared.unwrap_or_default();
        panel.set("align", ["start", "center", "end"][(fraction * 2.0) as usize]);

        let main = node.number("mainGridIndex").filter(|index| *index >= 0.0).map(|index| index as usize);
        for (position, &member) in members.iter().enumerate() {
            let keeps_room = objects[member].can_be_hidden() && !node.is_on("excludeInvisibles");
            let is_aligned = self.lies_across(at, member, fraction);
            let mut element = if is_aligned && !keeps_room {
                self.object(member, [false; 2])
            } else {
                self.slot(member, along, keeps_room)
            };
            if !group.is_auto[along] && main.is_none_or(|main| main == position) {
                if let Some(inside) = element.children.first_mut().filter(|_| !is_aligned || keeps_room) {
                    inside.set(SIZES[along], "100%");
                }
                element.set(SIZES[along], 0);
                element.set("grow", number(objects[member].size[along].max(1.0)));
            }
            self.report_overruled(&objects[member], along);
            panel.push(element);
        }
        panel
    }

    /// Whether a member's place across its group's flow is always what an alignment gives.
    fn lies_across(&self, group: usize, member: usize, fraction: f32) -> bool {
        let across = 1 - self.component.objects[group].flow_axis().unwrap_or_default();
        let [outer, inner] = [group, member].map(|at| self.geometry.saved_rect(at));
        let distance = inner.start[across] - outer.start[across] + fraction * (inner.size[across] - outer.size[across]);
        let object = &self.component.objects[member];
        let is_rigid = fraction == 0.0 || !self.component.objects[group].is_stretched(across) && !object.is_resized();
        distance.abs() <= 0.5 && is_rigid && !object.is_moved() && !self.geometry.is_drawn_along(member, across)
    }

    /// A panel that takes a member's room in a flow, so that the member can have its own place across it.
    fn slot(&mut self, member: usize, along: usize, keeps_room: bool) -> Element {
        let object = &self.component.objects[member];
        let mut inside = self.object(member, [along == 1, along == 0]);
        let length = if keeps_room { number(object.size[along]) } else { "fit".into() };
        let mut slot = Element::new("Panel").with(SIZES[along], length).with(SIZES[1 - along], "100%");
        if !keeps_room {
            for name in ["visible", "pages"] {
                if let Some(value) = inside.get(name).filter(|value| *value != "false") {
                    slot.set(name, value);
                    inside.remove(name);
                }
            }
        }
        slot.with_child(inside)
    }

    fn report_overruled(&mut self, member: &Object, along: usize) {
        if member.is_animated("XY") || !member.relations[along].is_empty() {
            let what = format!("along its group's layout, `{}` ignores its relations and XY transitions", member.name);
            self.approximated(member.node, what);
        }
    }
}
