//! The rules of a voyage, in a system of three small worlds.

use bevy::prelude::*;
use tidewell_content::Rarity;
use tidewell_game::flow::Menu;
use tidewell_game::headless::SteppedGame;
use tidewell_math::clock::Tick;
use tidewell_math::rails::BodyId;
use tidewell_sim::ocean::{Pod, Schools};
use tidewell_sim::space::{Navigator, Planner};
use tidewell_sim::voyage::{Offer, WorldState};
use tidewell_sim::{BodyPositions, PlayerAccess, Progress, RunCommand, Session, Vitals};

use super::Tank;

const VOYAGE: &str = include_str!(tidewell_testing::in_checkout!("docs/examples/voyage.ron"));
pub(super) const ALDER: BodyId = BodyId(1);
const BIRCH: BodyId = BodyId(2);

impl Tank {
    /// The fixture's voyage with these `fittings`, at this `checkpoint`, after these `edits` to its text.
    pub(super) fn voyage(fittings: &[&str], checkpoint: usize, edits: &[(&str, &str)]) -> Self {
        let text = VOYAGE.replace("fuel: 0.8,", &format!("fuel: 0.8, fittings: {fittings:?},"));
        let text = edits.iter().fold(text, |text, (from, to)| text.replace(from, to));
        let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut tank = Self(
            SteppedGame::new([
                file.path().to_str().unwrap(),
                "--checkpoint",
                &checkpoint.to_string(),
            ])
            .unwrap(),
        );
        tank.feed("0 pad1 connect").unwrap();
        tank.run_for(if checkpoint == 0 { 0.1 } else { 3.5 });
        tank
    }

    pub(super) fn progress(&self) -> &Progress {
        self.world().resource()
    }

    pub(super) fn sky_seconds(&self) -> f32 {
        self.summary().tick.unwrap() as f32 / 60.0
    }

    /// Gathers so many of Alder's icefish.
    pub(super) fn gather_icefish(&mut self, heads: u32) {
        self.swim_to([-200.0, -500.0]);
        self.gather_all(heads);
    }

    /// Tows the pod up, and waits for its crew's offer to take a choice.
    fn raise_crew(&mut self) {
        self.tow_pod_up();
        self.await_offer();
    }

    fn tow_pod_up(&mut self) {
        self.swim_to([200.0, -890.0]);
        self.tap("F");
        self.tilt("Left", Vec2::Y);
        assert!(
            self.within(12.0, |tank| tank.summary().crew_saved > Some(0)),
            "{:?}",
            self.summary()
        );
        self.tilt("Left", Vec2::ZERO);
    }

    fn await_offer(&mut self) {
        assert!(self.within(12.0, |tank| tank.summary().screen == "menu"));
        self.run_for(0.7);
    }

    fn offered(&self) -> Vec<String> {
        let items = &self.world().resource::<Menu>().page.items;
        items.iter().filter(|it| it.card.is_some()).map(|it| it.label.clone()).collect()
    }

    /// Fills the tank, and climbs to orbit.
    pub(super) fn leave_sea(&mut self) {
        self.swim_to([0.0, -300.0]);
        self.run_for(6.0);
        self.feed("0 key W down\n0 key C down").unwrap();
        assert!(self.within(12.0, |tank| tank.summary().view == Some("space")));
        self.feed("0 key W up\n0 key C up").unwrap();
        self.run_for(0.1);
    }

    /// In the plan that opens by itself, chooses the `nth` world, takes the advice and flies it.
    fn fly_to(&mut self, nth: usize) {
        assert!(self.within(3.0, |tank| tank.world().primary::<Planner>().draft().is_some()));
        (0..nth).for_each(|_| self.tap("Tab"));
        self.tap("E");
        // The suggestion is asked for at once, and keeps up as the search goes on.
        self.run_for(4.0);
        self.tap("C");
        assert!(
            self.within(40.0, |tank| {
                tank.tap("Period");
                tank.summary().view == Some("ocean")
            }),
            "{:?}",
            self.summary()
        );
        self.run_for(3.5);
    }
}

#[test]
fn time_stands_still_in_the_plan_that_opens_and_no_world_is_chosen_for_the_player() {
    let mut tank = Tank::voyage(&[], 0, &[]);
    tank.run_for(2.0);
    let opened = tank.sky_seconds();
    tank.tap("G");
    tank.run_for(20.0);
    assert_eq!(tank.sky_seconds(), opened);
    assert!(tank.world().primary::<Navigator>().advice.is_none());
}

#[test]
fn the_advice_leads_unharmed_to_whichever_world_is_chosen() {
    for (nth, name) in [(1, "Alder"), (2, "Birch")] {
        let mut tank = Tank::voyage(&[], 0, &[]);
        tank.fly_to(nth);
        assert_eq!((tank.summary().worlds.unwrap(), tank.hull()), (vec![name.to_owned()], 1.0));
    }
}

