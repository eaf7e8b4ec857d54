//! Random turns and edits of the user's, in repositories of many shapes.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const NAMES: [&[u8]; 16] = [
    b"a.txt",
    b"b.lfs",
    b"crlf.txt",
    b"src",
    b"src/main.up",
    b"src/deep",
    b"src/deep/er/file",
    b"lib/inner.txt",
    b"lib/new/file",
    b"-dash *?[x]",
    b"line\nbreak\t\"quote\\",
    "grüße 迁移".as_bytes(),
    // macOS refuses a name that is not Unicode.
    if cfg!(target_os = "linux") { b"latin-\xfc" } else { b"latin" },
    b":(top)odd/ trailing ",
    b".gitattributes",
    b"forced.log",
];
const CONTENTS: [&[u8]; 6] =
    [b"", b"one\n", b"one\r\ntwo\r\n", b"mixed\r\nEnds\nhere", b"\0\xff\xfe", b"$Id: x $\n"];

const FIRST_COMMIT: &str = r#"
    mkdir -p src/deep; echo one >a.txt; echo Large >b.lfs; printf 'a\r\nb\n' >crlf.txt; echo Mixed >src/main.up
    echo '*.log' >.gitignore; echo log >forced.log; git add -f forced.log; echo log >ignored.log"#;
const SHAPES: [&str; 6] = [
    "",
    "git config core.autocrlf true; git config core.fileMode false; git config core.symlinks false
     echo '* text eol=crlf ident' >.gitattributes",
    r#"git config filter.up.clean 'tr a-z A-Z'; git config filter.lfs.clean 'tee .git/lfs-$$ | cksum'
       printf '*.up filter=up\n*.lfs filter=lfs -text\n' >.gitattributes"#,
    "git init -q ../lib; (cd ../lib; echo in >inner.txt; git add .; git commit -qm in); git submodule -q add ../lib lib",
    "git init -q lib; echo in >lib/inner.txt; git -C lib add .; git -C lib commit -qm in; git config core.splitIndex true",
    "git add -A; git commit -qm first; git worktree add -q ../linked",
];

#[derive(Clone, Debug)]
enum Action {
    Write(usize, usize),
    Remove(usize),
    Mode(usize, u32),
    Link(usize, usize),
    Folder(usize),
    Move(usize, usize),
}

fn action() -> impl Strategy<Value = Action> {
    let name = || 0..NAMES.len();
    prop_oneof![
        4 => (name(), 0..CONTENTS.len()).prop_map(|(name, content)| Action::Write(name, content)),
        2 => name().prop_map(Action::Remove),
        2 => (name(), prop::sample::select(&[0o700, 0o755, 0o775][..])).prop_map(|(name, mode)| Action::Mode(name, mode)),
        1 => (name(), name()).prop_map(|(name, target)| Action::Link(name, target)),
        1 => name().prop_map(Action::Folder),
        2 => (name(), name()).prop_map(|(from, to)| Action::Move(from, to)),
    ]
}

/// An action that the folder does not allow, such as a file below a file, does nothing.
fn act(root: &Path, action: &Action) {
    let path = |name: usize| root.join(OsStr::from_bytes(NAMES[name]));
    let remove = |name| fs::remove_file(path(name)).or_else(|_| fs::remove_dir_all(path(name)));
    let vacate = |name| {
        let _ = (remove(name), fs::create_dir_all(path(name).parent().unwrap()));
        path(name)
    };
    let _ = match *action {
        Action::Write(name, content) if path(name).is_file() => fs::write(path(name), CONTENTS[content]),
        Action::Write(name, content) => fs::write(vacate(name), CONTENTS[content]),
        Action::Remove(name) => remove(name),
        Action::Mode(name, mode) => fs::set_permissions(path(name), fs::Permissions::from_mode(mode)),
        Action::Link(name, target) => std::os::unix::fs::symlink(path(target), vacate(name)),
        Action::Folder(name) => fs::create_dir(vacate(name)),
        Action::Move(from, to) => fs::rename(path(from), path(to)),
    };
}

fn repository(shape: usize, git: usize) -> Scratch {
    let script = format!("{FIRST_COMMIT}; {}\n{COMMIT} 2>/dev/null", SHAPES[shape]);
    let mut scratch = Scratch::with(&script, Limits::default(), &search_paths()[git]);
    if scratch.top.join("linked").exists() {
        scratch.checkout.root = scratch.top.join("linked");
    }
    scratch
}

fn turn(scratch: &mut Scratch, actions: &[Action]) {
    scratch.begin(Beginning::Turn);
    actions.iter().for_each(|action| act(&scratch.checkout.root, action));
    scratch.end();
}

