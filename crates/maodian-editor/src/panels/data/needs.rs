//! Finds the data that a layout reads, through its rows, components, imports and messages, and what each value must be.

use maodian::files::resolve;
use maodian::{Kind, Ui};
use maodian_document::{Document, Node};
use maodian_translation::Catalog;
use rustc_hash::FxHashMap;

use crate::model::attributes::binding::{Formula, Step};
use crate::model::attributes::is_image;

/// Components multiply, and a broken one may contain itself.
const MOST_ELEMENTS: usize = 50_000;
const DEEPEST: usize = 64;
/// What a row, or the runtime, gives a name.
const BUILT_IN: [&str; 7] = ["palette", "item", "index", "source_index", "depth", "expanded", "expandable"];
const TEXT_FUNCTIONS: [&str; 6] = ["upper", "lower", "length", "tostring", "raw", "lines"];
/// Each kind of property that has no need of its own takes the first of these that it can read.
const SPELLINGS: [&str; 5] = ["40", "120 40", "1 black", "0 2 4 black", "linear"];

/// What a value must be. Where two uses differ, the later variant wins, since it mostly suits the earlier too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    /// Nothing that can be made up would do, such as a widget's id.
    Nothing,
    /// It is only tested.
    Something,
    Text,
    /// It picks an entry of a table.
    Key,
    /// It is compared with these words, or a message selects by them.
    Word(Vec<String>),
    Number,
    Fraction,
    Flag,
    Color,
    /// Only these are valid.
    OneOf(Vec<String>),
    List,
}

/// A path from the data's root, and what is needed there.
pub(super) type Use = (Vec<Step>, Need);

/// What the names of parameters and rows stand for.
type Scope = FxHashMap<String, Formula>;

struct Finder<'a> {
    ui: &'a Ui,
    catalog: Option<&'a Catalog>,
    images: &'a [String],
    components: FxHashMap<&'a str, Node<'a>>,
    visited: usize,
    uses: Vec<Use>,
}

/// The paths of the files that a layout imports.
pub(super) fn imports(document: &Document) -> Vec<String> {
    let imports = document.root().into_iter().flat_map(Node::children).filter(|node| node.name() == "Import");
    imports.filter_map(|import| resolve(document.path(), import.get("src")?).ok()).collect()
}

/// The uses of data in a layout, which is the first of `documents`, and in those that it imports.
pub(super) fn find(documents: &[Document], ui: &Ui, catalog: Option<&Catalog>, images: &[String]) -> Vec<Use> {
    let definitions = documents.iter().flat_map(Document::nodes).filter(|node| node.name() == "Component");
    let components = definitions.filter_map(|node| Some((node.get("name")?, node))).collect();
    let mut finder = Finder { ui, catalog, images, components, visited: 0, uses: Vec::new() };
    let scope: Scope = BUILT_IN.iter().map(|name| ((*name).to_owned(), Formula::Other)).collect();
    for (position, document) in documents.iter().enumerate() {
        for node in document.root().into_iter().flat_map(Node::children) {
            match node.name() {
                "Component" if position == 0 => finder.component(node, None, &scope, 0),
                "Component" => {}
                _ => finder.element(node, &scope, 0),
            }
        }
    }
    finder.uses
}

/// A formula with each name of the scope replaced by what it stands for.
fn expand(formula: Formula, scope: &Scope) -> Formula {
    match formula {
        Formula::Path(name, steps) => {
            let inner =
                |step| if let Step::Computed(index) = step { Step::Computed(expand(index, scope)) } else { step };
            let steps: Vec<_> = steps.into_iter().map(inner).collect();
            match scope.get(&name) {
                None => Formula::Path(name, steps),
                Some(Formula::Path(root, outer)) => Formula::Path(root.clone(), [outer.clone(), steps].concat()),
                Some(whole @ Formula::Text(_)) if steps.is_empty() => whole.clone(),
                Some(_) => Formula::Other,
            }
        }
        Formula::Call(name, parts) => Formula::Call(name, parts.into_iter().map(|it| expand(it, scope)).collect()),
        Formula::Table(entries) => {
            Formula::Table(entries.into_iter().map(|(key, it)| (key, expand(it, scope))).collect())
        }
        other => other,
    }
}

