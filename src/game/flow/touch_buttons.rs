//! Which buttons a touch screen shows. Each is there only while it would do something.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tidewell_content::{AssetName, icon};
use tidewell_sim::combat::{Enemy, Weapons};
use tidewell_sim::goals::DockingState;
use tidewell_sim::ocean::Winch;
use tidewell_sim::space::{AdviceState, Flight, FlightAssist, Planner, Rope};
use tidewell_sim::{Place, Primary, PrimaryShip, SceneCameraHold, Session, Towing, Warp};

use super::prompts::PromptSystems;
use super::replay::Viewer;
use super::{Aquarium, CurrentPrompt, Menu, Playing, Screen};
use crate::input::{
    Action, ActiveDevice, ButtonSlot, HoldsFire, InputMode, TouchButton, TouchButtons,
};

/// The one button that ropes, lets go and docks. It is clear of where the thumb rests to surge.
const GRAB_SLOT: ButtonSlot = thumb(0, 2);
const RETRY_SLOT: ButtonSlot = thumb(1, 2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        offer_buttons.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).after(PromptSystems),
    );
}

const fn thumb(column: u8, row: u8) -> ButtonSlot {
    ButtonSlot::Thumb { column, row }
}

fn button(action: Action, slot: ButtonSlot, icon: &AssetName, label: &str) -> Option<TouchButton> {
    Some(TouchButton { action, slot, icon: icon.clone(), label: label.to_owned() })
}

