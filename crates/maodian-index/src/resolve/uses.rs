//! Reads each string of a file in the roles that it ends up in.

use std::rc::Rc;

use maodian_data::{MarkupPiece, scan_markup};
use maodian_sprites::is_atlas_path;
use maodian_value::Target;
use maodian_vfs::{resolve, split_region};
use rustc_hash::FxHashSet;

use super::flow::End;
use super::{Lookup, NameUse, PathStyle, PathUse, Site};
use crate::SymbolKind;
use crate::excerpt::{Excerpt, HOLE, Quoting};
use crate::facts::{About, FileKind, FixedPage, Form, Holder, Literal, Mention, Role, Start};
use crate::index::{FileId, Index};
use crate::paths::{looks_like_path, module_files, without_extension};
use crate::read::region_name;

/// All that one file may name.
#[derive(Default)]
pub(crate) struct Uses {
    pub paths: Vec<PathUse>,
    pub names: Vec<NameUse>,
    /// The sinks, in any file, that its strings reach.
    pub reached_sinks: Vec<(FileId, usize)>,
}

struct Finder<'a> {
    index: &'a Index,
    file: FileId,
    /// Whether the string that is being read may be something else than it is read as.
    is_doubtful: bool,
    sink_at: Option<usize>,
    uses: Uses,
}

impl Index {
    pub(crate) fn uses_in(&self, file: FileId) -> Rc<Uses> {
        if let Some(known) = self.caches.borrow().uses.get(&file) {
            return known.clone();
        }
        let facts = &self.file(file).facts;
        let mut finder = Finder::new(self, file);
        for mention in facts.mentions.iter() {
            finder.mention(mention);
        }
        for page in facts.fixed_pages.iter() {
            finder.fixed_page(page);
        }
        for string in facts.strings.iter() {
            finder.string(string);
        }
        let uses = Rc::new(finder.finish());
        self.caches.borrow_mut().uses.insert(file, uses.clone());
        uses
    }

    /// What the mentions and strings that touch an offset may name. It looks at no others, so it is quick.
    pub(crate) fn uses_at(&self, file: FileId, offset: usize) -> Uses {
        let facts = &self.file(file).facts;
        let mut finder = Finder::new(self, file);
        let touches = |span: std::ops::Range<usize>| (span.start..=span.end).contains(&offset);
        for mention in facts.mentions.iter().filter(|it| touches(it.span.clone())) {
            finder.mention(mention);
        }
        for string in facts.strings.iter().filter(|it| touches(it.text.span())) {
            finder.string(string);
        }
        finder.finish()
    }
}

impl<'a> Finder<'a> {
    fn new(index: &'a Index, file: FileId) -> Self {
        Self { index, file, is_doubtful: false, sink_at: None, uses: Uses::default() }
    }

    /// A string may have been read twice, alone and as a part of a longer one. The reading that is sure counts.
    fn finish(mut self) -> Uses {
        let sure = self.uses.paths.iter().filter(|it| !it.is_doubtful).map(|it| it.written.span());
        let sure: FxHashSet<_> = sure.collect();
        self.uses.paths.retain(|it| !it.is_doubtful || !sure.contains(&it.written.span()));
        self.uses
    }

    fn mention(&mut self, mention: &Mention) {
        let (kind, lookup) = match &mention.about {
            About::Element => (SymbolKind::Component, Lookup::Component),
            About::Attribute => (SymbolKind::Parameter, Lookup::Attribute),
            About::Parameter(component) => (SymbolKind::Parameter, Lookup::Parameter(*component)),
            About::Member(receiver) => (SymbolKind::Parameter, Lookup::Member(receiver.clone())),
            About::PaletteEntry => (SymbolKind::PaletteEntry, Lookup::Project),
            About::Variable | About::MessageVariable(_) => return,
        };
        self.uses.names.push(NameUse {
            kind,
            name: mention.name.clone(),
            span: mention.span.clone(),
            written: None,
            form: mention.form,
            site: Site { file: self.file, node: mention.node },
            lookup,
            is_doubtful: false,
            sink_at: None,
        });
    }

