//! A mission: a star system, a start and a list of goals.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::check::{Mistake, Subject};
use super::files::parse_ron;
use super::named::Named;
use super::{
    Belt, Body, Catalog, FileError, Goal, Orbit, Patrol, Sea, StarSystem, goal, space_hazards,
};
use crate::math::rails::BodyId;

/// The newest mission format that this build reads.
const VERSION: u32 = 2;
const MOST_GOALS: usize = 64;
const MOST_PAR_TANKS: f32 = 100.0;
/// In characters. The HUD has no room for more.
const LONGEST_TEXT: usize = 240;

#[derive(Debug)]
pub struct Mission {
    pub title: String,
    pub summary: String,
    /// Said over the radio once it is won.
    pub debrief: String,
    pub par: Option<Par>,
    pub system: StarSystem,
    pub belts: Vec<Belt>,
    pub patrols: Vec<Patrol>,
    pub start: Start,
    /// The share of a full tank that the ship starts with.
    pub fuel: f32,
    /// No entry costs hull.
    pub forgiving: bool,
    /// Nothing harms the ship, and it cannot leave the sea.
    pub peaceful: bool,
    pub goals: Vec<Goal>,
}

/// The most that earns each medal: tanks burned, and seconds of the player's time.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Par {
    pub fuel: f32,
    pub seconds: u32,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Medal {
    Fuel,
    Time,
    /// Every pod of the mission, including those that no goal names.
    Lives,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Fuel, Self::Time, Self::Lives];
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Start {
    /// With the nose along the velocity.
    Orbit(Orbit),
    Sea {
        planet: Named<BodyId>,
        at: Vec2,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Mission")]
struct MissionFile {
    #[serde(default, rename = "version")]
    _version: u32,
    #[serde(default = "untitled")]
    title: String,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    debrief: String,
    #[serde(default)]
    par: Option<Par>,
    #[serde(default = "usual_gravity")]
    gravity: f32,
    bodies: Vec<Body>,
    #[serde(default)]
    belts: Vec<Belt>,
    #[serde(default)]
    patrols: Vec<Patrol>,
    start: Start,
    #[serde(default = "full")]
    fuel: f32,
    #[serde(default)]
    forgiving: bool,
    #[serde(default)]
    goals: Vec<Goal>,
}

/// Read by itself first, because a newer file may have fields that this build would refuse.
#[derive(Deserialize)]
#[serde(rename = "Mission")]
struct Versioned {
    #[serde(default)]
    version: u32,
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

impl Mission {
    /// `name` is what messages call the file.
    pub fn parse(name: &str, text: &str, catalog: &Catalog) -> Result<Self, FileError> {
        if let Ok(Versioned { version }) = parse_ron(name, text)
            && version > VERSION
        {
            let cause = format!("is format version {version}, and needs a newer Tidewell");
            return Err(Mistake::in_field("version", cause).locate(name, text));
        }
        Self::resolve(parse_ron(name, text)?, catalog).map_err(|mistake| mistake.locate(name, text))
    }

    fn resolve(file: MissionFile, catalog: &Catalog) -> Result<Self, Mistake> {
        let MissionFile {
            title, summary, debrief, par, mut start, fuel, forgiving, mut goals, ..
        } = file;
        Subject::Mission.within("fuel", fuel, 0.0..=1.0)?;
        if let Some(par) = par {
            Subject::Named("par").within("fuel", par.fuel, 0.0..=MOST_PAR_TANKS)?;
        }
        Subject::Mission.within("goals", goals.len(), 0..=MOST_GOALS)?;
        let lines = goals.iter().flat_map(|goal| [&goal.text, &goal.radio]);
        for text in lines.chain([&title, &summary, &debrief]) {
            Subject::Named(text).within("length", text.chars().count(), 0..=LONGEST_TEXT)?;
        }
        let system = StarSystem::new(file.gravity, file.bodies, catalog)?;
        let (mut belts, mut patrols) = (file.belts, file.patrols);
        space_hazards::resolve(&mut belts, &mut patrols, &system, catalog)?;
        match &mut start {
            Start::Orbit(orbit) => {
                orbit.resolve(
                    Subject::Named("start"),
                    catalog.tuning.flight.radius,
                    &system.bodies,
                )?;
                system.check_stable("start", orbit)?;
            }
            Start::Sea { planet, at } => {
                system.resolve_sea(planet)?;
                system[planet.id]
                    .sea
                    .iter()
                    .try_for_each(|sea| sea.check_in_water("start", *at))?;
            }
        }
        goal::resolve(&mut goals, matches!(start, Start::Sea { .. }), &system, catalog)?;
        Ok(Self {
            title,
            summary,
            debrief,
            par,
            system,
            belts,
            patrols,
            start,
            fuel,
            forgiving,
            peaceful: false,
            goals,
        })
    }

    pub fn seas(&self) -> impl Iterator<Item = &Sea> {
        self.system.bodies.iter().filter_map(|body| body.sea.as_ref())
    }

    /// # Panics
    /// If `planet` has no sea. Ids of dive sites come only from planets that do.
    pub fn sea(&self, planet: BodyId) -> &Sea {
        self.system[planet].sea.as_ref().expect("a dive site has a sea")
    }
}
