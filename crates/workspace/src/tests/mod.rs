mod acting;
mod homecoming;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use holdpoint_protocol::Worktree;
use holdpoint_protocol::changes::{ChangedFile, FileChange, FileDiff, Hunk, *};
use holdpoint_settings::Env;

use super::*;

struct Scratch {
    scratch: tempfile::TempDir,
    root: PathBuf,
    shell: Env,
}

impl Scratch {
    /// Runs `script` in a new repository.
    fn new(script: &str) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap().join("my shöp");
        fs::create_dir(&root).unwrap();
        let identity = "[user]\nname=Test\nemail=test@example.com\n";
        fs::write(scratch.path().join(".gitconfig"), identity).unwrap();
        let variables = [
            ("PATH", std::env::var("PATH").unwrap()),
            ("HOME", scratch.path().display().to_string()),
            ("GIT_CONFIG_NOSYSTEM", "1".to_owned()),
        ];
        let shell = variables.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let repository = Self { scratch, root, shell };
        repository.sh(&format!("git init -qb main; {script}"));
        repository
    }

    fn sh(&self, script: &str) -> String {
        let mut command = std::process::Command::new("sh");
        command.args(["-ec", script]).current_dir(&self.root).env_clear().envs(self.shell.iter());
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    async fn list(&self, folder: &str, unfolded: &[(&str, bool)]) -> (Vec<ChangedFile>, bool) {
        let unfolded = unfolded.iter().map(|(path, open)| (path.to_string(), *open)).collect();
        match changes(&self.shell, &self.root.join(folder), &unfolded).await.unwrap() {
            Changes::Files { files, more, .. } => (files, more),
            other => panic!("{other:?}"),
        }
    }

    async fn open(&self, folder: &str) -> Repository {
        Repository::around(self.shell.clone(), &self.root.join(folder)).await.unwrap().unwrap()
    }

    async fn files(&self) -> Vec<ChangedFile> {
        self.list("", &[]).await.0
    }

    async fn worktree(&self, folder: &str) -> holdpoint_protocol::Result<(Worktree, PathBuf)> {
        add_worktree(&self.shell, &self.root.join(folder), &self.scratch.path().join("trees"), "one").await
    }
}

fn text(old_start: u32, new_start: u32, lines: &[&str]) -> Option<FileDiff> {
    let lines = lines.iter().map(|line| line.to_string()).collect();
    Some(FileDiff::Text { hunks: vec![Hunk { old_start, new_start, lines }] })
}

const COMMIT: &str = "git add -A; git commit -qm first";

#[tokio::test]
async fn each_kind_of_change_is_listed_with_its_lines() {
    let repository = Scratch::new(&format!(
        r"printf 'a\n-- b\n' >edited; seq 30 >old; echo x >gone; printf '\0a' >image; echo same >touched; {COMMIT}
          printf 'a\n++ c\n' >edited; git mv old moved; echo 31 >>moved; rm gone; printf '\0b' >image
          echo s >staged; git add staged; printf 'u\r\n' >untracked; touch -t 200001010000 touched; ln -s ../.gitconfig link"
    ));
    let files = repository.files().await;
    let seen: Vec<_> =
        files.iter().map(|file| (file.path.as_str(), file.change, file.lines, &file.diff)).collect();
    assert_eq!(
        seen,
        [
            ("edited", FileChange::Modified, Some((1, 1)), &text(1, 1, &[" a", "--- b", "+++ c"])),
            ("gone", FileChange::Deleted, Some((0, 1)), &text(1, 0, &["-x"])),
            ("image", FileChange::Modified, None, &Some(FileDiff::Binary)),
            ("link", FileChange::Untracked, Some((1, 0)), &text(0, 1, &["+../.gitconfig"])),
            ("moved", FileChange::Renamed, Some((1, 0)), &text(28, 28, &[" 28", " 29", " 30", "+31"])),
            ("staged", FileChange::Added, Some((1, 0)), &text(0, 1, &["+s"])),
            ("untracked", FileChange::Untracked, Some((1, 0)), &text(0, 1, &["+u"])),
        ]
    );
    assert_eq!(files[4].renamed_from.as_deref(), Some("old"));
}

