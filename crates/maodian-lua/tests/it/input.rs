//! Drags, tooltips, navigation and rich text's tags.

use maodian_core::Value;

use crate::{Scripted, open};

#[test]
fn a_script_starts_reads_and_cancels_a_drag() {
    let mut test = open(
        r#"<Button id="a" size="40 40" on-press="self:start_drag({ id = 7 })"/>
           <Panel pos="100 0" size="40 40" on-drop="ui.data.got = event.data.id"/>"#,
    );
    test.drag([20.0, 20.0], [120.0, 20.0]);
    assert_eq!(test.ui.data("got"), 7.into());
    test.down([20.0, 20.0]);
    assert_eq!(test.lua("return ui.dragged.id == 7 and ui.cancel_drag() and ui.dragged == nil"), true.into());
}

#[test]
fn a_script_moves_the_focus_and_finds_the_tooltip() {
    let mut test = open(r#"<Button id="a" size="40 40"/><Button id="b" pos="100 0" size="40 40" tooltip="Bag"/>"#);
    assert_eq!(test.lua("ui.find('a'):focus(); ui.navigate('right'); return ui.focused.id"), "b".into());
    assert_eq!(test.lua("return ui.tooltip"), Value::Nil);
    test.wait(0.5);
    assert_eq!(test.lua("return ui.tooltip.text"), "Bag".into());
}

#[test]
fn a_script_defines_a_tag() {
    let mut test = open(
        r#"<RichText id="r" markup="[item=7]!"/>
           <Script>ui.define_tag("item", function(id) return "[b]Sword " .. id .. "[/b]" end)</Script>"#,
    );
    assert_eq!(test.text("r"), "Sword 7!");
}

#[test]
fn a_row_handler_fills_a_list_and_sees_its_index() {
    let mut test = open(
        r#"<List id="l" size="100 40" count="9" on-row="event.row.text = 'n' .. event.index">
             <Button height="20" on-click="ui.data.clicked = index"/>
           </List>"#,
    );
    assert_eq!(test.lua("local l = ui.find('l'); l:scroll_to_index(5, 'start'); return l.first_visible"), 5.into());
    test.click_at([50.0, 30.0]);
    assert_eq!((test.lua("return ui.find('l'):row(6).text"), test.ui.data("clicked")), ("n6".into(), 6.into()));
}
