//! The `holdpoint` program.

fn main() -> std::process::ExitCode {
    holdpoint_cli::main(holdpoint_cli::become_window)
}