    fn fixed_page(&mut self, page: &FixedPage) {
        let own = &self.index.file(self.file).path;
        let (target, style) = match page {
            FixedPage::Named(name) => (resolve(own, name).unwrap_or_default(), PathStyle::BinaryPage),
            FixedPage::Namesake => (format!("{}.png", without_extension(own)), PathStyle::Namesake),
        };
        self.add_path(Excerpt::default(), Some(self.file), target, style);
    }

    fn string(&mut self, string: &Literal) {
        let text = &string.text;
        let ends = self.index.ends_of(self.file, &string.holder);
        let is_sink = matches!(string.holder, Holder::Sink(_));
        for end in &ends {
            let is_other_kind = |other: &End| other.role.kind() != end.role.kind();
            self.is_doubtful = end.role.kind().is_some() && ends.iter().any(is_other_kind);
            self.sink_at = end.at.filter(|_| is_sink);
            self.uses.reached_sinks.extend(end.site.map(|site| site.file).zip(end.at).filter(|_| !is_sink));
            // A parameter's value is looked up from inside the instance, and so also from where it is written.
            let own = Site { file: self.file, node: string.node };
            let is_in_place = matches!(end.role, Role::Id(Start::Element) | Role::Edges);
            self.read_as(text, end, end.site.filter(|_| !is_in_place).unwrap_or(own));
        }
        let has_role = |wanted: fn(&Role) -> bool| ends.iter().any(|end| wanted(&end.role));
        let is_only_shown = has_role(|role| *role == Role::Text) && !has_role(|role| *role == Role::Part);
        if !is_only_shown && !has_role(|role| role.takes_path() || *role == Role::Markup || role.kind().is_some()) {
            self.untraced(string);
        }
    }

    /// A string that is not known to reach any place that takes a path.
    fn untraced(&mut self, string: &Literal) {
        let text = string.text.trimmed();
        self.is_doubtful = false;
        self.markup(&text, None);
        let file_kind = self.index.file(self.file).facts.kind;
        // These files hold nothing but paths and data for pictures of the layouts.
        self.is_doubtful = !matches!(file_kind, FileKind::SampleData | FileKind::Settings);
        if file_kind == FileKind::Settings {
            return self.glob(&text);
        }
        if !looks_like_path(text.text()) || !text.text().contains(char::is_alphanumeric) {
            return;
        }
        let near = Some(self.file).filter(|_| matches!(string.holder, Holder::Written(..)));
        if let Some(base) = [None, near].into_iter().find(|base| text.has_holes() || self.exists(&text, *base)) {
            self.path(&text, base, PathStyle::Asset);
        }
    }

    /// A file, a folder or a pattern with `*` that says what to pack.
    fn glob(&mut self, text: &Excerpt) {
        let mut pattern = Excerpt::default();
        let plain = text.text().find(['*', '?']).unwrap_or(text.text().len());
        pattern.append_part(text, 0..plain);
        if plain < text.text().len() || text.text().ends_with('/') {
            pattern.append_escaped(&HOLE.to_string(), text, plain..text.text().len());
        }
        if let Ok(target) = resolve("", pattern.text()) {
            self.add_path(pattern, None, target, PathStyle::Listed);
        }
    }

