//! Flight with fingers alone.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_game::headless::SteppedGame;
use tidewell_game::input::{
    ButtonSlot, Handling, LEAST_TARGET, ScreenInsets, SpaceTarget, TouchLayout, TouchScreen,
    TouchSettings, TouchTargets,
};
use tidewell_math::rails::BodyId;
use tidewell_sim::space::{Planner, Sling, Target};
use tidewell_sim::{Controller, PlayerAccess, Progress, Warp};

use super::{POND, ROCK, STAR, fly, get, own};
use crate::fingers::TouchPlay;

const SHIP: Vec2 = Vec2::new(640.0, 360.0);
const STICK: Vec2 = Vec2::new(78.0, 642.0);
/// Between them, these have every kind of thing that is done with a control.
const MISSIONS: [&str; 4] = ["first-splash", "three-strays", "blind-side", "spring-tide"];

fn orbiting(extra: &str) -> SteppedGame {
    let mut game = fly(POND, "Pond", extra);
    game.take_up_touch();
    game
}

fn planned_change(game: &SteppedGame) -> Option<Vec2> {
    own::<Planner>(game).plan().map(|plan| plan.burn.change)
}

fn is_drafting(game: &SteppedGame) -> bool {
    own::<Planner>(game).draft().is_some()
}

fn has_burned(game: &SteppedGame) -> bool {
    game.summary().fuel_burned > Some(0.0)
}

#[test]
fn a_drag_plans_a_burn_its_own_way_and_letting_go_flies_it() {
    let mut game = orbiting("");
    game.pull(1, SHIP, Vec2::NEG_Y * 92.0);
    game.run_for(2.0);
    assert!(is_drafting(&game) && !has_burned(&game));
    assert!(planned_change(&game).unwrap().distance(Vec2::Y * 20.0) < 0.1);
    game.finger(1, "up");
    game.run_for(4.0);
    assert!(has_burned(&game) && planned_change(&game).is_none());
}

#[test]
fn a_swipe_within_one_frame_is_flown_whole() {
    let mut game = orbiting("");
    game.feed("0 touch1 down 640 360\n0 touch1 move 690 360\n0 touch1 move 732 360\n0 touch1 up")
        .unwrap();
    game.run_for(0.3);
    assert!(!is_drafting(&game) && planned_change(&game).unwrap().distance(Vec2::X * 20.0) < 0.1);
}

#[test]
fn a_drag_that_is_cancelled_or_called_off_by_another_finger_burns_nothing() {
    let ends: [fn(&mut SteppedGame); 2] = [
        |game| game.finger(1, "cancel"),
        |game| {
            game.tap_button("Cancel");
            game.slide(1, SHIP + 200.0);
            game.finger(1, "up");
        },
    ];
    for end in ends {
        let mut game = orbiting("");
        game.pull(1, SHIP, Vec2::X * 80.0);
        end(&mut game);
        game.run_for(4.0);
        assert!(!has_burned(&game) && planned_change(&game).is_none());
    }
}

#[test]
fn a_draft_that_the_button_opened_waits_for_the_button_and_can_be_put_off() {
    let mut game = orbiting("");
    game.tap_button("Plan");
    for _ in 0..2 {
        game.pull(1, STICK, Vec2::X * 52.0);
        game.finger(1, "up");
    }
    assert!(is_drafting(&game) && planned_change(&game).unwrap().distance(Vec2::X * 20.0) < 0.1);
    let (start, later) =
        (own::<Planner>(&game).draft().unwrap().start, game.button("Later").unwrap());
    game.land(1, later);
    game.run_for(0.5);
    game.finger(1, "up");
    assert!(own::<Planner>(&game).draft().unwrap().start > start + 30);
    game.tap_button("Fly it");
    assert!(!is_drafting(&game) && planned_change(&game).is_some());
}

#[test]
fn a_pinch_plans_nothing_even_when_one_finger_stays_and_slides() {
    let mut game = orbiting("");
    game.land(1, SHIP);
    game.pull(2, SHIP + 60.0, Vec2::X * 150.0);
    game.finger(2, "up");
    game.slide(1, SHIP - 150.0);
    game.finger(1, "up");
    assert!(planned_change(&game).is_none());
}

#[test]
fn a_tap_beside_a_body_makes_it_the_target_and_a_tap_on_nothing_changes_nothing() {
    let mut game = fly(
        &format!("{STAR}, {ROCK}, {}", ROCK.replace("Rock", "Far").replace("6000", "12000")),
        "Rock",
        "",
    );
    let drawn = |body: usize| {
        let place = Vec2::new(300.0 + 200.0 * body as f32, 300.0);
        (
            SpaceTarget { body: BodyId(body), objective: None },
            Rect::from_center_size(place, Vec2::splat(6.0)),
        )
    };
    game.app.insert_resource(TouchTargets { ship: None, targets: (0..3).map(drawn).collect() });
    for (x, wanted) in [(315.0, 0), (685.0, 2), (600.0, 2), (500.0, 1)] {
        game.tap_at(Vec2::new(x, 310.0));
        assert_eq!(own::<Target>(&game).body, BodyId(wanted), "a tap at {x}");
    }
}