/// What the first player could do just now.
#[derive(SystemParam)]
struct AvailableActions<'w, 's> {
    session: Res<'w, Session>,
    warp: Res<'w, Warp>,
    scene: Res<'w, SceneCameraHold>,
    holds_fire: Res<'w, HoldsFire>,
    player: Primary<'w, 's, (&'static CurrentPrompt, &'static Weapons)>,
    navigation: Option<Primary<'w, 's, (&'static Planner, &'static AdviceState)>>,
    flight: Option<
        Single<'w, 's, (&'static Flight, &'static Rope, &'static DockingState), With<PrimaryShip>>,
    >,
    winch: Option<Single<'w, 's, (&'static Winch, Has<Towing>), With<PrimaryShip>>>,
    enemies: Query<'w, 's, (), With<Enemy>>,
}

impl AvailableActions<'_, '_> {
    fn is_prompted(&self, action: Action) -> bool {
        let (CurrentPrompt(prompt), _) = *self.player;
        prompt.is_some_and(|it| it.actions.contains(&action))
    }

    fn weapon(&self, slot: ButtonSlot) -> Option<TouchButton> {
        let weapon = &self.session.catalog[self.player.1.weapon];
        button(Action::NextWeapon, slot, &weapon.icon(), &weapon.name)
    }

    fn retry(&self) -> Option<TouchButton> {
        button(Action::Retry, RETRY_SLOT, icon!("undo"), "Retry")
            .filter(|_| self.is_prompted(Action::Retry))
    }

    fn in_flight(&self) -> Vec<Option<TouchButton>> {
        let (Some(navigation), Some(ship)) = (&self.navigation, &self.flight) else {
            return Vec::new();
        };
        let ((planner, advice), (flight, rope, docking)) = (**navigation, **ship);
        if planner.draft().is_some() {
            return vec![
                button(Action::PlanBurn, thumb(0, 1), icon!("tick"), "Fly it"),
                button(Action::HoldHeading, thumb(1, 1), icon!("help"), "Suggest"),
                button(Action::NextTarget, thumb(2, 1), icon!("world"), "World")
                    .filter(|_| self.session.mission.is_voyage()),
                button(Action::WarpUp, thumb(0, 0), icon!("next-mark"), "Later"),
                button(Action::WarpDown, thumb(1, 0), icon!("previous-mark"), "Sooner"),
                button(Action::MatchVelocity, thumb(2, 0), icon!("close"), "Cancel"),
            ];
        }
        let is_armed = !self.enemies.is_empty()
            || self.is_prompted(Action::Fire)
            || self.is_prompted(Action::NextWeapon);
        let is_flying_itself = planner.plan().is_some() || flight.assist == FlightAssist::Matching;
        vec![
            button(
                Action::Advise,
                ButtonSlot::Rail(1),
                icon!("help"),
                if advice.is_on { "Quiet" } else { "Advise" },
            ),
            self.weapon(ButtonSlot::Rail(2)).filter(|_| is_armed),
            button(Action::WarpUp, thumb(0, 0), icon!("warp"), "Faster"),
            button(Action::WarpDown, thumb(1, 0), icon!("slower"), "Slower")
                .filter(|_| self.warp.factor() > 1),
            button(Action::PlanBurn, thumb(0, 1), icon!("plan"), "Plan"),
            button(Action::Fire, thumb(1, 1), icon!("lock-on"), "Fire").filter(|_| is_armed),
            match is_flying_itself {
                true => button(Action::MatchVelocity, thumb(2, 0), icon!("close"), "Cancel"),
                false => button(Action::MatchVelocity, thumb(2, 0), icon!("retrograde"), "Match"),
            },
            match (docking, rope.is_loaded(), rope.in_reach) {
                (DockingState::Ready | DockingState::Docked, ..) => {
                    button(Action::Grab, GRAB_SLOT, icon!("link"), "Dock")
                }
                (_, true, _) => button(Action::Grab, GRAB_SLOT, icon!("link"), "Let go"),
                (_, _, Some(_)) => button(Action::Grab, GRAB_SLOT, icon!("link"), "Rope"),
                _ => None,
            },
            self.retry(),
        ]
    }

    fn in_sea(&self) -> Vec<Option<TouchButton>> {
        let Some((winch, is_towing)) = self.winch.as_deref().copied() else { return Vec::new() };
        let is_warping = self.warp.factor() > 1;
        vec![
            button(Action::Map, ButtonSlot::Rail(1), icon!("frame"), "Map"),
            match self.holds_fire.0 {
                true => button(Action::SwimFire, ButtonSlot::Rail(2), icon!("hold-fire"), "Held"),
                false => button(Action::SwimFire, ButtonSlot::Rail(2), icon!("lock-on"), "Guns"),
            },
            self.weapon(ButtonSlot::Rail(3)),
            button(Action::WarpUp, thumb(0, 1), icon!("warp"), "Faster")
                .filter(|_| is_warping || self.is_prompted(Action::WarpUp)),
            button(Action::WarpDown, thumb(0, 0), icon!("slower"), "Slower").filter(|_| is_warping),
            if self.scene.focus().is_some() {
                button(Action::Grab, GRAB_SLOT, icon!("next-mark"), "Skip")
            } else if is_towing || winch.helping.is_some() {
                button(Action::Grab, GRAB_SLOT, icon!("link"), "Let go")
            } else {
                button(Action::Grab, GRAB_SLOT, icon!("link"), "Latch").filter(|_| {
                    winch.in_reach.is_some() || winch.can_help || self.is_prompted(Action::Grab)
                })
            },
            self.retry(),
        ]
    }
}

fn offer_buttons(
    (screen, mode, menu): (Res<State<Screen>>, Res<InputMode>, Res<Menu>),
    (place, playing): (Res<Place>, Res<Playing>),
    (aquarium, viewer): (Option<Res<Aquarium>>, Option<Res<Viewer>>),
    device: Primary<&ActiveDevice>,
    available: AvailableActions,
    mut buttons: ResMut<TouchButtons>,
) {
    let corner = ButtonSlot::Rail(0);
    let pause = || button(Action::Pause, corner, icon!("pause"), "Pause");
    let offered = match *mode {
        _ if !device.uses_touch || viewer.is_some() || playing.is_opening() => Vec::new(),
        InputMode::Menu if **screen == Screen::Offer => vec![pause()],
        InputMode::Menu if menu.page.can_go_back() => {
            vec![button(Action::MenuBack, corner, icon!("left"), "Back")]
        }
        InputMode::Menu | InputMode::Listening => Vec::new(),
        InputMode::Play if aquarium.is_some() => vec![
            button(Action::Pause, corner, icon!("fish"), "Tank"),
            button(Action::Map, ButtonSlot::Rail(1), icon!("hidden"), "HUD"),
            button(Action::Grab, ButtonSlot::Rail(2), icon!("camera"), "Photo"),
        ],
        InputMode::Play if *place == Place::Space => {
            [vec![pause()], available.in_flight()].concat()
        }
        InputMode::Play => [vec![pause()], available.in_sea()].concat(),
    };
    buttons.set_if_neq(TouchButtons(offered.into_iter().flatten().collect()));
}