    fn read_as(&mut self, text: &Excerpt, end: &End, site: Site) {
        let text = text.trimmed();
        let words = || text.text().split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        match &end.role {
            Role::Asset if looks_like_path(text.text()) => self.path(&text, end.base, PathStyle::Asset),
            Role::Frames if looks_like_path(text.text()) => self.path(&text, end.base, PathStyle::Frames),
            Role::AssetStart(rest) => {
                let mut pattern = text.clone();
                let length = text.text().len();
                pattern.append_escaped(rest, &text, length..length);
                self.path(&pattern, end.base, PathStyle::Asset);
            }
            Role::NearFile | Role::RootFile => self.path(&text, end.base, PathStyle::Exact),
            Role::Page => self.page(text.clone()),
            Role::Module => self.module(text.clone()),
            Role::Markup => self.markup(&text, end.base),
            Role::Styles => {
                for word in words() {
                    self.name(SymbolKind::Style, text.part(word), site, Lookup::Project);
                }
            }
            Role::Message => {
                let name = text.part(text.text().split('.').next().unwrap_or_default());
                self.name(SymbolKind::Message, name, site, Lookup::Project);
            }
            Role::Type => self.name(SymbolKind::Component, text.clone(), site, Lookup::Component),
            Role::Timeline(start) => {
                self.name(SymbolKind::Timeline, text.clone(), site, Lookup::Scoped(start.clone(), "".into()));
            }
            Role::Id(start) => self.widget_path(&text, site, start),
            Role::Edges => {
                for (path, point) in words().filter_map(|word| word.split_once('.')) {
                    if point.starts_with(|c: char| c.is_alphabetic() || c == HOLE) {
                        self.widget_path(&text.part(path), site, &Start::Element);
                    }
                }
            }
            Role::Asset | Role::Frames | Role::Text | Role::Part | Role::Other => {}
        }
    }

    fn name(&mut self, kind: SymbolKind, written: Excerpt, site: Site, lookup: Lookup) {
        self.uses.names.push(NameUse {
            kind,
            name: written.text().into(),
            span: written.span(),
            written: Some(written),
            form: Form::Free,
            site,
            lookup,
            is_doubtful: self.is_doubtful,
            sink_at: self.sink_at,
        });
    }

    /// Each step of `bag:first/label`.
    fn widget_path(&mut self, path: &Excerpt, site: Site, start: &Start) {
        let text = path.text();
        if !matches!(Target::parse(&text.replace(HOLE, "x")), Some(Target::Widget(_))) {
            return;
        }
        let (layout, steps) = text.split_once(':').unwrap_or(("", text));
        for step in steps.split('/') {
            let lead = &text[..path.range_of(step).start];
            self.name(SymbolKind::Id, path.part(step), site, Lookup::Scoped(start.clone(), lead.into()));
        }
        let index = self.index;
        let mut layouts: Vec<_> = index.layouts_named(layout).collect();
        let first = steps.split('/').next().unwrap_or_default();
        let has_id = |file: &FileId| index.file(*file).definitions(SymbolKind::Id, first).next().is_some();
        let may_be_meant = |layout: &FileId| index.closure(*layout).iter().any(has_id);
        if layouts.len() > 1 && layouts.iter().any(may_be_meant) {
            layouts.retain(may_be_meant);
        }
        let is_doubtful = self.is_doubtful || layouts.len() > 1;
        for file in layouts {
            let written = path.part(layout);
            let target = index.file(file).path.clone();
            self.uses.paths.push(PathUse { written, base: None, target, style: PathStyle::LayoutName, is_doubtful });
        }
    }

    fn add_path(&mut self, written: Excerpt, base: Option<FileId>, target: String, style: PathStyle) {
        self.uses.paths.push(PathUse { written, base, target, style, is_doubtful: self.is_doubtful });
    }

    /// The path from the root of what is written, less any region.
    fn target(&self, written: &str, base: Option<FileId>) -> Option<String> {
        // What a path starts with may be any folder.
        let base = base.filter(|_| !written.starts_with(HOLE));
        let target = resolve(base.map_or("", |base| &self.index.file(base).path), file_part(written)).ok()?;
        Some(target).filter(|target| !target.starts_with("host:") && target.chars().any(|c| c != HOLE))
    }

    fn exists(&self, written: &Excerpt, base: Option<FileId>) -> bool {
        self.target(written.text(), base).is_some_and(|target| !self.index.variants_of(&target).is_empty())
    }

    fn path(&mut self, written: &Excerpt, base: Option<FileId>, style: PathStyle) {
        let Some(target) = self.target(written.text(), base) else { return };
        let file = file_part(written.text());
        let Some(region) = written.text().get(file.len() + 1..) else {
            return self.add_path(written.clone(), base, target, style);
        };
        let site = Site { file: self.file, node: None };
        let region = written.part(region_name(region));
        if style == PathStyle::Frames {
            self.later_regions(&region, site, &target);
        }
        self.name(SymbolKind::Region, region, site, Lookup::Region(target.clone()));
        let style = if style == PathStyle::Frames { PathStyle::Asset } else { style };
        self.add_path(written.part(file), base, target, style);
    }

