//! What an attribute, or a string in Lua, can hold.

use maodian_core::{Axis, Easing, Kind, STATES, props};
use maodian_index::{FileKind, SymbolKind};
use maodian_sprites::SpriteLoader;
use maodian_value::{Effect, POINT_NAMES, RESERVED_IDS};

use super::{Completions, Item, ItemKind, defined, item};
use crate::language::Request;
use crate::language::file::{Span, is_hyphenated_char, is_word_char, touches};
use crate::language::vocabulary::Role;
use crate::reference::{types, words_of};

const COLORS: &[&str] =
    &["white", "black", "transparent", "gray", "red", "orange", "gold", "green", "teal", "blue", "purple"];

fn words(words: &[&str]) -> Vec<Item> {
    words.iter().map(|word| item(*word, ItemKind::Value, "")).collect()
}

impl Request<'_> {
    pub(super) fn in_value(&self, node: usize, attribute: &str, value: &Span) -> Option<Completions> {
        let file = self.file;
        let role = self.role(node, attribute);
        if role == Some(Role::Code) {
            return self.in_code(value, Some(node));
        }
        if let Some(expression) = file.bindings(value).into_iter().find(|span| touches(span, self.offset)) {
            return self.in_expression(&expression, node);
        }
        if file.text(&(value.start..self.offset)).starts_with('@') {
            return Some((file.word_at(self.offset, value, is_hyphenated_char), self.messages()));
        }
        // A component's parameter has no kind, and is often a picture.
        self.for_role(role.unwrap_or(Role::Value(Kind::Image)), value, Some(node), file.path())
    }

    pub(super) fn messages(&self) -> Vec<Item> {
        defined(self.index.symbols(SymbolKind::Message), ItemKind::Reference)
    }

    /// Paths are relative to the file `from`.
    pub(super) fn for_role(&self, role: Role, value: &Span, node: Option<usize>, from: &str) -> Option<Completions> {
        let word = self.file.word_at(self.offset, value, is_hyphenated_char);
        let ui = self.ui();
        let items = match role {
            Role::Value(Kind::Target) => return Some(self.targets(value, node)),
            Role::Value(Kind::Edge(axis, _)) => return Some(self.edges(axis, value, node)),
            Role::Layout => return Some(self.files(value, from, &[FileKind::Layout])),
            Role::Script => return Some(self.files(value, from, &[FileKind::Script])),
            Role::Value(Kind::Font) => return Some(self.files(value, from, &[FileKind::Font, FileKind::BitmapFont])),
            Role::Value(kind @ (Kind::Image | Kind::Icon | Kind::Fill)) => return Some(self.images(kind, value, from)),
            Role::Value(Kind::Color | Kind::Stroke | Kind::Shadow) => self.colors(),
            Role::Value(Kind::Pivot) => words(POINT_NAMES),
            Role::Value(Kind::Size | Kind::Sizes) => return Some(self.sizes(value, node)),
            Role::Value(Kind::Effects) => words(Effect::NAMES),
            Role::Value(Kind::Easing | Kind::Transition) => words(Easing::NAMES),
            Role::Value(Kind::Text | Kind::Markup) if value.is_empty() => {
                self.messages().into_iter().map(|it| Item { label: format!("@{}", it.label), ..it }).collect()
            }
            Role::Value(kind) => words(words_of(kind)?),
            Role::Styles => {
                let mut items = defined(self.index.symbols(SymbolKind::Style), ItemKind::Reference);
                items.extend(
                    ui.style_names().into_iter().map(|name| item(name, ItemKind::Reference, "A style of the theme.")),
                );
                items
            }
            Role::Types => types(ui).into_iter().map(|ty| item(ty.name(), ItemKind::Class, ty.doc())).collect(),
            Role::States => words(STATES),
            Role::Part => self.parts_at(node?).map(|it| item(&*it.name, ItemKind::Field, &*it.doc)).collect(),
            Role::Property => {
                let all = props::COMMON.iter().copied().chain(ui.widget_types().flat_map(|ty| ty.own_properties()));
                all.map(|info| item(&*info.name, ItemKind::Property, &*info.doc)).collect()
            }
            Role::StyleName | Role::ComponentName | Role::Code => return None,
        };
        Some((word, items))
    }

    fn colors(&self) -> Vec<Item> {
        let is_attribute = self.file.code_at(self.offset).is_none();
        let palette = self.palette().into_iter().filter(|_| is_attribute);
        let palette = palette.map(|entry| Item { label: format!("{{palette.{}}}", entry.label), ..entry });
        palette.chain(COLORS.iter().map(|name| item(*name, ItemKind::Color, *name))).collect()
    }

    fn targets(&self, value: &Span, node: Option<usize>) -> Completions {
        let word = self.file.word_at(self.offset, value, is_word_char);
        let lead = self.file.text(&(value.start..word.start)).trim_start();
        let is_anchor = self.file.code_at(self.offset).is_none();
        let mut ids = self.index.ids_at(self.file.path(), node, lead);
        if let Some(own) = node.filter(|_| is_anchor).map(|node| &self.file.outline.nodes[node]) {
            let tag = own.name.start..own.tag_end;
            ids.retain(|(_, id)| id.source.path() != self.file.path() || !tag.contains(&id.span.range().start));
        }
        let mut items = defined(ids, ItemKind::Variable);
        items.extend(
            RESERVED_IDS.iter().filter(|_| is_anchor && lead.is_empty()).map(|name| item(*name, ItemKind::Keyword, "")),
        );
        (word, items)
    }

    fn edges(&self, axis: Axis, value: &Span, node: Option<usize>) -> Completions {
        let (word, mut items) = self.targets(value, node);
        let places = words(if axis == Axis::X { &["left", "center", "right"] } else { &["top", "center", "bottom"] });
        match self.file.text(&(value.start..word.start)).trim_start() {
            "" => items.extend(places),
            lead if lead.ends_with('.') => items = places,
            _ => {}
        }
        (word, items)
    }

    fn sizes(&self, value: &Span, node: Option<usize>) -> Completions {
        let typed = self.file.text(&(value.start..self.offset));
        let own = value.start + typed.rfind([' ', ',']).map_or(0, |gap| gap + 1)..value.end;
        let (word, mut items) = self.targets(&own, node);
        match self.file.text(&(own.start..word.start)) {
            "" => items.extend(words(&["auto", "fit"])),
            lead if lead.ends_with('.') && !lead.starts_with(|c: char| c.is_ascii_digit()) => {
                items = words(&["width", "height"]);
            }
            lead if lead.ends_with(['/', ':']) => {}
            _ => items.clear(),
        }
        (word, items)
    }

    /// The files of some kinds. Those under the folder of `from` get relative paths, and the rest start at the root.
    fn files(&self, value: &Span, from: &str, kinds: &[FileKind]) -> Completions {
        let folder = &from[..from.rfind('/').map_or(0, |slash| slash + 1)];
        let is_from_root = self.file.text(value).starts_with('/');
        let fits =
            |path: &&str| self.index.kind_of(path).is_some_and(|it| kinds.contains(&it)) && *path != self.file.path();
        let spelt = |path: &str| {
            path.strip_prefix(folder).filter(|_| !is_from_root).map_or_else(|| format!("/{path}"), str::to_owned)
        };
        (value.clone(), self.index.paths().filter(fits).map(|path| item(spelt(path), ItemKind::File, "")).collect())
    }

    fn images(&self, kind: Kind, value: &Span, from: &str) -> Completions {
        let regions = |written: &str| {
            SpriteLoader::new().regions(self.index.files(), &maodian_vfs::resolve(from, written).ok()?).ok()
        };
        let typed = self.file.text(&(value.start..self.offset));
        if let Some((atlas, _)) = typed.split_once('#').filter(|(atlas, _)| !atlas.is_empty()) {
            let names = regions(atlas).into_iter().flatten();
            return (
                value.start + atlas.len() + 1..value.end,
                names.map(|name| item(name, ItemKind::Value, "")).collect(),
            );
        }
        let (span, mut items) = self.files(value, from, &[FileKind::Image]);
        let atlases = self.files(value, from, &[FileKind::Atlas]).1.into_iter();
        items.extend(atlases.map(|atlas| Item { label: format!("{}#", atlas.label), ..atlas }));
        if kind == Kind::Fill {
            items.extend(self.colors().into_iter().chain(words(&["none"])));
        }
        (span, items)
    }
}
