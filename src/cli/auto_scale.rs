//! Holds the screen's rate by drawing fewer pixels. With vsync a frame never shows its spare time,
//! so the way back up is to try a step, and to wait much longer each time that fails.

use bevy::prelude::*;
use bevy::window::{Monitor, OnMonitor, PrimaryWindow};
use tidewell_game::storage::Settings;
use tidewell_view::{PixelShare, WarmingUp};

/// Each step multiplies the picture's width and height by this, and so draws about a seventh fewer
/// pixels than the one before.
const SCALE_STEP: f32 = 0.926;
/// The most steps by which the resolution is lowered.
const MOST_STEPS_DOWN: u8 = 9;
/// Frames are judged together, in samples of this many seconds.
const SAMPLE_SECONDS: f32 = 0.5;
/// Frames are late if they take this many times the screen's period.
const LATE_RATIO: f32 = 1.06;
/// Samples before the first try at a step up.
const SAMPLES_BEFORE_STEP_UP: u32 = 20;
/// Each failed try at a step up multiplies the wait by this.
const BACKOFF_FACTOR: u32 = 4;
/// Samples for which a `SpeedLimit` is believed.
const LIMIT_SAMPLES: u32 = 1200;
/// The refresh rate to assume, in hertz, when the screen's is unknown, as it is in a browser.
const USUAL_RATE: f32 = 60.0;
/// The highest rate to aim for, in hertz. A higher one is not worth a blurred picture.
const HIGHEST_RATE: f32 = 120.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, adjust_resolution.run_if(not(resource_exists::<WarmingUp>)));
}

/// Decides, from one sample of frames after another, how far to lower the resolution.
#[derive(Default)]
struct ResolutionScaler {
    /// How many steps below full resolution the picture is.
    steps: u8,
    /// Something other than pixels holds the frames back, such as the processor or a cap that saves
    /// power.
    limit: Option<SpeedLimit>,
    /// Whether the latest sample ended with a try at a step up.
    is_trying: bool,
    /// How many tries at a step up have failed in a row.
    failures: u32,
    /// Samples before it next tries a step up.
    wait: u32,
}

/// How late the frames are even with the fewest pixels. That is then the pace to hold.
#[derive(Clone, Copy)]
struct SpeedLimit {
    /// The mean frame time, as a multiple of the screen's period.
    lateness: f32,
    /// Samples until this limit is forgotten.
    samples_left: u32,
}

impl ResolutionScaler {
    /// Takes in one sample. `lateness` is its mean frame time divided by the screen's period.
    fn record_sample(&mut self, lateness: f32) {
        self.wait = self.wait.saturating_sub(1);
        self.limit = self
            .limit
            .filter(|it| it.samples_left > 0 && lateness > it.lateness * SCALE_STEP.powi(4));
        self.limit.iter_mut().for_each(|it| it.samples_left -= 1);
        let was_trying = std::mem::take(&mut self.is_trying);
        // Frames that the screen does not pace are uneven, so they are given half a step of slack.
        let is_late =
            lateness >= self.limit.map_or(LATE_RATIO, |it| it.lateness * LATE_RATIO / SCALE_STEP);
        if is_late && self.steps < MOST_STEPS_DOWN {
            self.failures += u32::from(was_trying);
            self.steps += 1;
            self.wait = SAMPLES_BEFORE_STEP_UP * BACKOFF_FACTOR.pow(self.failures.min(3));
        } else if is_late {
            self.limit = Some(SpeedLimit { lateness, samples_left: LIMIT_SAMPLES });
            self.failures = 0;
            self.wait = 0;
        } else if self.steps > 0 && self.wait == 0 {
            self.steps -= 1;
            self.is_trying = true;
        } else if was_trying {
            self.failures = 0;
        }
    }

    /// The share of the full width and height to draw, from 0 to 1.
    fn share(&self) -> f32 {
        SCALE_STEP.powi(self.steps.into())
    }
}

fn adjust_resolution(
    (time, settings): (Res<Time<Real>>, Res<Settings>),
    window: Single<(&Window, Option<&OnMonitor>), With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    (mut scaler, mut frames): (Local<ResolutionScaler>, Local<Vec<f32>>),
    mut share: ResMut<PixelShare>,
) {
    let (window, monitor) = *window;
    frames.extend(window.focused.then(|| time.delta_secs()));
    if !settings.video.auto_scale {
        *scaler = default();
        *frames = default();
    } else if frames.len() >= 4 && frames.iter().sum::<f32>() > SAMPLE_SECONDS {
        let screen = monitor.and_then(|it| monitors.get(it.0).ok()?.refresh_rate_millihertz);
        let rate = screen.map_or(USUAL_RATE, |it| it as f32 / 1000.0).min(HIGHEST_RATE);
        let rate = settings.video.frame_cap.0.map_or(rate, |cap| rate.min(cap.into()));
        // The longest is a hitch, such as the change of step itself.
        frames.sort_by(f32::total_cmp);
        frames.pop();
        scaler.record_sample(frames.iter().sum::<f32>() / frames.len() as f32 * rate);
        frames.clear();
    }
    share.0 = scaler.share();
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The share in each sample of five minutes, on a machine whose processor and whose pixels take
    /// so many periods.
    fn run(scaler: &mut ResolutionScaler, processor: f32, pixels: f32) -> Vec<f32> {
        let sample = |_| {
            scaler.record_sample((pixels * scaler.share().powi(2)).max(processor).max(1.0));
            scaler.share()
        };
        (0..600).map(sample).collect()
    }

    proptest! {
        #![proptest_config(tidewell_testing::seeded(128))]

        #[test]
        fn it_soon_keeps_up_and_then_holds_still_and_recovers_when_it_can(pixels in 1.1..3.9_f32) {
            let mut scaler = ResolutionScaler::default();
            let shares = run(&mut scaler, 0.5, pixels);
            let late = shares[10..].iter().filter(|it| pixels * it.powi(2) >= LATE_RATIO).count();
            let changes = shares[10..].windows(2).filter(|it| it[0] != it[1]).count();
            prop_assert!(late <= 3 && changes <= 6, "{late} {changes}");
            prop_assert!(pixels * shares[599].powi(2) > 0.85);
            run(&mut scaler, 0.5, 0.5);
            run(&mut scaler, 0.5, 0.5);
            prop_assert_eq!(run(&mut scaler, 0.5, 0.5)[599], 1.0);
        }
    }

    #[test]
    fn it_leaves_a_fast_machine_alone_and_gives_the_pixels_back_to_a_slow_processor() {
        assert!(run(&mut default(), 0.5, 0.9).iter().all(|it| *it == 1.0));
        let blurred = run(&mut default(), 1.5, 0.5).iter().filter(|it| **it < 1.0).count();
        assert!(blurred < 20, "{blurred}");
    }

    #[test]
    fn under_a_cap_of_thirty_frames_it_gives_up_only_the_pixels_that_it_must() {
        // The first needs no fewer pixels for that, and the second would draw 20 frames with them
        // all.
        for (pixels, least_share) in [(1.5, 1.0), (3.0, 0.79)] {
            let mut fresh = ResolutionScaler::default();
            let mut at_lowest = ResolutionScaler { steps: MOST_STEPS_DOWN, ..default() };
            for scaler in [&mut fresh, &mut at_lowest] {
                let shares = run(scaler, 2.0, pixels);
                assert!(shares[30..].iter().all(|it| *it >= least_share), "{pixels}: {shares:?}");
            }
        }
    }
}
