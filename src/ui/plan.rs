//! The panel that is up while a burn is planned: its cost, and its controls.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_game::input::Action::{
    self, FineThrust, HoldHeading, MatchVelocity, PlanBurn, Point, Thrust, TurnLeft, TurnRight,
    WarpDown, WarpUp,
};
use tidewell_game::input::{ActiveDevice, Device};
use tidewell_sim::space::{
    Draft, Ephemeris, Forecast, Navigator, ObjectiveScorer, PathEnd, Planner, SpaceObjective,
    Stray, Target, arrival,
};
use tidewell_sim::voyage::{WorldState, in_voyage};
use tidewell_sim::{Clock, Place, Progress, Session, Vitals};
use tidewell_view::{AMBER, DrawSystems, EMBER, IVORY, MINT, Primary, ShownPathRewards, in_space};

use super::Hud;
use super::give_way::NeverSlides;
use super::hud_layout::HudSlot;
use super::keycaps::Keycaps;
use super::theme::{MIST, Theme, column, format_thousands, panel, row, set_text, show};

/// A harder burn can save about this share of a crossing's time.
const SAVING_OF_HARD_BURN: f32 = 0.35;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn).add_systems(
        Update,
        (
            show_cost,
            (
                show_verdict.run_if(not(in_voyage)),
                show_voyage_verdict.run_if(in_voyage),
                list_path_rewards,
            )
                .chain()
                .run_if(in_space),
            list_controls,
        )
            .in_set(DrawSystems::Finish),
    );
}

/// The panel that is shown while a burn is planned.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Plan panel"))]
struct PlanPanel;

/// The text that gives the burn's fuel and the time until it starts.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct CostText;

/// The text that says whether the plan reaches the goal.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct VerdictText;

/// The text that lists the flybys, salvage, water and asteroid on the planned path.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct PathRewardsText;

/// The list of the controls for planning.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Controls legend"))]
struct ControlsLegend;

fn spawn(mut commands: Commands, theme: Res<Theme>) {
    // In a corner, since the path runs through the middle of the picture.
    let corner = Node { display: Display::None, width: px(216), ..column(4.0) };
    commands.spawn((
        (Hud, HudSlot::Plan, PlanPanel, NeverSlides),
        panel(corner),
        children![
            theme.label("Planning", MIST),
            (CostText, theme.heading("", 15.0)),
            (VerdictText, theme.heading("", 15.0)),
            (PathRewardsText, theme.body("", 13.0, AMBER)),
            (ControlsLegend, column(3.0))
        ],
    ));
}

fn show_cost(
    (clock, place, progress): (Res<Clock>, Res<Place>, Res<Progress>),
    player: Primary<(Option<&Planner>, &Vitals)>,
    mut card: Single<&mut Node, With<PlanPanel>>,
    cost: Single<(&mut Text, &mut TextColor), With<CostText>>,
) {
    let (planner, vitals) = *player;
    let is_flying = *place == Place::Space && progress.outcome.is_none();
    let plan = planner.filter(|it| is_flying && it.draft().is_some()).and_then(Planner::plan);
    show(&mut card, plan.is_some());
    let Some(plan) = plan else { return };
    let (needed, held) = ((plan.fuel * 100.0).ceil(), (vitals.fuel * 100.0).ceil());
    let wait = plan.burn.start.seconds_since(clock.now);
    let (words, tint) = match plan.is_affordable {
        _ if plan.is_empty() => ("Pull the arrow".to_owned(), IVORY),
        true => (format!("{needed}% fuel, in {wait:.0} s"), AMBER),
        false => (format!("Too much: {needed}% fuel,\nand you have {held}%"), EMBER),
    };
    let (mut text, mut colour) = cost.into_inner();
    set_text(&mut text, &words);
    colour.set_if_neq(TextColor(tint));
}

/// Shows whether the plan gets to the goal, while that is the target.
fn show_verdict(
    (session, progress, ephemeris): (Res<Session>, Res<Progress>, Res<Ephemeris>),
    player: Primary<(&Planner, &Forecast, &Target)>,
    strays: Query<&Stray>,
    verdict: Single<(&mut Text, &mut TextColor, &mut Node), With<VerdictText>>,
) {
    let ((planner, coasting, target), (mut text, mut colour, mut node)) =
        (*player, verdict.into_inner());
    let is_fight = progress.is_fight_in_space(&session.mission);
    let is_judged = planner.draft().is_some() && !is_fight && target.is_goal();

    show(&mut node, is_judged);
    if is_judged {
        let path = &planner.outlook(coasting).path;
        let cutoff = planner
            .plan()
            .filter(|_| matches!(target.objective, Some(SpaceObjective::Berth(_))))
            .map_or(path.start(), |it| it.cutoff);
        let (name, arrival) = match target.objective {
            Some(objective) => (
                objective.name(&session.mission),
                ObjectiveScorer::new(objective, &session, &progress, strays)
                    .arrival(path, &ephemeris, cutoff),
            ),
            None => (
                &*session.system()[target.body].name,
                arrival(&session, path, &ephemeris, target.body),
            ),
        };
        let (word, tint) = match arrival {
            Some(_) => ("Reaches", MINT),
            None => ("Misses", MIST),
        };
        set_text(&mut text, &format!("{word} {name}"));
        colour.set_if_neq(TextColor(tint));
    }
}

