//! The list of a voyage's worlds: each one's ocean, shoals, danger and reward, and how long it has
//! left. It is up in space, and in a sea once it is time to leave.

use bevy::prelude::*;
use tidewell_content::{Catalog, Fitting, FleetStop, Ocean, TraitDef, sentence_case};
use tidewell_game::flow::Screen;
use tidewell_math::rails::BodyId;
use tidewell_sim::ocean::Dive;
use tidewell_sim::space::{Plan, Planner, Target};
use tidewell_sim::voyage::{Offer, end_of_dive, heading_to_reach, zenith};
use tidewell_sim::{Checkpoint, Clock, Modifiers, Place, Progress, Session};
use tidewell_view::{
    AMBER, AQUA, DrawSystems, EMBER, HOSTILE, IVORY, Interpolation, MINT, Primary, icon, in_sea,
};

use crate::Hud;
use crate::give_way::NeverSlides;
use crate::hud_layout::HudSlot;
use crate::keycaps::{Keycaps, Spawner};
use crate::theme::{MIST, column, icon, panel, rarity_colour, row, set_text, show};

/// The panel's width, in UI pixels.
const WIDTH: f32 = 300.0;
/// A world's time turns to the colour of harm below this many seconds.
const URGENT_SECONDS: f32 = 20.0;
/// A world's arrow lights up within this many radians of straight up.
const LINED_UP: f32 = 0.4;
/// The most shoals that a row has room for.
const MOST_SHOALS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn).add_systems(
        Update,
        (fill_chart, (show_times, turn_arrows.run_if(in_sea))).chain().in_set(DrawSystems::Finish),
    );
}

/// The panel, with what its rows were last made from.
#[derive(Component, Default, PartialEq)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Chart panel"))]
struct ChartPanel {
    worlds: Vec<BodyId>,
    chosen: Option<BodyId>,
    stripped: usize,
    fittings: usize,
    is_in_sea: bool,
    is_cramped: bool,
    is_planning: bool,
}

/// The text of the seconds that this world has left.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct TimeLeft(BodyId);

/// The arrow that shows which way this world lies from a breach.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct BreachArrow(BodyId);

fn spawn(mut commands: Commands) {
    let node = Node { display: Display::None, width: px(WIDTH), ..column(2.0) };
    commands.spawn((Hud, HudSlot::Chart, NeverSlides, ChartPanel::default(), panel(node)));
}

/// What the chart knows of one world.
struct ChartedWorld<'a> {
    stop: &'a FleetStop,
    name: &'a str,
    ocean: &'a Ocean,
    /// The traits of its prized shoals.
    shoals: Vec<&'a TraitDef>,
    /// The fitting that its crew is sure to offer, unless the fleet has been there.
    reward: Option<&'a Fitting>,
    is_flagship: bool,
}

impl<'a> ChartedWorld<'a> {
    fn new(stop: &'a FleetStop, session: &'a Session, progress: &Progress) -> Self {
        let (catalog, planet) = (&*session.catalog, stop.planet.id);
        let (sea, is_spent) = (session.mission.sea(planet), progress.voyage.is_spent(planet));
        let prized = sea
            .schools
            .iter()
            .filter(|it| it.count > 0 && catalog[it.species.id].is_prized() && !is_spent);
        let reward = Offer::of_crew(planet).fittings(session, &progress.fittings).first().copied();
        Self {
            stop,
            name: &session.system()[planet].name,
            ocean: &catalog[sea.ocean.id],
            shoals: prized
                .filter_map(|it| catalog.trait_of(it.species.id))
                .map(|id| &catalog[id])
                .take(MOST_SHOALS)
                .collect(),
            reward: reward.filter(|_| !is_spent).map(|id| &catalog[id]),
            is_flagship: session.mission.flagship_world() == Some(planet),
        }
    }

