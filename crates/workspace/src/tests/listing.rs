//! What the review lists and shows.

use super::*;

async fn diffs(repository: &Scratch) -> Vec<FileDiff> {
    let mut diffs = Vec::new();
    for file in repository.listing().await.files {
        diffs.push(repository.review(&file).await.diff);
    }
    diffs
}

#[tokio::test]
async fn each_kind_of_change_is_listed_with_its_lines() {
    let repository = Scratch::new(&format!(
        r"printf 'a\n-- b\n' >edited; seq 30 >old; echo x >gone; printf '\0a' >image; echo same >touched; {COMMIT}
          printf 'a\n++ c\n' >edited; git mv old moved; echo 31 >>moved; git add moved; rm gone; printf '\0b' >image
          echo s >staged; git add staged; printf 'u\r\n' >untracked; touch -t 200001010000 touched; ln -s ../.gitconfig link"
    ));
    let files = repository.listing().await.files;
    let seen = files.iter().zip(diffs(&repository).await);
    assert_eq!(
        Vec::from_iter(seen.map(|(file, diff)| (file.path.as_str(), file.change, file.lines, diff))),
        [
            ("edited", FileChange::Modified, Some((1, 1)), text(1, 1, &[" a", "--- b", "+++ c"])),
            ("gone", FileChange::Deleted, Some((0, 1)), text(1, 0, &["-x"])),
            ("image", FileChange::Modified, None, FileDiff::Binary),
            (
                "link",
                FileChange::Untracked,
                Some((1, 0)),
                text(0, 1, &["+../.gitconfig", r"\ No newline at end of file"])
            ),
            ("moved", FileChange::Renamed, Some((1, 0)), text(28, 28, &[" 28", " 29", " 30", "+31"])),
            ("staged", FileChange::Added, Some((1, 0)), text(0, 1, &["+s"])),
            ("untracked", FileChange::Untracked, Some((1, 0)), text(0, 1, &["+u"])),
        ]
    );
    assert_eq!(files[4].from.as_deref(), Some("old"));
}

#[tokio::test]
async fn odd_names_get_their_own_diff() {
    let names = ["\"q\"", "*", "--help", ":(top)x", "a b.ü", "line\nbreak", "tab\tbed"];
    let repository = Scratch::new("mkdir 'sub dir'");
    let write = |text: &str| {
        for (index, name) in names.iter().enumerate() {
            fs::write(repository.root.join("sub dir").join(name), format!("{text}{index}\n")).unwrap();
        }
    };
    write("old");
    repository.sh(COMMIT);
    write("new");
    let files = repository.open("sub dir").await.list(&Sides::Uncommitted).await.unwrap().files;
    assert_eq!(Vec::from_iter(files.iter().map(|file| file.path.strip_prefix("sub dir/").unwrap())), names);
    for (index, diff) in diffs(&repository).await.into_iter().enumerate() {
        assert_eq!(diff, text(1, 1, &[&format!("-old{index}"), &format!("+new{index}")]));
    }
}

#[tokio::test]
async fn two_names_that_are_not_unicode_and_look_alike_keep_their_own_diffs() {
    let repository = Scratch::new(&format!(
        r#"touch a; {COMMIT}; git switch -qc side; echo 1 >"$(printf 'x\351')"; echo 2 >"$(printf 'x\352')"; {COMMIT}"#
    ));
    let opened = repository.open("").await;
    let sides = opened.sides_since("main").await.unwrap();
    let files = opened.list(&sides).await.unwrap().files;
    assert_eq!(files.len(), 2);
    for (file, line) in files.iter().zip(["+1", "+2"]) {
        assert_eq!(opened.review_file(&sides, file).await.unwrap().diff, text(0, 1, &[line]));
    }
}

#[tokio::test]
async fn a_repository_with_no_commit_shows_everything_as_new_and_gives_no_worktree() {
    let repository = Scratch::new("echo 1 >a; git add a; echo 2 >b");
    assert_eq!(diffs(&repository).await, [text(0, 1, &["+1"]), text(0, 1, &["+2"])]);
    assert_eq!(repository.worktree("").await.unwrap_err().code, "no_commit");
    repository.act(Unstage, &repository.shown(Part::Staged).await, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), "?? a\n?? b\n");
}

