//! Cuts fonts down to the characters that are needed.

use std::collections::{BTreeSet, HashMap};
use std::error::Error;
use std::panic::catch_unwind;

use maodian_core::text::{Flow, FontData, GlyphImage, TextStyle, TextSystem};
use maodian_index::FileKind;
use maodian_markup::{Diagnostic, Diagnostics};
use maodian_vfs::{Memory, Vfs};
use skera::{DEFAULT_DROP_TABLES, Plan, SubsetFlags};
use skrifa::outline::autohint::SCRIPT_CLASSES;
use subsetter::GlyphRemapper;
use write_fonts::FontBuilder;
use write_fonts::read::collections::IntSet;
use write_fonts::read::{FileRef, FontRef};
use write_fonts::types::{GlyphId, Tag};

use crate::SubsetFont;
use crate::contents::Contents;

type Failure = Box<dyn Error>;

const CFF: Tag = Tag::new(b"CFF ");
/// Tables that name glyphs by number and that can only be copied whole: old-style kerning and 1-bit strikes.
const COPIED_TABLES: [Tag; 3] = [Tag::new(b"kern"), Tag::new(b"EBDT"), Tag::new(b"EBLC")];
/// Tables that the text needs, but that neither subsetter reads.
const UNSUPPORTED_TABLES: [Tag; 3] = [Tag::new(b"CFF2"), Tag::new(b"morx"), Tag::new(b"VARC")];
/// How many characters, spread over those that are kept, are drawn with both fonts and compared.
const COMPARED_CHARACTERS: usize = 500;

/// Mounts a subset over each scalable font, but for those that `include` names. One that can't be made is a warning.
pub(crate) fn replace_fonts(
    files: &mut Vfs,
    contents: &Contents,
    characters: &BTreeSet<char>,
    faults: &mut Diagnostics,
) -> Vec<SubsetFont> {
    let mut subsets = Memory::new();
    let mut report = Vec::new();
    for font in contents.files.iter().filter(|file| file.kind == FileKind::Font && !file.is_included) {
        // The packer reports a file that it can't read.
        let Ok(file) = files.read(&font.path) else { continue };
        match checked_subset(&file.bytes, characters) {
            Ok(subset) if subset.len() < file.bytes.len() => {
                let bytes_before = file.bytes.len();
                let bytes_after = subset.len();
                report.push(SubsetFont { path: font.path.clone(), bytes_before, bytes_after });
                subsets = subsets.with(&font.path, subset);
            }
            Ok(_) => {}
            Err(cause) => {
                let warning = format!("`{}` is packed whole, as it can't be subset: {cause}", font.path);
                faults.push(Diagnostic::warning(warning));
            }
        }
    }
    files.mount(subsets);
    report
}

fn checked_subset(file: &[u8], characters: &BTreeSet<char>) -> Result<Vec<u8>, Failure> {
    // The subsetters trust a font's offsets more than the renderer does.
    let subset = catch_unwind(|| subset_file(file, characters)).map_err(|_| "it is malformed")??;
    let sample: String = characters.iter().step_by(characters.len().div_ceil(COMPARED_CHARACTERS).max(1)).collect();
    // With spaces between, no marks or letters combine in ways that the project's text doesn't.
    let sample: String = sample.chars().flat_map(|character| [character, ' ']).collect();
    if drawn(file, &sample)? != drawn(&subset, &sample)? {
        return Err("its glyphs would change".into());
    }
    Ok(subset)
}

/// Each glyph's position and image.
fn drawn(file: &[u8], text: &str) -> Result<Vec<(f32, f32, Option<GlyphImage>)>, Failure> {
    let mut system = TextSystem::new();
    system.set_system_fonts(false);
    let mut style = TextStyle::new(16.0);
    style.font = Some(system.add_font(FontData::new(file.to_vec()))?);
    let mut paragraph = system.shape(text, &style);
    system.layout(&mut paragraph, Flow::wrapping(None));
    Ok(paragraph.glyphs().map(|glyph| (glyph.x, glyph.y, system.rasterize(glyph.key, 0.0))).collect())
}

fn subset_file(file: &[u8], characters: &BTreeSet<char>) -> Result<Vec<u8>, Failure> {
    let unicodes: IntSet<u32> = characters.iter().copied().chain(hinting_references()).map(u32::from).collect();
    let fonts: Vec<_> = FileRef::new(file)?.fonts().collect::<Result<_, _>>()?;
    if let Some(tag) = UNSUPPORTED_TABLES.into_iter().find(|tag| fonts.iter().any(|font| has(font, *tag))) {
        return Err(format!("it has a `{tag}` table").into());
    }
    // A collection's fonts share their outlines, and go on doing so only if they all keep the same glyphs.
    let mut glyphs = IntSet::empty();
    let plans = loop {
        let plans: Vec<_> = fonts.iter().map(|font| plan(font, &unicodes, &glyphs)).collect();
        let known = glyphs.len();
        glyphs.extend(plans.iter().flat_map(Plan::old_to_new_glyph_mapping).map(|(old, _)| old));
        if fonts.len() == 1 || glyphs.len() == known {
            break plans;
        }
    };
    let mut faces = Vec::new();
    for ((font, plan), index) in fonts.iter().zip(&plans).zip(0..) {
        let face = skera::subset_font(font, plan)?;
        faces.push(if has(font, CFF) { with_cff_outlines(&face, file, index, plan)? } else { face });
    }
    if faces.len() == 1 { Ok(faces.remove(0)) } else { collection(&faces) }
}

