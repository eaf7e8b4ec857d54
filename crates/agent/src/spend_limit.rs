//! Reads the spend limit of Claude Code's own gateway. Only Claude Code has the token to ask, and only `/usage` prints
//! it.

use std::path::Path;
use std::time::Duration;

use holdpoint_settings::{ConfirmedRoute, Launcher};

const PATIENCE: Duration = Duration::from_secs(15);
const USAGE: [&str; 4] = ["-p", "/usage", "--no-session-persistence", "--tools="];

/// Returns the dollars that are spent, and the limit. It starts a process of its own, so that the session's context
/// stays as it is.
pub async fn spend(claude: &Path, route: &ConfirmedRoute, folder: &Path) -> Option<(f64, f64)> {
    let output =
        Launcher::beside_session(claude, route, folder).args(USAGE).output("", PATIENCE).await.ok()?;
    amounts(&String::from_utf8_lossy(&output.stdout))
}

fn amounts(output: &str) -> Option<(f64, f64)> {
    let line = output.lines().find_map(|line| line.strip_prefix("Spend limit: "))?;
    let mut dollars =
        line.split(' ').filter_map(|word| word.strip_prefix('$')?.replace(',', "").parse().ok());
    dollars.next().zip(dollars.next())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_amounts_are_those_of_the_limits_line() {
        let output = "Total cost: $0.0000\n\nSpend limit: $0.15 / $1,000.00 spent today (0%) · resets Dec 30";
        assert_eq!(super::amounts(output), Some((0.15, 1000.0)));
        assert_eq!(super::amounts("Total cost: $0.0000"), None);
    }
}
