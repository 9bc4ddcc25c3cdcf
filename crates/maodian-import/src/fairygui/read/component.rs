//! A component: its root, controllers and objects.

use std::collections::{BTreeSet, HashMap};

use super::names::ParameterNames;
use super::parameters::Parameter;
use super::{Controller, Effect, Gear, Item, Kind, Node, Object, Project, Relation};
use crate::Report;
use crate::spelling::Ids;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::fairygui) enum Extension {
    None,
    Label,
    Button,
    ProgressBar,
    Slider,
    ComboBox,
    ScrollBar,
}

pub(in crate::fairygui) struct Component<'p> {
    pub item: &'p Item,
    pub node: &'p Node,
    /// The name of its element, and its layout's path.
    pub name: String,
    pub file: String,
    pub extension: Extension,
    /// The root's element for its extension, such as `<Button>`.
    pub settings: Option<&'p Node>,
    pub size: [f32; 2],
    pub pivot: [f32; 2],
    pub controllers: Vec<Controller<'p>>,
    pub objects: Vec<Object<'p>>,
    /// The root's relations to its children, by axis.
    pub relations: [Vec<Relation>; 2],
    /// An id that no object has, for the panel that measures how far the root must reach.
    pub reach_id: String,
    /// The parameters that stand for something of an object.
    pub parameters: Vec<Parameter>,
    /// Those of `title` and `icon` that instances set although no child shows them. The game may read them.
    pub unshown: BTreeSet<&'static str>,
    pub(super) parameter_names: ParameterNames,
    pub(super) ids: Ids,
    by_source_id: HashMap<&'p str, usize>,
}

const EXTENSIONS: [(&str, Extension); 6] = [
    ("Label", Extension::Label),
    ("Button", Extension::Button),
    ("ProgressBar", Extension::ProgressBar),
    ("Slider", Extension::Slider),
    ("ComboBox", Extension::ComboBox),
    ("ScrollBar", Extension::ScrollBar),
];

impl Extension {
    /// The element of a root or an instance that has the extension's settings.
    pub(in crate::fairygui) fn settings_in(self, node: &Node) -> Option<&Node> {
        node.child(EXTENSIONS.iter().find(|(_, extension)| *extension == self)?.0)
    }

    /// Whether the pointer picks the page of its controller `button`.
    pub(in crate::fairygui) fn has_states(self) -> bool {
        matches!(self, Self::Button | Self::ComboBox)
    }

    pub(in crate::fairygui) fn has_range(self) -> bool {
        matches!(self, Self::ProgressBar | Self::Slider)
    }
}

impl<'p> Component<'p> {
    /// Reads all that doesn't depend on other resources.
    pub(super) fn read(project: &Project, item: &'p Item, node: &'p Node, report: &mut Report) -> Self {
        let known = EXTENSIONS.iter().find(|(name, _)| node.is("extention", name));
        if let Some(name) = node.get("extention").filter(|_| known.is_none()) {
            report.dropped(&node.place, format!("the unknown extension `{name}`"));
        }
        let extension = known.map_or(Extension::None, |(_, extension)| *extension);
        let mut component = Self {
            item,
            node,
            name: String::new(),
            file: String::new(),
            extension,
            settings: extension.settings_in(node),
            size: size_of(node).unwrap_or_default(),
            pivot: node.numbers("pivot").unwrap_or_default(),
            controllers: Vec::new(),
            objects: Vec::new(),
            relations: Default::default(),
            reach_id: String::new(),
            parameters: Vec::new(),
            unshown: BTreeSet::new(),
            parameter_names: ParameterNames::new(),
            ids: Ids::default(),
            by_source_id: HashMap::new(),
        };
        let nodes: Vec<_> = node.children("displayList").flat_map(Node::all_children).collect();
        component.read_controllers(&nodes, report);
        component.read_objects(project, &nodes, report);
        component.reach_id = component.ids.take("reach");
        component.read_groups(&nodes, report);
        component.read_links(report);
        component.read_pivot(report);
        component
    }

