//! Lists and trees. Their items become data, and their item components become templates.

use serde_json::Value as Json;

use super::Builder;
use super::instances::Keys;
use super::pictures::alignment;
use super::values::{Piece, expression, pair, pieces, sides};
use crate::Element;
use crate::fairygui::geometry::SIZES;
use crate::fairygui::read::{Aspect, Extension, Node, Object};
use crate::spelling::{literal, number};

/// An expression has at most 10,000 tokens and 48 levels.
const MOST_FIELDS: usize = 1200;
const DEEPEST_LEVEL: usize = 12;

const ALIGNMENTS: [&str; 3] = ["start", "center", "end"];

struct Row {
    component: usize,
    /// Its component's parameters, and its `name`, as attributes have them.
    fields: Vec<(String, String)>,
    level: usize,
}

impl Builder<'_, '_> {
    pub(super) fn list(&mut self, object: &Object) -> Element {
        let node = object.node;
        let is_tree = node.is_on("treeView") || node.name == "tree";
        let is_sample = node.is_on("autoClearItems");
        let default = node.get("defaultItem").and_then(|url| self.usable(node, url));
        let mut rows = self.rows(object, default, is_sample);
        // The last template has no condition, and so serves the items that the game adds.
        let fallback = default.or(rows.first().map(|row| row.component));
        let mut templates: Vec<usize> = Vec::new();
        for row in rows.iter_mut().filter(|row| Some(row.component) != fallback) {
            row.fields.insert(0, ("template".into(), self.library.components[row.component].name.clone()));
            if !templates.contains(&row.component) {
                templates.push(row.component);
            }
        }
        templates.extend(fallback);

        let mode = node.get("selectionMode").unwrap_or("single");
        let selecting = self.named_controller(node, "selectionController");
        let library = self.library;
        let is_checkable = |used: &usize| library.components[*used].is_checkable();
        let selects = selecting.is_some() || mode != "none" && templates.iter().any(is_checkable);
        // Only a `Repeat` shows the rows that lie outside it, and lets rows of a flow differ in size.
        let layout = node.get("layout").unwrap_or("column");
        let is_plain =
            !is_tree && !selects && !node.is("overflow", "scroll") && layout != "pagination" && fallback.is_some();
        let mut list =
            if is_plain { Element::new("Repeat") } else { self.styled(if is_tree { "Tree" } else { "List" }, "list") };
        let (along, stretches) = self.arrange(node, layout, &mut list);
        self.clip_and_scroll(node, &mut list, (!is_plain).then_some(along));
        if selects && !(is_tree && mode == "single") {
            list.set("select", if mode.starts_with("multiple") { "multiple" } else { "single" });
        }
        if selects && mode == "multipleSingleClick" {
            self.approximated(node, "with the mouse, selecting several rows needs Ctrl or Shift");
        }
        if let Some(controller) = selecting {
            list.set("selected", format!("{{{} + 1}}", controller.parameter.as_deref().unwrap_or_default()));
            list.set("on-change", controller.assignment("self.instance", "(self.selected or 1) - 1"));
        }
        if node.get("renderOrder").is_some_and(|order| order != "ascent") {
            node.ignore(&["apex"]);
            self.approximated(node, "rows that overlap are drawn in their own order");
        }

        if is_sample && !rows.is_empty() {
            list.set("items", self.sample(&object.id, sample_items(&mut rows.iter().peekable(), 0)));
        } else if rows.iter().any(|row| !row.fields.is_empty()) || is_tree && !rows.is_empty() {
            list.set("items", format!("{{ {} }}", spelt_items(&mut rows.iter().peekable(), 0)));
        } else if !rows.is_empty() {
            list.set("count", rows.len());
        }
        if is_tree {
            self.set_up_tree(node, fallback, &mut list);
        }
        node.ignore(&["indent", "clickToExpand", "foldInvisibleItems", "scrollItemToViewOnClick"]);
        for &used in &templates {
            let mut template = self.template(used, &rows, is_tree);
            if Some(used) != fallback {
                template.attributes.insert(0, ("if".into(), format!("{{item.template == '{}'}}", template.name)));
            }
            if let Some(axis) = stretches {
                template.set(SIZES[axis], "100%");
            }
            if selects && is_checkable(&used) {
                template.set("toggle", false);
            }
            list.push(template);
        }
        list
    }

