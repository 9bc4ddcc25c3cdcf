use maodian_core::Diagnostic;

use crate::{Scripted, assert_has, harness, line_of, open};

fn fault_of(script: &str) -> Diagnostic {
    let mut test = harness();
    test.allow_diagnostics()
        .open(&format!("<Layout>\n<Label id='a'/>\n<Script><![CDATA[\n{script}\n]]></Script></Layout>"));
    test.fault()
}

#[test]
fn an_error_in_cdata_shows_the_files_line() {
    let fault = fault_of("local t\n  print(t.x)");
    assert_eq!(fault.message(), "attempt to index a nil value (local 't')");
    assert_has(&fault.to_string(), "main.xml:5:3");
    assert_has(&fault.to_string(), "print(t.x)");
}

#[test]
fn every_kind_of_error_has_a_place() {
    for (script, message) in [
        ("error('plain', 0)", "plain"),
        ("error({ message = 'tabled' })", "tabled"),
        ("error(setmetatable({}, { __tostring = function() return 'shown' end }))", "shown"),
        ("error()", "the script raised a nil value"),
        ("assert(false)", "assertion failed!"),
        ("ui.find('a').size = 'big'", "invalid `size`"),
        ("ui.find()", "bad argument #1 to `find`: expected a string, found nil"),
        ("ui.find('a').remove()", "`remove` needs its widget"),
        ("table.insert(nil, 1)", "bad argument #1 to 'insert'"),
        ("ui.open('none.xml')", "none.xml"),
    ] {
        let fault = fault_of(&format!("\n{script}"));
        assert_eq!(line_of(&fault), "main.xml:5", "{script}");
        assert_has(fault.message(), message);
    }
}

#[test]
fn the_line_is_where_it_happened_and_callers_are_noted() {
    let fault = fault_of("local function inner()\n  error('deep')\nend\ninner()");
    assert_eq!((line_of(&fault).as_str(), fault.message()), ("main.xml:5", "deep"));
    assert_eq!(fault.notes().map(|(place, _)| place.line()).collect::<Vec<_>>(), [7]);
    assert_eq!(line_of(&fault_of("local function f() error('yours', 2) end\nf()")), "main.xml:5");
    let fault = fault_of("local f = coroutine.wrap(function()\n  error('inside')\nend)\nf()");
    assert_eq!((line_of(&fault).as_str(), fault.message()), ("main.xml:5", "inside"));
}

#[test]
fn misspelt_names_get_suggestions() {
    for (script, help) in [
        ("function submit() end sumbit()", "`submit`"),
        ("ui.fnid('a')", "`find`"),
        ("ui.find('a').font_szie = 3", "`font_size`"),
        ("ui.find('a'):remvoe()", "`remove`"),
        ("ui.create('Lable')", "`Label`"),
        ("ui.find('a'):on('clikc', print)", "`click`"),
        ("host.quit()", "registered no function `quit`"),
    ] {
        assert_has(&fault_of(script).helps().collect::<String>(), help);
    }
}

#[test]
fn pcall_gets_the_apis_errors_as_strings() {
    let mut test = open("<Script>\nfunction bad() ui.create('Nothing') end</Script>");
    assert_has(&test.lua("select(2, pcall(bad)) .. ''").to_string(), "main.xml:2: ");
}

#[test]
fn syntax_errors_are_found_without_running_anything() {
    let mut test = harness();
    let layout = "<Layout>\n<Button on-click='if a != b then end'/>\n<Script><![CDATA[\nui.data.ran = true\nif true then\n\n]]></Script>\n</Layout>";
    let faults: Vec<_> = test.ui.check_text("main.xml", layout).into_iter().collect();
    assert_eq!(faults.len(), 2, "{faults:?}");
    assert_eq!(faults[0].place().unwrap().to_string(), "main.xml:2:24");
    assert_has(&faults[0].to_string(), "`~=`");
    assert_eq!(line_of(&faults[1]), "main.xml:7");
    assert_has(faults[1].message(), "to close 'if' at line 5)");
    assert!(test.ui.data("ran").is_nil());
}

#[test]
fn lines_hold_with_any_line_break_and_a_long_path() {
    let path = format!("{}/main.xml", "folder".repeat(20));
    for line_break in ["\n", "\r\n", "\r"] {
        let mut test = harness();
        let layout = ["<Layout>", "<Script>", "<![CDATA[", "error('here')", "]]></Script></Layout>"].join(line_break);
        test.allow_diagnostics().file(&path, layout).open_file(&path);
        let fault = test.fault();
        assert_eq!((line_of(&fault), fault.message()), (format!("{path}:4"), "here"));
    }
}

#[test]
fn a_script_file_is_named_itself() {
    let mut test = harness();
    test.allow_diagnostics().file("ui/logic.lua", "\n\nerror('x')").open("<Script src='ui/logic.lua'/>");
    assert_eq!(line_of(&test.fault()), "ui/logic.lua:3");
}
