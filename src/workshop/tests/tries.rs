//! Playing the mission from the workshop, and coming back.

use bevy::math::{Vec2, vec2};
use tidewell_content::MissionDef;
use tidewell_content::{AssetFiles, MissionSource};
use tidewell_game::flow::replay::{ReplayOrigin, Verdict, play_through, watch};
use tidewell_game::storage::read_link;
use tidewell_game::storage::replay::Replay;
use tidewell_sim::Progress;

use super::Author;
use crate::editing::Findings;
use crate::editing::{MapCamera, Tool, TryTrail, WorkshopCommand, link_to};
use crate::model::ValuePath;

/// It is level with the blank mission's start, and a few seconds' swim from it.
const SPOT: Vec2 = vec2(-700.0, -200.0);

impl Author {
    /// Has a mission open whose one goal is to reach [`SPOT`].
    fn with_goal() -> Self {
        let mut author = Self::of_blank();
        author.use_tool(Tool::Place("spots"), &[SPOT]);
        author.add_offered_goal();
        author
    }

    fn ship_position(&self) -> Vec2 {
        self.summary().ship.map(|ship| vec2(ship.x, ship.y)).unwrap()
    }

    fn swim_to_the_win(&mut self) {
        self.play("0.2 key D down\n4 key D up", 10.0);
        assert_eq!(self.summary().outcome, Some("won"));
    }

    /// Has won that mission from its start, and is back in the workshop.
    fn after_win() -> Self {
        let mut author = Self::with_goal();
        author.keys("ShiftLeft+Enter");
        author.swim_to_the_win();
        author.keys("Enter");
        assert_eq!(author.summary().screen, "workshop");
        author
    }
}

#[test]
fn one_press_plays_from_the_pointer_and_one_comes_back_with_the_trail() {
    let (mut author, point) = (Author::with_goal(), vec2(600.0, -350.0));
    let (mission, camera) = (author.mission(), author.resource::<MapCamera>().clone());
    author.point_at(point);
    author.keys("Enter");
    assert_eq!(author.summary().screen, "playing");
    assert!(author.ship_position().distance(point) < 30.0);

    author.play("0 key A down\n1 key A up", 1.1);
    author.keys("Escape");
    assert_eq!(author.summary().screen, "workshop");
    assert!(author.mission() == mission && *author.resource::<MapCamera>() == camera);
    let poses = &author.resource::<TryTrail>().0.poses;
    assert!(poses[0].x > 550 && poses.last().unwrap().x < 450);
}

#[test]
fn a_try_from_inside_rock_begins_in_the_water_above() {
    let mut author = Author::with_goal();
    author.point_at(vec2(600.0, -1400.0));
    author.keys("Enter");
    assert!(!author.shows_rock_at(author.ship_position()));
}

#[test]
fn a_mission_with_a_mistake_is_not_played() {
    let mut author = Author::with_goal();
    author.use_tool(Tool::Place("pods"), &[vec2(0.0, -1300.0)]);
    author.keys("Enter");
    assert_eq!(author.summary().screen, "workshop");
}

#[test]
fn the_authors_win_sets_the_pars_and_its_replay_travels_in_a_link() {
    let mut author = Author::after_win();
    author.set(ValuePath::of("title"), "Named afterwards");
    let mission: MissionDef = read_link(&link_to(&author.mission(), true)).unwrap();
    let (run, par) = (mission.current_author_run().unwrap(), mission.par.as_ref().unwrap());
    assert!(par.seconds > run.seconds && par.seconds < run.seconds + 10);

    let mut friend = Author::of_blank();
    watch(friend.app.world_mut(), &Replay::of_author(&mission).unwrap(), ReplayOrigin::Own)
        .unwrap();
    friend.frame(std::time::Duration::ZERO);
    assert_eq!(play_through(friend.app.world_mut(), |_| {}), Verdict::Proven);
}

#[test]
fn a_change_to_the_course_drops_the_authors_run_until_it_is_undone() {
    let mut author = Author::after_win();
    author.use_tool(Tool::Rock, &[vec2(600.0, -350.0)]);
    assert!(author.mission().author_run.is_none());
    author.keys("ControlLeft+Z");
    assert!(author.mission().current_author_run().is_some());
}

#[test]
fn neither_a_win_from_part_way_nor_the_pilots_sets_the_pars() {
    let mut author = Author::with_goal();
    author.point_at(SPOT.with_x(-1100.0));
    author.keys("Enter");
    author.swim_to_the_win();
    author.keys("Enter");

    author.press(WorkshopCommand::AskPilot);
    author.run_for(12.0);
    assert_eq!(author.summary().outcome, Some("won"));
    author.keys("Escape");
    assert_eq!(author.summary().screen, "workshop");
    assert!(author.mission().par.is_none() && author.mission().author_run.is_none());
}

#[test]
fn the_pilot_wins_each_template() {
    let templates = Vec::from_iter(AssetFiles::built_in_under("workshop/templates", "ron"));
    assert_eq!(templates.len(), 3);
    for (name, path) in templates {
        let mut author = Author::of(&MissionSource::Text(AssetFiles::BuiltIn.text(&path).unwrap()));
        author.run_for(1.0);
        assert_eq!(author.resource::<Findings>().all().next(), None, "{name}");
        author.press(WorkshopCommand::AskPilot);
        author.run_until(120.0, |world| world.resource::<Progress>().outcome.is_some());
        assert_eq!(author.summary().outcome, Some("won"), "{name}");
    }
}

#[test]
fn a_key_that_follows_a_burst_of_text_does_not_arrive_during_the_try() {
    let mut author = Author::with_goal();
    author.play("0 type ..............................", 0.1);
    author.keys("Escape");
    author.keys("ShiftLeft+Enter");
    author.run_for(4.0);
    assert_eq!(author.summary().screen, "playing");
}
