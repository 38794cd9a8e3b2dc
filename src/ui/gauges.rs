//! The small readouts in the corner.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::{Flight, FlightAssist, Forecast, Planner, Target};
use tidewell_sim::{
    BodyPositions, Players, Primary, PrimaryShip, Progress, RunStats, Session, Warp, sea_level,
};
use tidewell_view::{AMBER, Art, DrawSystems, IVORY, Interpolation};

use super::hud_layout::HudSlot;
use super::sea_marks::SEA_UNITS_PER_METRE;
use super::theme::{MIST, Theme, column, format_time, panel, row, set_text, show};
use super::{Hud, score, vitals};
use crate::voyage::FittingStrip;

/// The least width of a readout's line, in UI pixels. A phone has no room to spare for it.
const LINE_WIDTH: f32 = 150.0;
/// The tide's next turn is looked for this many seconds ahead.
const TIDE_SEARCH_SECONDS: u32 = 300;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, update_readouts.in_set(DrawSystems::Finish));
}

/// Says which value a line of the corner panel shows.
#[derive(Component, Clone, Copy)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
enum Readout {
    Speed,
    Distance,
    Closing,
    Hold,
    Depth,
    Tide,
    Water,
    Crew,
    Fish,
    Warp,
    Spares,
}

fn spawn(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    commands.spawn((Hud, HudSlot::Readouts, ReadoutPanel, panel(column(3.0)))).with_children(
        |list| {
            use Readout::{
                Closing, Crew, Depth, Distance, Fish, Hold, Spares, Speed, Tide, Warp, Water,
            };
            list.spawn(FittingStrip::default());
            list.spawn(score::points(&theme, &art));
            for (readout, name) in [
                (Spares, "Retries left"),
                (Warp, "Warp"),
                (Hold, "Holding"),
                (Crew, "Crew"),
                (Fish, "Fish saved"),
                (Water, "Water"),
                (Tide, "Tide"),
                (Depth, "Depth"),
                (Distance, "To target"),
                (Closing, "Closing at"),
                (Speed, "Speed"),
            ] {
                let colour = if matches!(readout, Warp | Hold) { AMBER } else { IVORY };
                let line = Node { justify_content: JustifyContent::SpaceBetween, ..row(16.0) };
                list.spawn((
                    line,
                    children![theme.label(name, MIST), (readout, theme.figure("", 13.0, colour))],
                ));
            }
        },
    );
}

/// The panel that holds the readouts. It is hidden while it has none.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Readout panel"))]
struct ReadoutPanel;

/// The next high or low water.
#[derive(Clone, Copy)]
struct TideTurn {
    /// Whether the tide rises to it, so that it is high water.
    rising: bool,
    /// Whole seconds until it comes.
    wait: u32,
}

/// Whether the tide is rising, and the whole seconds until it turns. If the player `awaits` the
/// tide, it gives the time until high water.
fn next_tide_turn(
    session: &Session,
    progress: &Progress,
    dive: &Dive,
    seconds: f64,
    awaits: bool,
) -> Option<TideTurn> {
    let level = |ahead: u32| {
        sea_level(
            &session.mission,
            progress,
            &BodyPositions::at(session.system(), seconds.floor() + f64::from(ahead)),
            dive.planet,
        )
    };
    let rises = |ahead: u32| level(ahead + 1) > level(ahead);
    let rising = awaits || rises(0);
    (1..TIDE_SEARCH_SECONDS)
        .find(|ahead| rises(ahead - 1) == rising && rises(*ahead) != rising)
        .map(|ahead| TideTurn { rising, wait: ahead })
}