#[tokio::test]
async fn odd_names_get_their_own_diff_relative_to_the_folder() {
    let names = ["\"q\"", "*", "--help", ":(top)x", "a b.ü", "line\nbreak", "tab\tbed"];
    let repository = Scratch::new("mkdir 'sub dir'; echo 1 >outside");
    let write = |text: &str| {
        for (index, name) in names.iter().enumerate() {
            fs::write(repository.root.join("sub dir").join(name), format!("{text}{index}\n")).unwrap();
        }
    };
    write("old");
    repository.sh(&format!("{COMMIT}; echo 2 >outside"));
    write("new");
    let (files, _) = repository.list("sub dir", &[]).await;
    assert_eq!(files.iter().map(|file| file.path.as_str()).collect::<Vec<_>>(), names);
    for (index, file) in files.iter().enumerate() {
        assert_eq!(file.diff, text(1, 1, &[&format!("-old{index}"), &format!("+new{index}")]));
    }
}

#[tokio::test]
async fn a_repository_with_no_commit_shows_everything_as_new_and_gives_no_worktree() {
    let repository = Scratch::new("echo 1 >a; git add a; echo 2 >b");
    let diffs: Vec<_> = repository.files().await.into_iter().map(|file| file.diff).collect();
    assert_eq!(diffs, [text(0, 1, &["+1"]), text(0, 1, &["+2"])]);
    assert_eq!(repository.worktree("").await.unwrap_err().code, "no_commit");
}

#[tokio::test]
async fn a_missing_repository_folder_or_git_is_named() {
    let repository = Scratch::new("rm -r .git");
    let none = BTreeMap::new();
    assert_eq!(changes(&repository.shell, &repository.root, &none).await, Ok(Changes::NoRepository));
    assert_eq!(repository.worktree("").await.unwrap_err().code, "no_repository");
    assert_eq!(repository.worktree("gone").await.unwrap_err().code, "folder_missing");
    let no_git = [("PATH".to_owned(), repository.root.display().to_string())].into_iter().collect();
    assert_eq!(changes(&no_git, &repository.root, &none).await.unwrap_err().code, "git_missing");
}

#[tokio::test]
async fn a_conflict_shows_its_markers() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git switch -qc other; echo 2 >a; {COMMIT}; git switch -q main; echo 3 >a; {COMMIT}
         git merge other || true"
    ));
    let files = repository.files().await;
    assert_eq!(files[0].change, FileChange::Conflicted);
    assert_eq!(files[0].diff, text(1, 1, &["+<<<<<<< HEAD", " 3", "+=======", "+2", "+>>>>>>> other"]));
}

#[tokio::test]
async fn long_diffs_wait_to_be_asked_for_and_huge_ones_are_refused() {
    let repository = Scratch::new(&format!(
        "touch a b; {COMMIT}; seq 400000 >a; seq 5000 >b; seq 5001 >c; seq 400000 >d; seq -s, 50000 >e; mkdir many; cd many; touch $(seq 1000)"
    ));
    let (files, more) = repository.list("", &[]).await;
    assert_eq!((files.len(), more), (1000, true));
    let diffs: Vec<_> = files[..4].iter().map(|file| file.diff.as_ref()).collect();
    assert_eq!(
        diffs,
        [Some(&FileDiff::TooLarge), None, Some(&FileDiff::TooLarge), Some(&FileDiff::TooLarge)]
    );
    assert_eq!((files[4].lines, &files[4].diff), (Some((1, 0)), &None));
    let (files, _) = repository.list("", &[("a", false), ("b", true)]).await;
    assert_eq!((&files[0].diff, crate::diff::length(files[1].diff.as_ref().unwrap())), (&None, 5000));
}

