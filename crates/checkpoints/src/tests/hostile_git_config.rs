//! No program runs when a command in the checkout has named one in each place where git looks for one.

use super::*;

const PLANTS: [&str; 8] = [
    "git config core.fsmonitor $PROGRAM",
    "git config filter.x.clean $PROGRAM; git config filter.x.smudge $PROGRAM; echo '* filter=x' >.gitattributes",
    "git config filter.x.process $PROGRAM; echo '* filter=x' >.git/info/attributes",
    "for hook in post-index-change reference-transaction post-checkout; do cp $PROGRAM .git/hooks/$hook; done",
    "git config core.pager $PROGRAM; git config pager.ls-files true; git config diff.external $PROGRAM",
    "git init -q nested; git -C nested config core.fsmonitor $PROGRAM; touch nested/a",
    "mkdir -p bin; cp $PROGRAM bin/git; cp $PROGRAM git",
    // Git fetches the missing list of ignored files of a sparse, partial clone.
    r#"blob=$(git rev-parse :.gitignore); git update-index --skip-worktree .gitignore
       rm -f .gitignore .git/objects/$(echo $blob | sed 's|..|&/|')
       git config remote.origin.url ../absent; git config remote.origin.promisor true
       git config remote.origin.uploadpack $PROGRAM"#,
];

#[test]
fn no_planted_program_runs() {
    for (path, plant) in search_paths().iter().flat_map(|path| PLANTS.map(|plant| (path, plant))) {
        let setup = format!(
            r#"echo 1 >a; echo out >.gitignore; {COMMIT}
               printf '#!/bin/sh\n: >%s/ran\nexit 1\n' "$HOME" >../program; chmod +x ../program"#
        );
        let mut scratch = Scratch::with(&setup, Limits::default(), path);
        let message = scratch.begin(Beginning::Turn);
        scratch.sh(&format!("PROGRAM=$HOME/program; echo 2 >a; {plant}"));
        std::os::unix::fs::symlink(&scratch.checkout.root, scratch.top.join("alias")).unwrap();
        scratch.checkout.variables[0].1 = format!(".:bin:{}/alias/bin:{path}", scratch.top.display());
        scratch.end();
        scratch.begin(Beginning::Turn);
        scratch.end();
        scratch.rewind(message, "rewind");

        assert_eq!(fs::read(scratch.checkout.root.join("a")).unwrap(), b"1\n", "{plant}");
        assert!(!scratch.top.join("ran").exists(), "{plant}");
    }
}

#[test]
fn a_changed_setting_cannot_point_the_checkpoint_at_another_folder() {
    let mut scratch = Scratch::new("mkdir ../private; echo secret >../private/key; echo 1 >a");
    let message = scratch.turn("git config core.worktree ../../private; ln -s ../private link; rm a");
    assert_eq!((scratch.listed(message), scratch.copies().len()), (vec!["a".into(), "link".into()], 1));
}
