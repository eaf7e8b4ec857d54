//! Cuts a check's log down to the part that tells why it failed.

const MOST_LINES: usize = 200;
const MOST_BYTES: usize = 24_000;
const LINE_CHARS: usize = 1_000;

pub fn excerpt(log: &str) -> String {
    // In GitHub Actions, the steps that clean up follow the last error.
    let last_error = log.rfind("##[error]").and_then(|start| Some(start + log[start..].find('\n')?));
    let mut lines = Vec::new();
    let mut bytes = 0;
    for line in log[..last_error.unwrap_or(log.len())].lines().rev().map(plain) {
        bytes += line.len();
        if lines.len() == MOST_LINES || bytes > MOST_BYTES {
            lines.push("[…]".to_owned());
            break;
        }
        lines.push(line);
    }
    lines.reverse();
    lines.join("\n").trim().to_owned()
}

/// Returns a line as a terminal would leave it, without colours and without its time.
fn plain(line: &str) -> String {
    let shown = line.trim_end_matches('\r').rsplit('\r').next().unwrap_or_default();
    let shown = anstream::adapter::strip_str(shown.trim_start_matches('\u{feff}')).to_string();
    let timed = shown.split_once(' ').filter(|(time, _)| time.parse::<jiff::Timestamp>().is_ok());
    timed.map_or(shown.as_str(), |(_, rest)| rest).chars().take(LINE_CHARS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_plain_and_ends_at_the_last_error() {
        let log = "\u{feff}2027-01-01T10:00:00.1234567Z \x1b[31m1 failed\x1b[0m\r\n10%\r100%\n\
                   2027-01-01T10:00:01.0000000Z ##[error]Exit code 1\nPost job cleanup.\n";
        assert_eq!(excerpt(log), "1 failed\n100%\n##[error]Exit code 1");
    }

    #[test]
    fn a_long_one_keeps_its_end() {
        for line in ["short\n".to_owned(), "ü".repeat(5_000) + "\n"] {
            let kept = excerpt(&(line.repeat(300) + "the cause"));
            assert!(kept.starts_with("[…]\n") && kept.ends_with("\nthe cause"));
            assert!(kept.len() < MOST_BYTES + 500 && kept.lines().count() <= MOST_LINES + 1);
        }
    }
}
