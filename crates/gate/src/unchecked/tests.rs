use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;

fn unchecked(folder: &Path, name: &str, input: Value) -> bool {
    is_unchecked(&ToolCall { id: "call".into(), name: name.into(), input }, folder, folder)
}

/// A folder with no link in its name. On macOS the temporary folder has one.
fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(dunce::canonicalize(std::env::temp_dir()).unwrap()).unwrap()
}

fn command(text: &str) -> bool {
    unchecked(scratch().path(), "Bash", json!({ "command": text }))
}

#[test]
fn past_the_limits_everything_is_checked() {
    assert!(command(&["ls"; 12].join(" && ")));
    assert!(!command(&["ls"; 13].join(" && ")));
    assert!(command(&format!("echo {}", "a".repeat(1995))));
    assert!(!command(&format!("echo {}", "a".repeat(1996))));
    assert!(!command(&format!("{}ls{}", "( ".repeat(490), " )".repeat(490))));
    assert!(!command(&"$(".repeat(1_000_000)));
}

#[test]
fn input_of_the_wrong_shape_is_checked() {
    let folder = scratch();
    for input in [json!(null), json!("ls"), json!({}), json!({ "command": ["ls"], "file_path": 1 })] {
        for tool in ["Bash", "Read", "Write", "Glob"] {
            assert!(!unchecked(folder.path(), tool, input.clone()), "{tool} {input}");
        }
    }
    assert!(!unchecked(folder.path(), "Bash", json!({ "command": "ls", "dangerouslyDisableSandbox": true })));
}

#[cfg(unix)]
#[test]
fn nothing_is_unchecked_through_the_old_name_of_a_moved_folder() {
    let root = scratch();
    let (old, new) = (root.path().join("old"), root.path().join("new"));
    std::fs::create_dir(&new).unwrap();
    std::os::unix::fs::symlink(&new, &old).unwrap();
    let write = |folder: &Path| ToolCall {
        id: "call".into(),
        name: "Write".into(),
        input: json!({ "file_path": folder.join("a") }),
    };
    assert!(is_unchecked(&write(&new), &new, &new));
    for (target, folder, cwd) in
        [(&old, &new, &new), (&old, &old, &new), (&new, &old, &old), (&new, &new, &old)]
    {
        assert!(!is_unchecked(&write(target), folder, cwd), "{target:?} {folder:?} {cwd:?}");
    }
    let elsewhere = scratch();
    let added = |folder: &PathBuf| {
        is_unchecked_with(&write(folder), elsewhere.path(), std::slice::from_ref(folder), elsewhere.path())
    };
    assert_eq!([&new, &old].map(added), [true, false]);
}

#[test]
fn paths_are_relative_to_the_current_directory() {
    let folder = scratch();
    let inner = folder.path().join("src");
    std::fs::create_dir(&inner).unwrap();
    let cat = |path: &str| ToolCall {
        id: "call".into(),
        name: "Bash".into(),
        input: json!({ "command": format!("cat {path}") }),
    };
    assert!(is_unchecked(&cat("../a"), folder.path(), &inner));
    assert!(!is_unchecked(&cat("../../a"), folder.path(), &inner));
    assert!(!is_unchecked(&cat("a"), &inner, folder.path()));
    assert!(!is_unchecked(&cat("a"), &folder.path().join("gone"), &folder.path().join("gone")));
}

fn reading() -> impl Strategy<Value = String> {
    let one =
        select(vec!["ls -la", "cat 'a b'", "git status", "grep -n \"a|b\" src", "head -5 a 2>/dev/null"]);
    prop::collection::vec((one, select(vec![" | ", " && ", "; ", " || "])), 0..5)
        .prop_map(|parts| parts.into_iter().flat_map(|(one, joint)| [one, joint]).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn one_checked_part_makes_the_whole_command_checked(
        before in reading(),
        after in reading(),
        part in select(vec![
            "rm a", "ls > a", "ls $(rm a)", "ls \"$(rm a)\"", "ls `rm a`", "cat <(rm a)", "ls & rm a", "ls\nrm a",
            "A=1 ls", "cat ../a", "cat ~/a", "cat .git/config", "find . -delete", "sort -o a", "ls 2>&1 ../a",
            "git -c a=b status", "rg --pre rm a", "sed -n 1wa a", "cat {..,a}/a", "cat .\\./a", "cd ..",
        ]),
    ) {
        let (reads, other) = (format!("{before}pwd; {after}pwd"), format!("{before}{part}; {after}pwd"));
        prop_assert!(command(&reads), "{}", reads);
        prop_assert!(!command(&other), "{}", other);
    }

    #[test]
    fn an_unchecked_command_has_no_expansion(tail in r#"[a-c \\'"$`(){}<>|&;#*~.=/\n-]{0,12}|\PC{0,12}"#) {
        if command(&format!("echo {tail}")) {
            prop_assert!(!tail.contains(['$', '`', '\n']), "{}", tail);
            prop_assert!(tail.contains(['\'', '"']) || !tail.contains(['>', '<', '(', '*', '#', '\\']), "{}", tail);
        }
    }

    #[test]
    fn an_unchecked_write_lands_inside_the_folder(
        steps in prop::collection::vec(select(vec!["..", ".", "src", "out", "in", "git", "folder"]), 0..5),
    ) {
        let root = scratch();
        let folder = root.path().canonicalize().unwrap().join("a/b/c/d/folder");
        for directory in ["src", ".git"] {
            std::fs::create_dir_all(folder.join(directory)).unwrap();
        }
        for (link, target) in [("out", ".."), ("in", "src"), ("git", ".git"), ("src/out", "../out")] {
            std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
        }
        let directory = folder.join(steps.join("/"));
        if unchecked(&folder, "Write", json!({ "file_path": directory.join("new") }))
            && let Ok(real) = directory.canonicalize()
        {
            prop_assert!(real.starts_with(&folder) && !real.starts_with(folder.join(".git")), "{:?}", real);
        }
    }
}