#[tokio::test]
async fn a_missing_repository_folder_or_git_is_named() {
    let mut repository = Scratch::new("rm -r .git");
    assert!(Repository::around(repository.runner.clone(), &repository.root).await.unwrap().is_none());
    assert_eq!(repository.worktree("").await.unwrap_err().code, "no_repository");
    assert_eq!(repository.worktree("gone").await.unwrap_err().code, "folder_missing");
    repository.runner.shell.insert("PATH", repository.root.display().to_string());
    let without_git = Repository::around(repository.runner.clone(), &repository.root).await;
    assert_eq!(without_git.err().unwrap().code, "git_missing");
}

#[tokio::test]
async fn a_conflict_shows_its_markers() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git switch -qc other; echo 2 >a; {COMMIT}; git switch -q main; echo 3 >a; {COMMIT}
         git merge other || true"
    ));
    assert_eq!(repository.listing().await.files[0].change, FileChange::Conflicted);
    assert_eq!(
        diffs(&repository).await,
        [text(1, 1, &["+<<<<<<< HEAD", " 3", "+=======", "+2", "+>>>>>>> other"])]
    );
}

#[tokio::test]
async fn long_diffs_are_shown_and_huge_ones_are_refused() {
    let repository = Scratch::new(&format!(
        "touch a b; {COMMIT}; seq 200001 >a; seq 5000 >b; seq 200001 >c; truncate -s 17M d"
    ));
    let lengths = diffs(&repository).await.into_iter().map(|diff| match diff {
        FileDiff::Text { hunks } => Ok(hunks[0].lines.len()),
        other => Err(other),
    });
    let too_large = || Err(FileDiff::TooLarge);
    assert_eq!(Vec::from_iter(lengths), [too_large(), Ok(5000), too_large(), too_large()]);

    repository.sh("mkdir many; cd many; seq 20000 | xargs touch");
    let listing = repository.listing().await;
    assert_eq!((listing.files.len(), listing.more), (20_000, true));
}

#[tokio::test]
async fn a_change_of_mode_or_type_is_shown() {
    use FileMode::*;
    let repository = Scratch::new(&format!(
        r"echo 1 | tee a b c; printf '\0' >d; chmod +x b; {COMMIT}
          chmod +x a d; chmod -x b; echo 2 >b; ln -sf a c; printf '\0\0' >d"
    ));
    let expected = [(File, Executable), (Executable, File), (File, Link), (File, Executable)];
    for part in [Part::Unstaged, Part::Staged] {
        let files = repository.shown(part).await;
        assert_eq!((files.len(), files[2].change), (4, FileChange::TypeChanged));
        for (file, modes) in files.iter().zip(expected) {
            assert_eq!(repository.review(file).await.modes, Some(modes), "{}", file.path);
        }
        repository.sh("git add -A");
    }
}

#[tokio::test]
async fn a_file_that_became_a_folder_shows_only_its_own_lines() {
    let repository =
        Scratch::new(&format!("echo old >a; {COMMIT}; rm a; mkdir a; echo new >a/b; git add -A"));
    assert_eq!(diffs(&repository).await, [text(1, 0, &["-old"]), text(0, 1, &["+new"])]);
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
    assert_eq!(diffs(&repository).await, [text(1, 1, &["-1", "+2"])]);
    repository.worktree("").await.unwrap();
    assert!(!repository.home.join("ran").exists());
    assert_eq!(index(), before);
    repository.sh("git diff || true; test -e ../ran");
}

#[tokio::test]
async fn looking_at_a_file_of_git_lfs_stores_no_copy_of_it() {
    let repository = Scratch::new(&format!(
        "git lfs install --local; git lfs track '*.bin'; echo 1 >a.bin; {COMMIT}; echo 2 >a.bin"
    ));
    let stored = || repository.sh("find .git -type f | sort");
    let before = stored();
    assert_eq!(diffs(&repository).await.len(), 1);
    assert_eq!(stored(), before);

    repository.act(Stage, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh("rm a.bin; git checkout a.bin; cat a.bin"), "2\n");
}

