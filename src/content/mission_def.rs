//! A mission as its file gives it: plain data that can be built, cloned and written back.

use crate::named::numbered;
use crate::schema::{Point, is_default};
use crate::{AuthorRun, FittingId, FleetStop};
use std::fmt::{self, Display};

use bevy::math::Vec2;
use ron::ser::PrettyConfig;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

use super::check::{Checker, Mistake, MistakeKind, PathStep};
use super::files::{parse_ron, ron_options};
use super::ron_file::RonFile;
use super::{
    Belt, BodyDef, Catalog, FileError, FileErrors, Goal, Mission, MissionRevision, Named, Orbit,
    Patrol, Person, Ring, Scene, StrayPlan, SystemDraft, Trail, gleanings, goals, scene, shortened,
    space_hazards, strays,
};

/// The newest mission format that this build reads.
const VERSION: u32 = 4;
/// The first format in which traits come from species, and not from oceans.
const FIRST_WITH_TRAITS: u32 = 4;
const MOST_PAR_TANKS: f32 = 100.0;
const MOST_PAR_POINTS: u32 = 100_000_000;
/// The longest title or line of text, in characters. The HUD has no room for more.
pub(super) const LONGEST_TEXT: usize = 240;

/// A mission as its file gives it, before it is checked. `docs/missions.md` lists the limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename = "Mission")]
pub struct MissionDef {
    /// The version of the mission format that the file is written in.
    #[serde(default)]
    pub version: u32,
    /// The name that players see.
    #[serde(default = "untitled")]
    pub title: String,
    /// A short description for menus.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summary: String,
    /// The line that is said over the radio once it is won.
    #[serde(default, skip_serializing_if = "is_default")]
    pub debrief: String,
    /// The targets for medals and ranks. Without them there are no medals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub par: Option<Par>,
    /// Newton's `G`, for space units and seconds.
    #[serde(default = "usual_gravity")]
    pub gravity: f32,
    /// The share of a full tank that the ship starts with, from 0 to 1.
    #[serde(default = "full")]
    pub fuel: f32,
    /// If true, entering a planet's air never costs hull.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forgiving: bool,
    /// If true, no machine braces against a surge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_bracing: bool,
    /// Where the ship begins.
    pub start: Start,
    /// The stars, planets and carrier, in any order.
    pub bodies: Vec<BodyDef>,
    /// The belts of asteroids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub belts: Vec<Belt>,
    /// The enemies in space.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrols: Vec<Patrol>,
    /// The loose things in space that the ship can take on its rope.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strays: Vec<StrayPlan>,
    /// The rings of ice that give water.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rings: Vec<Ring>,
    /// The trails of salvage to collect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub salvage: Vec<Trail>,
    /// What the player must do, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goals: Vec<Goal>,
    /// The staged events, each of which plays once at its cue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scenes: Vec<Scene>,
    /// The people in its pods.
    #[serde(default, skip_serializing_if = "is_default")]
    pub people: Vec<Person>,
    /// The worlds that the fleet strips, in order. With any, the mission is played as a voyage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fleet: Vec<FleetStop>,
    /// The fittings that the ship starts with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fittings: Vec<Named<FittingId>>,
    /// The author's own best win, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author_run: Option<AuthorRun>,
}

fn untitled() -> String {
    "Untitled".to_owned()
}

fn usual_gravity() -> f32 {
    15.0
}

fn full() -> f32 {
    1.0
}

/// A mission's targets for medals and ranks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Par {
    /// The most fuel that can be burned for the fuel medal, in tanks.
    pub fuel: f32,
    /// The most seconds of the player's time that earn the time medal.
    pub seconds: u32,
    /// The points of a fine run, from which the ranks are set. Without this, the game estimates them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
}

/// Where the ship is when a mission begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub enum Start {
    /// In space on this orbit, with the nose along the velocity.
    Orbit(Orbit),
    /// Under water, in a planet's sea.
    Sea {
        /// The planet whose sea it is.
        planet: Named<BodyId>,
        /// The ship's position, in sea units.
        #[schemars(with = "Point")]
        at: Vec2,
    },
}