fn differing(one: &Picture, other: &Picture) -> BTreeSet<PathBuf> {
    one.keys().chain(other.keys()).filter(|path| one.get(*path) != other.get(*path)).cloned().collect()
}

fn is_folder(files: &Picture, path: &Path) -> bool {
    files.get(path).is_some_and(|(mode, _)| mode & 0o170000 == 0o040000)
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    prop::collection::vec(action(), 1..10)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 36,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_rewind_and_its_undo_are_exact_and_leave_the_repository_alone(
        shape in 0..SHAPES.len(),
        git in 0..2usize,
        uncommitted in actions(),
        turns in prop::collection::vec(actions(), 1..4),
        target in any::<prop::sample::Index>(),
    ) {
        let mut scratch = repository(shape, git);
        uncommitted.iter().for_each(|action| act(&scratch.checkout.root, action));
        let git_folder = picture(&scratch.top.join("my: shop/.git"));
        let mut pictures = vec![scratch.files()];
        for actions in &turns {
            turn(&mut scratch, actions);
            let (before, after) = (pictures.last().unwrap(), scratch.files());
            let is_file = |files: &Picture, path: &Path| files.contains_key(path) && !is_folder(files, path);
            let files = differing(before, &after).into_iter().filter(|it| is_file(before, it) || is_file(&after, it));
            prop_assert_eq!(scratch.last_turn(), Some(files.map(|path| scratch.name(&path)).collect()));
            pictures.push(after);
        }

        let target = target.index(turns.len());
        prop_assert!(scratch.plan(target as u32 + 1).changes.iter().all(|planned| !planned.is_conflict));
        prop_assert_eq!(scratch.rewind(target as u32 + 1, "rewind"), [""; 0]);
        prop_assert_eq!(differing(&scratch.files(), &pictures[target]), BTreeSet::new());
        prop_assert_eq!(scratch.undo("rewind"), [""; 0]);
        prop_assert_eq!(differing(&scratch.files(), &pictures[turns.len()]), BTreeSet::new());
        prop_assert_eq!(picture(&scratch.top.join("my: shop/.git")), git_folder);
    }

    #[test]
    fn what_the_user_changed_stays_and_all_else_goes_back(
        shape in 0..SHAPES.len(),
        turns in prop::collection::vec((actions(), actions()), 1..3),
    ) {
        let mut scratch = repository(shape, 0);
        let (first, mut users, mut latest) = (scratch.files(), BTreeSet::new(), BTreeSet::new());
        for (claudes, edits) in &turns {
            turn(&mut scratch, claudes);
            let before = scratch.files();
            edits.iter().for_each(|action| act(&scratch.checkout.root, action));
            latest = differing(&before, &scratch.files());
            users.extend(latest.clone());
        }
        let (last, plan) = (scratch.files(), scratch.plan(1));
        for planned in &plan.changes {
            prop_assert!(!planned.is_conflict || users.contains(&planned.change.path), "{planned:?}");
        }

        scratch.rewind(1, "rewind");
        let rewound = scratch.files();
        for path in differing(&last, &rewound).intersection(&latest) {
            prop_assert!(is_folder(&rewound, path) || is_folder(&last, path), "{path:?}");
        }
        for path in differing(&first, &rewound) {
            prop_assert!(users.iter().any(|own| own.starts_with(&path) || path.starts_with(own)), "{path:?}");
        }
        prop_assert_eq!(scratch.undo("rewind"), [""; 0]);
        let is_new_folder = |path: &PathBuf| !last.contains_key(path) && path.is_dir();
        prop_assert!(differing(&scratch.files(), &last).iter().all(is_new_folder));
    }

    #[test]
    fn a_rewind_that_ends_after_any_step_can_be_undone_or_made_again(
        actions in actions(),
        end in any::<prop::sample::Index>(),
        is_made_again: bool,
    ) {
        let mut scratch = repository(0, 0);
        let before = scratch.files();
        turn(&mut scratch, &actions);
        let (after, changes) = (scratch.files(), scratch.plan(1).without(&BTreeSet::new()));
        scratch.session.prepare_rewind(&scratch.checkout, "killed", changes.clone()).unwrap();
        scratch.session.store.steps(&changes).take(end.index(changes.len() * 4 + 1)).for_each(drop);

        if is_made_again {
            prop_assert_eq!(scratch.rewind(1, "again"), [""; 0]);
            prop_assert_eq!(differing(&scratch.files(), &before), BTreeSet::new());
            prop_assert_eq!(scratch.undo("again"), [""; 0]);
        }
        prop_assert_eq!(scratch.undo("killed"), [""; 0]);
        prop_assert_eq!(differing(&scratch.files(), &after), BTreeSet::new());
    }
}