    fn spawn_row(&self, chart: &mut Spawner, kit: &Keycaps, is_chosen: bool, is_in_sea: bool) {
        let (theme, art, planet) = (&*kit.theme, &*kit.art, self.stop.planet.id);
        let line = Node {
            padding: UiRect::axes(px(4), px(1)),
            border_radius: BorderRadius::all(px(6)),
            ..row(4.0)
        };
        let cell = |width: f32| Node { width: px(width), flex_shrink: 0.0, ..row(0.0) };
        chart
            .spawn((line, BackgroundColor(AMBER.with_alpha(if is_chosen { 0.07 } else { 0.0 }))))
            .with_children(|line| {
                if is_in_sea {
                    line.spawn((BreachArrow(planet), icon(art, icon!("burn"), 15.0, MIST)));
                }
                let water = Color::from(self.ocean.palette.shallows).mix(&Color::WHITE, 0.15);
                line.spawn(match self.is_flagship {
                    true => icon(art, icon!("boss"), 15.0, HOSTILE),
                    false => icon(art, icon!("world"), 15.0, water),
                });
                let name = (
                    theme.body(self.name, 14.0, if is_chosen { AMBER } else { IVORY }),
                    TextLayout::no_wrap(),
                );
                line.spawn((
                    Node {
                        flex_grow: 1.0,
                        min_width: px(0),
                        overflow: Overflow::clip_x(),
                        ..default()
                    },
                    children![name],
                ));
                line.spawn(cell(44.0)).with_children(|cell| {
                    for _ in 0..self.stop.danger {
                        cell.spawn(icon(art, icon!("danger"), 11.0, EMBER));
                    }
                });
                line.spawn(cell(45.0)).with_children(|cell| {
                    for gift in &self.shoals {
                        cell.spawn(icon(art, &gift.icon, 15.0, gift.colour.into()));
                    }
                });
                line.spawn(cell(22.0)).with_children(|cell| {
                    if let Some(reward) = self.reward {
                        cell.spawn(icon(art, &reward.icon(), 22.0, Color::WHITE));
                    }
                });
                line.spawn((
                    Node { justify_content: JustifyContent::End, ..cell(38.0) },
                    children![(
                        TimeLeft(planet),
                        theme.figure("", 13.0, IVORY),
                        TextLayout::no_wrap()
                    )],
                ));
            });
    }

    fn spawn_details(&self, chart: &mut Spawner, kit: &Keycaps, catalog: &Catalog) {
        let shoals: Vec<_> = self.shoals.iter().map(|it| it.name.as_str()).collect();
        let meeting = self.stop.meeting.as_ref().map(|it| &catalog[it.id]);
        let needs = self.reward.and_then(|it| it.with.as_ref());
        let lines = [
            Some((
                format!(
                    "{}, danger {}. {}",
                    sentence_case(&self.ocean.name),
                    self.stop.danger,
                    self.stop.text
                ),
                IVORY,
            )),
            (!shoals.is_empty()).then(|| (format!("Shoals: {}", shoals.join(", ")), AQUA)),
            self.reward.map(|it| {
                (
                    format!("Its crew offers {}: {}", it.name, it.text.to_lowercase()),
                    rarity_colour(it.rarity),
                )
            }),
            needs.map(|it| (format!("That needs {}", catalog[it.id].name), MIST)),
            self.reward.and_then(|it| it.price).map(|price| (price.to_string(), EMBER)),
            meeting.map(|it| (format!("{}: {}", it.name, it.text), MINT)),
        ];
        chart.spawn(Node { margin: px(5).top(), ..column(3.0) }).with_children(|details| {
            for (words, colour) in lines.into_iter().flatten() {
                details.spawn(kit.theme.body(&words, 12.5, colour));
            }
        });
    }
}