/// A file's version alone. It is read first, because a newer file may have fields that this build
/// would refuse.
#[derive(Deserialize)]
#[serde(rename = "Mission")]
struct Versioned {
    #[serde(default)]
    version: u32,
}

impl MissionDef {
    /// Its title, unless its file leaves that out or blank.
    pub fn own_title(&self) -> Option<&str> {
        Some(self.title.trim()).filter(|title| !title.is_empty() && *title != untitled())
    }

    /// Makes a definition with every other field at the default that a file would get.
    pub fn new(start: Start, bodies: Vec<BodyDef>) -> Self {
        Self {
            version: VERSION,
            title: untitled(),
            summary: String::new(),
            debrief: String::new(),
            par: None,
            gravity: usual_gravity(),
            fuel: full(),
            forgiving: false,
            no_bracing: false,
            people: Vec::new(),
            fleet: Vec::new(),
            fittings: Vec::new(),
            author_run: None,
            start,
            bodies,
            belts: Vec::new(),
            patrols: Vec::new(),
            strays: Vec::new(),
            rings: Vec::new(),
            salvage: Vec::new(),
            goals: Vec::new(),
            scenes: Vec::new(),
        }
    }

    /// Its text with no layout, which is shorter but hard to read.
    pub fn to_compact_text(&self) -> String {
        ron_options().to_string(self).expect("every value of a definition has a form in RON")
    }

    /// Parses a mission file without checking its meaning. `name` is what messages call the file.
    pub fn parse(name: &str, text: &str) -> Result<Self, FileErrors> {
        let mut file = RonFile::new(name, text);
        let def = Self::read(&mut file, text);
        file.finish(def)
    }

    /// Parses a mission's file. If its format is newer than this game's, it reports that to `file`
    /// and returns `None`.
    pub(super) fn read(file: &mut RonFile, text: &str) -> Option<Self> {
        if let Ok(Versioned { version }) = parse_ron("", text)
            && version > VERSION
        {
            file.report(vec![Mistake {
                path: vec![PathStep::Field("version")],
                cause: format!("is format version {version}, and needs a newer Tidewell"),
                kind: MistakeKind::Value,
            }]);
            return None;
        }
        file.parse()
    }

    /// Checks a definition that has no text to point into, and builds its mission. `name` is what
    /// messages call it.
    pub fn build(&self, name: &str, catalog: &Catalog) -> Result<Mission, FileErrors> {
        let unplaced = |mistake: Mistake| FileError::new(name, mistake.cause);
        self.compile(catalog).map_err(|all| FileErrors(all.into_iter().map(unplaced).collect()))
    }

    /// Checks the definition against `catalog`, and returns the playable mission only if there are
    /// no mistakes.
    pub fn compile(&self, catalog: &Catalog) -> Result<Mission, Vec<Mistake>> {
        let mut checker = Checker::new(catalog);
        let mission = self.check(&mut checker);
        let mistakes = checker.finish();
        mission.filter(|_| mistakes.is_empty()).ok_or(mistakes)
    }

