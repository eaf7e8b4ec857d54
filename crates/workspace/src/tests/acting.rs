//! Review, staging, commit and push, held against what git itself says afterwards.

use holdpoint_protocol::Result;
use holdpoint_protocol::review::FileAction::*;
use holdpoint_protocol::review::*;

use super::*;

const STATUS: &str = "git status --porcelain -uall";

impl Scratch {
    async fn listing(&self) -> Listing {
        self.open("").await.list(&Sides::Uncommitted).await.unwrap()
    }

    async fn shown(&self, part: Part) -> Vec<ReviewFile> {
        self.listing().await.files.into_iter().filter(|file| file.part == part).collect()
    }

    async fn act(&self, action: FileAction, files: &[ReviewFile], hunk: Option<usize>) -> Result<()> {
        let undo = self.scratch.path().join("undo");
        let _ = fs::remove_dir_all(&undo);
        self.open("").await.apply(action, files, hunk, &undo).await
    }

    fn undo(&self) -> Vec<PathBuf> {
        Undo::open(self.scratch.path().join("undo")).unwrap().apply().unwrap()
    }
}

fn every_kind() -> Scratch {
    let names = r#"'"q"' '*' --help ':(top)x' 'a b.ü' "$(printf 'line\nbreak')" "$(printf 'latin\351')""#;
    Scratch::new(&format!(
        r#"mkdir web build; for name in {names} gone build/kept; do echo old >"./$name"; done; seq 30 >web/old; printf '\0a' >a.png
           printf 'a\r\nb\r\n' >crlf; echo x >run; {COMMIT}; echo build >.git/info/exclude
           for name in {names} build/kept; do echo new >"./$name"; done; rm gone; mv web/old web/moved; printf '\0b' >a.png
           printf 'a\r\nc\r\n' >crlf; chmod +x run; echo u >web/untracked"#
    ))
}

#[tokio::test]
async fn staging_and_unstaging_all_is_what_git_does() {
    let repository = every_kind();
    let (before, wanted) = (repository.sh(STATUS), repository.sh("git add -A; git write-tree; git reset -q"));
    repository.act(Stage, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh("git write-tree"), wanted);

    let staged = repository.shown(Part::Staged).await;
    let moved = staged.iter().find(|file| file.change == FileChange::Renamed).unwrap();
    assert_eq!((&*moved.path, moved.from.as_deref()), ("web/moved", Some("web/old")));
    // From a folder inside, it is the same repository: a commit would take all of it.
    assert_eq!(repository.open("web").await.list(&Sides::Uncommitted).await.unwrap().files, staged);
    repository.act(Unstage, &[], None).await.unwrap();
    assert_eq!(repository.sh("git write-tree"), wanted);
    repository.act(Unstage, &staged, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), before);
}

#[tokio::test]
async fn each_file_has_its_own_diff_and_an_image_both_sides() {
    let repository = every_kind();
    let opened = repository.open("").await;
    for file in repository.shown(Part::Unstaged).await {
        let FileReview { diff, images } = opened.review_file(&Sides::Uncommitted, &file).await.unwrap();
        match &*file.path {
            "a.png" => assert_eq!(
                images.map(|(old, new)| [old, new].map(|it| it.unwrap().data)),
                Some(["AGE=", "AGI="].map(Into::into))
            ),
            "crlf" => assert_eq!(Some(diff), text(1, 1, &[" a", "-b", "+c"])),
            "run" => assert_eq!(diff, FileDiff::Text { hunks: Vec::new() }),
            path if path == "gone" || path.starts_with("web/") => assert!(crate::diff::length(&diff) > 0),
            path => {
                assert_eq!((Some(diff), file.lines), (text(1, 1, &["-old", "+new"]), Some((1, 1))), "{path}")
            }
        }
    }
}

