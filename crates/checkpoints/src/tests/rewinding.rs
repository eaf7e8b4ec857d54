//! What a rewind lists, asks and leaves, and what counts as the last turn.

use super::*;

#[test]
fn it_asks_only_where_both_changed_a_file_and_undoes_either_answer() {
    let mut scratch = Scratch::new("for name in both between claude user back; do echo 1 >$name; done");
    let message = scratch.turn("for name in both between claude back; do echo 2 >$name; done");
    scratch.sh("echo mine >between");
    scratch.turn("echo 3 >between; echo 1 >back");
    scratch.sh("for name in both user back; do echo mine >$name; done");
    assert_eq!(scratch.listed(message), ["between?", "both?", "claude"]);

    let before = scratch.files();
    scratch.make(scratch.plan(message).without(&BTreeSet::from([0])), "rewind");
    assert_eq!(scratch.sh("cat between both claude user back"), "3\n1\n1\nmine\nmine\n");
    assert_eq!((scratch.undo("rewind").len(), scratch.files()), (0, before));
}

#[test]
fn the_folder_that_the_sandbox_makes_for_itself_is_not_listed() {
    let mut scratch = Scratch::new("echo 1 >a");
    let message = scratch.turn("mkdir -p .claude/.cc-writes empty; echo 2 >a");
    assert_eq!(scratch.listed(message), ["a", "empty"]);

    let mut ignoring = Scratch::new("echo .cc-writes >.gitignore");
    let message = ignoring.turn("mkdir -p .claude/.cc-writes");
    assert!(ignoring.plan(message).unrestorable.is_empty());
}

#[test]
fn an_undo_keeps_a_newer_edit_and_hands_out_the_older_content() {
    let mut scratch = Scratch::new("echo 1 >a; echo 1 >b");
    let message = scratch.turn("echo 2 >a; echo 2 >b");
    scratch.rewind(message, "rewind");
    scratch.sh("echo mine >a");
    assert_eq!(scratch.undo("rewind"), ["a"]);
    assert_eq!(scratch.sh("cat a b ../rescued/*/a"), "mine\n2\n2\n");
}

#[test]
fn an_earlier_rewind_is_not_taken_for_an_edit_of_the_users() {
    let mut scratch = Scratch::new("echo 0 >a");
    let [first, second] = ["echo 1 >a", "echo 2 >a"].map(|script| scratch.turn(script));
    scratch.rewind(second, "one");
    assert_eq!(scratch.listed(first), ["a"]);
    scratch.rewind(first, "two");
    scratch.rewind(second, "three");
    assert_eq!(scratch.sh("cat a"), "1\n");
    assert!(["three", "two", "one"].iter().all(|id| scratch.undo(id).is_empty()));
    assert_eq!((&*scratch.sh("cat a"), scratch.listed(first)), ("2\n", vec!["a".to_owned()]));
}

#[test]
fn it_moves_no_branch_and_outlasts_gc_and_the_loss_of_the_repository() {
    let mut scratch = Scratch::new(&format!("echo 1 >a; echo .env >.gitignore; echo key >.env; {COMMIT}"));
    let before = scratch.files();
    let message = scratch.turn(
        "echo 2 >a; git commit -qa --amend -m other; git reflog expire --expire=now --all; git gc -q --prune=now",
    );
    let git_folder = picture(&scratch.checkout.root.join(".git"));
    assert!(scratch.plan(message).has_head_moved);
    scratch.rewind(message, "one");
    assert_eq!((&scratch.files(), picture(&scratch.checkout.root.join(".git"))), (&before, git_folder));

    let message = scratch.turn("rm -rf .git a");
    assert_eq!(scratch.listed(message), ["a", ".git Repository"]);
    scratch.rewind(message, "two");
    assert_eq!(scratch.files(), before);
    assert!(!scratch.copies().contains(&b"key\n".to_vec()));
}

#[test]
fn it_names_what_it_cannot_restore_and_never_removes_it() {
    let limits = Limits { file: 100, ..Limits::default() };
    let setup = "printf '.env\\nmodules/\\n*.log\\n' >.gitignore; echo key >.env; mkdir modules logs; echo 1 >modules/a
        echo 1 >logs/a.log; seq 100 >large; seq 101 >untouched; echo 1 >grows";
    let mut scratch = Scratch::with(setup, limits, &search_paths()[0]);
    let message = scratch.turn(
        "rm -r .env modules; mv large moved; seq 100 >>grows; mkfifo pipe; echo 1 >logs/notes; echo 1 >b.log",
    );
    let expected = [
        "logs/notes",
        ".env Ignored",
        "b.log Ignored",
        "grows TooLarge",
        "large TooLarge",
        "modules Ignored",
        "moved TooLarge",
        "pipe Unreadable",
    ];
    assert_eq!(scratch.listed(message), expected);
    scratch.rewind(message, "rewind");
    assert_eq!(scratch.sh("ls . logs | xargs"), ".: b.log grows logs moved pipe untouched logs: a.log\n");
}

#[test]
fn a_change_of_what_git_ignores_makes_no_file_new_or_gone() {
    let mut scratch = Scratch::new(
        "printf '.env\\nout/\\n' >.gitignore; echo key >.env; mkdir out src; echo 1 >out/a; echo 1 >src/a; echo 1 >src/b",
    );
    let before = scratch.files();
    let message = scratch.turn("echo src >.gitignore; echo 2 >src/a");
    assert_eq!(scratch.listed(message), [".gitignore", "src/a"]);
    scratch.rewind(message, "rewind");
    assert_eq!(scratch.files(), before);
}