#[test]
fn the_stick_points_the_nose_and_burns_only_at_its_rim() {
    let mut game = orbiting("");
    game.pull(1, STICK, Vec2::NEG_X * 45.0);
    game.run_for(1.5);
    assert!(game.summary().ship.unwrap().heading.abs() > 179.0 && !has_burned(&game));
    game.slide(1, STICK - Vec2::X * 70.0);
    assert!(has_burned(&game) && planned_change(&game).is_none());
}

#[test]
fn time_is_sped_up_and_slowed_by_buttons() {
    let mut game = orbiting("");
    assert!(game.button("Slower").is_none());
    ["Faster", "Faster", "Slower"].into_iter().for_each(|label| game.tap_button(label));
    assert_eq!(get::<Warp>(&game).factor(), 2);
}

#[test]
fn one_button_ropes_a_pod_and_slings_it_into_the_carriers_net() {
    let bodies = format!(
        r#"{POND}, (name: "Home", kind: Carrier, orbit: (around: "Pond", distance: 400, phase: 20))"#
    );
    let story = r#"strays: [(name: "It", kind: Pod(crew: 2), orbit: (around: "Pond", distance: 240))],
        goals: [(task: Catch(1), text: "Bring it home")]"#;
    let mut game = fly(&bodies, "Pond", story);
    game.take_up_touch();
    game.tap_button("Rope");
    let release = game.button("Let go").unwrap();
    game.run_until(20.0, |world| world.primary::<Sling>().is_ready);
    game.tap_at(release);
    assert!(get::<Progress>(&game).adrift.towing.is_none());
    game.run_until(40.0, |world| world.resource::<Progress>().outcome.is_some());
    assert_eq!((game.summary().outcome, game.summary().crew_saved), (Some("won"), Some(2)));
}

/// The prompts name each command that a goal needs, at the moment that it is needed.
#[test]
fn whatever_a_prompt_asks_for_in_the_campaign_has_a_gesture_or_a_button_on_the_screen() {
    use tidewell_game::flow::CurrentPrompt;
    use tidewell_game::input::Action::{
        Boost, Point, Sonar, SwimDown, SwimLeft, SwimRight, SwimUp, Thrust, TurnLeft, TurnRight,
    };
    use tidewell_game::input::TouchButtons;

    let by_thumbs =
        [SwimUp, SwimDown, SwimLeft, SwimRight, Boost, Sonar, Point, TurnLeft, TurnRight, Thrust];
    let mut asked = std::collections::BTreeSet::new();
    for mission in MISSIONS {
        let mut game = SteppedGame::new([mission, "--pilot", "--fps", "10"]).unwrap();
        game.take_up_touch();
        while game.summary().outcome.is_none() {
            game.run_for(0.5);
            // A frame that takes no time shows what a person would be told, and leaves the run alone.
            *game.app.world_mut().primary_mut() = Controller::Human;
            game.frame(std::time::Duration::ZERO);
            let (prompt, buttons) = (own::<CurrentPrompt>(&game).0, get::<TouchButtons>(&game));
            for action in prompt
                .filter(|_| game.summary().screen == "playing")
                .map_or(&[][..], |it| it.actions)
            {
                let has_button = buttons.iter().any(|it| it.action == *action);
                assert!(has_button || by_thumbs.contains(action), "{mission}: {prompt:?}");
                asked.insert(*action);
            }
            *game.app.world_mut().primary_mut() = Controller::Pilot;
        }
    }
    assert!(asked.len() >= 14, "{asked:?}");
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(64))]

    #[test]
    fn however_the_controls_are_arranged_none_is_too_small_or_hidden_or_on_another(
        (width, height, notch) in (667..1400, 320..1000, 0..50),
        (size, is_mirrored) in (0.8..=1.5_f32, any::<bool>()),
        shifts in [0.0..=1.0_f32, 0.0..=1.0, 0.0..=1.0, 0.0..=1.0],
    ) {
        let insets = ScreenInsets { top: 0.0, right: notch as f32, bottom: 21.0, left: notch as f32 };
        let screen = TouchScreen { size: IVec2::new(width + notch * 2, height).as_vec2(), insets };
        let (stick_shift, button_shift) = (Vec2::from_slice(&shifts), Vec2::from_slice(&shifts[2..]));
        let mut world = World::new();
        world.insert_resource(screen);
        world.insert_resource(Handling { touch: TouchSettings { size, is_mirrored, stick_shift, button_shift }, ..default() });
        let areas = world.run_system_once(|layout: TouchLayout| {
            let thumb = (0..9).map(|it| ButtonSlot::Thumb { column: it % 3, row: it / 3 });
            let stick = Rect::from_center_half_size(layout.stick_home(), Vec2::splat(layout.stick_radius()));
            Vec::from_iter((0..4).map(ButtonSlot::Rail).chain(thumb).map(|it| layout.button_area(it)).chain([stick]))
        }).unwrap();
        for (place, area) in areas.iter().enumerate() {
            prop_assert!(area.size().min_element() > LEAST_TARGET - 0.01);
            prop_assert_eq!(screen.safe_area().intersect(*area), *area);
            prop_assert!(areas[..place].iter().all(|other| other.intersect(*area).is_empty()), "{areas:?}");
        }
    }
}