fn update_readouts(
    session: Res<Session>,
    interpolation: Res<Interpolation>,
    progress: Res<Progress>,
    (warp, guide): (Res<Warp>, Primary<&tidewell_sim::ocean::Guide>),
    (stats, planner): (Res<RunStats>, Option<Primary<&Planner>>),
    (theme, players): (Res<Theme>, Res<Players>),
    dive: Option<Res<Dive>>,
    flight: Option<(Single<&Flight, With<PrimaryShip>>, Primary<&Forecast>, Primary<&Target>)>,
    panel: Single<Entity, With<ReadoutPanel>>,
    mut readouts: Query<(&Readout, &mut Text, &ChildOf)>,
    mut lines: Query<&mut Node>,
    mut tide: Local<Option<((u64, bool), Option<TideTurn>)>>,
) -> Result {
    let counted = |count: u32| (count > 0).then(|| count.to_string());
    let (flight, dive) = (flight.as_ref(), dive.as_ref());
    let elsewhere = flight.filter(|(_, forecast, target)| {
        let is_unchosen =
            session.mission.is_voyage() && session.mission.stop_at(target.body).is_none();
        forecast.frame != target.body && target.objective.is_none() && !is_unchosen
    });
    let to_target =
        elsewhere.map(|(.., target)| interpolation.ship - interpolation.sky[target.body]);
    let mut has_any = session.mission.rules.keeps_score;
    for (readout, mut text, line) in &mut readouts {
        let words = match readout {
            Readout::Speed | Readout::Depth | Readout::Crew | Readout::Fish
                if vitals::is_tight(&theme, &players) =>
            {
                None
            }
            Readout::Distance | Readout::Spares if theme.is_phone() => None,
            Readout::Speed => flight.map(|(_, forecast, _)| {
                format!(
                    "{:.0}",
                    (interpolation.ship - interpolation.sky[forecast.frame]).velocity.length()
                )
            }),
            Readout::Distance => to_target.map(|it| format!("{:.0}", it.position.length())),
            Readout::Closing => to_target.map(|it| {
                (-it.velocity.dot(it.position.normalize_or_zero()).round() as i32).to_string()
            }),
            Readout::Hold => flight.and_then(|(flight, ..)| match flight.assist {
                FlightAssist::Off => None,
                FlightAssist::Prograde => Some("Prograde".to_owned()),
                FlightAssist::Retrograde => Some("Retrograde".to_owned()),
                FlightAssist::Matching => Some("Target's speed".to_owned()),
            }),
            Readout::Depth => dive.map(|dive| {
                format!(
                    "{:.0} m",
                    (dive.level - interpolation.ship.position.y).max(0.0) / SEA_UNITS_PER_METRE
                )
            }),
            Readout::Tide => (dive
                .filter(|dive| {
                    dive.sea().tide > 0.0
                        && !progress.staged.holds_tide(&session.mission, dive.planet)
                })
                .and_then(|dive| {
                    // The search is slow, and its answer changes only with the second.
                    let asked = (interpolation.seconds as u64, guide.awaits_tide);
                    tide.take_if(|(answered, _)| *answered != asked || dive.is_added());
                    let search = || {
                        next_tide_turn(&session, &progress, dive, interpolation.seconds, asked.1)
                    };
                    tide.get_or_insert_with(|| (asked, search())).1
                }))
            .map(|TideTurn { rising, wait }| {
                format!("{} in {}", if rising { "High" } else { "Low" }, format_time(wait as f32))
            }),

            Readout::Water => dive.filter(|it| it.sea().brine).map(|_| "Brine: no fuel".to_owned()),
            Readout::Spares => {
                session.spares.map(|all| all.saturating_sub(stats.retries).to_string())
            }
            Readout::Crew => counted(progress.crew_saved(&session.mission)),
            Readout::Fish => counted(progress.fish_saved()),
            Readout::Warp => (warp.factor() > 1).then(|| format!("{}×", warp.factor())),
        };
        let mut line = lines.get_mut(line.parent())?;
        show(&mut line, words.is_some());
        line.map_unchanged(|it| &mut it.min_width).set_if_neq(px(if theme.is_phone() {
            0.0
        } else {
            LINE_WIDTH
        }));
        has_any |= words.is_some();
        set_text(&mut text, &words.unwrap_or_default());
    }
    // On a phone the chart needs their place while a burn is planned.
    let gives_way = theme.is_phone() && planner.is_some_and(|it| it.draft().is_some());
    show(&mut lines.get_mut(*panel)?, has_any && !gives_way);
    Ok(())
}