/// The characters that the auto-hinter measures a font by. Without them, the others would be drawn differently.
fn hinting_references() -> impl Iterator<Item = char> {
    let texts =
        SCRIPT_CLASSES.iter().flat_map(|script| script.blues.iter().map(|zone| zone.0).chain([script.std_chars]));
    texts.flat_map(str::chars)
}

fn has(font: &FontRef, table: Tag) -> bool {
    font.table_data(table).is_some()
}

fn plan(font: &FontRef, unicodes: &IntSet<u32>, glyphs: &IntSet<GlyphId>) -> Plan {
    // Copying the tables that skera doesn't know also keeps the hinting programs.
    let mut flags = SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE
        | SubsetFlags::SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED
        | SubsetFlags::SUBSET_FLAGS_NAME_LEGACY
        | SubsetFlags::SUBSET_FLAGS_NO_PRUNE_UNICODE_RANGES;
    let mut dropped: IntSet<Tag> = DEFAULT_DROP_TABLES.iter().copied().chain([CFF]).collect();
    if !has(font, CFF) && COPIED_TABLES.into_iter().any(|table| has(font, table)) {
        flags |= SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS;
        dropped.remove_all(COPIED_TABLES);
    }
    // Every script, feature and name stays. The names hold the font's licence.
    let every_tag = IntSet::all();
    let every_name = IntSet::all();
    let every_language = IntSet::all();
    Plan::new(glyphs, unicodes, font, flags, &dropped, &every_tag, &every_tag, &every_name, &every_language)
}

/// skera can't subset PostScript outlines, which most Chinese fonts have, so another crate does that one table.
fn with_cff_outlines(subset: &[u8], file: &[u8], index: u32, plan: &Plan) -> Result<Vec<u8>, Failure> {
    let mut glyphs: Vec<_> = plan.old_to_new_glyph_mapping().collect();
    glyphs.sort_unstable_by_key(|(_, new)| *new);
    let glyphs: Vec<_> = glyphs.iter().map(|(old, _)| u16::try_from(old.to_u32())).collect::<Result<_, _>>()?;
    let outlines = subsetter::subset(file, index, &GlyphRemapper::new_from_glyphs(&glyphs))?;
    let table = FontRef::new(&outlines)?.table_data(CFF).ok_or("its outlines were lost")?;
    Ok(FontBuilder::new().add_raw(CFF, table.as_bytes()).copy_missing_tables(FontRef::new(subset)?).build())
}

/// Joins fonts into one `.ttc`: a header, each font's list of tables, and each distinct table once.
fn collection(faces: &[Vec<u8>]) -> Result<Vec<u8>, Failure> {
    const HEADER_BYTES: usize = 12;
    const RECORD_BYTES: usize = 16;
    let word = |number: usize| u32::try_from(number).map(u32::to_be_bytes);
    let fonts: Vec<_> = faces.iter().map(|face| FontRef::new(face)).collect::<Result<_, _>>()?;
    let list_bytes = |font: &FontRef| HEADER_BYTES + RECORD_BYTES * font.table_directory().table_records().len();
    let lists_start = HEADER_BYTES + 4 * fonts.len();
    let tables_start = lists_start + fonts.iter().map(list_bytes).sum::<usize>();

    let mut header = [*b"ttcf", [0, 1, 0, 0], word(fonts.len())?].concat();
    let mut lists = Vec::new();
    let mut tables = Vec::new();
    let mut offsets = HashMap::new();
    for (face, font) in faces.iter().zip(&fonts) {
        header.extend(word(lists_start + lists.len())?);
        lists.extend_from_slice(&face[..HEADER_BYTES]);
        for record in font.table_directory().table_records() {
            let table = font.table_data(record.tag()).ok_or("a table was lost")?.as_bytes();
            let offset = *offsets.entry(table).or_insert_with(|| {
                let offset = tables_start + tables.len();
                tables.extend_from_slice(table);
                tables.resize(tables.len().next_multiple_of(4), 0);
                offset
            });
            let fields =
                [record.tag().to_be_bytes(), record.checksum().to_be_bytes(), word(offset)?, word(table.len())?];
            lists.extend(fields.concat());
        }
    }
    Ok([header, lists, tables].concat())
}
