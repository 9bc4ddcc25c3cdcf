use maodian_core::{Error, Function, Value};

use crate::{Scripted, assert_has, line_of, open};

#[test]
fn messages_go_both_ways_with_64_bit_integers() {
    let mut test = open(
        "<Script>listener = ui.on('loot', function(v) ui.send('got', { id = v.id - 1, v.tags[2], 1.0 }) end)</Script>",
    );
    assert_eq!(test.ui.post("loot", Value::map([("id", i64::MAX.into()), ("tags", Value::list(["a", "b"]))])), 1);
    let expected = Value::from_fields([("id", Value::Int(i64::MAX - 1)), ("1", "b".into()), ("2", 1.0.into())]);
    assert_eq!(test.ui.take_messages()[0].value, expected);
    test.lua("listener:cancel()");
    assert_eq!(test.ui.post("loot", ()), 0);
}

#[test]
fn what_cannot_be_sent_is_refused() {
    let mut test = open("");
    assert_has(&test.failure("local t = {} t[1] = { t } ui.send('x', t)"), "contains itself");
    assert_has(&test.failure("local t = {} for i = 1, 999 do t = { t } end ui.send('x', t)"), "deeper than the limit");
    assert_has(&test.failure("ui.send('x', { [true] = 1 })"), "key must be");
    assert_has(&test.failure("ui.send('x', coroutine.running())"), "a coroutine");
    assert_has(&test.failure(r"ui.send('x', { ['a\255'] = 1 })"), "byte 2");
    assert!(test.ui.take_messages().is_empty());
}

#[test]
fn binary_strings_go_both_ways_unchanged() {
    let mut test = open(
        "<Label id='a' text='{packet}'/>
        <Script>
          function reverse(packet) return host.echo(packet):reverse() end
          ui.on('packet', function(packet) ui.send('answer', { body = packet .. string.pack('>I2', 0xFF00) }) end)
        </Script>",
    );
    test.ui.register_function("echo", |_, values| Ok(values[0].clone()));
    let mut every_byte: Vec<u8> = (0..=255).collect();
    let reversed = test.ui.call_script("reverse", &[Value::bytes(&every_byte)]).unwrap();
    every_byte.reverse();
    assert_eq!(reversed, Value::Bytes(every_byte.into()));
    assert_eq!(test.ui.call_script("reverse", &[Value::bytes(b"\0a")]).unwrap(), "a\0".into());

    test.ui.post("packet", Value::bytes(b"\x80"));
    assert_eq!(test.ui.take_messages()[0].value.field("body").as_bytes(), Some(&b"\x80\xFF\0"[..]));

    test.ui.set_data("packet", Value::bytes(b"a\xFF")).unwrap();
    assert_eq!(test.lua("ui.data.packet:byte(2)"), 255.into());
    assert_eq!(test.string("a", "text"), "a\u{FFFD}");
}

#[test]
fn the_game_and_scripts_call_each_other() {
    let mut test = open("<Label id='a'/><Script>function twice(n) return host.add(n, n) end</Script>");
    test.ui.register_function("add", |_, values| Ok(values.iter().filter_map(Value::as_int).sum::<i64>().into()));
    test.ui.register_function("apply", |ui, values| Function::from_value(&values[0]).unwrap().call(ui, &values[1..]));
    assert_eq!(test.ui.call_script("twice", &[21.into()]).unwrap(), 42.into());
    assert_eq!(test.lua("host.apply(function(w) return w.id .. twice(2) end, ui.find('a'))"), "a4".into());
    assert!(test.lua("host.none").is_nil());
    assert!(test.ui.call_script("none", &[]).is_err());
}

#[test]
fn a_host_functions_error_gets_the_scripts_line() {
    let mut test = open("<Script>\nfunction buy() host.buy() end</Script>");
    test.ui.register_function("buy", |_, _| Err(Error::new("no gold")));
    let error = test.ui.call_script("buy", &[]).unwrap_err();
    assert_eq!(line_of(error.diagnostics().iter().next().unwrap()), "main.xml:2");
    assert_eq!(test.lua("select(2, pcall(buy))"), "main.xml:2: no gold".into());
}

#[test]
fn a_function_keeps_its_identity_and_its_layout() {
    let mut test =
        open("<Label id='a' text='main'/><Script>function f() return ui.find('a').text end ui.data.f = f</Script>");
    assert_eq!(test.lua("ui.data.f == f"), true.into());
    test.file("b.xml", "<Layout><Label id='a' text='b'/><Script>ui.data.got = ui.data.f()</Script></Layout>")
        .open_file("b.xml");
    assert_eq!(test.ui.data("got"), "main".into());
}