fn fill_chart(
    mut commands: Commands,
    (session, progress, place): (Res<Session>, Res<Progress>, Res<Place>),
    player: Primary<Option<(&Target, &Planner)>>,
    kit: Keycaps,
    chart: Single<(Entity, &mut ChartPanel, &mut Node)>,
) {
    let (mission, voyage, (entity, mut chart, mut node)) =
        (&*session.mission, &progress.voyage, chart.into_inner());
    let here = if let Place::Ocean(planet) = *place { Some(planet) } else { None };
    let is_up = progress.outcome.is_none()
        && here.is_none_or(|planet| progress.must_leave(mission, planet));
    let in_flight = player.filter(|_| here.is_none());
    let chosen = in_flight.map(|(target, _)| target.body);
    // On a phone the details would hide the path, so they go once there is a burn.
    let is_planning = in_flight.is_some_and(|(_, planner)| {
        planner.draft().is_some()
            && (!kit.theme.is_phone() || planner.plan().is_some_and(Plan::is_empty))
    });
    let is_cramped = kit.theme.is_cramped();
    let stops =
        voyage.worlds_to_visit(mission).filter(|stop| is_up && Some(stop.planet.id) != here);
    // A cramped picture has room for one world, and the labels on the others give their times.
    let has_room = !is_cramped || kit.theme.is_phone() && here.is_some();
    let stops: Vec<_> = stops.filter(|stop| has_room || Some(stop.planet.id) == chosen).collect();
    show(&mut node, !stops.is_empty());
    let latest = ChartPanel {
        worlds: stops.iter().map(|stop| stop.planet.id).collect(),
        chosen,
        stripped: mission.fleet.iter().filter(|stop| voyage.is_spent(stop.planet.id)).count(),
        fittings: progress.fittings.len(),
        is_in_sea: here.is_some(),
        is_cramped,
        is_planning,
    };
    if !chart.set_if_neq(latest) && !session.is_changed() {
        return;
    }

    commands.entity(entity).despawn_children().with_children(|chart| {
        let heading = if here.is_some() {
            "Once you breach, the fleet comes in"
        } else {
            "The fleet comes in"
        };
        chart.spawn((
            kit.theme.label(heading, MIST),
            Node { align_self: AlignSelf::End, ..default() },
        ));
        let worlds: Vec<_> =
            stops.iter().map(|stop| ChartedWorld::new(stop, &session, &progress)).collect();
        let is_chosen = |world: &ChartedWorld| Some(world.stop.planet.id) == chosen;
        worlds
            .iter()
            .for_each(|world| world.spawn_row(chart, &kit, is_chosen(world), here.is_some()));
        match worlds.iter().find(|world| is_chosen(world)) {
            // In flight the details would hide the way ahead.
_ if is_cramped && !kit.theme.is_phone() || !is_planning => {}
            Some(world) => world.spawn_details(chart, &kit, &session.catalog),
            None => {
                let words = format!(
                    "A dive costs {:.0} s. Come late, and a world has no crew and no fitting. The flagship's world ends the system, early or late.",
                    session.catalog.voyage.dive_seconds
                );
                chart.spawn((
                    kit.theme.body(&words, 12.5, MIST),
                    Node { margin: px(5).top(), ..default() },
                ));
            }
        }
    });
}

fn show_times(
    (session, progress, checkpoint): (Res<Session>, Res<Progress>, Res<Checkpoint>),
    (clock, place): (Res<Clock>, Res<Place>),
    modifiers: Primary<&Modifiers>,
    mut texts: Query<(&TimeLeft, &mut Text, &mut TextColor)>,
) {
    let now = if *place == Place::Space { clock.now } else { end_of_dive(&checkpoint, &modifiers) };
    for (TimeLeft(planet), mut text, mut colour) in &mut texts {
        let Some(stop) = session.mission.stop_at(*planet) else { continue };
        let left = progress.voyage.seconds_left(stop, now);
        set_text(
            &mut text,
            &if left > 0.0 { format!("{:.0} s", left.ceil()) } else { "here".to_owned() },
        );
        colour.set_if_neq(TextColor(if left < URGENT_SECONDS { EMBER } else { IVORY }));
    }
}

fn turn_arrows(
    (session, checkpoint, dive, interpolation): (
        Res<Session>,
        Res<Checkpoint>,
        Res<Dive>,
        Res<Interpolation>,
    ),
    modifiers: Primary<&Modifiers>,
    mut arrows: Query<(&BreachArrow, &mut UiTransform, &mut ImageNode)>,
) {
    for (BreachArrow(world), mut transform, mut image) in &mut arrows {
        let wanted = heading_to_reach(
            session.system(),
            dive.planet,
            *world,
            end_of_dive(&checkpoint, &modifiers),
        );
        let off = zenith(&session, dive.planet, interpolation.seconds).angle_to(wanted);
        // The icon points to the right, and the UI turns clockwise.
        transform.rotation = Rot2::radians(-off - std::f32::consts::FRAC_PI_2);
        image.color = if off.abs() < LINED_UP { MINT } else { MIST.with_alpha(0.4) };
    }
}