    /// Builds as much of the mission as it can, whatever mistakes `checker` is told of.
    pub(super) fn check(&self, checker: &mut Checker) -> Option<Mission> {
        let Self {
            title,
            summary,
            debrief,
            par,
            fuel,
            forgiving,
            mut start,
            mut belts,
            mut patrols,
            mut strays,
            mut rings,
            mut salvage,
            mut goals,
            mut scenes,
            mut fleet,
            mut fittings,
            ..
        } = self.clone();
        checker.within("fuel", fuel, 0.0..=1.0);
        if let Some(par) = par {
            checker.field("par", |checker| {
                checker.about("par");
                checker.within("fuel", par.fuel, 0.0..=MOST_PAR_TANKS);
                checker.within("points", par.points.unwrap_or(1), 1..=MOST_PAR_POINTS);
            });
        }
        for (field, text) in [("title", &title), ("summary", &summary), ("debrief", &debrief)] {
            check_text(field, text, checker);
        }
        let mut system = SystemDraft::check(self.gravity, &self.bodies, checker)?;
        space_hazards::check_belts(&mut belts, &system, checker);
        space_hazards::check_patrols(&mut patrols, &system, checker);
        strays::check(&mut strays, &system, checker);
        gleanings::check_rings(&mut rings, &system, checker);
        gleanings::check_trails(&mut salvage, &system, checker);
        checker.field("start", |checker| start.check(&system, checker));
        let context = goals::GoalContext {
            system: &system,
            strays: &strays,
            rings: &rings,
            salvage: &salvage,
            patrols: &patrols,
            in_sea: matches!(start, Start::Sea { .. }),
        };
        goals::check(&mut goals, context, checker);
        scene::check(&mut scenes, &goals, &context, checker);
        let sunk = system.bodies.iter().flat_map(|body| &body.sea).flat_map(|sea| &sea.pods);
        let pods = sunk.map(|pod| &*pod.name).chain(strays.iter().map(|stray| &*stray.name));
        super::people::check(&self.people, &pods.collect::<Vec<_>>(), checker);
        super::fleet::check(&mut fleet, &goals, &start, &system, checker);
        let mut fitting_ids = Vec::new();
        checker.each("fittings", &mut fittings, |checker, fitting| {
            let known = numbered(FittingId, checker.catalog.fittings.iter().map(|it| &it.id));
            if checker.find_in_catalog(Checker::HERE, fitting, "fitting", known)
                && !fitting_ids.contains(&fitting.id)
            {
                fitting_ids.push(fitting.id);
            }
        });
        if !fleet.is_empty() {
            let seas = system.bodies.iter_mut().flat_map(|body| &mut body.sea);
            seas.for_each(|sea| sea.make_room_for_visitors(checker.catalog));
        }
        if self.version < FIRST_WITH_TRAITS {
            let seas = system.bodies.iter_mut().flat_map(|body| &mut body.sea);
            seas.for_each(|sea| sea.bring_up_to_date(checker.catalog));
        }
        let line = |text: &str| shortened(text, LONGEST_TEXT);
        for goal in &mut goals {
            goal.text = line(&goal.text);
            goal.radio = line(&goal.radio);
        }
        let [title, summary, debrief] = [title, summary, debrief].map(|text| line(&text));
        Some(Mission {
            system: system.build()?,
            course: MissionRevision::of(self),
            rules: super::ModeRules::MISSION,
            strays,
            rings,
            salvage,
            title,
            summary,
            debrief,
            par,
            belts,
            patrols,
            start,
            fuel,
            forgiving,
            no_bracing: self.no_bracing,
            people: self.people.clone(),
            fleet,
            fittings: fitting_ids,
            goals,
            scenes,
        })
    }
}

/// Reports a mistake if `text` has more than `LONGEST_TEXT` characters.
pub(super) fn check_text(field: &'static str, text: &str, checker: &mut Checker) {
    let what = if field.is_empty() {
        "length of a line".to_owned()
    } else {
        format!("length of `{field}`")
    };
    checker.limit(field, &what, text.chars().count(), 0..=LONGEST_TEXT);
}

impl Start {
    fn check(&mut self, system: &SystemDraft, checker: &mut Checker) {
        match self {
            Self::Orbit(orbit) => {
                system.check_orbit("start", orbit, checker.catalog.tuning.flight.radius, checker);
            }
            Self::Sea { planet, at } => {
                if system.resolve_sea("planet", planet, checker)
                    && let Some(sea) = &system.bodies[planet.id.0].sea
                    && let Some(terrain) = &system.terrains[planet.id.0]
                {
                    sea.check_in_water("at", "start", *at, Some(terrain), checker);
                }
            }
        }
    }
}

/// The text of a file that reads back as the same definition.
impl Display for MissionDef {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let style = PrettyConfig::new().depth_limit(5);
        ron_options().to_writer_pretty(out, self, style).map_err(|_| fmt::Error)
    }
}