#[tokio::test]
async fn looking_starts_no_configured_program_and_leaves_the_index_alone() {
    let repository = Scratch::new(&format!(
        r#"echo 1 >a; echo 1 >b; echo '* diff=x' >.gitattributes; {COMMIT}; echo 2 >a; touch -t 200001010000 b
           printf '#!/bin/sh\ntouch "$HOME/ran"\n' >../mark; chmod +x ../mark; mkdir -p .git/hooks
           for key in core.fsmonitor diff.external diff.x.textconv diff.x.command; do git config $key "$HOME/mark"; done
           for hook in post-index-change post-checkout reference-transaction; do cp ../mark .git/hooks/$hook; done
           git config color.ui always; git config diff.context 0"#
    ));
    let index = || fs::read(repository.root.join(".git/index")).unwrap();
    let before = index();
    assert_eq!(repository.files().await[0].diff, text(1, 1, &["-1", "+2"]));
    repository.worktree("").await.unwrap();
    assert!(!repository.scratch.path().join("ran").exists());
    assert_eq!(index(), before);
    repository.sh("git diff || true; test -e ../ran");
}

#[tokio::test]
async fn a_worktree_keeps_the_folders_place_and_goes_without_a_question_once_merged() {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}; mkdir web"));
    let (worktree, folder) = repository.worktree("web").await.unwrap();
    assert_eq!((&folder, &worktree.repository), (&worktree.path.join("web"), &repository.root));
    assert!(folder.is_dir() && worktree.path.join("a").is_file());

    repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); git merge -q holdpoint/one"));
    remove_worktree(&repository.shell, &worktree, &Unsaved::default()).await.unwrap();
    assert!(!worktree.path.exists());
    assert_eq!(repository.sh("git branch"), "* main\n");
}

#[tokio::test]
async fn only_the_work_that_was_shown_is_discarded() {
    let commit = format!("echo 2 >a; {COMMIT}");
    for (work, files, commits) in [
        ("echo 2 >a".to_owned(), 1, 0),
        ("git config status.showUntrackedFiles no; echo 2 >new".to_owned(), 1, 0),
        (format!("{commit}; git update-ref refs/remotes/origin/holdpoint/one HEAD"), 0, 1),
        (format!("git switch -q --detach; {commit}"), 0, 1),
        (format!("{commit}; git switch -q --detach main"), 0, 1),
    ] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        let (worktree, _) = repository.worktree("").await.unwrap();
        let remove = async |discard: &Unsaved| remove_worktree(&repository.shell, &worktree, discard).await;
        repository.sh(&format!("cd ../trees/one; {work}"));
        let shown = unsaved_work(&repository.shell, &worktree).await.unwrap();
        assert_eq!((shown.file_count, shown.commit_count), (files, commits), "{work}");
        assert_eq!(remove(&Unsaved::default()).await.unwrap_err().code, "worktree_unsaved");

        repository.sh("touch ../trees/one/later");
        assert_eq!(remove(&shown).await.unwrap_err().code, "worktree_unsaved");
        repository.sh("rm ../trees/one/later");
        remove(&shown).await.unwrap();
        assert!(!worktree.path.exists());
    }
}

#[tokio::test]
async fn a_checkout_deleted_by_hand_still_guards_its_commits() {
    for delete in ["rm -r ../trees/one", "git worktree remove ../trees/one"] {
        let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}"));
        let (worktree, _) = repository.worktree("").await.unwrap();
        repository.sh(&format!("(cd ../trees/one; echo 2 >a; {COMMIT}); {delete}"));
        let shown = unsaved_work(&repository.shell, &worktree).await.unwrap();
        assert_eq!(shown.commit_count, 1);
        remove_worktree(&repository.shell, &worktree, &shown).await.unwrap();
        assert_eq!(repository.sh("git branch"), "* main\n");
    }
}

