//! Decides which code and data can leave the main module.
//!
//! A part has *entrances*: functions that are never inlined. It takes whatever can be reached only through them. So
//! nothing of a part is used before one of its entrances has been called, and that call loads it.

use std::collections::BTreeSet;
use std::ops::Range;

use wasmparser::ExternalKind;

use crate::Result;
use crate::linked::Program;

/// Each part's name and entrances, in the order of the list in `parts.js`.
const PARTS: &[(&str, &[&str])] = &[
    ("dictionaries", &["maodian_text::shape::breaks::dictionary::look_up"]),
    ("encodings", &["maodian_markup::decode::transcode", "maodian_vfs::zip_names::from_gbk"]),
    ("gif", &["maodian_sprites::decoders::gif", "maodian_sprites::decoders::gif_frames"]),
    (
        "gpu-textures",
        &[
            "maodian_sprites::gpu_texture::decode",
            "maodian_sprites::gpu_texture::load",
            "maodian_sprites::gpu_texture::stated_size",
        ],
    ),
    ("icons", &["maodian_widgets::icon::set::font", "maodian_widgets::icon::set::glyph"]),
    ("jpeg", &["maodian_sprites::decoders::jpeg"]),
    ("svg", &["maodian_sprites::svg::load", "maodian_sprites::svg::Svg::render"]),
    ("tga", &["maodian_sprites::decoders::tga"]),
    ("webp", &["maodian_sprites::decoders::webp", "maodian_sprites::decoders::webp_frames"]),
];

pub(crate) struct Part {
    pub(crate) name: &'static str,
    /// Each entrance, after the new slot in the table through which the main module calls it.
    pub(crate) entrances: Vec<(usize, usize)>,
    /// Its functions in order, with the entrances among them.
    pub(crate) functions: Vec<usize>,
    /// The main module's functions that it calls, in order.
    pub(crate) imports: Vec<usize>,
    /// The address of each stretch of its data, and where that is in the file.
    pub(crate) data: Vec<(usize, Range<usize>)>,
}

pub(crate) fn find(program: &Program) -> Result<Vec<Part>> {
    let entrances = PARTS.iter().map(|(_, paths)| paths.iter().map(|path| function_at(program, path)).collect());
    let entrances: Vec<Vec<usize>> = entrances.collect::<Result<_>>()?;
    let all_entrances = entrances.concat();
    let reached: Vec<_> = entrances.iter().map(|own| reach(program, own.clone(), &all_entrances)).collect();

    // What no part reaches stays, as does what two of them share, and all that those use.
    let is_for_one_part = |piece: usize| reached.iter().filter(|by_part| by_part[piece]).count() == 1;
    let roots =
        (0..program.pieces.len()).filter(|piece| *piece < program.imported_functions || !is_for_one_part(*piece));
    let exports = program.exports.iter().filter(|export| export.kind == ExternalKind::Func);
    let stays = reach(program, roots.chain(exports.map(|export| export.index as usize)).collect(), &all_entrances);

    // The linker lets equal constants overlap.
    let mut byte_stays = vec![false; program.bytes.len()];
    for (piece, _) in program.pieces.iter().zip(&stays).filter(|(_, stays)| **stays) {
        byte_stays[piece.bytes.clone()].fill(true);
    }

    let mut new_slots = program.table_size..;
    let mut parts = Vec::new();
    for (((name, _), entrances), reached) in PARTS.iter().zip(entrances).zip(reached) {
        let own = (0..program.pieces.len()).filter(|piece| reached[*piece] && !stays[*piece]);
        let (functions, data): (Vec<usize>, Vec<usize>) = own.partition(|piece| program.is_function(*piece));
        let calls = functions.iter().flat_map(|function| program.references_in(*function)).filter(|it| it.is_call);
        let imports: BTreeSet<usize> = calls.map(|call| call.piece).collect();
        parts.push(Part {
            name,
            entrances: entrances.into_iter().zip(&mut new_slots).map(|(function, slot)| (slot, function)).collect(),
            imports: imports.into_iter().filter(|function| functions.binary_search(function).is_err()).collect(),
            functions,
            data: stretches(program, data, &byte_stays),
        });
    }
    Ok(parts)
}

/// The function with this path in Rust.
pub(crate) fn function_at(program: &Program, path: &str) -> Result<usize> {
    // A mangled name holds the crate's name as it is, and that is quicker to test.
    let crate_name = path.split("::").next().unwrap_or(path);
    let is_it = |name: &str| {
        name.contains(crate_name) && format!("{:#}", rustc_demangle::demangle(name)).replace(['<', '>'], "") == path
    };
    let found = program.function_names.iter().find(|(name, _)| is_it(name));
    Ok(found.ok_or_else(|| format!("the program has no function `{path}`: was it renamed, or inlined?"))?.1)
}

/// Whether each piece can be reached from `starts`, without going through an entrance.
fn reach(program: &Program, mut starts: Vec<usize>, entrances: &[usize]) -> Vec<bool> {
    let mut is_reached = vec![false; program.pieces.len()];
    while let Some(piece) = starts.pop() {
        if !std::mem::replace(&mut is_reached[piece], true) {
            let used = program.references_in(piece).iter().map(|reference| reference.piece);
            starts.extend(used.filter(|piece| !is_reached[*piece] && !entrances.contains(piece)));
        }
    }
    is_reached
}

/// Joins the pieces of data that touch, and leaves out those that overlap what stays.
fn stretches(program: &Program, mut pieces: Vec<usize>, byte_stays: &[bool]) -> Vec<(usize, Range<usize>)> {
    pieces.sort_by_key(|piece| program.pieces[*piece].bytes.start);
    let mut stretches: Vec<(usize, Range<usize>)> = Vec::new();
    for piece in pieces.into_iter().map(|piece| &program.pieces[piece]) {
        if piece.bytes.is_empty() || byte_stays[piece.bytes.clone()].contains(&true) {
            continue;
        }
        match stretches.last_mut() {
            Some((_, last)) if piece.bytes.start <= last.end => last.end = last.end.max(piece.bytes.end),
            _ => stretches.extend(piece.address.map(|address| (address, piece.bytes.clone()))),
        }
    }
    stretches
}
