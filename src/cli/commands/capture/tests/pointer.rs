//! A script's pointer works menus, though there is no window.

use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use tidewell_content::MissionSource;
use tidewell_game::flow::{Menu, Screen};
use tidewell_sim::Controller;

use super::{SMALL, Shoot};

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_move_and_a_click_choose_a_row_of_the_title() {
    let mut game = Shoot::of(SMALL, MissionSource::Backdrop, Controller::Human).game;
    game.feed("0.2 key X down\n0.4 key X up").unwrap();
    game.run_for(2.0);
    let world = game.app.world_mut();
    let mut texts = world.query::<(&Text, &UiGlobalTransform)>();
    let (_, place) = texts.iter(world).find(|(text, _)| text.as_str() == "Settings").unwrap();
    let row = place.translation;

    game.feed(&format!("0.1 mouse move {} {}", row.x, row.y)).unwrap();
    game.run_for(0.5);
    assert_eq!(game.app.world().resource::<Menu>().focused().unwrap().label, "Settings");

    game.feed("0.1 mouse Left down\n0.2 mouse Left up").unwrap();
    game.run_for(0.5);
    assert_eq!(**game.app.world().resource::<State<Screen>>(), Screen::Settings);
}