    fn read_controllers(&mut self, objects: &[&Node], report: &mut Report) {
        // A list's selection and a view's page are numbers, so the controllers that follow them must be too.
        let users = objects.iter().flat_map(|node| [Some(*node), node.child("ComboBox")]).flatten().chain([self.node]);
        let counted: Vec<_> =
            users.flat_map(|node| [node.get("pageController"), node.get("selectionController")]).flatten().collect();
        for node in self.node.children("controller") {
            let name = node.get("name").unwrap_or_default();
            let is_button = self.extension.has_states() && name == "button" && self.button_controller().is_none();
            let parameter = (!is_button).then(|| self.parameter_names.take(name, "state"));
            if let Some(kind @ ("branch" | "variable")) = node.get("homePageType") {
                report.approximated(&node.place, format!("`{name}` starts at its first page, whatever the {kind} is"));
            }
            self.controllers.push(Controller::read(node, parameter, counted.contains(&name)));
        }
        if self.extension.has_states() && self.button_controller().is_none() {
            self.controllers.push(Controller::of_plain_button());
        }
        for source in 0..self.controllers.len() {
            self.turn_first_pages(source);
        }
    }

    /// FairyGUI runs the actions of a controller's first page as it builds the component, which can give the other
    /// controllers other first pages.
    fn turn_first_pages(&mut self, source: usize) {
        for action in self.controllers[source].actions() {
            let from = &self.controllers[source];
            let is_own = action.is("type", "change_page") && action.get("objectId").is_none();
            let runs = action.get("fromPage").is_none() && from.pages_in(action.get("toPage")).contains(&from.home);
            let turned = self.controllers.iter().position(|other| action.is("controller", &other.name));
            let Some(turned) = turned.filter(|turned| is_own && runs && *turned != source) else { continue };
            if let Some(page) = self.controllers[turned].page_after(action, from, from.home) {
                self.controllers[turned].home = page;
            }
        }
    }

