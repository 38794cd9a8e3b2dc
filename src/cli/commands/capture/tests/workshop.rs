//! The workshop's panels, worked with the mouse and the keys.

use bevy::prelude::*;
use bevy::text::EditableText;
use bevy::ui::UiGlobalTransform;
use tidewell_content::{AssetFiles, MissionDef, MissionSource};
use tidewell_game::flow::{FirstPage, Launch};
use tidewell_game::headless::SteppedGame;
use tidewell_sim::Controller;
use tidewell_workshop::{Document, MapCamera};

use super::{FULL, make_ready, open};

/// The game with an empty sea open in its workshop.
struct Author(SteppedGame);

impl Author {
    fn new() -> Self {
        let mut launch =
            Launch::new(AssetFiles::BuiltIn, MissionSource::Backdrop, Controller::Human, 0)
                .unwrap();
        launch.first_page = Some(FirstPage::WorkshopStart);
        let mut author = Self(open(launch, &AssetFiles::BuiltIn, 20).unwrap());
        make_ready(&mut author.0, FULL).unwrap();
        author.play("1 key Enter down\n1.1 key Enter up", 1.5);
        author
    }

    fn play(&mut self, script: &str, seconds: f64) {
        self.0.feed(script).unwrap();
        self.0.run_for(seconds);
    }

    fn mission(&self) -> &MissionDef {
        self.0.app.world().resource::<Document>().mission()
    }

    fn click(&mut self, Vec2 { x, y }: Vec2) {
        self.play(&format!("0 mouse move {x} {y}\n0.1 mouse Left down\n0.2 mouse Left up"), 0.5);
    }

    fn click_map(&mut self, point: Vec2) {
        self.click(self.0.app.world().resource::<MapCamera>().to_pixel(point));
    }

    /// The middle of the first node whose component `C` is `wanted`.
    fn find<C: Component>(&mut self, wanted: impl Fn(&C) -> bool) -> Option<Vec2> {
        let world = self.0.app.world_mut();
        let mut nodes = world.query::<(&C, &UiGlobalTransform, &ComputedNode)>();
        let found = nodes.iter(world).find(|(it, _, node)| wanted(it) && !node.is_empty());
        found.map(|(_, place, _)| place.translation)
    }

    fn click_words(&mut self, words: &str) {
        let place = self.find(|text: &Text| text.starts_with(words));
        self.click(place.unwrap_or_else(|| panic!("nothing says {words}")));
    }

    /// Types `new` over the field that holds `old`, and presses Enter.
    fn retype(&mut self, old: &str, new: &str) {
        let place = self.find(|field: &EditableText| field.value() == old);
        self.click(place.unwrap_or_else(|| panic!("no field holds {old}")));
        self.play(&format!("0 type {new}\n0.2 key Enter down\n0.3 key Enter up"), 0.5);
    }
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_mission_is_made_from_the_panels_alone_and_the_pilot_wins_it() {
    let mut author = Author::new();
    author.click_words("Pod");
    author.click_map(Vec2::new(-900.0, -400.0));
    author.retype("3", "5");
    author.click_words("Add goal");
    author.click_words("Story");
    author.retype("Untitled", "Fetch 1");
    let sea = author.mission().bodies[1].sea.as_ref().unwrap();
    assert_eq!((&*author.mission().title, sea.pods.len(), sea.pods[0].crew), ("Fetch 1", 1, 5));

    author.click_words("Pilot");
    author.0.run_until(60.0, |world| tidewell_game::headless::Summary::of(world).outcome.is_some());
    assert_eq!(author.0.summary().outcome, Some("won"));
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn typing_is_undone_as_one_edit_and_what_is_no_number_changes_nothing() {
    let mut author = Author::new();
    let first = author.mission().clone();
    author.retype("4000", "wide");
    assert!(*author.mission() == first);
    author.retype("4000", "6000");
    assert_eq!(author.mission().bodies[1].sea.as_ref().unwrap().width, 6000.0);
    author
        .play("0 key ControlLeft down\n0.1 key Z down\n0.2 key Z up\n0.3 key ControlLeft up", 0.5);
    assert!(*author.mission() == first);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn a_click_on_the_map_that_ends_typing_places_one_thing() {
    let mut author = Author::new();
    author.click_words("Pod");
    let field = author.find(|field: &EditableText| field.value() == "4000").unwrap();
    author.click(field);
    author.click_map(Vec2::new(-900.0, -400.0));
    assert_eq!(author.mission().bodies[1].sea.as_ref().unwrap().pods.len(), 1);
}

#[test]
#[ignore = "needs a Vulkan driver; scripts/test runs it"]
fn closing_gives_the_title_its_own_camera_back() {
    let mut author = Author::new();
    author.click_words("Close");
    assert!(author.0.app.world().resource::<tidewell_view::CameraView>().height < 1000.0);
}