#[test]
fn an_edit_tool_is_followed_into_ignored_files_and_out_of_the_checkout() {
    let mut scratch = Scratch::new("echo .env >.gitignore; echo 1 >.env; echo 1 >../outside; echo 1 >a");
    let message = scratch.begin(Beginning::Turn);
    scratch.sh("echo 2 >a");
    for name in [".env", "../outside", "../new", "a", ".git/description", "denied"] {
        scratch.session.note_edit(&scratch.checkout.root.join(name)).unwrap();
    }
    scratch.sh("for name in .env ../outside ../new a .git/description; do echo 3 >$name; done");
    scratch.end();
    scratch.rewind(message, "rewind");
    assert_eq!(scratch.sh("test ! -e ../new; cat .env ../outside a .git/description"), "1\n1\n1\n3\n");
}

#[test]
fn it_writes_through_no_link() {
    let mut scratch =
        Scratch::new("mkdir src ../elsewhere; echo 1 >src/a; echo 1 >b; echo other >../elsewhere/b");
    let message = scratch.turn("rm src/a b; ln ../elsewhere/b b");
    scratch.sh("rmdir src; ln -s ../elsewhere src");
    assert_eq!(scratch.rewind(message, "rewind"), ["src/a"]);
    assert_eq!(scratch.sh("cat b ../elsewhere/*"), "1\nother\n");
}

#[test]
fn a_file_that_changes_after_the_list_or_whose_copy_is_damaged_stays() {
    let mut scratch = Scratch::new("echo a >a; echo b >b");
    let message = scratch.turn("echo 2 >a; echo 2 >b");
    let changes = scratch.plan(message).without(&BTreeSet::new());
    fs::write(scratch.session.store.object_path(&changes[1].after.content().unwrap()), "x\n").unwrap();
    scratch.sh("echo mine >a");
    assert_eq!(scratch.make(changes, "rewind"), ["a", "b"]);
    assert_eq!(scratch.sh("cat a b; ls -A"), "mine\n2\n.git\na\nb\n");
}

#[test]
fn a_change_that_keeps_size_and_time_is_seen() {
    let mut scratch = Scratch::new("echo 1 >a; touch -t 200001010000 a");
    scratch.turn("echo 2 >a; touch -t 200001010000 a");
    assert_eq!(scratch.last_turn().unwrap(), ["a"]);
}

#[test]
fn another_worktree_inside_the_checkout_is_left_to_its_own_session() {
    let mut scratch =
        Scratch::new(&format!("echo 1 >a; {COMMIT}; git worktree add -q .claude/worktrees/other"));
    let message = scratch.turn("echo 2 >a; echo 2 >.claude/worktrees/other/a");
    assert_eq!(scratch.listed(message), ["a"]);
}

#[test]
fn the_last_turn_is_all_that_followed_the_users_message() {
    let mut scratch = Scratch::new("");
    assert_eq!(scratch.last_turn(), None);
    scratch.turn("touch earlier");
    scratch.turn("touch first");
    let steer = scratch.begin(Beginning::Steer);
    scratch.sh("touch steered");
    assert_eq!(scratch.last_turn().unwrap(), ["first", "steered"]);
    scratch.end();
    scratch.sh("touch users");
    scratch.begin_without_message(Beginning::Turn);
    scratch.end();
    scratch.begin(Beginning::Turn);
    scratch.session.end(&scratch.checkout, false, false).unwrap();
    assert_eq!(scratch.last_turn().unwrap(), ["first", "steered"]);
    assert_eq!(scratch.listed(steer), ["steered"]);
}

#[test]
fn it_asks_where_it_cannot_tell_who_changed_a_file() {
    let mut scratch = Scratch::new("");
    let message = scratch.turn("touch certain");
    scratch.begin(Beginning::Background);
    scratch.sh("touch background");
    scratch.begin(Beginning::Turn);
    scratch.sh("touch shared");
    scratch.session.end(&scratch.checkout, true, true).unwrap();
    scratch.begin(Beginning::Turn);
    scratch.sh("touch killed");
    assert_eq!(scratch.last_turn().unwrap(), ["killed"]);
    assert_eq!(scratch.listed(message), ["background?", "certain", "killed?", "shared?"]);
}

#[test]
fn a_checkpoint_that_comes_too_late_is_not_used() {
    let mut scratch = Scratch::new("");
    let first = scratch.turn("touch a");
    scratch.session.begin(&scratch.checkout, Beginning::Turn, 2, Instant::now()).unwrap();
    scratch.end();
    assert!(scratch.last_turn().is_none() && scratch.session.plan(&scratch.checkout, 2).unwrap().is_none());
    assert_eq!(scratch.plan(first).covered_messages, BTreeSet::from([first]));
}

#[test]
fn a_rewind_by_claude_code_can_be_undone_after_a_kill() {
    let scratch = Scratch::new("rm -rf .git; echo 2 >a; echo 2 >b; echo 2 >c");
    let (before, files) =
        (scratch.files(), ["a", "b", "c", "d"].map(|name| scratch.checkout.root.join(name)));
    scratch.session.prepare_rewind_by_claude(&scratch.checkout, "killed", &files).unwrap();
    scratch.sh("rm a; : >b; echo 1 >d");
    assert_eq!((scratch.undo("killed").len(), scratch.files()), (0, before));
}

#[test]
fn a_repository_of_the_whole_home_folder_is_no_checkout() {
    let scratch = Scratch::new("mkdir -p user/notes");
    let (root, home) = (&scratch.checkout.root, scratch.checkout.root.join("user"));
    assert_eq!(Checkout::root_around(&home.join("notes"), Some(&scratch.top)).as_ref(), Some(root));
    assert_eq!(Checkout::root_around(&home.join("notes"), Some(&home)), None);
}
