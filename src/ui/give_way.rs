//! Keeps the HUD from hiding the action. Panels slide away from a ship and fade over a threat,
//! and labels keep out of the area round a ship.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::UiGlobalTransform;
use tidewell_game::flow::Playing;
use tidewell_math::ease::smoothstep;
use tidewell_sim::combat::{Enemy, Shot};
use tidewell_sim::{Place, Session, Ship};
use tidewell_view::{CameraView, DrawSystems, Interpolation};

use super::Hud;
use super::messages::NoticeBoard;
use super::theme::{GlassPanel, PANEL_OPACITY, Theme};

/// The least width and height of the area that is kept clear round a ship, in UI pixels.
const LEAST_ROOM: f32 = 44.0;
/// A panel begins to move when the ship's room is this many UI pixels to one side of it.
const SLIDE_START_DISTANCE: f32 = 70.0;

/// A panel's opacity over an enemy, its shot, or a ship that it cannot slide clear of.
const FADED_PANEL_OPACITY: f32 = 0.78;
/// The same on a touch screen, where no panel slides.
const FADED_TOUCH_PANEL_OPACITY: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (slide_panels, fade_panels_over_threats).after(DrawSystems::Finish));
}

/// Limits how far a corner panel slides down in a cramped picture, so that its top stays above the
/// prompt.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct StaysAbovePrompt {
    /// How much of the panel's top must stay above the prompt, in UI pixels.
    pub height: f32,
}

/// Keeps a panel from sliding, where it would meet another. It only fades over a ship.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub(super) struct NeverSlides;

/// Finds the squares round the ships that the HUD must not cover.
#[derive(SystemParam)]
pub(super) struct ShipClearZones<'w> {
    theme: Res<'w, Theme>,
    view: Res<'w, CameraView>,
    interpolation: Res<'w, Interpolation>,
    session: Res<'w, Session>,
    place: Res<'w, Place>,
}

impl ShipClearZones<'_> {
    /// The square round each ship, in UI pixels from the picture's middle, with y up.
    pub fn areas(&self) -> impl Iterator<Item = Rect> {
        let tuning = self.session.tuning();
        let length =
            if *self.place == Place::Space { tuning.flight.length } else { tuning.swim.length };
        let side = (length / self.view.height * self.theme.size.y).max(LEAST_ROOM);
        let centres =
            self.interpolation.ships().map(|at| self.view.in_picture(at) * self.theme.size.y);
        centres.map(move |centre| Rect::from_center_size(centre, Vec2::splat(side)))
    }
}

/// How far `thing` must move up, or if not `upward` down, to be clear of `room`.
pub(super) fn clearance(thing: Rect, room: Rect, upward: bool) -> f32 {
    let (way, overlap, gap_behind) = match upward {
        true => (1.0, room.max.y - thing.min.y, room.min.y - thing.max.y),
        false => (-1.0, thing.max.y - room.min.y, thing.min.y - room.max.y),
    };
    let gap_beside = (room.min.x - thing.max.x).max(thing.min.x - room.max.x);
    way * overlap.max(0.0)
        * smoothstep(SLIDE_START_DISTANCE, 0.0, gap_beside)
        * f32::from(gap_behind < 0.0)
}

/// Slides each panel away from the ships, toward its own edge of the picture. It has no lag, so
/// even a boosting ship never gets under a panel.
fn slide_panels(
    (room, playing): (ShipClearZones, Res<Playing>),
    mut panels: Query<
        (Entity, &ComputedNode, &UiGlobalTransform, &mut UiTransform, Option<&StaysAbovePrompt>),
        (With<GlassPanel>, Without<NeverSlides>),
    >,
    parents: Query<&ChildOf>,
    in_play: Query<(), Or<(With<Hud>, With<NoticeBoard>)>>,
) {
    for (panel, node, place, mut transform, stays) in &mut panels {
        if !in_play.contains(parents.root_ancestor(panel)) {
            continue;
        }
        let slid = if let Val::Px(down) = transform.translation.y { down } else { 0.0 };
        let centre = place.translation * node.inverse_scale_factor - room.theme.size / 2.0;
        let at_rest = Rect::from_center_size(
            Vec2::new(centre.x, slid - centre.y),
            node.size * node.inverse_scale_factor,
        );
        // On a touch screen they are stacked so closely that one would slide into the next.
        let is_in_the_way =
            playing.is_mission() && !at_rest.is_empty() && room.theme.touch.is_none();
        let mut up = 0.0;
        // Twice over for two, since clearing one ship may bring it on to the other.
        let again = room.areas().take(usize::from(room.interpolation.partner.is_some()));
        for area in room.areas().chain(again).filter(|_| is_in_the_way) {
            let moved = Rect::from_center_size(at_rest.center() + Vec2::Y * up, at_rest.size());
            up += clearance(moved, area, at_rest.center().y > 0.0);
        }
        if let Some(top) = stays.filter(|_| room.theme.is_cramped()) {
            up = up.max((top.height - at_rest.height()).min(0.0));
        }
        transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, -up)));
    }
}

fn fade_panels_over_threats(
    (view, time, theme): (Res<CameraView>, Res<Time>, Res<Theme>),
    things: Query<(&Transform, AnyOf<(&Enemy, &Shot, &Ship)>)>,
    mut panels: Query<
        (&ComputedNode, &ComputedUiRenderTargetInfo, &UiGlobalTransform, &mut BackgroundColor),
        (With<Hud>, With<GlassPanel>),
    >,
) {
    let faded = if theme.touch.is_some() { FADED_TOUCH_PANEL_OPACITY } else { FADED_PANEL_OPACITY };
    for (node, target, place, mut background) in &mut panels {
        let picture = target.physical_size().as_vec2();
        let area = Rect::from_center_size(place.translation, node.size).inflate(picture.y * 0.03);
        let mut in_play =
            things.iter().filter(|(_, (_, shot, _))| shot.is_none_or(Shot::is_hostile));
        let is_covering = in_play.any(|(at, _)| {
            area.contains(
                picture / 2.0
                    + view.in_picture(at.translation.xy()) * Vec2::new(picture.y, -picture.y),
            )
        });
        let mut alpha = background.0.alpha();
        alpha.smooth_nudge(
            &if is_covering { faded } else { PANEL_OPACITY },
            12.0,
            time.delta_secs(),
        );
        background.0.set_alpha(alpha);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(tidewell_testing::seeded(512))]

        #[test]
        fn what_has_given_way_is_clear_of_the_ship(x in -300.0..300.0_f32, y in -200.0..200.0_f32, upward: bool) {
            let room = Rect::from_center_size(Vec2::new(x, y), Vec2::splat(90.0));
            let panel = |up| Rect::from_center_size(Vec2::Y * up, Vec2::new(340.0, 110.0));
            let moved = panel(clearance(panel(0.0), room, upward));
            prop_assert!(moved.inflate(-0.01).intersect(room).is_empty(), "{moved:?}");
        }
    }
}
