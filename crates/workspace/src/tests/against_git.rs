//! Builds two identical repositories of a random shape, and edits both at random. One gets the review's actions,
//! and the other the commands that a person would type. Their files and indexes have to stay the same.
//!
//! `HOLDPOINT_SEEDS=7` or `HOLDPOINT_SEEDS=1-200` chooses the seeds. They take turns with each git on the PATH.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;

const ROUNDS: usize = 3;
const ACTIONS_IN_A_ROUND: usize = 3;

const NAMES: [&[u8]; 10] = [
    b"plain",
    b"main",
    b"HEAD",
    b"web/a b.\xc3\xbc",
    b"web/deep/\"q\"",
    b"*",
    b"--help",
    b":(top)x",
    b"line\nbreak\t\\",
    b"latin\xe9",
];

/// Each runs after the first commit, on the branch `fix`. `main` is the base.
const SHAPES: [(&str, &str); 8] = [
    ("plain", "true"),
    ("reftable", "true"),
    ("tags named like branches", "git tag fix; git tag main; git tag origin/fix"),
    (
        "submodule",
        "git init -q ../lib; git -C ../lib commit -q --allow-empty -m lib; git submodule -q add ../lib lib; git commit -qm lib",
    ),
    ("sparse", "git sparse-checkout set --cone --sparse-index web"),
    (
        "bare with worktrees",
        r#"git clone -q --bare . ../bare; find . -mindepth 1 -delete; git -C ../bare worktree add -q "$PWD" fix"#,
    ),
    ("split index", "git config core.splitIndex true; git update-index --split-index --index-version 4"),
    ("separate git folder", "git init -q --separate-git-dir ../elsewhere"),
];

const SETTINGS: [&str; 9] = [
    "core.autocrlf true",
    "core.autocrlf input",
    "core.fileMode false",
    "core.quotePath false",
    "diff.mnemonicPrefix true",
    "diff.algorithm histogram",
    "status.showUntrackedFiles no",
    "apply.ignoreWhitespace change",
    "branch.main.mergeOptions --no-ff",
];

fn seeds() -> std::ops::RangeInclusive<u64> {
    let seeds = std::env::var("HOLDPOINT_SEEDS").unwrap_or_else(|_| "0-3".to_owned());
    let (first, last) = seeds.split_once('-').unwrap_or((&seeds, &seeds));
    first.parse().unwrap()..=last.parse().unwrap()
}

/// Returns one PATH for each git that is installed, with that git first.
fn search_paths() -> Vec<String> {
    let path = std::env::var("PATH").unwrap();
    let gits =
        BTreeSet::from_iter(std::env::split_paths(&path).filter_map(|it| it.join("git").canonicalize().ok()));
    gits.iter().map(|git| format!("{}:{path}", git.parent().unwrap().display())).collect()
}

/// Quotes any bytes for the shell.
fn word(bytes: &[u8]) -> String {
    format!("\"$(printf '{}')\"", String::from_iter(bytes.iter().map(|byte| format!("\\{byte:03o}"))))
}

fn real_name(shown: &str) -> String {
    word(NAMES.into_iter().find(|name| String::from_utf8_lossy(name) == shown).unwrap_or(shown.as_bytes()))
}

/// Its blocks repeat, so that a hunk would also fit in other places.
fn random_text(random: &mut Rng) -> Vec<u8> {
    let end = if random.u8(..4) == 0 { "\r\n" } else { "\n" };
    let block =
        |middle| ["a", "b", "c", "d", middle, "f", "g", "h"].map(|line| format!("{line}{end}")).concat();
    let text =
        String::from_iter((0..random.usize(4..9)).map(|_| block(if random.bool() { "e" } else { "E" })));
    if random.u8(..4) == 0 { text.trim_end().into() } else { text.into() }
}

fn edited(text: &[u8], random: &mut Rng) -> Vec<u8> {
    let end = if text.contains(&b'\r') { "\r\n" } else { "\n" };
    let mut result = format!("top{end}").repeat(8 * random.usize(..3)).into_bytes();
    for line in text.split_inclusive(|byte| *byte == b'\n') {
        match line[0] {
            b'e' | b'E' if random.u8(..3) == 0 => result.extend([&[line[0] ^ b' '], &line[1..]].concat()),
            _ if random.u8(..60) == 0 => {}
            _ => result.extend(line),
        }
    }
    if random.u8(..5) == 0 {
        result.truncate(result.trim_ascii_end().len());
    }
    result
}