    fn rows(&mut self, list: &Object, default: Option<usize>, is_sample: bool) -> Vec<Row> {
        let mut rows: Vec<Row> = Vec::new();
        let mut fields = 0;
        for (at, item) in list.node.children("item").enumerate() {
            let component = item.get("url").map_or(default, |url| self.usable(item, url));
            let Some(component) = component.filter(|_| fields < MOST_FIELDS) else {
                let why = if component.is_none() { "it has no component" } else { "a layout can't hold so many" };
                self.dropped(item, format!("an item of `{}`: {why}", list.name));
                item.ignore_all();
                continue;
            };
            let keys = if is_sample { Keys::None } else { Keys::Item(list, at) };
            let deepest = rows.last().map_or(0, |above| above.level + 1).min(DEEPEST_LEVEL);
            let level = if list.node.is_on("treeView") || list.node.name == "tree" {
                item.count("level").min(deepest)
            } else {
                0
            };
            let mut row = Row { component, fields: self.arguments(component, item, Some(item), keys), level };
            row.fields.extend(item.get("name").map(|name| ("name".into(), literal(name))));
            item.ignore(&["level", "isFolder"]);
            fields += row.fields.len().max(1);
            rows.push(row);
        }
        rows
    }

    /// Sets the layout. Returns the axis along which the rows scroll, and the one on which they are stretched.
    fn arrange(&mut self, node: &Node, layout: &str, list: &mut Element) -> (usize, Option<usize>) {
        let is_repeat = list.name == "Repeat";
        let is_line = !matches!(layout, "flow_hz" | "flow_vt" | "pagination") || list.name == "Tree";
        let along = usize::from(list.name == "Tree" || !matches!(layout, "row" | "flow_vt" | "pagination"));
        let counts = ["lineItemCount", "lineItemCount2"].map(|name| node.count(name).min(10_000));
        let mut settings = match layout {
            _ if is_line => vec![("layout", ["row", "column"][along].to_owned())],
            "flow_hz" if is_repeat && counts[0] > 0 => {
                vec![("layout", "grid".into()), ("columns", counts[0].to_string())]
            }
            _ if is_repeat => vec![("layout", ["column", "row"][along].into()), ("wrap", "true".into())],
            "flow_hz" => vec![("layout", "grid".into()), ("columns", counts[0].to_string())],
            "flow_vt" => {
                vec![("layout", "grid".into()), ("grid-flow", "columns".into()), ("rows", counts[0].to_string())]
            }
            _ => vec![
                ("layout", "grid".into()),
                ("grid-flow", "pages".into()),
                ("columns", counts[0].to_string()),
                ("rows", counts[1].to_string()),
            ],
        };
        let gaps = ["colGap", "lineGap"].map(|name| node.number(name).unwrap_or_default());
        settings.push(("gap", if is_line { number(gaps[along]) } else { pair(gaps) }));
        let [top, bottom, left, right] = node.numbers("margin").unwrap_or_default();
        settings.push(("padding", sides([left, top, right, bottom])));

        let is_auto = if is_line { !node.is_off("autoItemSize") } else { node.is_on("autoItemSize") && counts[0] > 0 };
        let mut alignments = alignment(node).map(|fraction| ALIGNMENTS[(fraction * 2.0) as usize]);
        // A wrapping flow runs across the direction in which it grows.
        if is_repeat && !is_line && counts[0] == 0 {
            alignments.reverse();
        }
        settings.push(("justify", alignments[along].into()));
        if !is_auto {
            settings.push(("align", alignments[1 - along].into()));
        }
        for (name, value) in settings {
            if value != "0"
                && (name, value.as_str()) != ("justify", "start")
                && (name, value.as_str()) != ("layout", "column")
            {
                list.set(name, value);
            }
        }
        (along, is_auto.then_some(if layout == "pagination" { 0 } else { 1 - along }))
    }

