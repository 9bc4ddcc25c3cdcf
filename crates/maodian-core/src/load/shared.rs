//! Script modules that belong to the whole UI, or to a whole add-on, and to no layout.

use std::rc::Rc;

use super::read::identity;
use crate::add_on::check_file;
use crate::tree::ScopeKind;
use crate::{AddOn, Error, ErrorKind, Module, Result, Scope, Ui};

impl Ui {
    /// The one module for a script file that all layouts share, for a script host. An add-on has its own.
    ///
    /// What is started in the module's scope lasts until a reload replaces the module.
    pub fn shared_module(&mut self, user: &Scope, path: &str) -> Result<Rc<Module>> {
        check_file(user, path, None)?;
        if user.add_on().is_some_and(AddOn::is_closed) {
            return Err(Error::of(ErrorKind::Removed, "the add-on has been closed", None));
        }
        let wanted = identity(path);
        let is_wanted =
            |module: &&Rc<Module>| module.scope().add_on() == user.add_on() && identity(module.path()) == wanted;
        if let Some(known) = self.library.shared.iter().find(is_wanted) {
            return Ok(known.clone());
        }
        let module = Module::new(path.into(), Scope::outermost(ScopeKind::Host, user.add_on()));
        self.library.shared.push(module.clone());
        Ok(module)
    }

    /// Ends a [shared module](Self::shared_module) whose script has failed, so that the next use runs it afresh.
    pub fn discard_shared_module(&mut self, module: &Rc<Module>) {
        self.library.shared.retain(|other| !Rc::ptr_eq(other, module));
        self.end_scope(module.scope());
    }

    pub(crate) fn end_shared_modules_of(&mut self, add_on: &AddOn) {
        let is_its_own = |module: &mut Rc<Module>| module.scope().add_on() == Some(add_on);
        let modules = self.library.shared.extract_if(.., is_its_own).collect();
        self.end_shared_modules(modules);
    }

    pub(super) fn end_shared_modules(&mut self, modules: Vec<Rc<Module>>) {
        for module in modules {
            self.end_scope(module.scope());
        }
    }
}
