//! The game's own tags for rich text.

use maodian_value::{Kind, Text, Value};

use crate::{Error, ErrorKind, Function, Scope, Ui};

/// Of tags with the same name, the latest is used, so that closing a layout brings back the one that it replaced.
#[derive(Default)]
pub(crate) struct Tags(Vec<(Text, Scope, Function)>);

impl Tags {
    pub(crate) fn forget(&mut self, closed: &Scope) {
        self.0.retain(|(_, layout, _)| layout != closed);
    }
}

impl Ui {
    /// Adds a tag to rich text, until the layout of `scope` is closed.
    ///
    /// `expand` gets the value of `[name=value]`, or `Nil` for `[name]`, and returns markup of built-in tags. Those
    /// that it leaves open are closed by `[/name]`. If it returns `Nil`, the tag is shown as text.
    pub fn define_tag(&mut self, scope: &Scope, name: &str, expand: Function) {
        let Some(expand) = self.count_listener(scope, name, expand) else { return };
        let tags = &mut self.messages.tags.0;
        tags.retain(|(other, layout, _)| other != name || layout != scope.layout());
        tags.push((name.into(), scope.layout().clone(), expand));
        // A layout's widgets have read their markup before its scripts run.
        let opening = format!("[{name}");
        for ix in self.tree.live() {
            let has_tag =
                |key| self.tree[ix].find(key).and_then(Value::as_str).is_some_and(|text| text.contains(&opening));
            let own = self.types[self.tree[ix].ty].own_properties();
            if let Some(info) = own.iter().find(|info| info.kind == Kind::Markup && has_tag(info.key)) {
                self.key_changed(ix, info.key);
            }
        }
        self.deliver_notices();
    }

    /// Expands one of the game's own markup tags to the markup that it stands for, for a widget that reads markup.
    pub fn expand_tag(&mut self, name: &str, value: Option<&str>) -> Option<Text> {
        let expand = self.messages.tags.0.iter().rfind(|(other, ..)| other == name)?.2.clone();
        let markup = expand.call(self, &[value.map_or(Value::Nil, Value::from)]).and_then(|markup| match markup {
            Value::Text(markup) => Ok(Some(markup)),
            Value::Nil => Ok(None),
            other => Err(Error::of(
                ErrorKind::Value,
                format!("the tag `{name}` gave {}, not markup", other.describe()),
                None,
            )),
        });
        self.report_failure(markup)?
    }
}
