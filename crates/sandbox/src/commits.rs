//! Recognises the commands that only stage and commit. They write git's folder, so they cannot run in the sandbox.
//!
//! One yes can cover all of them for good. So none may read a file as its message, or change an earlier commit.

/// For each subcommand, the options that it may have.
const OPTIONS: [(&str, &str); 4] = [
    ("add", "-A --all -u --update -v --verbose --"),
    ("commit", "-a --all -q --quiet -s --signoff --allow-empty -m --message -am -qm -qam -aqm -sm --"),
    ("status", "-s --short -b -sb --porcelain"),
    ("log", "--oneline --stat -n -1 -2 -3 -5 -10"),
];
/// The model writes a message of several lines between these.
const MESSAGE_START: &str = "\"$(cat <<'EOF'\n";
const MESSAGE_END: &str = "\nEOF\n";

/// Returns the command with each word quoted afresh, so that the shell runs exactly what was read here.
pub fn plain_commit(command: &str) -> Option<String> {
    let (mut rest, mut words) = (command.trim(), Vec::new());
    while !rest.is_empty() {
        let (word, after) = next_word(rest)?;
        words.push(word);
        rest = if after.is_empty() { after } else { after.strip_prefix(' ')?.trim_start_matches(' ') };
    }
    let commands = Vec::from_iter(
        words.split(Option::is_none).map(|words| Vec::from_iter(words.iter().flatten().copied())),
    );
    let writes = commands.iter().any(|words| matches!(words.get(1), Some(&("add" | "commit"))));
    if !writes || !commands.iter().all(|words| is_plain(words)) {
        return None;
    }
    let quoted: Option<Vec<_>> = commands.into_iter().map(|words| shlex::try_join(words).ok()).collect();
    Some(quoted?.join(" && "))
}

/// Returns the first word, which is none for `&&`, and the text after it.
fn next_word(text: &str) -> Option<(Option<&str>, &str)> {
    if let Some(after) = text.strip_prefix("&&") {
        return Some((None, after));
    }
    let (word, after) = if let Some(inside) = text.strip_prefix(MESSAGE_START) {
        let (message, after) = inside.split_once(MESSAGE_END)?;
        (message, after.trim_start().strip_prefix(")\"")?)
    } else if let Some(inside) = text.strip_prefix('\'') {
        inside.split_once('\'')?
    } else if let Some(inside) = text.strip_prefix('"') {
        inside.split_once('"').filter(|(word, _)| !word.contains(['$', '`', '\\']))?
    } else {
        let is_literal = |letter: char| letter.is_alphanumeric() || "%+,-./:@_".contains(letter);
        text.split_at(text.find(|letter| !is_literal(letter)).unwrap_or(text.len()))
    };
    Some((Some(word), after))
}

fn is_plain(words: &[&str]) -> bool {
    let ["git", subcommand, arguments @ ..] = words else { return false };
    let Some((_, options)) = OPTIONS.iter().find(|(name, _)| name == subcommand) else { return false };
    let mut is_message = false;
    arguments.iter().all(|word| {
        let is_option = !std::mem::take(&mut is_message) && word.starts_with('-');
        is_message = is_option && (word.ends_with('m') || *word == "--message");
        !is_option || options.split(' ').any(|option| option == *word)
    })
}

#[test]
fn only_staging_and_committing_is_plain() {
    for (command, run) in [
        ("git add -A", "git add -A"),
        ("git add src 'a b' && git commit -m \"Fix it\"", "git add src 'a b' && git commit -m 'Fix it'"),
        ("git commit -qm '--amend' && git status", "git commit -qm --amend && git status"),
        ("git commit -m \"$(cat <<'EOF'\nA\n\n$(b)\nEOF\n)\"", "git commit -m 'A\n\n$(b)'"),
    ] {
        assert_eq!(plain_commit(command).as_deref(), Some(run));
    }
    for command in [
        "git status",
        "git commit --amend -m a",
        "git commit -m a --amend",
        "git commit -F /etc/hosts",
        "git -c core.editor=a commit",
        "GIT_DIR=a git add .",
        "git add . && make",
        "git add .; make",
        "git add . &&",
        "git add .\nmake",
        "git add . | sh",
        "git add -f out",
        "git commit -m \"$(make)\"",
        "git commit -m \"`make`\"",
        "git commit -m a > b",
        "git commit -m \"$(cat <<'EOF'\nA\nEOF\nmake\n)\"",
    ] {
        assert_eq!(plain_commit(command), None, "{command}");
    }
}
