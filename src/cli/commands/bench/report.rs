//! What a benchmark found.

use std::time::Instant;

use serde_json::{Map, Value};

/// The results of one benchmark, which can be printed as a table or as JSON.
#[derive(Default)]
pub struct Report {
    /// Each timing's name, with its median, 99th percentile and worst in milliseconds.
    timings: Vec<(String, [f64; 3])>,
    /// Each other number, with its name.
    figures: Vec<(String, f64)>,
}

/// Runs `work`, and returns the milliseconds that it took.
pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

impl Report {
    /// Adds a timing from `times`, in milliseconds. If there are none, it is left out.
    pub fn time(&mut self, name: impl Into<String>, mut times: Vec<f64>) {
        times.sort_by(f64::total_cmp);
        if let Some(worst) = times.last() {
            self.timings.push((
                name.into(),
                [times[times.len() / 2], times[times.len() * 99 / 100], *worst],
            ));
        }
    }

    /// Adds a single number.
    pub fn figure(&mut self, name: impl Into<String>, value: f64) {
        self.figures.push((name.into(), value));
    }

    /// The report as one flat JSON object.
    pub fn json(&self) -> String {
        let timings = self.timings.iter().flat_map(|(name, times)| {
            ["ms", "p99_ms", "worst_ms"]
                .map(|unit| format!("{name}_{unit}"))
                .into_iter()
                .zip(*times)
        });
        let all = timings.chain(self.figures.iter().cloned());
        Value::Object(all.map(|(key, value)| (key, value.into())).collect::<Map<_, _>>())
            .to_string()
    }

    /// The report as text, with one line for each result.
    pub fn table(&self) -> String {
        let timings = self.timings.iter().map(|(name, [median, high, worst])| {
            format!("{name:<16} median {median:.3} ms, 99th percentile {high:.3} ms, worst {worst:.3} ms")
        });
        let figures = self.figures.iter().map(|(name, value)| {
            format!(
                "{name:<26} {value:.*}",
                if *value < 20.0 && value.fract() != 0.0 { 2 } else { 0 }
            )
        });
        timings.chain(figures).collect::<Vec<_>>().join("\n")
    }
}
