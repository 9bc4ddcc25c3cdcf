//! The parts of the program that a page downloads only if it needs them. `bin/bindings/parts.rs` cuts them off after
//! linking, and `parts.js` loads them.

use std::collections::BTreeSet;

use maodian::files::{Archive, Vfs, extension};
use wasm_bindgen::prelude::*;

/// Larger text files are not searched. What they need is loaded when it is first used.
const MOST_TEXT_BYTES: u64 = 4 << 20;

#[wasm_bindgen(raw_module = "./parts.js")]
extern "C" {
    #[wasm_bindgen(js_name = needPart)]
    fn need_part(number: u32) -> bool;
}

/// What a program that has been cut calls before it enters a part. Returns whether the part is there.
#[unsafe(no_mangle)]
extern "C" fn maodian_need_part(number: u32) -> u32 {
    need_part(number).into()
}

/// The names of the parts that a pack or a zip looks likely to use. If it can't be read there are none, and opening
/// it tells why.
#[wasm_bindgen]
pub fn parts_for(bytes: Vec<u8>) -> Vec<String> {
    let Ok(files) = Archive::from_bytes("", bytes).map(Vfs::from) else { return Vec::new() };
    let mut parts = BTreeSet::new();
    for path in files.walk().unwrap_or_default() {
        match extension(&path).as_str() {
            "dds" | "ktx2" => parts.extend(["gpu-textures"]),
            "gif" => parts.extend(["gif"]),
            "jpeg" | "jpg" => parts.extend(["jpeg"]),
            "svg" => parts.extend(["svg"]),
            "tga" => parts.extend(["tga"]),
            "webp" => parts.extend(["webp"]),
            "atlas" | "fnt" | "ftl" | "json" | "lua" | "plist" | "toml" | "xml" => {
                if let Ok(file) = files.read_at_most(&path, MOST_TEXT_BYTES) {
                    parts.extend(parts_for_text(&file.bytes));
                }
            }
            _ => {}
        }
    }
    parts.into_iter().map(String::from).collect()
}

fn parts_for_text(bytes: &[u8]) -> impl Iterator<Item = &'static str> {
    let text = String::from_utf8_lossy(bytes);
    let declaration = text.strip_prefix("<?xml").and_then(|rest| Some(rest.split_once("?>")?.0.to_ascii_lowercase()));
    let declares_other = declaration.is_some_and(|words| words.contains("encoding") && !words.contains("utf-8"));
    let is_utf_8 = str::from_utf8(bytes).is_ok();
    let needs_dictionary = |letter| matches!(u32::from(letter), 0xE00..=0xEFF | 0x1000..=0x109F | 0x1780..=0x17FF);
    let needs = [
        ("dictionaries", is_utf_8 && text.contains(needs_dictionary)),
        ("encodings", declares_other || !is_utf_8),
        ("icons", ["Icon", "icon=", "icon ="].iter().any(|sign| text.contains(sign))),
    ];
    needs.into_iter().filter_map(|(part, is_needed)| is_needed.then_some(part))
}
