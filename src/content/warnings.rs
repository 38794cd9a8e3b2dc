//! What is allowed in a mission, but is surely not what its author wants.

use std::collections::HashMap;

use bevy::math::Vec2;
use tidewell_math::rails::BodyId;

use super::check::Checker;
use super::foreseen::ReachableScenes;
use super::goals::{GoalDef, match_task};
use super::reach::Reach;
use super::ron_file::RonFile;
use super::{
    Catalog, EnemyKindId, FileError, Mission, MissionDef, Standing, Start, Task, missing_letters,
    short_name,
};

/// The most missing letters that a warning lists.
const MOST_LETTERS: usize = 12;

/// A checked mission, for a goal to ask what can be got at in it.
pub struct Explorer<'a> {
    pub mission: &'a Mission,
    pub catalog: &'a Catalog,
    /// Up to the goal that is asking.
    pub(super) foreseen: ReachableScenes<'a>,
    /// By planet, its slabs that stand, and whether it is for a pod instead of the ship.
    known: HashMap<(BodyId, Standing, bool), Reach>,
}

impl Explorer<'_> {
    fn reach(&mut self, planet: BodyId, for_pod: bool) -> &Reach {
        let Self { mission, catalog, foreseen, known } = self;
        let standing = foreseen.standing(planet);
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
            Reach::new(
                sea,
                &starts,
                if for_pod { tuning.tow.pod_radius } else { tuning.swim.radius },
                catalog,
            )
        })
    }

    pub fn ship(&mut self, planet: BodyId) -> &Reach {
        self.reach(planet, false)
    }

    pub fn pod(&mut self, planet: BodyId) -> &Reach {
        self.reach(planet, true)
    }

    /// An enemy that swims may come out of its corner, but only where the ship could go in.
    pub fn can_shoot(&mut self, planet: BodyId, kind: EnemyKindId, at: Vec2) -> bool {
        let catalog = self.catalog;
        let range = catalog.weapons.iter().map(|weapon| weapon.volley.reach()).fold(0.0, f32::max);
        self.ship(planet).sees(at, catalog[kind].radius, range)
    }
}

impl Mission {
    /// `text` is that of the file that this was read from, and `name` what messages call it.
    pub fn warnings(&self, name: &str, text: &str, catalog: &Catalog) -> Vec<FileError> {
        let mut checker = Checker::new(catalog);
        let check_letters = |checker: &mut Checker, field, text: &str| {
            let missing: Vec<_> = missing_letters(text).iter().map(char::to_string).collect();
            if !missing.is_empty() {
                let listed = missing[..missing.len().min(MOST_LETTERS)].join(" ");
                let more = if missing.len() > MOST_LETTERS { " and more" } else { "" };
                checker.refuse(
                    field,
                    format!(
                        "warning: the game's font lacks {listed}{more}, which will show as boxes"
                    ),
                );
            }
        };
        for (field, text) in
            [("title", &self.title), ("summary", &self.summary), ("debrief", &self.debrief)]
        {
            check_letters(&mut checker, field, text);
        }
        // In the file's own order, which the checked mission does not keep.
        let listed = MissionDef::parse(name, text).map_or(Vec::new(), |def| def.bodies);
        checker.each("bodies", &listed, |checker, body| {
            check_letters(checker, "name", &short_name(&body.name))
        });

        let foreseen = ReachableScenes::new(self, catalog);
        let mut explorer = Explorer { mission: self, catalog, foreseen, known: HashMap::new() };
        checker.each("goals", self.goals.iter().enumerate(), |checker, (index, goal)| {
            explorer.foreseen.advance_to(index);
            check_letters(checker, "text", &goal.text);
            check_letters(checker, "radio", &goal.radio);
            if let Some(cause) = match_task!(&goal.task, task => task.obstacle(&mut explorer)) {
                checker.refuse("task", format!("warning: {cause}, so the mission cannot be won"));
            }
        });

        checker.each("scenes", &self.scenes, |checker, scene| {
            checker.each("say", &scene.say, |checker, (_, line)| check_letters(checker, "", line));
        });
        let mut file = RonFile::new(name, text);
        file.report(checker.finish());
        file.finish(Some(())).err().map_or(Vec::new(), |all| all.0)
    }
}