/// With the submodule `libs/a`, which has the submodule `inner`. Both are checked out in the worktree.
async fn with_submodules() -> (Scratch, Worktree) {
    let repository = Scratch::new(&format!(
        "git config --global protocol.file.allow always
         git init -q ../inner; (cd ../inner; echo 1 >i; {COMMIT})
         git init -q ../a; (cd ../a; git submodule -q add ../inner; {COMMIT})
         git submodule -q add ../a libs/a; {COMMIT}"
    ));
    let (worktree, _) = repository.worktree("").await.unwrap();
    repository.sh("cd ../trees/one; git submodule -q update --init --recursive");
    (repository, worktree)
}

#[tokio::test]
async fn a_submodules_commit_is_listed_even_after_its_pointer_was_merged() {
    let (work, merge) = ("git commit -q --allow-empty -m precious", "git merge -q holdpoint/one");
    let merged = format!("(cd ../trees/one; (cd libs/a; {work}); {COMMIT}); {merge}");
    for (script, expected) in [
        ("true".to_owned(), None),
        (merged.clone(), Some("libs/a")),
        (format!("{merged}; rm -r ../trees/one"), Some("libs/a")),
        (format!("{merged}; cd ../trees/one; git submodule -q deinit -f --all"), Some("libs/a")),
        (format!("{merged}; cd ../trees/one/libs/a; git push -q origin HEAD:refs/heads/kept"), None),
        (format!("{merged}; cd libs/a; git pull -q ../../../trees/one/libs/a HEAD"), None),
        (
            format!("cd ../trees/one/libs/a/inner; git switch -qc side; {work}; git checkout -q @~"),
            Some("libs/a/inner"),
        ),
        (format!("(cd ../trees/one; git init -q own; (cd own; {work}); {COMMIT}); {merge}"), Some("own")),
    ] {
        let (repository, worktree) = with_submodules().await;
        repository.sh(&script);
        let shown = unsaved_work(&repository.shell, &worktree).await.unwrap();
        let places =
            shown.commits.iter().map(|line| line.split_once(": ").filter(|_| line.ends_with("precious")));
        let places: Vec<_> = places.map(|parts| parts.unwrap().0).collect();
        assert_eq!((places, shown.file_count), (Vec::from_iter(expected), 0), "{script}");
        let unasked = remove_worktree(&repository.shell, &worktree, &Unsaved::default()).await;
        assert_eq!(unasked.is_ok(), expected.is_none(), "{script}");
    }
}

#[tokio::test]
async fn what_git_status_overlooks_is_listed() {
    let repository = Scratch::new(&format!("touch a b c d; printf '.env\\nbuild' >.gitignore; {COMMIT}"));
    let (worktree, _) = repository.worktree("").await.unwrap();
    repository
        .sh("cd ../trees/one; git update-index --assume-unchanged a; git update-index --skip-worktree b c d
                   echo 2 | tee a b .env; rm d; mkdir build; touch build/x");
    let shown = unsaved_work(&repository.shell, &worktree).await.unwrap();
    assert_eq!([shown.files, shown.ignored], [["a", "b"], [".env", "build/"]]);
}

#[test]
fn an_undo_restores_what_was_changed_and_spares_later_work() {
    let repository =
        Scratch::new("for name in edited deleted again same; do echo old >$name; done; chmod +x deleted");
    let files = |names: &str| names.split(' ').map(|name| repository.root.join(name)).collect::<Vec<_>>();
    let folder = repository.scratch.path().join("undo");
    let undo = Undo::prepare(folder.clone(), files("edited deleted made again same")).unwrap();
    repository.sh("echo new | tee edited made again; rm deleted");
    assert_eq!(undo.finish().unwrap(), (files("edited deleted made again"), files("same")));

    repository.sh("echo later | tee again same");
    assert_eq!(Undo::open(folder).unwrap().apply().unwrap(), files("again"));
    let state = repository.sh("test -x deleted; grep . * ../undo/before-*-again | sed 's,.*/,,'");
    assert_eq!(state, "again:later\ndeleted:old\nedited:old\nsame:later\nbefore-3-again:old\n");
}
