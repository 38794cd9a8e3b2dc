//! A mission that is shown while it is being edited. Its water and its fish move, and nothing else.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use tidewell_content::Start;
use tidewell_math::clock::Tick;
use tidewell_math::flock::Stimulus;

use super::arrival;
use crate::core::update_body_positions;
use crate::ocean::{self, Dive, Schools, Stimuli};
use crate::{Checkpoint, CheckpointKind, Clock, Place, Session};

/// How hard fish are pushed out of the way of a brush, in sea units a second squared.
const BRUSH_PUSH: f32 = 3200.0;

/// Runs in place of a tick while there is a [`Preview`] of a sea.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PreviewTick;

pub(super) fn plugin(app: &mut App) {
    let tick = (update_body_positions, ocean::move_water, stir_water, ocean::move_schools);
    app.add_systems(PreviewTick, tick.chain())
        .edit_schedule(PreviewTick, |it| _ = it.set_executor(SingleThreadedExecutor::new()))
        .add_systems(
            FixedUpdate,
            step_preview.after(super::step::StepSystems).run_if(resource_exists::<Preview>),
        );
}

/// While this exists, the session is only looked at. Beginning a mission removes it.
#[derive(Resource, Default)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Resource))]
pub struct Preview {
    /// The centre and the radius of a circle that fish keep out of, in sea units.
    pub brush: Option<(Vec2, f32)>,
    /// Where fish that are added to the sea come out, if not among their schools.
    pub spout: Option<Vec2>,
}

/// A command that shows `session` at this `place` and `tick`. The fish of a sea that is already
/// showing swim on from where they are.
pub struct ShowPreview {
    /// What to show. Its mission need not be fit to play.
    pub session: Session,
    /// Space, or the sea to show.
    pub place: Place,
    /// The time in the mission.
    pub tick: Tick,
}

impl Command for ShowPreview {
    type Out = ();

    fn apply(self, world: &mut World) {
        let was_showing_this_sea =
            world.contains_resource::<Preview>() && *world.resource::<Place>() == self.place;
        let earlier_fish = world.remove_resource::<Schools>().filter(|_| was_showing_this_sea);
        let spout = world.get_resource_or_init::<Preview>().spout;

        let (mission, tick) = (self.session.mission.clone(), self.tick);
        let arrival = match (self.place, &mission.start) {
            (Place::Ocean(shown), Start::Sea { planet, .. }) if planet.id == shown => {
                CheckpointKind::Start
            }
            (Place::Ocean(shown), _) => {
                CheckpointKind::InSea(shown, Vec2::X * mission.sea(shown).entry)
            }
            (Place::Space, Start::Sea { planet, .. }) => CheckpointKind::Breach(planet.id),
            (Place::Space, Start::Orbit(_)) => CheckpointKind::Start,
        };
        let checkpoint = Checkpoint { tick, ..Checkpoint::start(&mission) };
        world.insert_resource(self.session);
        arrival::rebuild_world(world, &checkpoint, arrival);
        world.insert_resource(checkpoint);

        if let Some(earlier) = earlier_fish {
            world.resource_scope(|world, mut schools: Mut<Schools>| {
                schools.swim_on_from(&earlier, world.resource::<Dive>(), spout);
            });
        }
    }
}

/// Time passes only in a sea. In space it stands still, so that what is being dragged does too.
fn step_preview(mut commands: Commands, place: Res<Place>, mut clock: ResMut<Clock>) {
    if *place != Place::Space {
        clock.step_start = clock.now;
        clock.unshown.at_step_start = 1.0;
        clock.now = clock.now + 1;
        commands.run_schedule(PreviewTick);
    }
}

fn stir_water(preview: Res<Preview>, mut stimuli: ResMut<Stimuli>) {
    stimuli.now.clear();
    stimuli.now.extend(preview.brush.map(|(centre, radius)| Stimulus {
        centre,
        radius,
        push: BRUSH_PUSH,
        fright: 0.5,
        ..default()
    }));
}
