//! Builds widgets from plans. A subtree is attached only when complete, so each widget inherits and is laid out once.

use std::rc::Rc;

use maodian_data::Named;
use maodian_value::{Text, WidgetId};
use smallvec::SmallVec;

use super::Template;
use super::plan::{Action, BuildContext, Details, Instance, Plan};
use crate::data::{Sink, Written, overlaps};
use crate::event::Listener;
use crate::property::Values;
use crate::props::{HEIGHT, WIDTH};
use crate::style::{OwnWhen, SettingValue, When};
use crate::tree::{Ix, NONE, Name, ScopeKind};
use crate::ui::NewWidget;
use crate::{Error, ErrorKind, Handler, PropertyKey, Result, Scope, Ui};

/// A plan and the roots of the components that it is an instance of, outermost first. They make one widget.
type Chain<'a> = SmallVec<[(&'a Plan, BuildContext); 2]>;

/// What becomes of a plan once it is built.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Afterwards {
    Kept,
    /// Its values are moved into its widgets, which saves copying them.
    Dropped,
}

impl Ui {
    /// Builds a subtree that has no parent yet. If that fails, nothing of it is left.
    pub(super) fn build_detached(&mut self, plan: &Plan, context: &BuildContext) -> Result<WidgetId> {
        self.building(|ui| ui.build(plan, context, Afterwards::Kept))
    }

    /// While the callback runs, no handler runs and no layout is closed for being empty.
    pub(super) fn building<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        if self.library.building == 0 {
            self.library.text_at_start = self.data.text_bytes;
        }
        self.library.building += 1;
        self.events.holds += 1;
        let result = work(self);
        if self.library.building == 1 {
            self.fill_new_parts();
            self.styles.end_build();
        }
        self.events.holds -= 1;
        self.library.building -= 1;
        result
    }

    pub(crate) fn create_instance(&mut self, scope: &Scope, name: &str) -> Result<WidgetId> {
        let component = self.component(scope, name).ok_or_else(|| self.unknown_type(name, self.component_names()))?;
        let plan = Plan::of_instance(component, component.root.place.clone(), Text::default());
        self.check_cost(component.cost, Some(&plan.place))?;
        self.build_detached(&plan, &BuildContext::of(scope))
    }

    /// As [`build_detached`](Self::build_detached), for a caller that is [building](Self::building).
    pub(super) fn build(&mut self, plan: &Plan, context: &BuildContext, afterwards: Afterwards) -> Result<WidgetId> {
        let mut inside = None;
        let widget = self.build_one(plan, context, afterwards, &mut inside)?;
        // What is inside an instance is its component's, or is put where the component wants it.
        let afterwards = if plan.instance().is_some() { Afterwards::Kept } else { afterwards };
        if let Some((children, context)) = inside
            && let Err(error) = self.build_children(widget, &children, &context, afterwards)
        {
            self.discard(widget);
            return Err(error);
        }
        Ok(widget)
    }

    pub(super) fn build_children(
        &mut self,
        parent: WidgetId,
        plans: &[Plan],
        context: &BuildContext,
        afterwards: Afterwards,
    ) -> Result {
        for plan in plans {
            if !plan.is_slot {
                let child = self.build(plan, context, afterwards)?;
                self.adopt(parent, child)?;
            } else if let Some(slot_content) = &context.slot_content {
                self.build_children(parent, &slot_content.0, &slot_content.1, Afterwards::Kept)?;
            }
        }
        Ok(())
    }

    pub(super) fn adopt(&mut self, parent: WidgetId, child: WidgetId) -> Result {
        let parent = self.index(parent).inspect_err(|_| self.discard(child))?;
        self.attach(self.tree.holder(parent), self.index(child)?, NONE);
        Ok(())
    }

    /// Makes one widget, and stores the plans of its children in `inside`.
    #[inline(never)]
    fn build_one(
        &mut self,
        plan: &Plan,
        context: &BuildContext,
        afterwards: Afterwards,
        inside: &mut Option<(Rc<[Plan]>, BuildContext)>,
    ) -> Result<WidgetId> {
        let locals = match afterwards {
            Afterwards::Kept => plan.locals.borrow().clone(),
            Afterwards::Dropped => plan.locals.take(),
        };
        let mut new = NewWidget { locals, place: Some(plan.place.clone()), ..NewWidget::default() };
        let mut chain = Chain::new();
        if let Some(details) = &plan.details {
            new.rules.clone_from(&details.rules);
            chain = component_chain(plan, context);
        }
        let (root, root_context) = chain.last().map_or((plan, context), |(root, context)| (root, context));
        match &root.children {
            Some(children) if self.types[plan.ty].takes_templates => {
                Template::collect(children, root_context, &mut new.templates)
            }
            Some(children) => *inside = Some((children.clone(), root_context.clone())),
            None => {}
        }
        let widget = self.instantiate(plan.ty, &context.scope, new).map_err(|error| error.at(&plan.place))?;
        if !chain.is_empty() {
            self.wire(self.index(widget)?, &chain);
            let limit = self.limits().load_text_bytes;
            if self.data.text_bytes.wrapping_sub(self.library.text_at_start) > limit {
                self.discard(widget);
                let message = format!("this expands to more than the limit of {limit} bytes of text");
                return Err(Error::of(ErrorKind::Limit, message, None).at(&plan.place));
            }
        }
        Ok(widget)
    }

    fn wire(&mut self, ix: Ix, chain: &Chain) {
        for pair in chain.windows(2) {
            if let Some(instance) = pair[0].0.instance() {
                self.wire_parameters(ix, instance, &pair[0].1.scope, &pair[1].1.scope);
            }
        }
        for (level, (plan, context)) in chain.iter().enumerate().rev() {
            let Some(details) = &plan.details else { continue };
            let overrides =
                || chain[..level].iter().filter_map(|(outer, _)| outer.instance()).flat_map(|outer| &outer.overrides);
            for (info, formula) in
                details.bindings.iter().filter(|(info, _)| !overrides().any(|key| overlaps(*key, info.key)))
            {
                self.add_binding(ix, Sink::Property(info.clone()), formula.clone(), context.scope.clone());
            }
            self.wire_handlers(ix, details, &context.scope);
            for when in details.whens.iter() {
                self.wire_when(ix, when, &context.scope);
            }
            for attach in details.attachments.iter() {
                attach(self, ix, context);
            }
        }
    }

    fn wire_parameters(&mut self, ix: Ix, instance: &Instance, outer: &Scope, inner: &Scope) {
        inner.0.root.set(Some(self.tree.id(ix)));
        let is_overridden = |side: PropertyKey| instance.overrides.iter().any(|key| overlaps(*key, side));
        inner.0.is_sized_outside.set([WIDTH.key(), HEIGHT.key()].map(is_overridden));
        if let Some(id) = &instance.component.root_id {
            inner.0.ids.borrow_mut().entry(id.clone()).or_default().push(ix);
        }
        self.tree[ix].extra_mut().instances.push(inner.clone());
        for (at, (_, default)) in instance.component.parameters.iter().enumerate() {
            if let Written::Bound(formula) = instance.argument(at).unwrap_or(default) {
                self.add_binding(ix, Sink::Parameter(inner.clone(), at), formula.clone(), outer.clone());
            }
        }
    }

    fn wire_handlers(&mut self, ix: Ix, details: &Details, scope: &Scope) {
        for (event, action) in &details.handlers {
            let handler = action.handler(scope);
            self.add_listener(ix, Listener::of_attribute(event.clone(), handler));
        }
    }

    fn wire_when(&mut self, ix: Ix, when: &When, scope: &Scope) {
        let whens = &mut self.attachments.get_or_add(ix).whens;
        let at = whens.len();
        whens.push(OwnWhen {
            condition: when.condition.clone(),
            passes: when.test.is_none(),
            values: Values::default(),
            applied: Some(false),
        });
        for setting in &when.settings {
            let Some(info) = self.info_of(ix, setting.key) else { continue };
            match (&setting.value, setting.fixed(info.kind)) {
                (SettingValue::Bound(formula), _) => {
                    self.add_binding(ix, Sink::WhenValue(at, info), formula.clone(), scope.clone())
                }
                (_, value) => {
                    let own = &mut self.attachments.get_or_add(ix).whens[at];
                    own.values.set_expanded(info.key, value.cloned().unwrap_or_default());
                    own.applied = own.applied.filter(|applied| !applied);
                }
            }
        }
        if let Some(test) = &when.test {
            self.add_binding(ix, Sink::WhenTest(at), test.clone(), scope.clone());
        }
        self.restyle(ix);
    }
}

