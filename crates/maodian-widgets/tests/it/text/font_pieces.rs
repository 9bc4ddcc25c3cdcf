//! A font that the host loads in pieces. The harness has no emoji, so the emoji font serves as a piece.

use maodian_core::text::test_emoji_font;

use super::*;

/// Each kind of text, with an emoji, below fifty labels that have none.
fn open_texts(h: &mut Harness) {
    let others = r#"<Label pos="300 0" text="Plain 一"/>"#.repeat(50);
    h.open(&format!(
        r#"{others}<Label id="e" text="😀"/><RichText pos="0 30" markup="[b]😁[/b]"/>
           <Edit pos="0 60" width="100" text="😀"/>"#
    ));
}

fn awaiting() -> Harness {
    let mut h = harness();
    h.ui.await_font_pieces();
    open_texts(&mut h);
    h
}

fn has_ink(h: &mut Harness) -> bool {
    let picture = h.render();
    (0..16).any(|x| (0..24).any(|y| picture.pixel(x, y)[3] > 0))
}

#[test]
fn a_piece_changes_only_the_widgets_that_waited_for_it() {
    let mut h = awaiting();
    let mut wanted = h.ui.take_wanted_characters();
    wanted.sort_unstable();
    assert_eq!(wanted, ['😀', '😁']);
    assert!(!has_ink(&mut h) && h.diagnostics().is_empty());

    h.ui.add_font_piece(test_emoji_font()).unwrap();
    let stats = h.frame();
    assert!(stats.laid_out < 10 && stats.painted < 10, "{stats:?}");
    assert!(has_ink(&mut h) && h.ui.take_wanted_characters().is_empty());

    let mut whole = harness();
    whole.ui.add_font(test_emoji_font()).unwrap();
    open_texts(&mut whole);
    assert!(h.render() == whole.render());

    h.ui.add_font_piece(test_emoji_font()).unwrap();
    assert_eq!(h.frame().painted, 0);
}

#[test]
fn a_character_that_is_given_up_is_a_box_until_a_piece_brings_it() {
    let mut h = awaiting();
    h.allow_diagnostics();
    assert!(h.ui.add_font_piece(b"<html>".to_vec()).is_err());
    h.ui.give_up_on_characters(&['😀']);
    h.frame();
    let warnings = h.diagnostics().to_string();
    assert!(has_ink(&mut h) && warnings.contains("U+1F600") && !warnings.contains("U+1F601"), "{warnings}");

    h.ui.add_font_piece(test_emoji_font()).unwrap();
    h.frame();
    let mut patient = awaiting();
    patient.ui.add_font_piece(test_emoji_font()).unwrap();
    patient.frame();
    assert!(h.render() == patient.render());
}
