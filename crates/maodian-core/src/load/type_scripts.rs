//! The scripts that implement a project's widget types. Each is a shared module, and is reloaded as those are.

use maodian_markup::{Diagnostic, Diagnostics, Place, ProjectFile};
use maodian_value::{Value, WidgetId};

use super::Layout;
use crate::tree::Deferred;
use crate::{Code, Error, Result, Ui};

impl Ui {
    /// The [`Function`](crate::Function)s, by name, that the script of a widget's type returns. The script runs when it
    /// is first asked for.
    ///
    /// It gives `Nil` if the type has no script, if the widget's layout is only being checked, or if the script fails,
    /// which is reported.
    pub fn type_script(&mut self, widget: WidgetId) -> Value {
        let layout = self.scope_of(widget).and_then(|scope| self.layout_of(&scope));
        let description = self.widget_type_of(widget).and_then(|ty| ty.description.clone());
        match description.as_ref().and_then(|description| description.script.as_ref()) {
            Some((path, place)) if !layout.is_some_and(Layout::is_only_checked) => {
                let functions = self.load_type_script(path, place);
                self.report_failure(functions).unwrap_or_default()
            }
            _ => Value::Nil,
        }
    }

    /// A script that fails gives its error once, and `Nil` from then on.
    fn load_type_script(&mut self, path: &str, place: &Place) -> Result<Value> {
        let module = self.shared_module(&self.host_scope.clone(), path)?;
        if let Some(functions) = &*module.exports.borrow() {
            return Ok(functions.clone());
        }
        let source = self.read_source_at(path, Some(place));
        if source.is_err() && self.env.late_files.contains_key(path) {
            return Ok(Value::Nil);
        }
        module.exports.replace(Some(Value::Nil));
        let source = source.map_err(|fault| Error::in_files(fault.into()))?;
        let code = Code::new(source.text().into(), source.place(0..source.text().len()), module.clone());
        let functions = self.require_script_host().and_then(|host| host.exports(self, &code));
        let functions = functions.map_err(|error| error.at(place))?;
        module.exports.replace(Some(functions.clone()));
        Ok(functions)
    }

    /// Runs the scripts of all the project's types, so that a reload finds their faults before it replaces anything.
    pub(super) fn load_type_scripts(&mut self) -> Diagnostics {
        let mut faults = Diagnostics::new();
        let scripts: Vec<_> = scripts_of(&self.library.project).cloned().collect();
        for (path, place) in scripts {
            if let Err(error) = self.load_type_script(&path, &place) {
                faults.extend(Diagnostics::from(error));
            }
        }
        faults
    }

    /// Has the widgets that outlive a reload ask for their scripts again.
    pub(super) fn wake_scripted_widgets(&mut self) {
        for ix in self.tree.live() {
            if self.types[self.tree[ix].ty].script().is_some() {
                self.tree.defer(ix, Deferred::LaidOut);
            }
        }
    }

    /// Has the scripts of types run anew, with the modules that they use, unless a layout may still need them.
    pub(super) fn forget_type_scripts(&mut self) {
        if self.library.layouts.is_empty() && scripts_of(&self.library.project).next().is_some() {
            let modules = std::mem::take(&mut self.library.shared);
            self.end_shared_modules(modules);
        }
    }

    /// The scripts that can't be read.
    pub(super) fn check_type_scripts(&mut self, project: &ProjectFile) -> Vec<Diagnostic> {
        scripts_of(project).filter_map(|(path, place)| self.read_source_at(path, Some(place)).err()).collect()
    }
}

fn scripts_of(project: &ProjectFile) -> impl Iterator<Item = &(String, Place)> {
    project.widgets.iter().filter_map(|widget| widget.script.as_ref())
}
