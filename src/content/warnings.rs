//! What is allowed in a mission, but is surely not what its author wants.

use std::collections::HashMap;

use bevy::math::Vec2;
use tidewell_math::rails::BodyId;

use super::check::{Checker, Mistake};
use super::foreseen::ReachableScenes;
use super::goals::{GoalDef, match_task};
use super::reach::ReachGrid;
use super::ron_file::RonFile;
use super::{
    BodyDef, Catalog, EnemyKindId, FileError, Mission, MissionDef, Standing, Start, Task,
    missing_letters, short_name,
};

/// The most missing letters that a warning lists.
const MOST_LETTERS: usize = 12;

/// Answers a goal's questions about what the ship, its shots and its pods can reach in a checked
/// mission.
pub struct Reachability<'a> {
    pub mission: &'a Mission,
    pub catalog: &'a Catalog,
    /// The scenes that can have played, up to the goal that is asking.
    pub(super) scenes: ReachableScenes<'a>,
    /// The grids that are already filled: by planet, its standing slabs, and whether the grid is
    /// for a pod instead of the ship.
    known: HashMap<(BodyId, Standing, bool), ReachGrid>,
}

impl Reachability<'_> {
    fn reach(&mut self, planet: BodyId, for_pod: bool) -> &ReachGrid {
        let Self { mission, catalog, scenes, known } = self;
        let standing = scenes.standing(planet);
        known.entry((planet, standing, for_pod)).or_insert_with(|| {
            let (sea, tuning) = (mission.sea(planet).with(standing), &catalog.tuning);
            let mut starts = vec![Vec2::new(sea.entry, -sea.tide - 30.0)];
            // A pod has only to get to the surface, anywhere.
            if for_pod {
                let across =
                    (0..sea.width as u32 / 20).map(|step| step as f32 * 20.0 - sea.width / 2.0);
                let depths = [sea.tide, -sea.tide - tuning.tow.rescue_depth];
                starts = across.flat_map(|x| depths.map(|y| Vec2::new(x, y))).collect();
            } else if let Start::Sea { planet: first, at } = &mission.start
                && first.id == planet
            {
                starts.push(*at);
            }
            ReachGrid::new(
                sea,
                &starts,
                if for_pod { tuning.tow.pod_radius } else { tuning.swim.radius },
                catalog,
            )
        })
    }

    /// Returns the grid of where a ship can get to in `planet`'s sea, computing and caching it if
    /// need be.
    pub fn ship_reach(&mut self, planet: BodyId) -> &ReachGrid {
        self.reach(planet, false)
    }

    /// Returns the grid of where in `planet`'s sea a pod can get to the surface from, computing and
    /// caching it if need be.
    pub fn pod_reach(&mut self, planet: BodyId) -> &ReachGrid {
        self.reach(planet, true)
    }

    /// Whether the ship can get a shot at an enemy placed `at`. An enemy that swims may come out of
    /// its corner, but only where the ship could go in.
    pub fn can_shoot(&mut self, planet: BodyId, kind: EnemyKindId, at: Vec2) -> bool {
        let catalog = self.catalog;
        let range = catalog.weapons.iter().map(|weapon| weapon.volley.reach()).fold(0.0, f32::max);
        self.ship_reach(planet).sees(at, catalog[kind].radius, range)
    }
}

impl Mission {
    /// Returns what is allowed in the mission but surely unwanted, such as a goal that cannot be
    /// done. `text` is that of the file that it was read from, and `name` is what messages call the
    /// file.
    pub fn warnings(&self, name: &str, text: &str, catalog: &Catalog) -> Vec<FileError> {
        let bodies = MissionDef::parse(name, text).map_or(Vec::new(), |def| def.bodies);
        let mut warnings = self.find_warnings(&bodies, catalog);
        warnings.iter_mut().for_each(|warning| warning.cause.insert_str(0, "warning: "));
        let mut file = RonFile::new(name, text);
        file.report(warnings);
        file.finish(Some(())).err().map_or(Vec::new(), |all| all.0)
    }

    /// Returns the same warnings, each with its path in the definition. `bodies` are that
    /// definition's, whose order the checked mission does not keep.
    pub fn find_warnings(&self, bodies: &[BodyDef], catalog: &Catalog) -> Vec<Mistake> {
        let mut checker = Checker::new(catalog);
        let check_letters = |checker: &mut Checker, field, text: &str| {
            let missing: Vec<_> = missing_letters(text).iter().map(char::to_string).collect();
            if !missing.is_empty() {
                let listed = missing[..missing.len().min(MOST_LETTERS)].join(" ");
                let more = if missing.len() > MOST_LETTERS { " and more" } else { "" };
                checker.refuse(
                    field,
                    format!("the game's font lacks {listed}{more}, which will show as boxes"),
                );
            }
        };
        for (field, text) in
            [("title", &self.title), ("summary", &self.summary), ("debrief", &self.debrief)]
        {
            check_letters(&mut checker, field, text);
        }
        checker.each("bodies", bodies, |checker, body| {
            check_letters(checker, "name", &short_name(&body.name))
        });

        let scenes = ReachableScenes::new(self, catalog);
        let mut reachability =
            Reachability { mission: self, catalog, scenes, known: HashMap::new() };
        checker.each("goals", self.goals.iter().enumerate(), |checker, (index, goal)| {
            reachability.scenes.advance_to(index);
            check_letters(checker, "text", &goal.text);
            check_letters(checker, "radio", &goal.radio);
            if let Some(cause) = match_task!(&goal.task, task => task.obstacle(&mut reachability)) {
                checker.refuse("task", format!("{cause}, so the mission cannot be won"));
            }
        });

        checker.each("scenes", &self.scenes, |checker, scene| {
            checker.each("say", &scene.say, |checker, (_, line)| check_letters(checker, "", line));
        });
        checker.finish()
    }
}
