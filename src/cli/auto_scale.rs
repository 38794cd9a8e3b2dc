//! Holds the screen's rate by drawing fewer pixels. With vsync a frame never shows its spare time, so the
//! way back up is to try a step, and to wait much longer each time that fails.

use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, PrimaryWindow};

use crate::storage::Settings;
use crate::view::{PixelShare, WarmingUp};

/// Each step draws about a seventh fewer pixels than the one before.
const STEP: f32 = 0.926;
const LOWEST: u8 = 9;
/// Seconds of frames that are judged together.
const SPELL: f32 = 0.5;
/// Frames are late if they take this many times the screen's period.
const LATE: f32 = 1.06;
/// Spells before the first try at a step up. Each failure multiplies that.
const PATIENCE: (u32, u32) = (20, 4);
/// In hertz. A browser does not say its screen's rate, and a rate above the second is not worth a blurred picture.
const RATES: (f32, f32) = (60.0, 120.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Last, govern.run_if(not(resource_exists::<WarmingUp>)));
}

#[derive(Default)]
struct Governor {
    steps: u8,
    /// The step at which the latest run of late spells began, and how late that was.
    descent: Option<(u8, f32)>,
    is_trying: bool,
    failures: u32,
    /// Spells before it next tries a step up, and before it next goes down.
    waits: (u32, u32),
}

impl Governor {
    /// `lateness` is a spell's usual frame over the screen's period.
    fn judge(&mut self, lateness: f32) {
        self.waits = (self.waits.0.saturating_sub(1), self.waits.1.saturating_sub(1));
        let was_trying = std::mem::take(&mut self.is_trying);
        if lateness < LATE {
            self.descent = None;
            if self.steps > 0 && self.waits.0 == 0 {
                (self.steps, self.is_trying) = (self.steps - 1, true);
            } else if was_trying {
                self.failures = 0;
            }
        } else if self.waits.1 == 0 {
            let (from, before) = *self.descent.get_or_insert((self.steps, lateness));
            self.failures += u32::from(was_trying);
            if self.steps < LOWEST {
                (self.steps, self.waits.0) = (self.steps + 1, self.patience());
            } else if from < LOWEST && lateness > before * 0.9 {
                // Pixels were not the trouble.
                self.failures += 1;
                (self.steps, self.descent, self.waits.1) =
                    (from, None, self.patience() * PATIENCE.1);
            }
        }
    }

    fn patience(&self) -> u32 {
        PATIENCE.0 * PATIENCE.1.pow(self.failures.min(3))
    }

    fn share(&self) -> f32 {
        STEP.powi(self.steps.into())
    }
}

fn govern(
    (time, settings): (Res<Time<Real>>, Res<Settings>),
    window: Single<(&Window, Option<&OnMonitor>), With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    (mut governor, mut frames): (Local<Governor>, Local<Vec<f32>>),
    mut share: ResMut<PixelShare>,
) {
    let (window, monitor) = *window;
    frames.extend(window.focused.then(|| time.delta_secs()));
    if !settings.video.auto_scale {
        (*governor, *frames) = default();
    } else if frames.len() >= 4 && frames.iter().sum::<f32>() > SPELL {
        let screen = monitor.and_then(|it| monitors.get(it.0).ok()?.refresh_rate_millihertz);
        let rate = screen.map_or(RATES.0, |it| it as f32 / 1000.0).min(RATES.1);
        let rate = settings.video.frame_cap.0.map_or(rate, |cap| rate.min(cap.into()));
        // The longest is a hitch, such as the change of step itself.
        frames.sort_by(f32::total_cmp);
        frames.pop();
        governor.judge(frames.iter().sum::<f32>() / frames.len() as f32 * rate);
        frames.clear();
    }
    share.0 = governor.share();
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The share in each spell of five minutes, on a machine whose processor and whose pixels take so many periods.
    fn run(governor: &mut Governor, processor: f32, pixels: f32) -> Vec<f32> {
        let spell = |_| {
            governor.judge((pixels * governor.share().powi(2)).max(processor).max(1.0));
            governor.share()
        };
        (0..600).map(spell).collect()
    }

    proptest! {
        #![proptest_config(crate::math::seeded(128))]

        #[test]
        fn it_soon_keeps_up_and_then_holds_still_and_recovers_when_it_can(pixels in 1.1..3.9_f32) {
            let mut governor = Governor::default();
            let shares = run(&mut governor, 0.5, pixels);
            let late = shares[10..].iter().filter(|it| pixels * it.powi(2) >= LATE).count();
            let changes = shares[10..].windows(2).filter(|it| it[0] != it[1]).count();
            prop_assert!(late <= 3 && changes <= 6, "{late} {changes}");
            prop_assert!(pixels * shares[599].powi(2) > 0.85);
            run(&mut governor, 0.5, 0.5);
            run(&mut governor, 0.5, 0.5);
            prop_assert_eq!(run(&mut governor, 0.5, 0.5)[599], 1.0);
        }
    }

    #[test]
    fn it_leaves_a_fast_machine_alone_and_gives_the_pixels_back_to_a_slow_processor() {
        assert!(run(&mut default(), 0.5, 0.9).iter().all(|it| *it == 1.0));
        let blurred = run(&mut default(), 1.5, 0.5).iter().filter(|it| **it < 1.0).count();
        assert!(blurred < 20, "{blurred}");
    }
}
