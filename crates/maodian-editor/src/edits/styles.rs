//! The styles that a document can use, and the widget type that an element describes.

use maodian::WidgetType;
use maodian::files::resolve;
use maodian_document::Node;

use crate::context::Context;

/// A style, the first type that it is for, and its file.
pub(crate) struct NamedStyle {
    pub(crate) name: String,
    pub(crate) ty: Option<String>,
    pub(crate) path: String,
}

/// The widget type whose properties an element takes.
pub(crate) fn type_of<'a>(context: &'a Context, node: Node<'_>) -> Option<&'a WidgetType> {
    let model = &context.stage.model;
    let named = |name: &str| model.ui.widget_types().find(|ty| ty.name() == name);
    match node.name() {
        "Style" => named(node.get("for")?.split_whitespace().next()?),
        "When" => type_of(context, node.parent()?),
        name => model.widget(node.id()).and_then(|widget| model.ui.widget_type_of(widget)).or_else(|| named(name)),
    }
}

impl Context {
    /// The named styles of the active document, the files that it imports, and the theme.
    pub(crate) fn styles(&self) -> Vec<NamedStyle> {
        let mut paths = vec![self.tab.path.clone()];
        paths.extend(self.project_file().theme);
        let mut names = Vec::new();
        let mut next = 0;
        while let Some(path) = paths.get(next).cloned() {
            next += 1;
            let Ok(file) = self.files().read(&path) else { continue };
            let document = maodian_document::Document::new(&path, file.bytes.to_vec());
            for node in document.root().into_iter().flat_map(Node::children) {
                let ty = node.get("for").and_then(|types| types.split_whitespace().next()).map(str::to_owned);
                let name = node.get("name").filter(|_| node.name() == "Style");
                names.extend(name.map(|name| NamedStyle { name: name.into(), ty, path: path.clone() }));
                let import =
                    node.get("src").filter(|_| node.name() == "Import").and_then(|src| resolve(&path, src).ok());
                paths.extend(import.filter(|import| !paths.contains(import)));
            }
        }
        names
    }
}