fn inside(table: &Formula, steps: impl IntoIterator<Item = Step>) -> Formula {
    match table {
        Formula::Path(name, own) => Formula::Path(name.clone(), own.iter().cloned().chain(steps).collect()),
        _ => Formula::Other,
    }
}

impl<'a> Finder<'a> {
    fn element(&mut self, node: Node<'a>, scope: &Scope, depth: usize) {
        self.visited += 1;
        if self.visited > MOST_ELEMENTS || depth > DEEPEST {
            return;
        }
        let mut of_rows = scope.clone();
        if let Some(items) = node.get("items").or(node.get("count")) {
            let list = expand(Formula::of_attribute(items), scope);
            let item = if node.get("items").is_some() { inside(&list, [Step::Row]) } else { Formula::Other };
            self.formula(&item, &Need::Text, scope);
            of_rows.insert("item".into(), item);
        }
        let component = self.components.get(node.name()).copied();
        for (name, value) in node.attributes().filter(|(name, _)| !name.starts_with("on-")) {
            if ["field", "key", "sort-by"].contains(&name) && !value.contains('{') {
                for field in value.split_whitespace().filter(|field| *field != "item") {
                    let steps = field.trim_start_matches('-').split('.').map(|name| Step::Name(name.into()));
                    self.formula(&inside(&of_rows["item"], steps), &Need::Text, scope);
                }
            }
            let scope = if name == "where" { &of_rows } else { scope };
            let formula = expand(Formula::of_attribute(value), scope);
            match component.and_then(|it| it.get(name)) {
                Some(default) if default.parse::<f64>().is_ok() => self.formula(&formula, &Need::Number, scope),
                Some("true" | "false") => self.formula(&formula, &Need::Flag, scope),
                Some(_) => self.formula(&formula, &Need::Something, scope),
                None => self.property(node.name(), name, &formula, scope),
            }
        }
        if let Some(component) = component {
            self.component(component, Some(node), scope, depth + 1);
        }
        for child in node.children() {
            self.element(child, &of_rows, depth + 1);
        }
    }

    fn component(&mut self, definition: Node<'a>, instance: Option<Node<'a>>, outer: &Scope, depth: usize) {
        let mut scope: Scope = BUILT_IN.iter().map(|name| ((*name).to_owned(), outer[*name].clone())).collect();
        for (name, _) in definition.attributes().filter(|(name, _)| *name != "name") {
            let given = instance.and_then(|instance| instance.get(name)).map(Formula::of_attribute);
            scope.insert(name.replace('-', "_"), given.map_or(Formula::Other, |given| expand(given, outer)));
        }
        for child in definition.children() {
            self.element(child, &scope, depth);
        }
    }

    fn property(&mut self, ty: &str, name: &str, formula: &Formula, scope: &Scope) {
        // A `When` or an instance has the properties of whatever widget it stands for.
        let own = self.ui.widget_types().filter(|it| it.name() == ty);
        let info = own.chain(self.ui.widget_types()).find_map(|ty| ty.all_properties().find(|info| info.name == name));
        let kind = info.map(|info| info.kind).filter(|_| !["Palette", "Timeline", "Track", "Key", "Cue"].contains(&ty));
        let need = match kind {
            _ if name == "items" => Need::List,
            _ if name == "where" => Need::Something,
            None => Need::Something,
            Some(Kind::Text | Kind::Markup | Kind::Data) => Need::Text,
            Some(Kind::Bool) => Need::Flag,
            Some(Kind::Fraction) => Need::Fraction,
            Some(Kind::Pair) if name == "scale" => Need::Fraction,
            Some(Kind::Color | Kind::Fill) => Need::Color,
            Some(Kind::Image) => Need::OneOf(self.images.iter().map(|path| format!("/{path}")).collect()),
            Some(Kind::Icon) => Need::OneOf(["star", "heart", "shield", "gem"].map(str::to_owned).into()),
            Some(Kind::Keyword(words) | Kind::Keywords(words)) => {
                Need::OneOf(words.iter().map(|it| (*it).into()).collect())
            }
            Some(Kind::Id | Kind::Names | Kind::Target | Kind::Font) => Need::Nothing,
            Some(kind) => match SPELLINGS.into_iter().find(|text| kind.parse(text).is_ok()) {
                Some("40") => Need::Number,
                found => found.map_or(Need::Nothing, |text| Need::OneOf(vec![text.into()])),
            },
        };
        self.formula(formula, &need, scope);
    }

