//! Typing and keys.

use super::*;

#[test]
fn types_and_deletes_at_the_caret() {
    let mut h = edit(r#"text="ad""#);
    let events = h.record("e", &["change", "submit"]);
    h.key("left");
    h.type_text("bc");
    assert_eq!((h.text("e"), caret(&mut h)), ("abcd".into(), 3));
    keys(&mut h, "backspace delete delete enter");
    assert_eq!(h.text("e"), "ab");
    let events = events.take();
    assert_eq!(events.iter().map(|event| &*event.name).collect::<Vec<_>>(), ["change", "change", "change", "submit"]);
    assert_eq!(events[3].field("text"), &"ab".into());
}

#[test]
fn a_joined_emoji_is_crossed_selected_and_deleted_whole() {
    let family = "👨\u{200D}👩\u{200D}👧";
    let mut h = edit("");
    h.allow_diagnostics().type_text(&format!("a{family}e\u{301}"));
    h.key("left");
    assert_eq!(caret(&mut h), 6);
    h.key("shift+left");
    assert_eq!(selected(&mut h), family);
    keys(&mut h, "right backspace");
    assert_eq!(h.text("e"), "ae\u{301}");
    h.key("delete");
    assert_eq!(h.text("e"), "a");
}

#[test]
fn moves_and_deletes_by_words() {
    let mut h = edit(r#"text="one two, three""#);
    h.key("ctrl+left");
    assert_eq!(caret(&mut h), 9);
    h.key("ctrl+shift+left");
    assert_eq!(selected(&mut h), "two, ");
    keys(&mut h, "end ctrl+backspace home ctrl+delete");
    assert_eq!(h.text("e"), " two, ");
}

#[test]
fn vertical_moves_keep_their_column_across_a_short_paragraph() {
    let mut h = edit(r#"multiline="true" text="一二三四&#10;五&#10;六七八九" caret="3""#);
    let carets = ["down", "down", "down", "up", "up", "up"].map(|key| (h.key(key), caret(&mut h)).1);
    assert_eq!(carets, [6, 10, 11, 6, 3, 0]);
    keys(&mut h, "end right");
    assert_eq!(caret(&mut h), 5);
    keys(&mut h, "left enter");
    assert_eq!(h.text("e"), "一二三四\n\n五\n六七八九");
}

#[test]
fn arrows_follow_the_screen_in_mixed_directions() {
    let mut h = edit("");
    h.allow_diagnostics().type_text("ab אבג cd");
    h.key("home");
    let places: Vec<f32> = (0..9).map(|_| (h.key("right"), caret_rect(&h)[0]).1).collect();
    assert!(places.windows(2).all(|pair| pair[0] < pair[1]), "{places:?}");
    h.set("e", "multiline", true);
    h.set("e", "text", "אב\nגד");
    h.set("e", "caret", 0);
    let carets = [(); 4].map(|()| (h.key("left"), caret(&mut h)).1);
    assert_eq!(carets, [1, 2, 3, 4]);
}

#[test]
fn cuts_copies_and_pastes() {
    let mut h = edit(r#"text="one two""#);
    keys(&mut h, "ctrl+shift+left ctrl+x home ctrl+v");
    assert_eq!(h.text("e"), "twoone ");
    h.ui.clipboard().write("a\r\nb\u{7}\n");
    keys(&mut h, "ctrl+a shift+insert");
    assert_eq!(h.text("e"), "a b");
}

#[test]
fn undoes_a_word_at_a_time_and_restores_the_selection() {
    let mut h = edit("");
    "one two".chars().for_each(|letter| _ = h.type_text(&letter.to_string()));
    keys(&mut h, "ctrl+a delete ctrl+z");
    assert_eq!(selected(&mut h), "one two");
    h.key("ctrl+z");
    assert_eq!(h.text("e"), "one ");
    keys(&mut h, "ctrl+z ctrl+z ctrl+y ctrl+shift+z");
    assert_eq!(h.text("e"), "one two");
}

#[test]
fn follows_the_shortcuts_of_macos() {
    let mut h = edit(r#"shortcuts="mac" text="one two three""#);
    h.key("alt+backspace");
    assert_eq!(h.text("e"), "one two ");
    keys(&mut h, "cmd+z ctrl+a alt+right ctrl+k");
    assert_eq!(h.text("e"), "one");
    keys(&mut h, "cmd+shift+left cmd+c cmd+right cmd+v");
    assert_eq!(h.text("e"), "oneone");
}

#[test]
fn a_host_can_say_that_the_keyboard_is_a_macs() {
    let mut h = edit(r#"text="one two three""#);
    h.ui.set_mac_keyboard(true);
    h.key("alt+backspace");
    assert_eq!(h.text("e"), "one two ");
    h.ui.set_modifiers(maodian_core::Modifiers::META);
    let [reload, undo] = ['r', 'z'].map(maodian_core::Key::Char);
    assert_eq!([h.ui.key_down(reload), h.ui.offer_key(reload), h.ui.offer_key(undo)], [true, false, true]);
}

#[test]
fn limits_count_graphemes_or_bytes() {
    let mut h = edit(r#"max-length="3""#);
    h.allow_diagnostics().type_text("a👍🏽ed");
    h.type_text("\u{301}");
    assert_eq!(h.text("e"), "a👍🏽e\u{301}");
    let mut h = edit(r#"max-bytes="8""#);
    h.commit("你好吗");
    assert_eq!(h.text("e"), "你好");
    h.set("e", "text", "longer than the limit");
    h.type_text("x");
    h.key("backspace");
    assert_eq!(h.text("e"), "longer than the limi");
}

#[test]
fn filters_let_only_their_characters_in() {
    for (filter, typed, kept) in [
        (r#"accept="digits""#, "-1a２.3", "123"),
        (r#"accept="integer""#, "-1-2.3", "-123"),
        (r#"accept="number""#, "-1。2.3e", "-1.23"),
        (r#"accept="alphanumeric""#, "a_1 好!", "a1好"),
        (r#"accept="ascii""#, "a好!", "a!"),
        (r#"allow="a-c_-" deny="b""#, "abcd_-", "ac_-"),
    ] {
        let mut h = edit(filter);
        h.type_text(typed);
        assert_eq!(h.text("e"), kept, "{filter}");
        h.key("ctrl+a");
        h.type_text("\u{2603}");
        assert_eq!(selected(&mut h), kept, "a refused key leaves the selection");
    }
}

#[test]
fn a_password_shows_dots_and_stays_off_the_clipboard() {
    let [mut one, mut other] = ["ab 你", "wxyz"].map(|text| edit(&format!(r#"password="true" text="{text}""#)));
    assert!(screen(&mut one) == screen(&mut other));
    keys(&mut one, "ctrl+a ctrl+c ctrl+x");
    assert_eq!((one.ui.clipboard().read(), one.text("e")), (None, "ab 你".into()));
    keys(&mut one, "end left backspace");
    assert_eq!(one.text("e"), "ab你");
    assert_eq!(one.ui.text_request().map(|request| request.purpose), Some(maodian_core::TextPurpose::Password));
}

#[test]
fn a_read_only_field_is_only_selected_and_copied() {
    let mut h = edit(r#"read-only="true" text="code""#);
    h.type_text("x");
    h.preedit("ni");
    keys(&mut h, "backspace ctrl+a ctrl+x ctrl+v");
    assert_eq!((h.text("e"), h.ui.clipboard().read()), ("code".into(), Some("code".into())));
    assert_eq!(h.ui.text_request(), None);
}

#[test]
fn the_placeholder_shows_only_while_there_is_nothing_else() {
    let mut h = edit(r#"placeholder="Name""#);
    assert!(shown_part(&h, "placeholder").is_some());
    h.preedit("n");
    assert!(shown_part(&h, "placeholder").is_none());
    h.preedit("");
    assert!(shown_part(&h, "placeholder").is_some());
}

#[test]
fn the_caret_blinks_and_an_unfocused_field_sleeps() {
    let mut h = edit(r#"text="a""#);
    let before = shaped(&mut h);
    let phases = [0.3, 0.5, 0.5].map(|seconds| (h.wait(seconds), shown_part(&h, "caret").is_some()).1);
    assert_eq!((phases, shaped(&mut h)), ([true, false, true], before));
    h.wait(0.5);
    h.key("left");
    assert!(shown_part(&h, "caret").is_some());
    h.key("escape");
    h.wait(1.0);
    assert_eq!((h.ui.focused(), h.ui.sleep_time(), shown_part(&h, "caret")), (None, None, None));
}

#[test]
fn the_view_follows_the_caret() {
    let mut h = edit("");
    h.type_text(&hanzi(0, 30));
    assert_eq!((h.number("e", "scroll-x"), caret_rect(&h)[0]), (280.0, 200.0));
    h.key("home");
    assert_eq!(h.number("e", "scroll-x"), 0.0);
    let mut h = edit(r#"multiline="true" size="200 60""#);
    h.type_text("一\n二\n三\n四\n五");
    assert_eq!((h.number("e", "scroll-y"), caret_rect(&h)[1]), (40.0, 40.0));
    h.key("ctrl+home");
    assert_eq!(h.number("e", "scroll-y"), 0.0);
}

#[test]
fn an_auto_height_grows_with_the_lines() {
    let mut h = edit(r#"multiline="true" min-lines="2" max-size="auto 80""#);
    let heights = ["一", "\n二\n三", "\n四\n五"].map(|text| (h.type_text(text), h.rect("e")[3]).1);
    assert_eq!(heights, [40.0, 60.0, 80.0]);
    assert_eq!(caret_rect(&h)[1], 60.0);
}

#[test]
fn edits_reach_bound_data_as_plain_text() {
    let mut h = harness();
    h.ui.set_data("name", "a").unwrap();
    h.open(r#"<Edit id="e" text="{name}"/>"#);
    h.click("e");
    h.type_text("{name}[b]@x");
    h.key("left");
    h.type_text("!");
    assert_eq!(h.ui.data("name"), "a{name}[b]@!x".into());
    h.ui.set_data("name", "new").unwrap();
    assert_eq!(h.text("e"), "new");
}

#[test]
fn a_focused_field_gets_keys_before_shortcuts() {
    let mut h = edit(r#"undo="false""#);
    let shortcuts = h.record("e", &["key"]);
    assert!(["delete", "i", "space", "ctrl+s", "ctrl+z", "up"].into_iter().all(|key| h.key(key)));
    let heard: Vec<_> = shortcuts.take().iter().map(|event| event.field("key").to_string()).collect();
    assert_eq!(heard, ["s", "z", "up"]);
}

#[test]
fn tab_selects_the_next_field_or_indents() {
    let mut h = open(r#"<Edit id="a"/><Edit id="e" text="old"/><Edit id="code" multiline="true" indent="  "/>"#);
    keys(&mut h, "tab tab");
    assert_eq!(selected(&mut h), "old");
    keys(&mut h, "tab tab");
    assert_eq!((h.text("code"), selected(&mut h)), ("  ".into(), String::new()));
}

#[test]
fn a_handler_may_rewrite_or_remove_its_field() {
    let mut h = edit(r#"text="AC" caret="1""#);
    let e = h.find("e");
    h.ui.on(e, "change", |ui, event| ui.set(event.target, "text", event.field("text").to_string().to_uppercase()))
        .unwrap();
    h.ui.on(e, "submit", |ui, event| ui.remove(event.target)).unwrap();
    h.type_text("b");
    assert_eq!((h.text("e"), caret(&mut h)), ("ABC".into(), 2));
    h.key("enter");
    assert_eq!((h.ui.is_alive(e), h.ui.text_request()), (false, None));
}

#[test]
fn text_that_overflows_is_cut_inside_the_border() {
    let attributes =
        r#"pos="10 10" size="100 50" border="2 red" radius="0" ring="none" scroll-bars="never" blink="0s""#;
    let mut h = edit(&format!(r#"multiline="true" {attributes} text="{}" caret="0""#, hanzi(40, 60)));
    h.set("e", "scroll-y", 9);
    assert_eq!(h.rect(h.part("e", "content")), [10.0, 1.0, 100.0, 50.0]);
    assert!([10, 58].into_iter().all(|y| crop(&mut h, [10, y, 100, 2]) == [[255, 0, 0, 255]; 200]));
    assert!([0, 60].into_iter().all(|y| crop(&mut h, [0, y, 120, 10]) == [[0; 4]; 1200]));
    h.set("e", "border", "900 red");
    assert_eq!(h.rect(h.part("e", "content")), [10.0, 1.0, 100.0, 50.0]);
}

#[test]
fn fields_and_views_with_nothing_to_scroll_share_one_draw() {
    let h = open(
        r#"<Panel layout="column"><Edit text="一二三四五六七八九十一二三四五六七八九十" width="100"/><RichText markup="a"/>
             <Edit multiline="true" text="b"/><ScrollView height="40"><Label text="c"/></ScrollView><List count="2"/>
           </Panel>"#,
    );
    assert_eq!(h.stats().draw_calls, 1);
}

#[test]
fn parts_take_a_skin() {
    let mut h = open(
        r#"<Style name="skin"><Part name="caret" width="4" background="red"/><Part name="selection" background="lime"/></Style>
           <Edit id="e" style="skin" padding="0" size="200 20" text="　　　　"/>"#,
    );
    h.click("e");
    assert_eq!(h.pixel(67, 10), [255, 0, 0, 255]);
    h.key("ctrl+a");
    assert_eq!(h.pixel(30, 10), [0, 255, 0, 255]);
}
