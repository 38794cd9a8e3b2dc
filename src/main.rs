//! The `tidewell` command.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    tidewell::run()
}
