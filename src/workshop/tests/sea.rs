//! Shaping a sea, and placing things in it.

use bevy::math::{Vec2, vec2};
use proptest::prelude::{Strategy, any, prop, prop_assert, prop_assert_eq, proptest};
use tidewell_content::{AssetFiles, MissionDef};
use tidewell_game::flow::workshop::BLANK_MISSION;
use tidewell_testing::seeded;

use super::{Author, library};
use crate::editing::{Findings, Grip, MapCamera, Selection, Tool, Toolbox, WorkshopCommand};
use crate::model::{BrushStroke, Edit, EditContext, GOALS, Samples, Site, ValuePath};

const OPEN_WATER: Vec2 = vec2(0.0, -400.0);
const UNDER_FLOOR: Vec2 = vec2(0.0, -1200.0);

impl Author {
    /// Adds the first goal that the inspector offers for what is selected.
    pub(super) fn add_offered_goal(&mut self) {
        let (item, library) = (self.resource::<Selection>()[0].clone(), library());
        let context = EditContext {
            samples: self.resource::<Samples>(),
            catalog: &library.catalog,
            near: Vec2::ZERO,
        };
        let goal =
            self.resource::<crate::Document>().tree().goals_about(&item, context).swap_remove(0);
        self.press(WorkshopCommand::Edit(Edit::AddGoalAbout(item, goal)));
    }
}

#[test]
fn a_cave_shows_while_it_is_carved_and_is_undone_as_one_stroke() {
    let mut author = Author::of_blank();
    author.keys("Digit3");
    author.point_at(OPEN_WATER);
    author.play("0 mouse Left down", 0.1);
    author.point_at(UNDER_FLOOR);
    assert!(!author.shows_rock_at(UNDER_FLOOR));
    author.point_at(UNDER_FLOOR.with_x(900.0));
    author.play("0 mouse Left up", 0.1);
    assert!(
        !author.shows_rock_at(vec2(800.0, -1200.0)) && author.shows_rock_at(vec2(800.0, -950.0))
    );
    assert_eq!(author.mistakes(), [""; 0]);

    author.keys("ControlLeft+Z");
    assert!(author.shows_rock_at(UNDER_FLOOR));
    author.keys("ControlLeft+Y");
    assert!(!author.shows_rock_at(UNDER_FLOOR));
}

#[test]
fn a_pod_in_a_sealed_cave_is_warned_of_until_a_way_is_carved() {
    let mut author = Author::of_blank();
    author.use_tool(Tool::Carve, &[UNDER_FLOOR, UNDER_FLOOR.with_x(400.0)]);
    author.use_tool(Tool::Place("pods"), &[UNDER_FLOOR]);
    author.add_offered_goal();
    author.run_for(1.0);
    assert_eq!(author.mistakes(), [""; 0]);
    let warned = |author: &Author| {
        author
            .resource::<Findings>()
            .warnings
            .iter()
            .any(|it| it.text.starts_with("Goal 1: nothing can reach"))
    };
    assert!(warned(&author), "{:?}", author.resource::<Findings>().warnings);

    author.use_tool(Tool::Carve, &[UNDER_FLOOR, OPEN_WATER]);
    author.run_for(1.0);
    assert!(!warned(&author));
}

#[test]
fn holding_the_button_pours_more_fish_than_a_click() {
    let mut author = Author::of_blank();
    author.use_tool(Tool::Place("schools"), &[OPEN_WATER]);
    author.point_at(OPEN_WATER.with_x(900.0));
    author.play("0 mouse Left down\n2 mouse Left up", 2.2);
    let [clicked, poured] = &author.sea().schools[..] else { panic!("there are two schools") };
    assert!(poured.count > clicked.count * 3);
    assert_ne!(clicked.name, poured.name);
}

#[test]
fn everything_that_a_tool_places_in_open_water_is_valid() {
    let mut author = Author::of_blank();
    for tool in author.resource::<Toolbox>().tools.clone() {
        author.press(WorkshopCommand::PickTool(tool));
        for (index, kind) in author.resource::<Toolbox>().kinds.clone().iter().enumerate() {
            let before = author.mission();
            author.press(WorkshopCommand::PickKind(index));
            author.drag(&[OPEN_WATER]);
            assert!(author.mission() != before, "{}", kind.title);
            assert_eq!(author.mistakes(), [""; 0], "{}", kind.title);
            author.press(WorkshopCommand::Undo);
        }
    }
}