#[tokio::test]
async fn a_discard_of_all_can_be_undone() {
    let repository = every_kind();
    let state = || repository.sh(&format!("{STATUS}; git diff --binary | base64; cat web/*"));
    let before = state();
    repository.act(Discard, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), "");
    assert_eq!((repository.undo(), state()), (Vec::new(), before));

    repository.sh("ln -s crlf link");
    let refused = repository.act(Discard, &repository.shown(Part::Unstaged).await, None).await;
    assert_eq!(
        (refused.unwrap_err().code.as_str(), repository.root.join("web/untracked").exists()),
        ("not_discarded", true)
    );
}

#[tokio::test]
async fn one_hunk_is_staged_unstaged_or_discarded_whatever_the_line_endings() {
    for (setting, end) in [
        ("core.autocrlf false", ""),
        ("core.autocrlf false", r"\r"),
        ("core.autocrlf true", r"\r"),
        ("diff.noprefix true", ""),
    ] {
        let repository = Scratch::new(&format!(
            r"git config {setting}; git config apply.whitespace fix; seq 60 | sed 's/$/{end}/' >'a b'; {COMMIT}
              sed -i 's/^2\b/two \nmore/; s/^30/thirty/; s/^60/sixty/' 'a b'; sed -i 's/^two $/two {end}/' 'a b'; chmod +x 'a b'"
        ));
        let added = |of: &str| {
            repository.sh(&format!("git diff {of} | grep -o '^+[a-z][a-z]*' | tr -d '+\n' || true"))
        };
        let (whole, case) = (repository.sh("cat 'a b'"), format!("{setting} {end}"));
        for index in [1, 1] {
            repository.act(Stage, &repository.shown(Part::Unstaged).await, Some(index)).await.unwrap();
        }
        assert_eq!([added("--cached"), added("")], ["thirtysixty", "twomore"], "{case}");
        repository.act(Unstage, &repository.shown(Part::Staged).await, Some(0)).await.unwrap();
        assert_eq!([added("--cached"), added("")], ["sixty", "twomorethirty"], "{case}");
        repository.act(Discard, &repository.shown(Part::Unstaged).await, Some(1)).await.unwrap();
        assert_eq!(repository.sh("test -x 'a b'; cat 'a b'"), whole.replace("thirty", "30"), "{case}");
        assert_eq!((repository.undo(), repository.sh("cat 'a b'")), (Vec::new(), whole), "{case}");
    }
}

#[tokio::test]
async fn nothing_is_applied_to_what_has_changed_since_it_was_shown() {
    let repository = Scratch::new(&format!("echo 1 >a; {COMMIT}; echo 2 >a; echo 2 >b; cp -p a ../stamp"));
    let shown = repository.shown(Part::Unstaged).await;
    repository.sh("sleep 0.02; echo 3 >a; touch -r ../stamp a");
    for (action, hunk) in [(Stage, None), (Discard, None), (Stage, Some(0)), (Discard, Some(0))] {
        let files = if hunk.is_some() { &shown[..1] } else { &shown };
        assert_eq!(repository.act(action, files, hunk).await.unwrap_err().code, "changed_since");
    }
    assert_eq!(repository.sh(&format!("{STATUS}; cat a")), " M a\n?? b\n3\n");

    repository.sh("git add a");
    let version = repository.listing().await.staged_version;
    repository.sh("git add b");
    assert_eq!(repository.open("").await.commit("Only a", &version).await.unwrap_err().code, "changed_since");
}

#[tokio::test]
async fn a_commit_runs_the_users_hooks_and_signing_and_a_failure_loses_nothing() {
    let repository = Scratch::new(
        r#"echo 1 >a.js; git add a.js; printf '#!/bin/sh\ngit diff --cached --name-only -- "*.js"; echo bad >&2; test -e ../fine' >.git/hooks/pre-commit
           chmod +x .git/hooks/pre-commit; ssh-keygen -qt ed25519 -N '' -f ../key
           git config gpg.format ssh; git config user.signingKey "$HOME/key"; git config commit.gpgSign true"#,
    );
    let (opened, version, message) = (
        repository.open("").await,
        repository.listing().await.staged_version,
        "--amend $(x)\n\n#12 größer\n",
    );
    let refused = opened.commit(message, &version).await.unwrap_err();
    assert!(refused.message.en.ends_with("a.js\nbad"), "{refused}");
    repository.sh("touch ../fine");
    opened.commit(message, &version).await.unwrap();
    let commit = repository.sh("git cat-file commit HEAD");
    assert!(commit.contains("gpgsig") && commit.ends_with(message), "{commit}");
}

