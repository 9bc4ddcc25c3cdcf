//! Where atlases and bitmap fonts name their images and regions.

use maodian_core::text::BitmapDescriptor;
use maodian_markup::{Json, JsonValue};

use super::{Reader, kind_by_name};
use crate::excerpt::{Excerpt, Quoting, range_in};
use crate::facts::{Facts, FileKind, FixedPage, Holder, Role};
use crate::{Outline, OutlineNode, SymbolKind};

/// A region's name without the extension of the image that it was made from, which is optional in a path.
pub(crate) fn region_name(name: &str) -> &str {
    let is_image = kind_by_name(name) == Some(FileKind::Image)
        || matches!(maodian_vfs::extension(name).as_str(), "ase" | "aseprite");
    name.rsplit_once('.').filter(|_| is_image).map_or(name, |(stem, _)| stem)
}

/// `None` unless the bytes are a bitmap font's binary descriptor.
pub(crate) fn binary_font_facts(bytes: &[u8]) -> Option<Facts> {
    let pages = BitmapDescriptor::binary(bytes)?.pages().unwrap_or_default();
    let fixed_pages = pages.into_iter().map(FixedPage::Named).collect();
    Some(Facts { kind: FileKind::BitmapFont, fixed_pages, ..Facts::default() })
}

impl Reader<'_> {
    fn page(&mut self, image: Option<Excerpt>, role: Role) {
        match image.filter(|image| !image.text().trim().is_empty()) {
            Some(image) => self.literal(image, &Holder::sink(role, None), None),
            None => self.facts.fixed_pages.push(FixedPage::Namesake),
        }
    }

    fn region(&mut self, name: &Excerpt) {
        self.define_as_written(SymbolKind::Region, &name.part(region_name(name.text())), None);
    }

    fn xml_attribute(&self, node: &OutlineNode, name: &str) -> Option<Excerpt> {
        let attribute = node.attributes.iter().find(|attribute| self.text[attribute.name.clone()] == *name)?;
        Some(self.xml_value(attribute.value.clone()?))
    }

    pub(super) fn sparrow_atlas(&mut self, outline: &Outline) -> FileKind {
        self.page(outline.nodes.first().and_then(|root| self.xml_attribute(root, "imagePath")), Role::Page);
        for node in outline.nodes.iter().skip(1) {
            if let Some(name) = self.xml_attribute(node, "name") {
                self.region(&name);
            }
        }
        FileKind::Atlas
    }

    /// A property list, in which each value follows its `<key>`.
    pub(super) fn cocos_atlas(&mut self, outline: &Outline) -> FileKind {
        let text = self.text;
        let key_of = |value: usize| {
            let key = outline.nodes.get(value.checked_sub(1)?).filter(|key| &text[key.name.clone()] == "key")?;
            Some(text[key.content.clone()].trim())
        };
        if (0..outline.nodes.len()).all(|node| key_of(node) != Some("frames")) {
            return FileKind::Other;
        }
        for (number, node) in outline.nodes.iter().enumerate() {
            let content = || self.xml_content(node.content.clone()).trimmed();
            match (&text[node.name.clone()], key_of(number), node.parent.and_then(key_of)) {
                ("key", _, Some("frames")) | ("string", _, Some("aliases")) => self.region(&content()),
                ("string", Some("textureFileName" | "realTextureFileName"), _) => {
                    self.page(Some(content()), Role::Page);
                }
                _ => {}
            }
        }
        if self.facts.strings.is_empty() {
            self.page(None, Role::Page);
        }
        FileKind::Atlas
    }

    pub(super) fn json_atlas(&mut self, root: &Json) -> FileKind {
        let mut kind = FileKind::Other;
        for page in root.get("textures").and_then(Json::as_array).unwrap_or(std::slice::from_ref(root)) {
            let names = match page.get("frames").map(|frames| &frames.value) {
                Some(JsonValue::Object(frames)) if frames.iter().all(|it| it.json.get("frame").is_some()) => {
                    frames.iter().map(|frame| frame.name_span).collect()
                }
                Some(JsonValue::Array(frames)) if frames.iter().all(|it| it.get("frame").is_some()) => {
                    frames.iter().filter_map(|frame| Some(frame.get("filename")?.span)).collect::<Vec<_>>()
                }
                _ => continue,
            };
            kind = FileKind::Atlas;
            let meta = page.get("meta").unwrap_or(page);
            let image = meta.get("image").filter(|image| image.as_str().is_some());
            self.page(image.map(|image| self.json_string(image.span.range())), Role::NearFile);
            let tags = meta.get("frameTags").and_then(Json::as_array).unwrap_or_default();
            for span in names.into_iter().chain(tags.iter().filter_map(|tag| Some(tag.get("name")?.span))) {
                self.region(&self.json_string(span.range()));
            }
        }
        kind
    }

    /// A line without a colon names a page or a region, and `key: value` lines follow it.
    pub(super) fn libgdx_atlas(&mut self) -> FileKind {
        let text = self.text;
        let mut blocks: Vec<(&str, Vec<(&str, &str)>)> = Vec::new();
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            match (line.split_once(':'), blocks.last_mut()) {
                (Some((key, value)), Some((_, fields))) => fields.push((key.trim(), value.trim())),
                (Some(_), None) => {}
                (None, _) => blocks.push((line, Vec::new())),
            }
        }
        let is_region = |fields: &[(&str, &str)]| fields.iter().any(|(key, _)| matches!(*key, "xy" | "bounds"));
        if !blocks.iter().any(|(_, fields)| is_region(fields)) {
            return FileKind::Other;
        }
        for (name, fields) in &blocks {
            let written = self.excerpt(range_in(text, name)).quoted(Quoting::Raw(':'));
            let index = fields.iter().find(|(key, _)| *key == "index").and_then(|(_, it)| it.parse::<u32>().ok());
            match (is_region(fields), index) {
                (false, _) => self.page(Some(written), Role::NearFile),
                (true, None) => self.region(&written),
                (true, Some(index)) => {
                    let start = written.span().start;
                    self.define(SymbolKind::Region, format!("{name}_{index}").into(), start..start, None);
                }
            }
        }
        FileKind::Atlas
    }

    pub(super) fn bitmap_font(&mut self) -> FileKind {
        let text = self.text;
        if text.trim_start().starts_with('<') {
            for node in Outline::of_xml(text).nodes.iter().filter(|node| &text[node.name.clone()] == "page") {
                self.page(self.xml_attribute(node, "file"), Role::NearFile);
            }
            return FileKind::BitmapFont;
        }
        let pages = text.split(['\n', '\r']).filter(|line| line.trim_start().starts_with("page"));
        for (_, value) in pages.filter_map(|line| line.split_once("file=")) {
            let (end, value) = value.strip_prefix('"').map_or((' ', value), |quoted| ('"', quoted));
            let name = value.split(end).next().unwrap_or(value);
            self.page(Some(self.excerpt(range_in(text, name)).quoted(Quoting::Raw(end))), Role::NearFile);
        }
        FileKind::BitmapFont
    }
}