#[tokio::test]
async fn each_file_has_its_own_diff_and_an_image_both_sides() {
    let repository = every_kind();
    let opened = repository.open("").await;
    for file in repository.shown(Part::Unstaged).await {
        let FileReview { diff, images, .. } = opened.review_file(&Sides::Uncommitted, &file).await.unwrap();
        match &*file.path {
            "a.png" => assert_eq!(
                images.map(|(old, new)| [old, new].map(|it| it.unwrap().data)),
                Some(["AGE=", "AGI="].map(Into::into))
            ),
            "crlf" => assert_eq!(diff, text(1, 1, &[" a", "-b", "+c"])),
            "run" => assert_eq!(diff, FileDiff::Text { hunks: Vec::new() }),
            path if path == "gone" || path.starts_with("web/") => {
                assert!(matches!(diff, FileDiff::Text { hunks } if hunks.len() == 1))
            }
            path => {
                assert_eq!((diff, file.lines), (text(1, 1, &["-old", "+new"]), Some((1, 1))), "{path}")
            }
        }
    }
}

fn names(listing: &Listing) -> Vec<(&str, FileChange)> {
    listing.files.iter().map(|file| (&*file.path, file.change)).collect()
}

#[tokio::test]
async fn a_turn_has_what_changed_in_it_and_leaves_the_repository_alone() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; echo 1 >b; seq 30 >c; {COMMIT}; echo before >a; echo before >new; git init -q empty"
    ));
    let (opened, scratch) = (repository.open("").await, repository.home.join("snap: shot"));
    let own = || repository.sh("find .git/objects .git/index -type f | sort | xargs cksum");
    let untouched = own();
    let session = holdpoint_checkpoints::Checkpoints::new(scratch, Default::default()).of("session");
    let variables = vec![("PATH".to_owned(), std::env::var("PATH").unwrap())];
    let checkout =
        holdpoint_checkpoints::Checkout { root: opened.top.clone(), excluded: Vec::new(), variables };
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(600);
    session.begin(&checkout, holdpoint_checkpoints::Beginning::Turn, 1, deadline).unwrap();
    repository.sh("echo 2 >b; echo during >>new; mv c d");
    session.end(&checkout, true, false).unwrap();
    repository.sh("echo afterwards >new");

    let changes = session.last_turn(&checkout).unwrap().unwrap();
    let sides = opened.sides_of_changes(&session.store, &changes, None).await.unwrap();
    let listing = opened.list(&sides).await.unwrap();
    assert_eq!(
        names(&listing),
        [("b", FileChange::Modified), ("d", FileChange::Renamed), ("new", FileChange::Modified)]
    );
    assert_eq!(
        opened.review_file(&sides, &listing.files[2]).await.unwrap().diff,
        text(1, 1, &[" before", "+during"])
    );
    assert_eq!(
        (&*opened.whole_text(&sides, &listing.files[2]).await.unwrap(), own()),
        ("before\nduring\n", untouched)
    );
}

#[tokio::test]
async fn a_branch_has_its_own_work_and_not_what_its_base_got_since() {
    let repository = Scratch::new(&format!(
        r"echo 1 >a; echo 1 >same; printf '\0' >bin; {COMMIT}; git branch side; echo 1 >of-main; {COMMIT}; git switch -q side
          echo 1 >b; {COMMIT}; git tag main; echo 2 >a; echo 1 >c; printf '\0\0' >bin; touch -t 200001010000 same"
    ));
    let opened = repository.open("").await;
    let listing = opened
        .list(&opened.sides_since(&opened.main_branch().await.unwrap().unwrap()).await.unwrap())
        .await
        .unwrap();
    use FileChange::*;
    assert_eq!(names(&listing), [("a", Modified), ("b", Added), ("bin", Modified), ("c", Untracked)]);
    assert_eq!(opened.sides_since("--all").await.err().unwrap().code, "no_base");
}