#[test]
fn a_dive_gives_the_fleet_the_same_time_however_long_it_takes() {
    for idle_seconds in [0.0, 75.0] {
        let mut tank = Tank::voyage(&[], 2, &[]);
        tank.run_for(idle_seconds);
        tank.leave_sea();
        assert!((25.0..25.3).contains(&tank.sky_seconds()), "{}", tank.sky_seconds());
        assert_eq!(tank.progress().voyage.state_of(ALDER), WorldState::Open);
    }
}

#[test]
fn warped_flight_gives_the_fleet_its_time_and_a_stripped_world_has_nothing_left() {
    let mut tank = Tank::voyage(&[], 0, &[("at: 70", "at: 5"), ("at: 130", "at: 6")]);
    tank.fly_to(2);
    assert_eq!(tank.progress().voyage.state_of(BIRCH), WorldState::Stripped);
    assert_eq!(tank.summary().goal.as_deref(), Some("Breach"));
    assert!(!tank.any(|_: &Pod| true) && tank.all("gate").is_empty());
    assert_eq!(tank.world().resource::<Schools>().population(), 0);
}

#[test]
fn a_breach_leaves_on_a_safe_path_and_its_moment_aims_it() {
    let [early, late] = [0.0, 6.0].map(|wait| {
        let mut tank = Tank::voyage(&[], 1, &[]);
        tank.run_for(wait);
        tank.leave_sea();
        let way = (tank.position() - tank.world().resource::<BodyPositions>()[ALDER].position)
            .normalize();
        tank.run_for(2.0);
        tank.tap("S");
        tank.run_for(10.0);
        assert!(
            tank.sky_seconds() > 35.0 && tank.summary().view == Some("space") && tank.hull() == 1.0
        );
        way
    });
    assert!(early.dot(late) < -0.5, "{early} {late}");
}

#[test]
fn the_school_travels_to_the_next_sea_and_is_heavy_on_the_way() {
    let mut tank = Tank::voyage(&[], 1, &[("at: 130", "at: 300")]);
    tank.gather_icefish(700);
    tank.leave_sea();
    let mass =
        |progress| Vitals::new(1.0).mass(progress, tank.world().resource::<Session>().tuning());
    assert!(mass(tank.progress()) > mass(&Progress::default()) * 1.1);
    tank.fly_to(2);
    assert_eq!(
        (tank.summary().worlds.unwrap().pop().as_deref(), tank.heads("icefish")),
        (Some("Birch"), 700)
    );
    assert_eq!(tank.traits(), ["frost"]);
}

#[test]
fn a_full_school_lets_no_prized_fish_go_for_sardines() {
    let edits =
        [("count: 700", "count: 1600"), ("count: 500, home: (1600,", "count: 900, home: (1600,")];
    let mut tank = Tank::voyage(&[], 1, &edits);
    tank.swim_to([-200.0, -500.0]);
    (0..8).for_each(|_| tank.ping());
    let icefish = tank.heads("icefish");
    tank.swim_to([1400.0, -300.0]);
    (0..3).for_each(|_| tank.ping());
    assert!(icefish > 1000);
    assert_eq!((tank.heads("icefish"), tank.heads("sardine")), (icefish, 0));
}

#[test]
fn a_crew_offers_one_of_three_and_the_game_waits_for_the_answer() {
    let mut tank = Tank::voyage(&[], 1, &[]);
    tank.raise_crew();
    let (offered, tick) = (tank.offered(), tank.summary().tick);
    tank.run_for(3.0);
    assert_eq!((offered.len(), tank.summary().tick), (3, tick));
    tank.tap("Right");
    tank.tap("Enter");
    tank.run_for(0.2);
    let catalog = &tank.world().resource::<Session>().catalog;
    assert_eq!(
        Vec::from_iter(tank.progress().fittings.iter().map(|id| &catalog[*id].name)),
        [&offered[1]]
    );
    assert_eq!(
        (tank.summary().screen, tank.progress().voyage.state_of(ALDER)),
        ("playing", WorldState::Saved)
    );
    tank.retry();
    assert_eq!(tank.summary().fittings.unwrap().len(), 1);
}

#[test]
fn a_retry_changes_no_offer_and_taking_none_mends_the_hull() {
    let [first, second] = [false, true].map(|retries| {
        let mut tank = Tank::voyage(&[], 2, &[]);
        if retries {
            tank.retry();
            tank.run_for(3.5);
        }
        tank.app.world_mut().primary_mut::<Vitals>().hull = 0.5;
        tank.raise_crew();
        let offered = tank.offered();
        tank.tap("Left");
        tank.tap("Enter");
        assert!((tank.hull() - 0.62).abs() < 0.01 && tank.progress().fittings.is_empty());
        offered
    });
    assert_eq!(first, second);
}