#[tokio::test]
async fn a_push_is_never_forced() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git init -q --bare ../far; git remote add far ../far; git config remote.far.push '+refs/heads/*:refs/heads/*'; git branch other"
    ));
    let push =
        async || repository.open("").await.push(&repository.listing().await.head.commit.unwrap()).await;
    assert_eq!(repository.open("").await.push("0000").await.unwrap_err().code, "changed_since");
    push().await.unwrap();
    let far = repository.sh("git ls-remote --heads far");
    assert_eq!((far.lines().count(), repository.listing().await.head.unpushed), (1, Some(0)));

    repository.sh("git commit -q --amend -m other");
    let refused = push().await.unwrap_err();
    assert!(refused.message.en.contains("[rejected]"), "{refused}");
    assert_eq!(repository.sh("git ls-remote --heads far"), far);
}

#[tokio::test]
async fn a_rebase_under_way_is_named_and_its_conflict_can_be_staged() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git switch -qc side; echo 2 >a; {COMMIT}; git switch -q main; echo 3 >a; {COMMIT}; git rebase side || true"
    ));
    let Listing { head, files, .. } = repository.listing().await;
    assert_eq!(
        (head.under_way, head.branch, files[0].change),
        (Some(Operation::Rebase), None, FileChange::Conflicted)
    );
    let opened = repository.open("").await;
    assert!(format!("{:?}", opened.review_file(&Sides::Uncommitted, &files[0]).await).contains("+<<<<<<<"));
    assert_eq!(repository.act(Discard, &files, None).await.unwrap_err().code, "not_discarded");
    assert_eq!(opened.push(&head.commit.unwrap()).await.unwrap_err().code, "no_remote");
    repository.sh("echo 4 >a");
    repository.act(Stage, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh("GIT_EDITOR=true git rebase --continue >/dev/null; git show main:a"), "4\n");
}

#[tokio::test]
async fn a_submodules_new_commit_can_be_staged_and_not_discarded() {
    let (repository, _) = with_submodules().await;
    repository.sh("cd libs/a; git commit -q --allow-empty -m later");
    let files = repository.shown(Part::Unstaged).await;
    assert_eq!(repository.act(Discard, &files, None).await.unwrap_err().code, "not_discarded");
    repository.act(Stage, &files, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), "M  libs/a\n");
}

fn names(listing: &Listing) -> Vec<(&str, FileChange)> {
    listing.files.iter().map(|file| (&*file.path, file.change)).collect()
}

#[tokio::test]
async fn a_turn_has_what_changed_in_it_and_leaves_the_repository_alone() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; echo 1 >b; seq 30 >c; {COMMIT}; echo before >a; echo before >new; git init -q empty"
    ));
    let (opened, scratch) = (repository.open("").await, repository.scratch.path().join("snap: shot"));
    let own = || repository.sh("find .git/objects .git/index -type f | sort | xargs cksum");
    let untouched = own();
    let before = opened.snapshot(&scratch).await.unwrap();
    repository.sh("echo 2 >b; echo during >>new; mv c d");
    let after = opened.snapshot(&scratch).await.unwrap();
    repository.sh("echo afterwards >new");

    let sides = Sides::Trees { scratch, before, after };
    let listing = opened.list(&sides).await.unwrap();
    assert_eq!(
        names(&listing),
        [("b", FileChange::Modified), ("d", FileChange::Renamed), ("new", FileChange::Modified)]
    );
    assert_eq!(
        Some(opened.review_file(&sides, &listing.files[2]).await.unwrap().diff),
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
          echo 1 >b; {COMMIT}; echo 2 >a; echo 1 >c; printf '\0\0' >bin; touch -t 200001010000 same"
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
