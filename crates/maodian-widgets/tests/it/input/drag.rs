//! Drag and drop.

use maodian_core::{Cursor, Pointer, Value, WidgetId};

use super::*;

const BAG: &str = r#"<Panel id="bag" size="400 100" background="black">
    <Button id="sword" size="40 40" draggable="true" drag-data="{7}" drag-kind="item weapon">
      <Panel pos="10 10" size="20 20" background="red"/>
    </Button>
    <Panel id="hand" pos="100 0" size="40 40" accepts="weapon"/>
    <Panel id="head" pos="200 0" size="40 40" accepts="helmet"/>
  </Panel>"#;

/// The bag with the sword on its way, the ghost, and a log of `drop` and `drag-end`.
fn lifted() -> (Harness, WidgetId, Recording) {
    let mut h = open(BAG);
    let (start, log) = (h.record("bag", &["drag-start"]), h.record(h.ui.root(), &["drag-end", "click"]));
    ["hand", "head"].into_iter().for_each(|id| h.record_into(&log, id, &["drop"]));
    h.down([20.0, 20.0]);
    h.move_to([60.0, 60.0]);
    (h, start.take()[0].field("ghost").as_widget().unwrap(), log)
}

fn states(h: &Harness, id: &str) -> String {
    let all = ["dragging", "can-drop", "drop-target", "drop-refused"];
    all.into_iter().filter(|state| h.ui.has_state(h.find(id), state)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_drop_carries_the_payload_to_a_target_that_accepts_it() {
    let (mut h, ghost, log) = lifted();
    assert_eq!((h.rect(ghost), h.ui.dragged()), ([40.0, 40.0, 40.0, 40.0], Some(&7.into())));
    assert!(h.pixel(60, 60)[0] > 200);
    assert_eq!(["sword", "hand", "head"].map(|id| states(&h, id)), ["dragging", "can-drop", ""]);
    h.hover("head");
    assert_eq!((states(&h, "head"), h.ui.cursor()), ("drop-refused".into(), Some(Cursor::NotAllowed)));
    h.hover("hand");
    assert_eq!(states(&h, "hand"), "can-drop drop-target");
    assert!(h.up([120.0, 20.0]));
    let events = log.take();
    assert_eq!((events.len(), events[0].target, events[0].field("data")), (2, h.find("hand"), &7.into()));
    assert_eq!((events[0].field("from"), events[1].field("to")), (&h.find("sword").into(), &h.find("hand").into()));
    assert_eq!((["sword", "hand"].map(|id| states(&h, id)).concat(), h.ui.is_alive(ghost)), (String::new(), false));
}

#[test]
fn it_ends_refused_cancelled_or_over_the_world() {
    type Ending = fn(&mut Harness);
    let endings: [(Ending, [bool; 2]); 5] = [
        (|h| _ = h.up([220.0, 20.0]), [false, false]),
        (|h| _ = h.up([220.0, 250.0]), [false, true]),
        (|h| _ = h.key("escape"), [true, false]),
        (|h| _ = h.right_click("hand"), [true, false]),
        (|h| h.blur(), [true, false]),
    ];
    for (at, (ending, expected)) in endings.into_iter().enumerate() {
        let (mut h, ghost, log) = lifted();
        ending(&mut h);
        h.move_to([120.0, 20.0]);
        h.up([120.0, 20.0]);
        let events = log.take();
        assert_eq!((events.len(), &*events[0].name, events[0].field("to")), (1, "drag-end", &Value::Nil), "{at}");
        assert_eq!(["cancelled", "world"].map(|name| events[0].field(name).is_truthy()), expected, "{at}");
        assert!(!h.ui.is_alive(ghost));
    }
}

#[test]
fn a_drag_survives_the_loss_of_its_source_ghost_or_target() {
    for (lost, expected) in
        [("sword", "drop drag-end"), ("ghost", "drop drag-end"), ("hand", "drag-end"), ("bag", "drag-end")]
    {
        for cancels in [false, true] {
            let (mut h, ghost, log) = lifted();
            h.hover("hand");
            h.ui.remove(h.ui.find(lost).unwrap_or(ghost)).unwrap();
            h.move_to([121.0, 21.0]);
            assert_eq!(cancels && h.ui.cancel_drag(), cancels);
            h.up([121.0, 21.0]);
            let names = log.take_names().join(" ");
            assert_eq!((&*names, h.ui.dragged()), (if cancels { "drag-end" } else { expected }, None), "{lost}");
        }
    }
}

#[test]
fn a_handler_can_refuse_a_drop_and_a_small_move_is_still_a_click() {
    let mut h = open(BAG);
    let log = h.record("bag", &["click", "drop"]);
    h.drag([4.0, 20.0], [6.0, 21.0]);
    h.ui.on(h.find("hand"), "drag-enter", |_, event| {
        event.stop();
        Ok(())
    })
    .unwrap();
    h.drag([20.0, 20.0], [120.0, 20.0]);
    assert_eq!(heard(&h, &log), "click sword");
}

#[test]
fn the_game_can_start_a_drag_from_the_world() {
    let mut h = open(&BAG.replace(r#"accepts="weapon""#, r#"accepts="any""#));
    let log = h.record("hand", &["drop"]);
    assert!(!h.ui.start_drag(h.ui.root(), "loot") && !h.down([300.0, 250.0]) && h.ui.start_drag(h.ui.root(), "loot"));
    h.up([120.0, 20.0]);
    assert_eq!(log.take()[0].field("data"), &"loot".into());
}

const LIST: &str = r#"<List id="v" size="200 200" count="100">
    <Button height="40" draggable="true" drag-data="{index}" accepts="any">
      <DragGhost><Label size="60 20" text="n{index}"/></DragGhost>
    </Button>
  </List>"#;

#[test]
fn in_a_list_a_finger_scrolls_unless_it_has_rested() {
    let mut h = open(LIST);
    let log = h.record("v", &["drop"]);
    h.play(|player, ui| player.drag(ui, Pointer::Finger(1), [100.0, 150.0], [100.0, 70.0]));
    assert_eq!((h.number("v", "scroll-y"), log.take().len()), (80.0, 0));
    h.finger_down(1, [100.0, 140.0]);
    h.wait(0.6);
    h.finger_move(1, [100.0, 60.0]);
    h.finger_up(1, [100.0, 60.0]);
    let drop = &log.take()[0];
    assert_eq!((h.number("v", "scroll-y"), drop.field("data"), drop.field("index")), (80.0, &6.into(), &4.into()));
}

#[test]
fn a_list_scrolls_under_a_drag_at_its_edge_and_the_ghost_keeps_its_item() {
    let mut h = open(LIST);
    let log = h.record("v", &["drag-start", "drop", "drag-end"]);
    h.down([100.0, 60.0]);
    h.move_to([100.0, 195.0]);
    let ghost = log.take()[0].field("ghost").as_widget().unwrap();
    h.wait(1.5);
    let label = h.ui.children(ghost).next().unwrap();
    assert_eq!((h.text(label), h.rect(label)), ("n2".into(), [70.0, 185.0, 60.0, 20.0]));
    let [first, last] = ["first-visible", "last-visible"].map(|name| h.number("v", name) as i64);
    for index in first..=last {
        let row = h.call("v", "row", &[index.into()]).as_widget().unwrap();
        assert_eq!(["dragging", "can-drop"].map(|state| h.ui.has_state(row, state)), [false, true], "row {index}");
    }
    h.up([100.0, 195.0]);
    let events = log.take();
    assert!(events[0].field("data") == &2.into() && events[0].field("index").as_int() > Some(20), "{events:?}");
    assert_eq!(&*events[1].name, "drag-end");
}
