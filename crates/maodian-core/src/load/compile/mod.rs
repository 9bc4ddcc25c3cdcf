//! Compiles elements to plans. Every fault is noted and skipped, so that one run finds them all and the rest can be built.

mod attribute;
mod component;
mod precedents;
mod style;
mod timeline;
mod widget;

use std::rc::Rc;

use maodian_markup::{AttributeValue, Diagnostic, Diagnostics, Element, Place, Span};
use maodian_value::{Text, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use self::component::Definition;
use self::precedents::Precedents;
use self::widget::Role;
use super::Purpose;
use super::check_assets::NamedAssets;
use super::plan::{Document, Item, Script};
use super::read::{File, Reading, Unit, identity, path_in};
use crate::{Code, Error, Function, PropertyInfo, Ui};

/// The newest `version` of a layout that can be read.
const VERSION: f64 = 1.0;

/// The elements that belong directly in a `Layout`.
const DEFINITIONS: [&str; 5] = ["Import", "Component", "Style", "Palette", "Script"];

/// What a load's files name, each at its first place, to be checked once all of them are known.
#[derive(Default)]
pub(super) struct Uses {
    pub assets: NamedAssets,
    pub messages: Vec<(Text, Place)>,
    pub palette_entries: FxHashMap<Text, Place>,
    pub codes: Vec<Rc<Code>>,
    /// The anchors' targets in components and templates, which may never be built.
    pub targets: Vec<(Text, Place)>,
    pub ids: FxHashSet<Text>,
}

#[derive(Default)]
pub(super) struct Compiled {
    /// The documents, each after those that it imports, and whether this load compiled it.
    pub documents: Vec<(Rc<Document>, bool)>,
    pub scripts: Vec<Script>,
    pub uses: Uses,
    pub faults: Diagnostics,
    pub is_incomplete: bool,
}

/// What changes when the compiler enters a component or a template.
#[derive(Default)]
struct Within {
    unit: usize,
    ids: FxHashMap<Text, Span>,
    is_component: bool,
    is_template: bool,
    has_slot: bool,
}

struct Compiler<'a> {
    ui: &'a mut Ui,
    purpose: Purpose,
    units: &'a [Unit],
    file: &'a File,
    within: Within,
    depth: usize,
    components: FxHashMap<&'a str, Vec<Definition<'a>>>,
    /// The components that are being compiled, outermost first.
    expanding: Vec<&'a str>,
    /// Values that are costly to parse, by file, property and text.
    parsed: FxHashMap<(usize, *const PropertyInfo, Text), Value>,
    /// Only kept for a layout that is opened to run. Checking notes what each attribute names.
    precedents: Precedents<'a>,
    /// For each file, the styles that it names.
    style_uses: Vec<Vec<(Text, Place)>>,
    out: Compiled,
}

pub(super) fn compile(ui: &mut Ui, reading: Reading, purpose: Purpose) -> Compiled {
    let Reading { units, faults, is_incomplete } = reading;
    let out = Compiled { faults, is_incomplete, ..Compiled::default() };
    let Some(Unit::Fresh(file)) = units.last() else { return out };
    let mut compiler = Compiler {
        ui,
        purpose,
        units: &units,
        file,
        within: Within::default(),
        depth: 0,
        components: FxHashMap::default(),
        expanding: Vec::new(),
        parsed: FxHashMap::default(),
        precedents: Precedents::default(),
        style_uses: vec![Vec::new(); units.len()],
        out,
    };
    compiler.declare_components();
    for (index, unit) in units.iter().enumerate() {
        let document = match unit {
            Unit::Known(document) => (document.clone(), false),
            Unit::Fresh(_) => (Rc::new(compiler.document(index)), true),
        };
        compiler.out.documents.push(document);
    }
    compiler.out
}

impl<'a> Compiler<'a> {
    /// Returns the previous state, to pass to [`leave`](Self::leave).
    fn enter(&mut self, within: Within) -> Within {
        if let Unit::Fresh(file) = &self.units[within.unit] {
            self.file = file;
        }
        std::mem::replace(&mut self.within, within)
    }

    fn leave(&mut self, outer: Within) {
        let inner = self.enter(outer);
        if self.purpose != Purpose::Open {
            self.out.uses.ids.extend(inner.ids.into_keys());
        }
    }

    fn place(&self, span: Span) -> Place {
        self.file.source.place(span)
    }

    #[cold]
    fn error(&mut self, span: Span, message: String, help: Option<String>) {
        self.out.faults.push(Diagnostic::error(message).at(self.place(span)).maybe_help(help));
    }

    #[cold]
    fn warn(&mut self, span: Span, message: String, help: Option<String>) {
        self.out.faults.push(Diagnostic::warning(message).at(self.place(span)).maybe_help(help));
    }

