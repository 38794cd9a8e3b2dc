//! How far a long command has got. It shows only if standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Makes a progress bar that is labelled `what`. With no `end`, it shows only a count.
pub fn bar(what: &'static str, end: Option<u64>) -> ProgressBar {
    let (bar, template) = match end {
        Some(end) => (ProgressBar::new(end), "{msg} {wide_bar} {pos}/{len}"),
        None => (ProgressBar::no_length(), "{msg} {pos}"),
    };
    let style = ProgressStyle::with_template(template).expect("both templates are well formed");
    bar.with_style(style).with_message(what).with_finish(ProgressFinish::AndClear)
}
