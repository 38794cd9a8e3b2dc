//! A dive with thumbs alone.

use bevy::prelude::*;
use proptest::prelude::*;
use tidewell_game::input::{ActiveDevice, Fingers, HoldMode, TouchScreen};
use tidewell_game::storage::Settings;
use tidewell_sim::combat::Guard;
use tidewell_sim::ocean::Stance;
use tidewell_sim::{PlayerAccess, ShipCommand};

use super::{Tank, school_astern};
use crate::fingers::TouchPlay;

const LEFT_THUMB: Vec2 = Vec2::new(250.0, 450.0);
const RIGHT_THUMB: Vec2 = Vec2::new(950.0, 450.0);
/// The stick's rim is 60 points out.
const TO_RIM: f32 = 70.0;

impl Tank {
    fn velocity(&self) -> Vec2 {
        self.summary().ship.map(|ship| Vec2::new(ship.vx, ship.vy)).unwrap()
    }

    fn counts(&self) -> [u32; 2] {
        [self.summary().pings, self.summary().surges].map(Option::unwrap)
    }

    fn with_thumbs(fish: u32) -> Self {
        let mut tank = Self::new(&school_astern(fish));
        tank.tap_at(RIGHT_THUMB);
        tank.run_for(1.7);
        assert_eq!((tank.escort(), tank.counts()), (fish, [1, 0]), "a tap gathers");
        tank
    }

    fn surge_direction(&self) -> Option<Vec2> {
        if let Stance::Surging(surge) = self.stance() {
            Some(surge.torrent.direction)
        } else {
            None
        }
    }
}

#[test]
fn the_left_thumb_swims_and_boosts_only_at_the_rim() {
    let speeds = [3.0, 20.0, 45.0, TO_RIM].map(|reach| {
        let mut tank = Tank::new("");
        tank.pull(1, LEFT_THUMB, Vec2::X * reach);
        tank.run_for(1.0);
        tank.velocity().x
    });
    let [resting, gentle, full, boosting] = speeds;
    assert!(
        resting.abs() < 1.0 && gentle > 50.0 && full > gentle * 1.5 && boosting > full * 1.3,
        "{speeds:?}"
    );
}

#[test]
fn a_thumb_that_slides_off_the_screen_steers_on_turns_back_at_once_and_stops_when_it_is_lost() {
    let mut tank = Tank::new("");
    tank.pull(1, LEFT_THUMB, Vec2::NEG_X * 600.0);
    tank.run_for(0.6);
    assert!(tank.velocity().x < -300.0);
    tank.slide(1, LEFT_THUMB - Vec2::X * 470.0);
    tank.run_for(0.8);
    assert!(tank.velocity().x > 200.0);
    tank.finger(1, "cancel");
    assert_eq!(tank.world().primary::<ShipCommand>().swim, Vec2::ZERO);
}

#[test]
fn one_thumb_swims_while_the_other_aims_a_surge_and_more_fingers_change_neither() {
    let mut tank = Tank::with_thumbs(300);
    tank.pull(1, LEFT_THUMB, Vec2::X * 45.0);
    tank.pull(2, RIGHT_THUMB, Vec2::NEG_Y * 80.0);
    tank.pull(3, LEFT_THUMB + 90.0, Vec2::NEG_X * 80.0);
    tank.tap_at(RIGHT_THUMB + 90.0);
    tank.run_for(0.3);
    assert!(matches!(tank.stance(), Stance::Winding(_)) && tank.velocity().x > 200.0);
    tank.finger(2, "up");
    assert!(tank.surge_direction().unwrap().y > 0.99);
    assert_eq!(tank.counts(), [1, 1]);
}

#[test]
fn a_flick_surges_and_a_tap_within_one_frame_pings_whatever_the_setting_for_keys() {
    let mut tank = Tank::with_thumbs(300);
    tank.app.world_mut().resource_mut::<Settings>().handling.surge = HoldMode::Toggle;
    tank.feed("0.1 touch1 down 950 450\n0.1 touch1 up").unwrap();
    tank.run_for(2.0);
    tank.feed("0 touch1 down 950 450\n0.02 touch1 move 950 520\n0.04 touch1 up").unwrap();
    tank.run_for(0.45);
    assert!(tank.surge_direction().unwrap().y < -0.99);
    assert_eq!(tank.counts(), [2, 1]);
}

