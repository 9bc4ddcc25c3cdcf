//! XML and JSON layouts in any encoding: checked, opened, used and closed.
#![no_main]

use maodian_vfs::Memory;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut ui, path) = (maodian_fuzz::ui(), if bytes.starts_with(b"{") { "main.json" } else { "main.xml" });
    ui.files_mut().mount(Memory::new().with(path, bytes));
    match ui.open(path) {
        Ok(_) => maodian_fuzz::exercise(&mut ui),
        Err(error) => drop((error.to_string(), ui.check(path).to_string())),
    }
    maodian_fuzz::clear(&mut ui);
});