impl Action {
    pub(super) fn handler(&self, scope: &Scope) -> Handler {
        let (code, scope) = match self {
            Self::Call(handler) => return handler.clone(),
            Self::Code(code) => (code.clone(), scope.clone()),
        };
        Handler::new(move |ui, event| {
            // The parameters that the code sees must be up to date.
            ui.refresh_bindings();
            ui.require_script_host()?.handle(ui, &code, &scope, event)
        })
    }
}

impl Instance {
    fn argument(&self, at: usize) -> Option<&Written> {
        self.arguments.iter().find(|(position, _)| *position == at).map(|(_, written)| written)
    }

    /// The instance's scope, with its constant arguments. Bound arguments are set once the widget exists.
    fn scope(&self, outer: &Scope) -> Scope {
        let scope = Scope::new(ScopeKind::Component, Some(outer));
        let component = &self.component;
        let names = component.parameters.iter().enumerate().map(|(at, (name, default))| {
            let (written, file) =
                self.argument(at).map_or((default, &component.file), |slot_content| (slot_content, &self.file));
            Name {
                name: name.clone(),
                value: Named::Value(written.as_default().clone()),
                file: file.clone(),
                default: default.as_default().clone(),
                default_file: component.file.clone(),
            }
        });
        *scope.0.names.borrow_mut() = names.collect();
        scope
    }
}

fn component_chain<'a>(mut plan: &'a Plan, context: &BuildContext) -> Chain<'a> {
    let mut chain = Chain::new();
    let mut context = context.clone();
    while let Some(instance) = plan.instance() {
        let slot_content = plan.children.clone().map(|children| Rc::new((children, context.clone())));
        let inner = BuildContext { scope: instance.scope(&context.scope), slot_content };
        chain.push((plan, std::mem::replace(&mut context, inner)));
        plan = &instance.component.root;
    }
    chain.push((plan, context));
    chain
}