#[test]
fn danger_promises_a_rarer_fitting_and_a_price_must_be_paid() {
    let mut tank = Tank::voyage(&[], 2, &[]);
    let catalog = tank.world().resource::<Session>().catalog.clone();
    // With all else owned, the offer has only these three, whose prices are hull, fish and time.
    let priced = ["sun-deck", "remoras", "early-riser"];
    let others: Vec<_> =
        catalog.offerable_fittings().filter(|id| !priced.contains(&&*catalog[*id].id)).collect();
    let offer = Offer::of_crew(BIRCH).fittings(tank.world().resource(), &[]);
    assert_eq!(catalog[offer[0]].rarity, Rarity::Rare);
    tank.raise_crew();
    for (name, hull, seconds, is_taken) in [
        ("Sun deck", 0.85, 0.0, true),
        ("Remoras", 1.0, 0.0, false),
        ("Early riser", 1.0, 10.0, true),
    ] {
        let before = tank.progress().clone();
        tank.app.world_mut().resource_mut::<Progress>().fittings.clone_from(&others);
        tank.app.world_mut().primary_mut::<Vitals>().hull = 1.0;
        let session = tank.world().resource::<Session>().clone();
        let place = Offer::of_crew(BIRCH)
            .fittings(&session, &others)
            .iter()
            .position(|id| catalog[*id].name == name);
        RunCommand::Answer { fitting: place }.apply(tank.app.world_mut());
        let left = tank.progress().voyage.seconds_left(&session.mission.fleet[0], Tick(0));
        assert_eq!(
            (tank.hull(), left, tank.progress().fittings.len() > others.len()),
            (hull, 70.0 - seconds, is_taken),
            "{name}"
        );
        tank.app.insert_resource(before);
    }
}

#[test]
fn a_sanctuary_takes_only_prized_fish_and_only_as_many_as_buy_something() {
    let mut tank = Tank::voyage(&[], 1, &[]);
    tank.gather_icefish(700);
    tank.swim_to([1400.0, -350.0]);
    tank.ping();
    let sardines = tank.heads("sardine");
    assert!(sardines > 0 && tank.heads("icefish") == 700, "passing through costs nothing");
    tank.swim_to([900.0, -500.0]);
    tank.await_offer();
    tank.tap("Enter");
    tank.run_for(5.0);
    assert_eq!(
        (tank.heads("icefish"), tank.heads("sardine"), tank.progress().fittings.len()),
        (300, sardines, 1)
    );
    tank.app.world_mut().primary_mut::<Vitals>().hull = 0.9;
    tank.run_for(3.0);
    let mending = tank.world().resource::<Session>().catalog.voyage.fish_mending;
    let (taken, needed) = (300 - tank.heads("icefish"), (0.1 / mending) as u32);
    assert!(tank.hull() == 1.0 && taken.abs_diff(needed) <= 3, "{taken} of {needed}");
}

#[test]
fn a_ship_that_runs_dry_is_fetched_for_the_fleets_time_and_no_retry() {
    let mut tank = Tank::voyage(&[], 0, &[("fuel: 0.8", "fuel: 0")]);
    tank.run_for(2.0);
    tank.tap("S");
    tank.run_for(1.0);
    assert!(tank.summary().prompt.unwrap().contains("tug"));
    let before = tank.sky_seconds();
    tank.retry();
    assert!((30.0..31.0).contains(&(tank.sky_seconds() - before)));
    assert_eq!((tank.summary().retries, tank.summary().ship.unwrap().fuel), (Some(0), 0.8));
}

#[test]
fn the_flagship_ends_the_system_once_its_wreck_has_given_a_fitting() {
    let mut tank = Tank::voyage(&[], 3, &[]);
    tank.raise_crew();
    tank.tap("Enter");
    tank.swim_to([1000.0, -600.0]);
    tank.feed("0 key Space down\n3 key Space up").unwrap();
    tank.await_offer();
    assert_eq!(tank.summary().outcome, None);
    tank.run_for(3.0);
    tank.tap("Enter");
    tank.run_for(0.2);
    assert_eq!((tank.summary().outcome, tank.summary().fittings.unwrap().len()), (Some("won"), 2));
    assert_eq!(tank.points(), tank.progress().ledger.total());
}

#[test]
fn a_wreck_just_after_a_rescue_keeps_the_offer_for_the_retry() {
    let mut tank = Tank::voyage(&[], 1, &[]);
    tank.tow_pod_up();
    tank.app.world_mut().primary_mut::<Vitals>().hull = 0.0;
    tank.run_for(3.0);
    assert!(
        tank.summary().outcome == Some("lost") && tank.progress().voyage.open_offer().is_none()
    );
    tank.tap("Enter");
    tank.await_offer();
    tank.tap("Enter");
    tank.run_for(4.0);
    assert_eq!((tank.summary().outcome, tank.progress().fittings.len()), (None, 1));
}