#[test]
fn a_surge_whose_finger_is_cancelled_is_not_let_go() {
    let mut tank = Tank::with_thumbs(300);
    tank.pull(1, RIGHT_THUMB, Vec2::X * 80.0);
    tank.run_for(0.5);
    tank.finger(1, "cancel");
    tank.run_for(0.5);
    assert!(matches!(tank.stance(), Stance::Following));
    assert_eq!((tank.escort(), tank.counts()), (300, [1, 0]));
}

#[test]
fn two_fingers_that_land_together_pinch_and_neither_ping_nor_surge() {
    let mut tank = Tank::with_thumbs(300);
    tank.feed("0 touch1 down 900 450\n0.03 touch2 down 1000 450\n0.5 touch2 move 1100 450")
        .unwrap();
    let mut zoom = 0.0;
    for _ in 0..60 {
        tank.step(f64::MAX);
        zoom += tank.world().resource::<Fingers>().zoom;
    }
    tank.finger(1, "up");
    tank.finger(2, "up");
    assert!((zoom + std::f32::consts::LN_2).abs() < 0.01, "{zoom}");
    assert_eq!(tank.counts(), [1, 0]);
}

#[test]
fn a_thumb_that_lets_go_as_a_machine_attacks_counters_it_and_the_guns_finish_it() {
    let mut tank = Tank::with_thumbs(300);
    tank.land(1, RIGHT_THUMB);
    tank.meet("bastion", [560.0, -700.0]);
    assert!(tank.within(8.0, |tank| tank.any(|guard: &Guard| guard.window.is_some())));
    assert_eq!(tank.summary().shots_fired, Some(0), "the guns wait for the surge");
    tank.finger(1, "up");
    assert!(tank.within(8.0, |tank| tank.all("bastion").is_empty()));
    assert_eq!((tank.summary().counters, tank.summary().assisted), (Some(1), Some(false)));
}

#[test]
fn the_guns_fire_only_at_a_machine_and_hold_when_they_are_told_to() {
    let mut tank = Tank::new("");
    tank.take_up_touch();
    tank.meet("sentry", [500.0, -700.0]);
    tank.run_for(0.5);
    assert_eq!(tank.summary().shots_fired, Some(0), "nothing harms a sentry");

    let mut tank = Tank::new("");
    tank.take_up_touch();
    tank.tap_button("Guns");
    tank.meet("gate", [500.0, -700.0]);
    tank.run_for(0.5);
    assert_eq!(tank.summary().shots_fired, Some(0));
    tank.tap_button("Held");
    tank.run_for(1.0);
    assert!(tank.one("gate").hull < 1.0);
    tank.tap_button("Pulse");
    assert!(tank.button("Scatter").is_some());
}

#[test]
fn a_thumb_leaps_and_slams_a_skiff() {
    let mut tank = Tank::new("");
    tank.take_up_touch();
    tank.tap_button("Guns");
    tank.meet("skiff", [350.0, 0.0]);
    tank.pull(1, LEFT_THUMB, Vec2::NEG_Y * TO_RIM);
    assert!(tank.within(5.0, |tank| tank.position().y > 0.0));
    tank.run_for(0.35);
    tank.slide(1, LEFT_THUMB + Vec2::Y * TO_RIM);
    assert!(tank.within(3.0, |tank| tank.position().y < 0.0));
    tank.finger(1, "up");
    tank.run_for(0.8);
    assert_eq!(tank.summary().slams, Some(1));
    assert!(tank.one("skiff").hull < 1.0);
    assert!(!tank.within(5.0, |tank| tank.one("skiff").awake), "it is capsized");
}