    /// Notes what a formula reads, given what its result must be.
    fn formula(&mut self, formula: &Formula, need: &Need, scope: &Scope) {
        match formula {
            Formula::Path(name, steps) => {
                for step in steps {
                    if let Step::Computed(index) = step {
                        self.formula(index, &Need::Key, scope);
                    }
                }
                self.uses.push(([vec![Step::Name(name.clone())], steps.clone()].concat(), need.clone()));
            }
            Formula::Call(name, parts) if name == "msg" => self.message(parts, scope),
            Formula::Call(name, parts) => {
                for (position, part) in parts.iter().enumerate() {
                    let need = self.of_argument(name, parts, position, need);
                    self.formula(part, &need, scope);
                }
            }
            Formula::Table(entries) => {
                for (_, entry) in entries {
                    self.formula(entry, &Need::Something, scope);
                }
            }
            _ => {}
        }
    }

    fn of_argument(&self, function: &str, parts: &[Formula], position: usize, result: &Need) -> Need {
        let is_last = position + 1 == parts.len();
        match (function, position) {
            ("if", 0) | ("not", _) => Need::Something,
            ("and", _) if !is_last => Need::Something,
            ("if" | "and" | "or", _) => result.clone(),
            ("==" | "~=", _) => match parts.get(usize::from(position == 0)) {
                Some(Formula::Text(word)) if !word.is_empty() => Need::Word(vec![word.clone()]),
                Some(Formula::Number) => Need::Number,
                _ => Need::Something,
            },
            ("#" | "join", 0) => Need::List,
            ("contains" | "join", _) => Need::Text,
            ("format", _) if matches!(parts.first(), Some(Formula::Text(it)) if !it.replace("%s", "").contains('%')) => {
                Need::Text
            }
            ("..", _) => self.of_piece(parts, position, result),
            _ if TEXT_FUNCTIONS.contains(&function) => Need::Text,
            _ => Need::Number,
        }
    }

    /// What a binding among text must be. In `icons/{kind}.png`, it is the name of one of those images.
    fn of_piece(&self, parts: &[Formula], position: usize, result: &Need) -> Need {
        let text_at = |at: usize| if let Some(Formula::Text(text)) = parts.get(at) { text.as_str() } else { "" };
        let before = text_at(position.wrapping_sub(1));
        let after = text_at(position + 1);
        if is_image(&format!("x{after}")) {
            let start = before.trim_start_matches(['.', '/']);
            let middle = |path: &String| Some(path.strip_suffix(after)?.split_once(start)?.1.to_owned());
            return Need::OneOf(self.images.iter().filter_map(middle).collect());
        }
        match result {
            Need::Something | Need::Text | Need::Nothing => result.clone(),
            Need::Color if !before.ends_with('#') => Need::Color,
            Need::Color => Need::OneOf(vec!["62b4ff".into()]),
            _ if before.ends_with(char::is_alphabetic) || before.ends_with(['/', '_', '#']) => Need::Nothing,
            _ => Need::Number,
        }
    }

    /// A message's variables come from its table of arguments, or else from the names around it.
    fn message(&mut self, parts: &[Formula], scope: &Scope) {
        let arguments = parts.get(1).unwrap_or(&Formula::Other);
        if let Formula::Table(_) = arguments {
            self.formula(arguments, &Need::Something, scope);
        }
        let (Some(Formula::Text(name)), Some(catalog)) = (parts.first(), self.catalog) else { return };
        for variable in catalog.variables(name) {
            let given = match arguments {
                Formula::Table(entries) => entries.iter().find(|(key, _)| *key == variable.name).map(|it| it.1.clone()),
                Formula::Path(..) => Some(inside(arguments, [Step::Name(variable.name.clone())])),
                _ => None,
            };
            let formula = given.unwrap_or_else(|| expand(Formula::Path(variable.name, Vec::new()), scope));
            let need = match variable.choices {
                _ if variable.is_number => Need::Number,
                words if words.is_empty() => Need::Text,
                words => Need::Word(words),
            };
            self.formula(&formula, &need, scope);
        }
    }
}