/// Shows which world the plan reaches, and whether that is before the fleet.
fn show_voyage_verdict(
    (session, progress, clock): (Res<Session>, Res<Progress>, Res<Clock>),
    player: Primary<(&Planner, &Forecast, &Target, &Navigator)>,
    verdict: Single<(&mut Text, &mut TextColor, &mut Node), With<VerdictText>>,
) {
    let ((planner, coasting, target, navigator), (mut text, mut colour, mut node)) =
        (*player, verdict.into_inner());
    let (mission, path) = (&session.mission, &planner.outlook(coasting).path);
    let reached = match path.end() {
        Some(PathEnd::Entry(planet, _)) => mission.stop_at(planet),
        _ => None,
    };
    let (words, tint) = match reached {
        Some(stop) => {
            let (name, spare) = (
                &mission.system[stop.planet.id].name,
                progress.voyage.seconds_left(stop, path.last().tick),
            );
            let seconds = path.last().tick.seconds_since(clock.now);
            let remedy = match -spare < seconds * SAVING_OF_HARD_BURN {
                true => "Try a harder burn",
                false => "Try another world",
            };
            let (margin, tint) = match progress.voyage.state_of(stop.planet.id) {
                WorldState::Saved => ("but it is saved already".to_owned(), MIST),
                _ if spare > 0.0 => (format!("{:.0} s before the fleet", spare.ceil()), MINT),
                _ => (format!("{:.0} s too late for its crew. {remedy}", -spare.floor()), EMBER),
            };
            (format!("{name} in {seconds:.0} s,\n{margin}"), tint)
        }
        None if mission.stop_at(target.body).is_some() => {
            let name = &mission.system[target.body].name;
            match planner.draft().is_some_and(Draft::is_suggested) {
                false => (format!("Misses {name}"), MIST),
                true if navigator.has_given_up() => {
                    (format!("No safe way to {name} on this fuel"), EMBER)
                }
                true => (format!("Looking for a way to {name}"), MIST),
            }
        }
        None => ("Choose a world".to_owned(), AMBER),
    };
    show(&mut node, true);
    set_text(&mut text, &words);
    colour.set_if_neq(TextColor(tint));
}

fn list_path_rewards(
    session: Res<Session>,
    rewards: Res<ShownPathRewards>,
    label: Single<(&mut Text, &mut Node), With<PathRewardsText>>,
) {
    let (ShownPathRewards { path_rewards, asteroid }, (mut text, mut node)) =
        (&*rewards, label.into_inner());
    let flybys = path_rewards.flybys.iter().map(|it| {
        format!(
            "{} flyby: {} points",
            session.system()[it.body].name,
            format_thousands(it.points(&session))
        )
    });
    let rest = [
        (!path_rewards.pieces.is_empty())
            .then(|| format!("Salvage: {}", path_rewards.pieces.len())),
        (path_rewards.water > 0.0)
            .then(|| format!("Water: {:.0}% of a tank", path_rewards.water * 100.0)),
        asteroid.map(|_| "Hits an asteroid".to_owned()),
    ];
    let lines: Vec<_> = flybys.chain(rest.into_iter().flatten()).collect();
    show(&mut node, !lines.is_empty());
    set_text(&mut text, &lines.join("\n"));
}

fn list_controls(
    mut commands: Commands,
    session: Res<Session>,
    kit: Keycaps,
    device: Primary<&ActiveDevice>,
    legend: Single<(Entity, Ref<ControlsLegend>)>,
) {
    if !kit.is_changed() && !session.is_changed() && !legend.1.is_added() {
        return;
    }
    let pulling: (&[Action], _) = match device.kind {
        Device::Keyboard => (&[TurnLeft, TurnRight], "Turn, or drag"),
        Device::Gamepad => (&[Point], "Pull"),
    };
    // On a touch screen the buttons say what they do.
    if device.uses_touch {
        commands.entity(legend.0).despawn_children();
        return;
    }
    let controls = [
        (&[Action::NextTarget][..], "Next world"),
        (&[Thrust, FineThrust], "More, less"),
        pulling,
        (&[WarpDown, WarpUp], "Sooner, later"),
        (&[HoldHeading], "Suggest a burn"),
        (&[MatchVelocity], "Cancel"),
        (&[PlanBurn], "Fly it"),
    ];
    commands.entity(legend.0).despawn_children().with_children(|legend| {
        for (actions, words) in controls.into_iter().skip(usize::from(!session.mission.is_voyage()))
        {
            legend.spawn(row(4.0)).with_children(|item| {
                item.spawn(Node { min_width: px(52), ..row(3.0) })
                    .with_children(|keys| kit.for_actions(keys, actions, 20.0));
                item.spawn(kit.theme.body(words, 13.0, IVORY));
            });
        }
    });
}
