//! Runs a Lua layout, and turns what it returns into the tree that XML and JSON give.

use std::rc::Rc;

use maodian_core::{Code, Diagnostic, Diagnostics, Error, ErrorKind, Text, Ui};
use maodian_markup::{Attribute, AttributeValue, Element, Source, Span};
use mlua::{MultiValue, Table, Value as LuaValue};
use rustc_hash::FxHashMap;

use crate::chunk::line_place;
use crate::convert::{Bytes, describe, marker_of};
use crate::failure::{CallError, CallResult, invalid};
use crate::spans::{ConstructorSpans, constructors};
use crate::vm::{Context, Vm};
use crate::widget::{Entries, is_handler_name};

impl Vm {
    pub(crate) fn run_layout(self: &Rc<Self>, ui: &mut Ui, code: &Code, context: &Context) -> CallResult<Element> {
        let globals = self.globals(context)?;
        let source = &code.place.source;
        let function = self.compile("", &code.text, &code.place, globals.clone())?;
        let constructors: Table = self.prelude().layout_metatable.call(source.path())?;
        globals.set_metatable(Some(constructors.clone()))?;
        let results = self.call(ui, &function, MultiValue::new());
        if globals.metatable() == Some(constructors) {
            globals.set_metatable(None)?;
        }

        let root = results?.pop_front().unwrap_or_default();
        let mut reader =
            Reader { vm: self, ui, source, written: FxHashMap::default(), faults: Diagnostics::new(), count: 0 };
        let Some(root) = reader.as_element(&root) else {
            let fault = Diagnostic::error(format!("a Lua layout must return its tree, not {}", describe(&root)));
            let last_line = line_place(source, source.line_of(source.text().trim_end().len() as u32));
            return Err(fault.at(last_line).help("end it with `return Layout { … }`").into());
        };
        let element = reader.element(root, 0)?;
        if reader.faults.has_errors() { Err(Error::from(reader.faults).into()) } else { Ok(element) }
    }
}

struct Reader<'a> {
    vm: &'a Rc<Vm>,
    ui: &'a Ui,
    source: &'a Rc<Source>,
    /// The constructors found for each line and type. They are cached because a loop makes many elements from one line.
    written: FxHashMap<(u32, Text), Rc<[ConstructorSpans]>>,
    faults: Diagnostics,
    count: usize,
}

impl Reader<'_> {
    fn as_element<'v>(&self, value: &'v LuaValue) -> Option<&'v Table> {
        value.as_table().filter(|table| table.metatable().as_ref() == Some(&self.vm.prelude().element_metatable))
    }

    /// Notes a fault and goes on, unless a limit is reached.
    fn report(&mut self, fault: CallError, span: Span) -> CallResult {
        let error = self.vm.explain(fault).at(&self.source.place(span));
        if error.kind() == ErrorKind::Limit {
            return Err(error.into());
        }
        self.faults.extend(Diagnostics::from(error));
        Ok(())
    }

    /// Counts an element against the limits. A script can use one table many times, or nest it inside itself.
    fn check_limits(&mut self, depth: usize, span: Span) -> CallResult {
        self.count += 1;
        let limits = self.ui.limits();
        let message = if depth > limits.nesting {
            format!("this is nested deeper than the nesting limit of {}", limits.nesting)
        } else if self.count > limits.load_elements {
            format!("the layout expands to more than the limit of {} elements", limits.load_elements)
        } else if self.vm.budget.poll() {
            return Err(self.vm.budget.out_of_time().into());
        } else {
            return Ok(());
        };
        Err(Error::of(ErrorKind::Limit, message, None).at(&self.source.place(span)).into())
    }

    /// Only this and `children` recurse, with small frames, so that the nesting limit fits in 1 MiB of stack.
    fn element(&mut self, table: &Table, depth: usize) -> CallResult<Element> {
        let (mut element, children) = self.without_children(table, depth)?;
        self.children(&mut element, &children, depth + 1)?;
        Ok(element)
    }

    #[inline(never)]
    fn without_children(&mut self, table: &Table, depth: usize) -> CallResult<(Element, Vec<LuaValue>)> {
        let name = Text::from(table.raw_get::<String>(1)?);
        let line = table.raw_get(2)?;
        let mut entries = match table.raw_get(3)? {
            LuaValue::Table(content) if self.as_element(&LuaValue::Table(content.clone())).is_none() => {
                Entries::of(&content)?
            }
            LuaValue::Nil => Entries::default(),
            only => Entries { listed: vec![only], ..Entries::default() },
        };
        if name == "Script" && entries.listed.first().is_some_and(LuaValue::is_function) {
            entries.named.push(("run".to_owned(), entries.listed.remove(0)));
        }

        let source = self.source;
        let candidates = self
            .written
            .entry((line, name.clone()))
            .or_insert_with(|| constructors(source, line, &name).into())
            .clone();
        let unwritten = |written: &&ConstructorSpans| {
            let missing = entries.named.iter().filter(|(name, _)| written.attribute(source, name).is_none()).count();
            (missing, written.attributes.len())
        };
        let nowhere = ConstructorSpans::default();
        let written = candidates.iter().min_by_key(unwritten).unwrap_or(&nowhere);
        self.check_limits(depth, written.span)?;

        let mut element = Element { name, span: written.span, ..Element::default() };
        for (name, value) in &entries.named {
            let (name_span, value_span) = written.attribute(source, name).unwrap_or((written.span, written.span));
            let name = Text::from(name.replace('_', "-"));
            match self.attribute_value(&name, value) {
                Ok(_) if element.attribute(&name).is_some() => {
                    self.report(invalid(format!("`{name}` is given twice")), name_span)?
                }
                Ok(value) => element.attributes.push(Attribute { name, name_span, value, value_span }),
                Err(fault) => self.report(fault, value_span)?,
            }
        }
        element.attributes.sort_by_key(|attribute| attribute.name_span.start);
        Ok((element, entries.listed))
    }

    fn attribute_value(&self, name: &str, value: &LuaValue) -> CallResult<AttributeValue> {
        Ok(AttributeValue::Plain(match value {
            _ if let Some(marker) = marker_of(value) => return Ok(marker),
            LuaValue::Function(function) if is_handler_name(name) => self.vm.handler_value(function, true)?,
            LuaValue::Function(function) if name == "run" => self.vm.listener(function)?.into(),
            _ if is_handler_name(name) => {
                return Err(invalid(format!("`{}` takes a function, not {}", name.replace('-', "_"), describe(value))));
            }
            _ => self.vm.to_value(self.ui, value, Bytes::Replace)?,
        }))
    }

    /// A plain list among the children stands for its items.
    fn children(&mut self, parent: &mut Element, values: &[LuaValue], depth: usize) -> CallResult {
        for value in values {
            if let Some(child) = self.as_element(value) {
                parent.children.push(self.element(child, depth)?);
            } else {
                let items = self.items(parent, value, depth)?;
                self.children(parent, &items, depth + 1)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn items(&mut self, parent: &Element, value: &LuaValue, depth: usize) -> CallResult<Vec<LuaValue>> {
        if let Some(list) = value.as_table().map(Entries::of).transpose()?.filter(|list| list.named.is_empty()) {
            self.check_limits(depth, parent.span)?;
            return Ok(list.listed);
        }
        let name = &parent.name;
        let found = describe(value);
        let message = format!("a child of `{name}` must be an element, such as `Label {{}}`, not {found}");
        self.report(invalid(message), parent.span)?;
        Ok(Vec::new())
    }
}