    /// An instance that takes its parameters from the row's item.
    fn template(&mut self, used: usize, rows: &[Row], is_tree: bool) -> Element {
        let component = &self.library.components[used];
        let mut template = self.instance_of(used);
        let usual = [Aspect::Text, Aspect::Icon].map(|aspect| self.library.parameter(used, aspect.child(), aspect));
        let usual = usual.into_iter().flatten().map(|(name, _)| name);
        let given =
            rows.iter().filter(|row| row.component == used).flat_map(|row| &row.fields).map(|(name, _)| name.as_str());
        for name in usual.chain(given).filter(|name| !["template", "name"].contains(name)) {
            template.set(name, format!("{{item.{name}}}"));
        }
        for (name, test, pages) in [("expanded", "expanded", [1, 0]), ("leaf", "expandable", [0, 1])] {
            if let Some(controller) = component.controller_named(name).filter(|it| is_tree && it.pages.len() > 1) {
                let [yes, no] = pages.map(|page| controller.literal(page));
                template.set(controller.parameter.as_deref().unwrap_or(name), format!("{{if({test}, {yes}, {no})}}"));
            }
        }
        template
    }

    fn set_up_tree(&mut self, node: &Node, row: Option<usize>, tree: &mut Element) {
        tree.set("indent", number(node.number("indent").unwrap_or(15.0).max(0.0)));
        tree.set("open-depth", DEEPEST_LEVEL);
        let Some(row) = row.map(|row| &self.library.components[row]) else { return };
        tree.set("row-height", number(row.size[1].max(1.0)));
        let selects_expanded = |object: &&Object| {
            Extension::Button.settings_in(object.node).is_some_and(|it| it.is("controller", "expanded"))
        };
        // The tree's own arrow draws nothing, and lies over whatever expands the row.
        let mut arrow = Element::new("Part").with("name", "arrow").with("shape", "none").with("width", 0).with("z", 1);
        match row.objects.iter().find(selects_expanded).map(Object::rect) {
            _ if node.count("clickToExpand") == 1 => arrow.set("min-size", "100% auto"),
            Some(button) => {
                arrow.set("min-size", format!("{} auto", number(button.size[0])));
                arrow.set("translate", format!("{} 0", number(button.start[0])));
            }
            None => {}
        }
        tree.push(arrow);
    }
}

type Rows<'r> = std::iter::Peekable<std::slice::Iter<'r, Row>>;

/// The rows of one level, with those under them, as a list in an expression.
fn spelt_items(rows: &mut Rows, level: usize) -> String {
    let mut items = Vec::new();
    while let Some(row) = rows.next_if(|row| row.level == level) {
        let mut fields: Vec<_> =
            row.fields.iter().map(|(name, value)| format!("{name} = {}", expression(value))).collect();
        if rows.peek().is_some_and(|next| next.level > level) {
            fields.push(format!("children = {}", spelt_items(rows, level + 1)));
        }
        items.push(format!("{{{}}}", fields.join(", ")));
    }
    format!("{{ {} }}", items.join(", "))
}

fn sample_items(rows: &mut Rows, level: usize) -> Json {
    let mut items = Vec::new();
    while let Some(row) = rows.next_if(|row| row.level == level) {
        let text = |value: &str| pieces(value).into_iter().map(Piece::into_text).collect::<String>();
        let mut item: Json = row.fields.iter().map(|(name, value)| (name.clone(), text(value))).collect();
        if rows.peek().is_some_and(|next| next.level > level) {
            item["children"] = sample_items(rows, level + 1);
        }
        items.push(item);
    }
    items.into()
}