    /// A clip's frames after the first are named as if their numbers were computed.
    fn later_regions(&mut self, first: &Excerpt, site: Site, atlas: &str) {
        let Some(last_digit) = first.text().rfind(|c: char| c.is_ascii_digit()) else { return };
        let number = first.text()[..last_digit].trim_end_matches(|c: char| c.is_ascii_digit()).len()..last_digit + 1;
        let mut pattern = first.slice(0..number.start);
        pattern.append_escaped(&HOLE.to_string(), first, number.clone());
        pattern.append_part(first, number.end..first.text().len());
        self.name(SymbolKind::Region, pattern, site, Lookup::Region(atlas.to_owned()));
    }

    fn page(&mut self, written: Excerpt) {
        let namesake = format!("{}.png", without_extension(&self.index.file(self.file).path));
        let named = self.target(written.text(), Some(self.file));
        let exists = |path: &&String| self.index.id_of(path).is_some();
        let target = named.iter().chain([&namesake]).find(exists).or(named.as_ref()).cloned();
        self.add_path(written, Some(self.file), target.unwrap_or(namesake), PathStyle::Exact);
    }

    fn module(&mut self, name: Excerpt) {
        let files = module_files(name.text());
        let found = files.iter().find(|file| self.index.id_of(file).is_some()).or(files.first());
        if let Some(target) = found.filter(|_| name.text().chars().any(|c| c != HOLE)) {
            self.add_path(name, None, target.clone(), PathStyle::Module);
        }
    }

    /// The paths in `[img]` and `[font]` tags.
    fn markup(&mut self, text: &Excerpt, base: Option<FileId>) {
        for (_, piece) in scan_markup(text.text()) {
            let MarkupPiece::Tag(tag) = piece else { continue };
            let Some((name, value)) = tag.split_once('=') else { continue };
            let options = [" frames=", " fps="].iter().filter_map(|option| value.find(option)).min();
            let path = text.part(value[..options.unwrap_or(value.len())].trim()).unescaped(Quoting::Markup);
            if !["img", "font"].iter().any(|it| name.eq_ignore_ascii_case(it)) || !looks_like_path(path.text()) {
                continue;
            }
            match base {
                // A path is tried near its layout, and then from the root.
                Some(_) if path.has_holes() && self.matches_any(&path, base) => {
                    self.path(&path, base, PathStyle::Asset)
                }
                Some(_) if path.has_holes() || !self.exists(&path, base) && self.exists(&path, None) => {
                    self.path(&path, None, PathStyle::RootedInMarkup);
                }
                None if self.index.file(self.file).facts.kind == FileKind::Messages && !self.exists(&path, None) => {
                    self.path(&path, self.layout_near(&path), PathStyle::Asset);
                }
                _ => self.path(&path, base, PathStyle::Asset),
            }
        }
    }

    fn matches_any(&self, pattern: &Excerpt, base: Option<FileId>) -> bool {
        let target = self.target(pattern.text(), base);
        target.is_some_and(|target| !self.index.files_matching(&target, PathStyle::Asset).is_empty())
    }

    /// A layout that shows messages, beside which a message's image is found.
    fn layout_near(&self, path: &Excerpt) -> Option<FileId> {
        let shows_messages = |string: &Literal| matches!(&string.holder, Holder::Sink(it) if it.role == Role::Message);
        let mut layouts = self.index.existing().filter(|(_, file)| file.facts.kind == FileKind::Layout);
        let found =
            layouts.find(|(id, file)| self.exists(path, Some(*id)) && file.facts.strings.iter().any(shows_messages));
        found.map(|(id, _)| id)
    }
}

/// A path less its `#region`. After any other file than an atlas, a `#` is part of the name.
fn file_part(path: &str) -> &str {
    Some(split_region(path).0).filter(|file| is_atlas_path(file)).unwrap_or(path)
}
