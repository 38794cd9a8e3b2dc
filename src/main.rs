//! The `tidewell` command.

fn main() -> std::process::ExitCode {
    tidewell::run()
}