#[test]
fn the_button_to_latch_comes_only_beside_a_pod_and_a_thumb_tows_it_out() {
    let mut tank = Tank::with(r#"pods: [(name: "Pod", at: (500, -700))]"#, r#"Rescue("Pod")"#, &[]);
    tank.pull(1, LEFT_THUMB, Vec2::X * 30.0);
    assert!(tank.button("Latch").is_none());
    assert!(tank.within(5.0, |tank| tank.button("Latch").is_some()));
    tank.tap_button("Latch");
    assert!(tank.button("Let go").is_some());
    tank.slide(1, LEFT_THUMB - Vec2::Y * 45.0);
    assert!(tank.within(20.0, |tank| tank.summary().outcome == Some("won")));
}

#[test]
fn a_thumb_that_is_held_up_through_a_breach_burns_nothing_in_space() {
    let mut tank = Tank::new("");
    tank.pull(1, LEFT_THUMB, Vec2::NEG_Y * TO_RIM);
    assert!(tank.within(15.0, |tank| tank.summary().view == Some("space")));
    let burned = tank.summary().fuel_burned;
    tank.slide(1, LEFT_THUMB - Vec2::Y * 200.0);
    tank.run_for(1.0);
    tank.finger(1, "up");
    tank.run_for(3.0);
    assert_eq!(tank.summary().fuel_burned, burned);
}

#[test]
fn mirrored_controls_swap_the_thumbs_and_the_buttons() {
    let mut tank = Tank::new("");
    tank.app.world_mut().resource_mut::<Settings>().handling.touch.is_mirrored = true;
    tank.run_for(0.1);
    tank.pull(1, RIGHT_THUMB, Vec2::X * 45.0);
    tank.tap_at(LEFT_THUMB);
    tank.run_for(0.5);
    assert!(tank.velocity().x > 200.0 && tank.counts() == [1, 0]);
    assert!(tank.button("Pause").unwrap().x < 50.0);
}

#[test]
fn touch_comes_and_goes_beside_the_keys_and_a_pad() {
    let mut tank = Tank::new("");
    let uses_touch = |tank: &mut Tank| {
        [tank.world().primary::<ActiveDevice>().uses_touch, tank.button("Pause").is_some()]
    };
    assert_eq!(uses_touch(&mut tank), [false; 2]);
    for other in ["0 key D down\n0.05 key D up", "0 pad1 button North 1\n0.05 pad1 button North 0"]
    {
        tank.take_up_touch();
        assert_eq!(uses_touch(&mut tank), [true; 2]);
        tank.feed(other).unwrap();
        tank.run_for(0.1);
        assert_eq!(uses_touch(&mut tank), [false; 2]);
    }
}

#[test]
fn the_pause_button_and_a_screen_that_is_turned_upright_both_pause() {
    let mut tank = Tank::new("");
    tank.take_up_touch();
    tank.tap_button("Pause");
    assert_eq!(tank.summary().screen, "paused");
    tank.tap_button("Back");
    assert_eq!(tank.summary().screen, "playing");
    tank.app.world_mut().resource_mut::<TouchScreen>().size = Vec2::new(375.0, 667.0);
    tank.run_for(0.1);
    assert_eq!(tank.summary().screen, "paused");
}

proptest! {
    #![proptest_config(tidewell_testing::seeded(8))]

    #[test]
    fn whatever_the_fingers_do_the_ship_is_left_alone_once_they_are_gone(
        events in prop::collection::vec((1..5, 0..6, 0..1280, 80..720), 20..60),
    ) {
        let mut tank = Tank::with_thumbs(300);
        for (step, (finger, kind, x, y)) in events.into_iter().enumerate() {
            let event = match kind {
                0 | 1 => format!("down {x} {y}"),
                2 | 3 => format!("move {} {}", x * 2 - 600, y * 2 - 400),
                4 => "up".to_owned(),
                _ => "cancel".to_owned(),
            };
            tank.feed(&format!("{} touch{finger} {event}", step as f64 * 0.03)).unwrap();
        }
        (1..5).for_each(|finger| tank.feed(&format!("2 touch{finger} up")).unwrap());
        tank.run_for(4.0);
        prop_assert_eq!(*tank.world().primary::<ShipCommand>(), ShipCommand::default());
        prop_assert!(tank.position().is_finite());
    }
}
