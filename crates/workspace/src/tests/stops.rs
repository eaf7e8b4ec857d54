//! A step is finished or undone when Holdpoint stops. To the step, a dropped future is the same as a killed service.

use std::time::Duration;

use super::merges::diverged;
use super::*;

/// A hook or filter that tells its process id, and waits for `../go`. It does not end when it is asked to.
const WAITS: &str = r#"trap '' TERM; echo $$ >"$HOME/pid.new"; mv "$HOME/pid.new" "$HOME/pid"
until [ -e "$HOME/go" ]; do sleep 0.05; done"#;

async fn until(is_true: impl Fn() -> bool) {
    let poll = async {
        while !is_true() {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), poll).await.unwrap();
}

async fn hook_is_waiting(repository: &Scratch) {
    until(|| repository.home.join("pid").exists()).await;
}

/// The step ends with the process group that the hook is in.
async fn step_has_ended(repository: &Scratch) {
    until(|| repository.sh("ps -o stat= -p $(cat ../pid) | grep -v Z || true").is_empty()).await;
}

fn state(repository: &Scratch) -> String {
    repository.sh("git status; git show-ref; git worktree list; find .git -name '*.lock'; ls . ../trees 2>/dev/null || true")
}

#[tokio::test]
async fn a_stop_undoes_a_merge_whose_hook_goes_on() {
    let try_with = async |hook: &str, script: &str| {
        let repository = diverged(script).await;
        repository.script(&format!(".git/hooks/{hook}"), WAITS);
        let before = state(&repository);
        let stop = async {
            hook_is_waiting(&repository).await;
            repository.runner.steps.stop().await;
            state(&repository)
        };
        let (merged, after_stop) = tokio::join!(repository.merge("main"), stop);
        assert_eq!(
            (merged.unwrap_err().code.as_str(), after_stop),
            ("git_refused", before),
            "{hook}; {script}"
        );
        step_has_ended(&repository).await;
    };
    tokio::join!(
        try_with("pre-merge-commit", "echo mine >>a"),
        try_with("commit-msg", "true"),
        try_with("pre-merge-commit", "git switch -qc other"),
    );
}

#[tokio::test]
async fn an_abandoned_merge_is_undone_if_its_hook_goes_on() {
    let repository = diverged("true").await;
    repository.script(".git/hooks/pre-merge-commit", WAITS);
    let before = state(&repository);
    tokio::select! {
        outcome = repository.merge("main") => panic!("{outcome:?}"),
        () = hook_is_waiting(&repository) => {}
    }
    step_has_ended(&repository).await;
    assert_eq!(state(&repository), before);
}

#[tokio::test]
async fn an_abandoned_stage_is_finished_and_leaves_no_lock() {
    let repository = Scratch::new(
        "echo 1 >a; echo 'a filter=x' >.git/info/attributes; git config filter.x.clean '~/filter'",
    );
    repository.script("../filter", &format!("{WAITS}; echo a word >&2; cat"));
    let files = repository.shown(Part::Unstaged).await;
    tokio::select! {
        outcome = repository.act(Stage, &files, None) => panic!("{outcome:?}"),
        () = hook_is_waiting(&repository) => {}
    }
    repository.sh("test -e .git/index.lock; touch ../go");
    until(|| !repository.root.join(".git/index.lock").exists()).await;
    assert_eq!(repository.sh("git show :a"), "1\n");
}

#[tokio::test]
async fn an_abandoned_checkout_leaves_no_worktree_and_no_branch() {
    let repository = Scratch::new(&format!(
        "echo 1 >a; {COMMIT}; mkdir ../trees; echo 'a filter=x' >.git/info/attributes; git config filter.x.smudge '~/filter'"
    ));
    repository.script("../filter", WAITS);
    let before = state(&repository);
    tokio::select! {
        outcome = repository.worktree("") => panic!("{outcome:?}"),
        () = hook_is_waiting(&repository) => {}
    }
    step_has_ended(&repository).await;
    assert_eq!(state(&repository), before);
}

#[tokio::test]
async fn an_abandoned_discard_can_be_undone_and_later_work_is_spared() {
    let repository = Scratch::new(&format!(
        "echo 1 | tee a b gone later; {COMMIT}; echo 2 | tee a b later new; rm gone
         echo 'b filter=x' >.git/info/attributes; git config filter.x.smudge '~/filter'"
    ));
    repository.script("../filter", &format!("{WAITS}; cat"));
    let files = repository.shown(Part::Unstaged).await;
    tokio::select! {
        outcome = repository.act(Discard, &files, None) => panic!("{outcome:?}"),
        () = hook_is_waiting(&repository) => {}
    }
    let undo = Undo::open(repository.home.join("undo")).unwrap();
    tokio::join!(undo.wait_for_change(), async { repository.sh("touch ../go") });
    assert_eq!(repository.sh(STATUS), "");
    repository.sh("until [ -n \"$(find later -newer ../undo/ended)\" ]; do echo 3 >later; done");
    assert_eq!(undo.apply().unwrap(), [repository.root.join("later")]);
    assert_eq!(repository.sh("grep . *"), "a:2\nb:2\nlater:3\nnew:2\n");
}
