use maodian_lua::{API, EntryKind, LibraryKind};
use maodian_markup::Source;

use crate::{Scripted, open};

#[test]
fn every_described_function_exists() {
    let mut test = open(r#"<Button id="b" size="40 40" on-click="seen = event"/>"#);
    test.click("b");
    let mut script = String::from("local Widget, Event, Handle = ui.find('b'), seen, ui.after(1, print)\n");
    script += "local Animation = Widget:tween({ opacity = 0 }, 1)\n";
    for library in API {
        for entry in library.entries.iter().filter(|entry| entry.kind == EntryKind::Function) {
            let holder = if library.kind == LibraryKind::Globals { "_ENV" } else { library.name };
            script += &format!("assert(type({holder}.{0}) == 'function', '{holder}.{0}')\n", entry.name);
        }
    }
    maodian_lua::play(&mut test.ui, &Source::new("api.lua", script)).unwrap();
}

#[test]
fn every_function_is_described() {
    let mut test = open("");
    let names = test.lua("local names = {} for name in pairs(ui) do names[#names + 1] = name end return names");
    let library = API.iter().find(|library| library.name == "ui").unwrap();
    assert!(names.as_list().unwrap().iter().all(|name| library.entry(name.as_str().unwrap()).is_some()), "{names}");
}

#[test]
fn entries_are_well_formed() {
    for library in API {
        for entry in library.entries {
            assert!(entry.doc.ends_with('.'), "{}", entry.name);
            assert!(entry.signature.lines().all(|form| form.starts_with('(') == (entry.kind == EntryKind::Function)));
            assert_eq!(library.entries.iter().filter(|other| other.name == entry.name).count(), 1, "{}", entry.name);
        }
    }
}

#[test]
fn no_argument_makes_a_function_panic() {
    let mut test = open("");
    test.allow_diagnostics();
    let calls = test.lua(
        r#"
        local gone = ui.create("Panel") gone:remove()
        local values = { false, 0, -1, 1 << 62, math.mininteger, 0/0, 1e308, "", "\255", "Panel", {}, { 1, 2 }, { {} },
          print, gone, ui.data, bind("("), coroutine.create(print) }
        local functions, calls = {}, 0
        for name, f in pairs(ui) do if name ~= "close" then functions[#functions + 1] = f end end
        for name in ("find add insert set set_state has_state on off emit tween play timeline"):gmatch("%S+") do
          functions[#functions + 1] = function(...) local w = ui.create("Panel") return w[name](w, ...) end
        end
        return function()
          local f = table.remove(functions)
          if not f then return calls end
          for i = 0, #values do for j = 0, #values do
            local ok, problem = pcall(f, values[i], values[j])
            assert(ok or type(problem) == "string")
            calls = calls + 1
          end end
        end"#,
    );
    let step = maodian_core::Function::from_value(&calls).unwrap();
    let total = std::iter::repeat_with(|| step.call(&mut test.ui, &[]).unwrap()).find_map(|calls| calls.as_int());
    assert!(total.unwrap() > 5000);
}