#[test]
fn a_mistake_is_found_at_its_thing_and_goes_when_that_is_dragged_clear() {
    let mut author = Author::of_blank();
    author.use_tool(Tool::Place("pods"), &[UNDER_FLOOR]);
    let finding = author.resource::<Findings>().mistakes[0].clone();
    author.keys("Tab");
    author.press(WorkshopCommand::Reveal(finding.path));
    assert_eq!(author.resource::<Selection>()[..], [Site::Sea(1).path().field("pods").item(0)]);
    assert!(author.resource::<MapCamera>().free_area().contains(UNDER_FLOOR));
    author.drag(&[UNDER_FLOOR, OPEN_WATER]);
    assert_eq!(author.mistakes(), [""; 0]);
}

#[test]
fn a_copy_is_pasted_at_the_pointer_under_a_name_of_its_own() {
    let mut author = Author::of_blank();
    author.use_tool(Tool::Place("enemies"), &[OPEN_WATER]);
    author.keys("ControlLeft+C");
    author.point_at(vec2(700.0, -300.0));
    author.keys("ControlLeft+V");
    let [original, copy] = &author.sea().enemies[..] else { panic!("there are two machines") };
    assert!(copy.at.distance(vec2(700.0, -300.0)) < 2.0 && copy.name != original.name);
    author.keys("Delete");
    assert!(author.sea().enemies == std::slice::from_ref(original));
}

#[test]
fn a_shoal_and_a_sanctuary_each_offer_a_goal() {
    let mut author = Author::of_blank();
    for (list, x) in [("schools", -600.0), ("sanctuary", 600.0)] {
        author.use_tool(Tool::Place(list), &[OPEN_WATER.with_x(x)]);
        author.add_offered_goal();
    }
    author.press(WorkshopCommand::AskPilot);
    author.run_for(40.0);
    assert_eq!((author.summary().goals, author.summary().outcome), (Some(2), Some("won")));
}

#[test]
fn a_goal_follows_its_thing_through_a_change_of_name() {
    let mut author = Author::of_blank();
    author.use_tool(Tool::Place("pods"), &[OPEN_WATER]);
    author.add_offered_goal();
    author.set(Site::Sea(1).path().field("pods").item(0).field("name"), "Cook");
    assert_eq!(author.mistakes(), [""; 0]);
    let task = ValuePath::of(GOALS).item(0).field("task").field("Rescue");
    assert_eq!(author.resource::<crate::Document>().tree().text(&task), "Cook");
}

#[test]
fn a_painted_current_runs_the_whole_stroke_in_even_pieces() {
    let mut author = Author::of_blank();
    let stroke = Vec::from_iter((0..=10).map(|step| OPEN_WATER.with_x(step as f32 * 100.0)));
    author.use_tool(Tool::Place("currents"), &stroke);
    let [first, second] = &author.sea().currents[..] else { panic!("there are two pieces") };
    assert_eq!([first.from, first.to, second.from, second.to], [0, 5, 5, 10].map(|it| stroke[it]));
}

#[test]
fn the_tide_is_dragged_to_its_height() {
    let mut author = Author::of_blank();
    let grip = author.grip(|it| *it == Grip::Tide);
    author.drag(&[grip, grip.with_y(200.0)]);
    assert_eq!(author.sea().tide, 200.0);
}

fn strokes() -> impl Strategy<Value = Vec<BrushStroke>> {
    let point = (-2100.0_f32..2100.0, -1600.0_f32..100.0).prop_map(Vec2::from);
    let stroke = (prop::collection::vec(point, 1..6), 70.0_f32..400.0, any::<bool>());
    let stroke =
        stroke.prop_map(|(points, radius, is_carving)| BrushStroke { points, radius, is_carving });
    prop::collection::vec(stroke, 1..8)
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_stroke_leaves_rock_or_water_all_along_its_middle(strokes in strokes()) {
        let mut mission = MissionDef::parse("", &AssetFiles::BuiltIn.text(BLANK_MISSION).unwrap()).unwrap();
        let catalog = library().catalog;
        for stroke in &strokes {
            stroke.apply(mission.bodies[1].sea.as_mut().unwrap());
            let review = mission.review(&catalog);
            prop_assert!(review.preview.is_some(), "{:?}", review.mistakes);
            let preview = review.preview.unwrap();
            let sea = preview.seas().next().unwrap();
            let middles = stroke.points.windows(2).map(|pair| pair[0].midpoint(pair[1]));
            for point in middles.chain(stroke.points.iter().copied()).filter(|it| sea.area().inflate(-80.0).contains(*it)) {
                prop_assert_eq!(sea.terrain().field().distance(point) > 0.0, stroke.is_carving, "at {}", point);
            }
        }
    }
}