    #[inline]
    fn accept<T>(&mut self, span: Span, result: Result<T, Error>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.out.faults.extend(Diagnostics::from(error.at(&self.file.source.place(span))));
                None
            }
        }
    }

    fn document(&mut self, unit: usize) -> Document {
        let outer = self.enter(Within { unit, ..Within::default() });
        let root = &self.file.root;
        let path = identity(self.file.module.path());
        let module = Some(self.file.module.clone());
        let mut document = Document { path, _module: module, ..Document::default() };
        self.layout_attributes(root);
        let mut plans = Vec::new();
        for element in &root.children {
            match element.name.as_str() {
                "Import" => self.import(element, &mut document),
                "Component" => document.components.extend(self.define_component(element)),
                "Style" => self.style(element, &mut document.styles),
                "Palette" if self.file.module.scope().add_on().is_some() => {
                    self.error(element.span, "an add-on can't have a `Palette`, which is the whole UI's".into(), None)
                }
                "Palette" => document.styles.palettes.push(Rc::new(self.palette(element))),
                "Script" => self.script(element),
                "When" | "Part" => {
                    self.error(element.span, format!("`{}` belongs in a widget or a `Style`", element.name), None)
                }
                _ if self.is_attachment(element) => {
                    if let Some(attachment) = self.attachment(element, None, &mut document.cost) {
                        document.body.push(Item::Attachment(attachment));
                    }
                }
                _ => {
                    document.cost = document.cost.beside(self.widget(element, Role::Child, &mut plans));
                    document.body.extend(plans.drain(..).map(Item::Widget));
                }
            }
        }
        document.style_uses = std::mem::take(&mut self.style_uses[unit]);
        self.leave(outer);
        document
    }

    fn layout_attributes(&mut self, root: &Element) {
        self.only_attributes(root, &["version"]);
        self.no_text(root);
        let Some(version) = root.attribute("version") else { return };
        let number = match &version.value {
            AttributeValue::Plain(value) if value.as_number().is_some() => value.as_number(),
            other => other.as_str().and_then(|text| text.trim().parse().ok()),
        };
        match number.filter(|number: &f64| *number >= 1.0) {
            Some(number) if number <= VERSION => {}
            Some(number) => {
                let message =
                    format!("this layout is version {number}, but this Maodian reads only up to version {VERSION}");
                self.error(version.value_span, message, Some("update Maodian".into()));
            }
            None => self.error(version.value_span, "expected a version's number, such as 1".into(), None),
        }
    }

    fn import(&mut self, element: &Element, document: &mut Document) {
        self.only_attributes(element, &["src"]);
        self.no_content(element);
        match self.required(element, "src").map(|src| path_in(src, self.file)) {
            Some(Ok(path)) => {
                document.body.push(Item::Import(identity(&path)));
                document.imports.push(path.into());
            }
            Some(Err(fault)) => {
                self.out.faults.push(fault);
                self.out.is_incomplete = true;
            }
            None => {}
        }
    }

    fn script(&mut self, element: &Element) {
        if let Some(AttributeValue::Plain(value)) = element.attribute("run").map(|run| &run.value)
            && let Some(function) = Function::from_value(value)
        {
            return self.out.scripts.push(Script::Function(function));
        }
        self.only_attributes(element, &["src"]);
        if let Some(child) = element.children.first() {
            self.error(
                child.span,
                "a `Script` holds only code".into(),
                Some("wrap the code in <![CDATA[ … ]]>".into()),
            );
        }
        let from_file = element.attribute("src").map(|src| -> Result<_, Diagnostics> {
            let place = self.place(src.value_span);
            let path = path_in(src, self.file)?;
            crate::add_on::check_file(self.file.module.scope(), &path, Some(&place))?;
            let source = self.ui.read_source_at(&path, Some(&place))?;
            Ok((source.text().to_owned(), source.place(0..source.text().len())))
        });
        let inline = element.text.as_ref().map(|content| Ok((content.text.clone(), self.place(content.span))));
        for found in from_file.into_iter().chain(inline) {
            match found {
                Ok((text, place)) => {
                    if let Some(code) = self.code(text, place, element.span) {
                        self.out.scripts.push(Script::Code(code));
                    }
                }
                Err(faults) => self.out.faults.extend(faults),
            }
        }
    }

    /// Returns the code only if the layout is opened to run.
    fn code(&mut self, text: String, place: Place, named_at: Span) -> Option<Rc<Code>> {
        let code = Code::new(text, place, self.file.module.clone());
        self.out.uses.codes.push(code.clone());
        if self.purpose != Purpose::Open {
            return None;
        }
        self.accept(named_at, self.ui.require_script_host()).map(|_| code)
    }
}
