//! Turns the linked program into what a page loads: the main module with its JavaScript, and the parts.
//!
//! usage: web-bindings MODULE.wasm FOLDER
//!
//! The module must be linked with `--emit-relocs`. With `MAODIAN_NAMES` set, the main module keeps its functions'
//! names, for a profiler.

mod linked;
mod parts;
mod write;

use std::path::Path;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: web-bindings MODULE.wasm FOLDER".into()) };
    let bytes = fs::read(module)?;
    let program = linked::Program::read(&bytes)?;
    let parts = parts::find(&program)?;

    for part in &parts {
        fs::write(Path::new(folder).join(format!("bindings_{}.wasm", part.name)), write::part(&program, part))?;
    }

    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    generator.input_bytes("bindings", write::main(&program, &parts)?).out_name("bindings");
    generator.web(true)?.typescript(true).omit_default_module_path(false);
    generator.remove_name_section(env::var_os("MAODIAN_NAMES").is_none()).generate(folder)?;
    import_system_calls(&Path::new(folder).join("bindings.js"))
}

/// Lua's C library imports its system calls by a name that neither a browser nor a bundler could resolve.
fn import_system_calls(script: &Path) -> Result<()> {
    const IMPORT: &str = r#"from "wasi_snapshot_preview1""#;
    let text = fs::read_to_string(script)?;
    if !text.contains(IMPORT) {
        return Err(format!("the bindings have no `{IMPORT}`").into());
    }
    Ok(fs::write(script, text.replace(IMPORT, r#"from "./wasi.js""#))?)
}
