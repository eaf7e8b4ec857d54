//! Moves a server that was written for the main checkout into a worktree's folder and onto its port.

use std::path::{Path, PathBuf};

use holdpoint_settings::Checkout;

/// A path inside a longer word begins after one of these, and ends before one.
const PATH_LIMITS: [char; 12] = [' ', '\n', '=', ':', ',', ';', '&', '|', '(', ')', '"', '\''];

/// Whether the next argument is a line for a shell, as after `bash -lc` or `cmd /c`.
pub fn is_shell_option(word: &str) -> bool {
    ["-c", "-lc", "-ic", "-ec", "-ilc", "-lic", "/c"].contains(&word)
}

/// A full path into the main checkout would make a worktree's server serve the wrong files. One that the worktree
/// lacks stays, such as that of a virtual environment.
pub fn in_checkout(checkout: &Checkout, word: &str, is_shell_line: bool) -> String {
    if let Ok(inside) = Path::new(word).strip_prefix(&checkout.main) {
        let own: PathBuf = checkout.top.join(inside).components().collect();
        if own.exists() && !is_shell_line {
            return own.to_string_lossy().into_owned();
        }
    }
    let (main, top) = (checkout.main.to_string_lossy(), checkout.top.to_string_lossy());
    if main == top || (is_shell_line && top.contains(['"', '\'', '$', '`', '%'])) {
        return word.to_owned();
    }
    let (mut moved, mut copied) = (String::new(), 0);
    for (start, _) in word.match_indices(&*main) {
        let (before, end) = (&word[..start], start + main.len());
        let rest = word[end..].split(PATH_LIMITS).next().unwrap_or_default();
        let is_whole = (before.is_empty() || before.ends_with(PATH_LIMITS))
            && (rest.is_empty() || rest.starts_with(std::path::is_separator));
        if is_whole && Path::new(&format!("{top}{rest}")).exists() {
            let quote = if is_shell_line && !ends_inside_quotes(before) { "\"" } else { "" };
            moved.extend([&word[copied..start], quote, &top, quote]);
            copied = end;
        }
    }
    moved + &word[copied..]
}

fn ends_inside_quotes(line: &str) -> bool {
    let step = |open, c| match (open, c) {
        (None, '"' | '\'') => Some(c),
        _ => open.filter(|quote| *quote != c),
    };
    line.chars().fold(None, step).is_some()
}

/// Many servers ignore `PORT`, so their entries repeat the port among the arguments.
pub fn move_port(words: &mut [String], from: u16, to: u16) {
    let (from, mut previous) = (from.to_string(), String::new());
    for word in words {
        let is_port = |start: &usize| {
            let (before, after) = (&word[..*start], &word[*start + from.len()..]);
            let is_whole = after.is_empty() || after.starts_with([' ', ':', ';', '/', '"', '\'']);
            is_whole && introduces_port(&format!("{previous} {before}"))
        };
        let found = word.match_indices(&from).map(|(start, _)| start).find(is_port);
        previous.clone_from(word);
        if let Some(start) = found {
            word.replace_range(start..start + from.len(), &to.to_string());
        }
    }
}

/// Returns a variable's value with the port moved, as in `VITE_PORT=3000` or `ORIGIN=http://localhost:3000`.
pub fn with_port(name: &str, value: &str, from: u16, to: u16) -> String {
    let mut words = [format!("--{name}"), value.to_owned()];
    move_port(&mut words, from, to);
    let [_, value] = words;
    value
}

/// Whether a number after this text is a port to listen on, and not a timeout or a part of a name.
fn introduces_port(text: &str) -> bool {
    let last = text.trim_end_matches([' ', '=']).rsplit(' ').next().unwrap_or_default().to_lowercase();
    let names_port = last.ends_with("port") || ["-p", "-l", "--listen"].contains(&last.as_str());
    match text.chars().last() {
        Some(':') => true,
        Some('=') => names_port,
        Some(' ') => names_port || !last.starts_with('-'),
        _ => false,
    }
}

#[test]
fn only_the_port_among_the_arguments_moves() {
    for (written, expected) in [
        ("python3|-m|http.server|8000", "python3|-m|http.server|20010"),
        ("npm|run|dev|--|--port|8000", "npm|run|dev|--|--port|20010"),
        ("vite|--port=8000", "vite|--port=20010"),
        ("manage.py|runserver|0.0.0.0:8000", "manage.py|runserver|0.0.0.0:20010"),
        ("sh|-c|PORT=8000 node .", "sh|-c|PORT=20010 node ."),
        ("docker|run|-p|8000:8000|app", "docker|run|-p|20010:8000|app"),
        (
            "app|--timeout|8000|--size=8000|18000|80001|v8000|8000.js",
            "app|--timeout|8000|--size=8000|18000|80001|v8000|8000.js",
        ),
    ] {
        let mut words = Vec::from_iter(written.split('|').map(str::to_owned));
        move_port(&mut words, 8000, 20010);
        assert_eq!(words.join("|"), expected);
    }
}

#[test]
fn only_a_variable_that_holds_the_port_moves() {
    assert_eq!(with_port("VITE_PORT", "8000", 8000, 20010), "20010");
    assert_eq!(with_port("ORIGIN", "http://localhost:8000/", 8000, 20010), "http://localhost:20010/");
    assert_eq!(with_port("TIMEOUT", "8000", 8000, 20010), "8000");
}

#[test]
fn a_path_into_the_main_checkout_moves_wherever_it_stands() {
    let scratch = tempfile::tempdir().unwrap();
    let top = scratch.path().join("work tree");
    std::fs::create_dir_all(top.join("web")).unwrap();
    let checkout = Checkout { folder: top.clone(), top: top.clone(), main: "/shop".into() };
    for (written, is_shell_line, expected) in [
        ("/shop/web", false, "TOP/web"),
        ("--root=/shop/web", false, "--root=TOP/web"),
        ("/shop:/app", false, "TOP:/app"),
        ("cd /shop/web && npm start", true, "cd \"TOP\"/web && npm start"),
        ("cd '/shop'; serve \"/shop/web\"", true, "cd 'TOP'; serve \"TOP/web\""),
        ("/shop/.venv/bin/python /shop-two /old/shop", true, "/shop/.venv/bin/python /shop-two /old/shop"),
    ] {
        assert_eq!(
            in_checkout(&checkout, written, is_shell_line),
            expected.replace("TOP", top.to_str().unwrap())
        );
    }
}