struct Twins {
    ours: Scratch,
    gits: Scratch,
    random: Rng,
    /// Tells a failure's reader what has happened.
    log: String,
}

impl Twins {
    fn new(seed: u64) -> Self {
        let (paths, mut random) = (search_paths(), Rng::with_seed(seed));
        let (shape, shape_script) = SHAPES[seed as usize % SHAPES.len()];
        let path = &paths[(seed as usize + seed as usize / SHAPES.len()) % paths.len()];
        let [ours, gits] = [(); 2].map(|()| {
            let mut scratch = Scratch::empty(path);
            // Equal commits then have equal ids.
            for name in ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"] {
                scratch.runner.shell.insert(name, "2020-01-01T00:00:00Z");
            }
            scratch
        });
        let setting = SETTINGS[random.usize(..SETTINGS.len())];
        let log = format!("seed {seed}: {shape}, {setting}, {}", ours.sh("git --version"));
        let mut twins = Self { ours, gits, random, log };
        // Git before 2.45 has no reftable, and ignores the variable.
        let format = if shape == "reftable" { "reftable" } else { "files" };
        twins.both(&format!(
            "GIT_DEFAULT_REF_FORMAT={format} git init -qb main; git config --global {setting}; mkdir -p web/deep docs; echo 1 >docs/a"
        ));
        for name in NAMES {
            let text = random_text(&mut twins.random);
            twins.write(name, &text);
        }
        twins.both(&format!(
            "{COMMIT}; git branch fix; echo 1 >of-main; {COMMIT}; git switch -q fix; {shape_script}"
        ));
        twins
    }

    fn both(&mut self, script: &str) {
        self.log += &format!("{script}\n");
        self.ours.sh(script);
        self.gits.sh(script);
    }

    fn write(&self, name: &[u8], text: &[u8]) {
        for twin in [&self.ours, &self.gits] {
            let file = twin.root.join(crate::git::path(name));
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            if file.is_symlink() {
                fs::remove_file(&file).unwrap();
            }
            fs::write(file, text).unwrap();
        }
    }

    fn edit(&mut self) {
        let mut script = vec!["mkdir -p web/deep".to_owned()];
        for name in NAMES {
            let (file, quoted) = (self.ours.root.join(crate::git::path(name)), word(name));
            let text = fs::read(&file).ok().filter(|_| !file.is_symlink());
            match (self.random.u8(..16), text) {
                (0, _) => script.push(format!("rm -f ./{quoted}")),
                (1, _) => script.push(format!("ln -sf nowhere ./{quoted}")),
                (2, Some(_)) => script.push(format!("chmod +x ./{quoted}")),
                (3, Some(_)) => script.push(format!("mv ./{quoted} new{}", self.random.u16(..))),
                (4..10, Some(text)) => {
                    let text = edited(&text, &mut self.random);
                    self.write(name, &text);
                }
                (4..10, None) => {
                    let text = random_text(&mut self.random);
                    self.write(name, &text);
                }
                _ => {}
            }
        }
        if self.ours.root.join("lib").is_dir() && self.random.bool() {
            script.push(
                "git -C lib commit -q --allow-empty -m more; git -C lib push -q origin @:refs/heads/more"
                    .to_owned(),
            );
        }
        if self.random.u8(..3) == 0 {
            script.push("git add -A".to_owned());
        }
        self.both(&script.join("; "));
    }

    /// Lists the files and picks one. That has to agree with git, and leave git's folder as it was.
    async fn look(&mut self) -> Option<(ReviewFile, usize)> {
        let git_folder = r#"find "$(git rev-parse --git-common-dir)" -type f -exec cksum {} + | sort"#;
        let before = self.ours.sh(git_folder);
        let listing = self.ours.listing().await;
        assert_eq!(listing.head.branch.as_deref(), Some("fix"), "{}", self.log);
        for (part, command) in [
            (Part::Staged, "git diff --cached --name-only -z"),
            (
                Part::Unstaged,
                "git status --porcelain -z -uall --no-renames | grep -az '^.[^ ]' | cut -z -c4-",
            ),
        ] {
            let files = listing.files.iter().filter(|file| file.part == part);
            let by_git = self.gits.sh(command).replace("\\xe9", "\u{fffd}");
            let by_git = BTreeSet::from_iter(by_git.split_terminator('\0'));
            assert_eq!(BTreeSet::from_iter(files.map(|file| file.path.as_str())), by_git, "{}", self.log);
        }
        let file = self.random.choice(listing.files)?;
        let FileDiff::Text { hunks } = self.ours.review(&file).await.diff else { panic!("{}", self.log) };
        assert_eq!(self.ours.sh(git_folder), before, "{}", self.log);
        Some((file, hunks.len()))
    }

    async fn act(&mut self) {
        let Some((file, hunks)) = self.look().await else { return };
        let action = match file.part {
            Part::Staged => Unstage,
            _ if file.path == "lib" || self.random.bool() => Stage,
            _ => Discard,
        };
        let has_hunks = file.change == FileChange::Modified && hunks > 1;
        let hunk = (has_hunks && self.random.u8(..5) > 0).then(|| self.random.usize(..hunks));
        let paths =
            Vec::from_iter(file.from.iter().chain([&file.path]).map(|path| real_name(path))).join(" ");
        let verb = match action {
            Stage => "add",
            Unstage => "reset -q",
            Discard if file.change == FileChange::Untracked => "clean -fq",
            Discard => "checkout -q",
        };
        let command = match hunk {
            Some(hunk) => {
                // Git asks about a change of mode first.
                let skipped = hunk + usize::from(self.ours.review(&file).await.modes.is_some());
                format!(
                    "printf '{}y\\nq\\n' | git --literal-pathspecs {verb} -p -- {paths}",
                    "n\\n".repeat(skipped)
                )
            }
            None => format!("git --literal-pathspecs {verb} -- {paths}"),
        };
        self.log += &format!("{action:?} {hunk:?} of {file:?}\n");
        let (before, path) = (files(&self.ours), file.path.clone());
        self.gits.sh(&command);
        let outcome = self.ours.act(action, &[file], hunk).await;
        assert_eq!(outcome, Ok(()), "{}", self.log);
        if action == Discard && self.random.u8(..3) == 0 {
            assert_eq!((self.ours.undo(), files(&self.ours)), (Vec::new(), before), "{}", self.log);
            let file = self.ours.shown(Part::Unstaged).await.into_iter().find(|it| it.path == path).unwrap();
            self.ours.act(Discard, &[file], hunk).await.unwrap();
        }
        self.compare();
    }

    fn compare(&self) {
        let state = |twin: &Scratch| (files(twin), twin.sh("git ls-files --stage -t; git show-ref"));
        assert_eq!(state(&self.ours), state(&self.gits), "{}", self.log);
    }

    /// Commits all, pushes it, merges it into `main`, and lastly makes and removes a worktree.
    async fn finish(&mut self) {
        self.both("echo last >last; git init -q --bare ../far; git config remote.origin.url ../far");
        self.ours.act(Stage, &self.ours.shown(Part::Unstaged).await, None).await.unwrap();
        self.ours.commit("").await.unwrap();
        self.gits.sh("git add -A; git commit -qm Work");
        self.compare();

        self.ours.push().await.unwrap();
        assert_eq!(self.ours.listing().await.head.unpushed, Some(0), "{}", self.log);
        let commit = self.ours.sh("git -C ../far rev-parse fix");
        let merged = self.ours.open("").await.merge_into("main", commit.trim()).await;
        assert_eq!(merged, Ok(MergeOutcome::Merged { base: "main".into() }), "{}", self.log);
        self.gits.sh("git worktree add -q ../base main; git -C ../base merge -q --no-edit refs/heads/fix");
        let base = |twin: &Scratch| twin.sh("git log -1 --format='%T %P' refs/heads/main --");
        assert_eq!(base(&self.ours), base(&self.gits), "{}", self.log);

        let worktree = self.ours.named_worktree("next", None).await.unwrap();
        let runner = &self.ours.runner;
        assert_eq!(base_of(runner, &worktree).await.as_deref(), Some("fix"), "{}", self.log);
        assert_eq!(current_branch(runner, &worktree.path).await.as_deref(), Some("next"), "{}", self.log);
        let home = remove_worktree(runner, &worktree, None, &Unsaved::default()).await;
        assert_eq!(home.as_ref(), Ok(&self.ours.root), "{}", self.log);
    }
}

/// Describes each file's content, type and executable bit.
fn files(twin: &Scratch) -> String {
    twin.sh(r"find . -name .git -prune -o -type l -printf '%p -> %l\n' -o -type f \( -perm -u+x -printf 'x %p\n' -o -true \) -exec cksum {} + | sort")
}

#[tokio::test]
async fn the_review_does_what_git_does() {
    for seed in seeds() {
        let mut twins = Twins::new(seed);
        for _ in 0..ROUNDS {
            twins.edit();
            for _ in 0..ACTIONS_IN_A_ROUND {
                twins.act().await;
            }
        }
        twins.finish().await;
    }
}