    fn read_objects(&mut self, project: &Project, nodes: &[&'p Node], report: &mut Report) {
        for &node in nodes {
            if node.name == "group" && !node.is_on("advanced") {
                node.ignore_all();
                continue;
            }
            let source_id = node.get("id").unwrap_or_default();
            let name = node.get("name").unwrap_or(source_id);
            let id = self.ids.take(name);
            if id != name {
                report.approximated(&node.place, format!("the name `{name}` is taken or is no id, and becomes `{id}`"));
            }
            self.by_source_id.entry(source_id).or_insert(self.objects.len());
            self.objects.push(Object {
                node,
                kind: Kind::of(node).unwrap_or(Kind::Placeholder),
                source_id,
                name,
                id,
                holder: None,
                url: node.get("src").map(|src| project.url(self.item.package, node.get("pkg"), src)),
                xy: node.numbers("xy").unwrap_or_default().map(f32::trunc),
                size: size_of(node).unwrap_or_default(),
                natural_size: None,
                is_auto: [false; 2],
                pivot: node.numbers("pivot").unwrap_or_default(),
                is_anchored: node.is_on("anchor") && node.get("pivot").is_some(),
                group: None,
                relations: Default::default(),
                gears: Vec::new(),
                animations: Vec::new(),
                bar_axis: None,
                shows_clips: false,
            });
        }
    }

    /// Puts each object in the nearest advanced group above it.
    fn read_groups(&mut self, nodes: &[&'p Node], report: &mut Report) {
        const DEEPEST: usize = 16;
        let groups = nodes.iter().filter(|node| node.name == "group");
        let groups: HashMap<_, _> = groups.filter_map(|node| Some((node.get("id")?, *node))).collect();
        for number in 0..self.objects.len() {
            let node = self.objects[number].node;
            let above = |node: &&'p Node| groups.get(node.get("group")?).copied();
            let chain: Vec<_> = std::iter::successors(above(&node), above).take(DEEPEST + 1).collect();
            if node.get("group").is_some() && (chain.is_empty() || chain.len() > DEEPEST) {
                report.dropped(&node.place, format!("its group is missing, in itself or nested over {DEEPEST} deep"));
                continue;
            }
            let advanced = chain.iter().find(|group| group.is_on("advanced"));
            self.objects[number].group =
                advanced.and_then(|group| self.objects.iter().position(|it| std::ptr::eq(it.node, *group)));
        }
    }

    /// Reads what names other objects and controllers: relations, gears and the targets of transitions.
    fn read_links(&mut self, report: &mut Report) {
        for number in 0..self.objects.len() {
            let node = self.objects[number].node;
            let other = |id: &str| self.object_with_id(id).filter(|target| *target != number);
            self.objects[number].relations = Relation::read_all(node, other, report);
            for name in GEARS {
                let Some(child) = node.child(name) else { continue };
                match Gear::read(child, &self.controllers) {
                    Some(gear) => self.objects[number].gears.push(gear),
                    None => {
                        report.dropped(&child.place, format!("a `{name}` whose controller is missing"));
                        child.ignore_all();
                    }
                }
            }
        }
        self.relations = Relation::read_all(self.node, |id| self.object_with_id(id), report);
        for relations in &mut self.relations {
            let count = relations.len();
            relations.retain(|relation| relation.target.is_some() && relation.effect != Effect::Moves);
            if relations.len() < count {
                report.dropped(&self.node.place, "a relation that moves the component itself");
            }
        }
        for item in self.node.children("transition").flat_map(|transition| transition.children("item")) {
            if let Some(target) = item.get("target").and_then(|id| self.object_with_id(id)) {
                self.objects[target].animations.push(item);
            }
        }
    }

    /// A pivot also places a widget, so the root keeps one pivot throughout.
    fn read_pivot(&mut self, report: &mut Report) {
        if self.settings.is_some_and(|settings| settings.is("downEffect", "scale")) {
            self.pivot = [0.5; 2];
        }
        let items = self.node.children("transition").flat_map(|transition| transition.children("item"));
        let mut first = None;
        for item in items.filter(|item| item.is("type", "Pivot") && item.get("target").is_none()) {
            let pivot = item.numbers("value").or(item.numbers("endValue")).unwrap_or(self.pivot);
            if *first.get_or_insert(pivot) != pivot || item.is_on("tween") {
                report.approximated(&item.place, "the component keeps the first pivot that its transitions give it");
            }
        }
        self.pivot = first.unwrap_or(self.pivot);
    }

    pub(in crate::fairygui) fn object_with_id(&self, id: &str) -> Option<usize> {
        self.by_source_id.get(id).copied()
    }

    pub(in crate::fairygui) fn object_named(&self, name: &str) -> Option<usize> {
        self.objects.iter().position(|object| object.name == name)
    }

    pub(in crate::fairygui) fn controller_named(&self, name: &str) -> Option<&Controller<'p>> {
        self.controllers.iter().find(|controller| controller.name == name)
    }

    /// The controller whose page follows the pointer.
    pub(in crate::fairygui) fn button_controller(&self) -> Option<&Controller<'p>> {
        self.controllers.iter().find(|controller| controller.parameter.is_none())
    }

    /// One of the settings of the root's extension.
    pub(in crate::fairygui) fn setting(&self, name: &str) -> Option<&'p str> {
        self.settings?.get(name)
    }

    /// Whether it is a button that stays down when it is clicked.
    pub(in crate::fairygui) fn is_checkable(&self) -> bool {
        self.extension == Extension::Button && matches!(self.setting("mode"), Some("Check" | "Radio"))
    }

    /// Whether its objects are in a widget inside the root: one that is inset, or has a mask, which must be able to see
    /// their ids.
    pub(in crate::fairygui) fn has_inner_panel(&self) -> bool {
        self.margin() != [0.0; 4] || self.node.get("mask").is_some()
    }

    /// Left, top, right and bottom.
    pub(in crate::fairygui) fn margin(&self) -> [f32; 4] {
        let [top, bottom, left, right] = self.node.numbers("margin").unwrap_or_default();
        [left, top, right, bottom]
    }
}

const GEARS: [&str; 10] = [
    "gearDisplay",
    "gearDisplay2",
    "gearXY",
    "gearSize",
    "gearLook",
    "gearColor",
    "gearAni",
    "gearText",
    "gearIcon",
    "gearFontSize",
];

fn size_of(node: &Node) -> Option<[f32; 2]> {
    Some(node.numbers("size")?.map(|side| side.trunc().max(0.0)))
}
