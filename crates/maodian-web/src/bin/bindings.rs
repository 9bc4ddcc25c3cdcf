//! usage: web-bindings MODULE.wasm FOLDER

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: web-bindings MODULE.wasm FOLDER".into()) };
    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    generator.input_path(module).out_name("bindings").web(true)?.typescript(true).remove_name_section(true);
    Ok(generator.omit_default_module_path(false).generate(folder)?)
}
