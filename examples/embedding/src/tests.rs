use maodian::{MouseButton, Pointer};

use super::Game;

#[test]
fn a_click_reaches_the_game_and_its_answer_the_screen() {
    let mut game = Game::new().unwrap();
    game.step(0.0).unwrap();
    let [button, bar] = ["drink", "health"].map(|id| game.ui.find(id).unwrap());
    let middle = game.ui.rect(button).unwrap().center();
    assert!(game.ui.pointer_down(Pointer::Mouse, middle, MouseButton::Primary));
    assert!(game.ui.pointer_up(Pointer::Mouse, middle, MouseButton::Primary));
    game.step(1.0 / 60.0).unwrap();
    assert_eq!(game.health, 65);
    assert_eq!(game.ui.value(bar, "text").unwrap(), "65 / 100".into());
    assert!(!game.ui.pointer_down(Pointer::Mouse, [640.0, 300.0], MouseButton::Primary));
}

#[test]
fn the_manual_shows_this_program() {
    let (_, program) = include_str!("main.rs").split_once("\n\n").unwrap();
    let (program, _) = program.split_once("\n#[cfg(test)]").unwrap();
    assert!(include_str!("../../../docs/embedding.md").contains(program));
}
