//! Staging, unstaging, discarding and undoing. `against_git.rs` tries these at random.

use super::*;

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
async fn a_discard_of_all_can_be_undone() {
    let repository = every_kind();
    let state = || repository.sh(&format!("{STATUS}; git diff --binary | base64; cat web/*"));
    let before = state();
    repository.act(Discard, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), "");
    assert_eq!((repository.undo(), state()), (Vec::new(), before));

    repository.sh("mkdir gone; touch gone/mine");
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
async fn a_hunk_among_repeated_blocks_lands_on_its_own_lines() {
    let block = |middle: &str| format!("a\nb\nc\nd\n{middle}\nf\ng\nh\n");
    let (old, new, top) = (block("e"), block("E"), "top\n".repeat(8));
    let repository = Scratch::new("");
    let write = |parts: &[&str]| fs::write(repository.root.join("f"), parts.concat()).unwrap();
    write(&[&old, &old, &old, &old]);
    repository.sh(COMMIT);
    write(&[&top, &old, &new, &old, &old]);
    repository.act(Stage, &repository.shown(Part::Unstaged).await, Some(1)).await.unwrap();
    assert_eq!(repository.sh("git show :f"), [&*old, &new, &old, &old].concat());

    // Now the changed block looks like its neighbours.
    write(&[&new, &old, &new, &new]);
    repository.sh(COMMIT);
    write(&[&top, &new, &new, &new, &new]);
    let wanted = [&*top, &new, &old, &new, &new].concat();
    repository.sh("git add f; cp f ../f");
    repository.act(Unstage, &repository.shown(Part::Staged).await, Some(1)).await.unwrap();
    assert_eq!(repository.sh("git show :f; git reset -q"), wanted);
    repository.act(Discard, &repository.shown(Part::Unstaged).await, Some(1)).await.unwrap();
    assert_eq!(repository.sh("cat f"), wanted);
}

#[tokio::test]
async fn links_are_discarded_and_brought_back_and_their_targets_stay() {
    let repository = Scratch::new(&format!(
        "echo mine >../outside; echo 1 >file; ln -s file link; {COMMIT}
         ln -sf ../outside file; rm link; echo 2 >link; ln -s .. new; echo 3 >intended; git add -N intended"
    ));
    let state = || repository.sh("readlink file new; cat link intended ../outside");
    let before = state();
    repository.act(Discard, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh(&format!("{STATUS}; cat ../outside")), "mine\n");
    assert_eq!((repository.undo(), state()), (Vec::new(), before));
}

#[tokio::test]
async fn a_folder_that_became_a_link_or_a_file_is_staged_as_git_does() {
    let repository = Scratch::new(&format!(
        "mkdir a b target; echo 1 | tee a/x b/x c target/x; {COMMIT}; rm -r a b c; ln -s target a; echo 2 >b; mkdir c; echo 3 >c/x"
    ));
    let wanted = repository.sh("git add -A; git write-tree; git reset -q");
    repository.act(Stage, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh("git write-tree"), wanted);
}

#[tokio::test]
async fn unstaging_all_leaves_a_conflict_and_an_intended_file_alone() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; git switch -qc other; echo 2 | tee a b; {COMMIT}; git switch -q main; echo 3 >a; {COMMIT}
         git merge other || true; echo 4 >c; git add -N c"
    ));
    repository.act(Unstage, &repository.shown(Part::Staged).await, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), "UU a\n A c\n?? b\n");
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
    assert_eq!(
        repository.open("").await.commit("Only a", staged(&version)).await.unwrap_err().code,
        "changed_since"
    );
}

#[tokio::test]
async fn a_submodules_new_commit_can_be_staged_and_not_discarded() {
    let (repository, _) = with_submodules().await;
    repository.sh("cd libs/a; git commit -q --allow-empty -m later");
    let files = repository.shown(Part::Unstaged).await;
    assert_eq!(repository.act(Discard, &files, None).await.unwrap_err().code, "not_discarded");
    repository.sh("cd libs/a; git commit -q --allow-empty -m unseen");
    assert_eq!(repository.act(Stage, &files, None).await.unwrap_err().code, "changed_since");
    repository.act(Stage, &repository.shown(Part::Unstaged).await, None).await.unwrap();
    assert_eq!(repository.sh(STATUS), "M  libs/a\n");
}

#[test]
fn an_undo_restores_what_was_changed_and_spares_later_work() {
    let repository =
        Scratch::new("for name in edited deleted again same; do echo old >$name; done; chmod +x deleted");
    let files = |names: &str| names.split(' ').map(|name| repository.root.join(name)).collect::<Vec<_>>();
    let folder = repository.home.join("undo");
    let undo = Undo::prepare(folder.clone(), files("edited deleted made again same")).unwrap();
    repository.sh("echo new | tee edited made again; rm deleted");
    assert_eq!(undo.finish().unwrap(), (files("edited deleted made again"), files("same")));

    repository.sh("echo later | tee again same");
    assert_eq!(Undo::open(folder).unwrap().apply().unwrap(), files("again"));
    let state = repository.sh("test -x deleted; grep . * ../undo/before-*-again | sed 's,.*/,,'");
    assert_eq!(state, "again:later\ndeleted:old\nedited:old\nsame:later\nbefore-3-again:old\n");
}

#[tokio::test]
async fn unstaging_all_but_one_file_is_what_git_does() {
    let changed = every_kind();
    changed.sh("git add -A");
    let sparse = format!(
        "mkdir in out; echo 1 | tee in/a out/a out/b; {COMMIT}; echo 2 | tee in/a out/a; git rm -q out/b; git add -A
         git sparse-checkout set in"
    );
    for repository in [changed, Scratch::new("echo 1 | tee a b; git add -A"), Scratch::new(&sparse)] {
        repository.sh("echo kept >kept; git add kept; cp .git/index ../index");
        let state = || repository.sh(&format!("git ls-files --stage -t; {STATUS}"));
        repository.sh("git reset -q -- . ':!kept'");
        let wanted = state();
        repository.sh("cp ../index .git/index");
        let mut files = repository.shown(Part::Staged).await;
        files.retain(|file| file.path != "kept");
        repository.act(Unstage, &files, None).await.unwrap();
        assert_eq!(state(), wanted);
    }
}
