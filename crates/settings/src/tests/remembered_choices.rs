//! Acknowledgements, trust and a folder's profile.

use jiff::{SignedDuration, Timestamp};

use super::*;

#[test]
fn an_acknowledgement_covers_one_gateway_for_a_day() {
    let settings = &World::new(&[]).settings;
    let given: Timestamp = "2027-01-04T09:30:00Z".parse().unwrap();
    settings.acknowledge("llm.example.com:443", given).unwrap();
    let holds =
        |gateway, seconds| settings.is_acknowledged(gateway, given + SignedDuration::from_secs(seconds));
    assert_eq!(
        [-1, 0, 86_399, 86_400].map(|at| holds("llm.example.com:443", at)),
        [false, true, true, false]
    );
    assert!(
        !holds("llm.example.com:8443", 1) && !holds("llm.example.com:80", 1) && !holds("example.com:443", 1)
    );
    settings.revoke("llm.example.com:443").unwrap();
    assert!(!holds("llm.example.com:443", 1));
}

#[test]
fn an_acknowledgement_holds_from_its_first_moment() {
    let world = World::new(&[]);
    let now = "2027-01-04T09:30:00.999Z".parse().unwrap();
    world.settings.acknowledge("[::1]:80", now).unwrap();
    assert!(world.settings.is_acknowledged("[::1]:80", now));
}

#[test]
fn revoking_finds_an_entry_however_it_was_written() {
    let world = World::new(&[]);
    world.configure(
        json!({ "acknowledgements": { "LLM.example.com": Timestamp::now() }, "trustedFolders": ["~/shop/"] }),
    );
    assert!(world.settings.is_acknowledged("llm.example.com:443", Timestamp::now()));
    world.settings.revoke("llm.example.com:443").unwrap();
    world.settings.distrust(&world.shop()).unwrap();
    assert_eq!(*world.settings.config().unwrap(), Config::default());
}

#[test]
fn trust_covers_what_is_inside_and_nothing_beside() {
    let world = World::new(&[]);
    world.configure(json!({ "trustedFolders": ["", "."] }));
    world.write("shop/src/a", "");
    world.write("shop2/a", "");
    let trusted = |path| world.settings.is_trusted(&world.root.join(path));
    assert!(!trusted("shop") && !world.settings.is_trusted(&std::env::current_dir().unwrap()));
    world.settings.trust(&world.shop()).unwrap();
    assert_eq!(["shop", "shop/src", "shop2", "shop/..", ""].map(trusted), [true, true, false, false, false]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../shop2", world.root.join("shop/link")).unwrap();
        assert!(!trusted("shop/link"));
    }
}

#[test]
fn a_worktree_shares_trust_and_profile_only_if_the_repository_names_it() {
    let world = World::new(&[]);
    world.configure(json!({ "trustedFolders": ["~/shop"], "profiles": { "work": {} } }));
    world.settings.remember_profile(&world.shop(), Some("work")).unwrap();
    let entry = format!("gitdir: {}\n", world.root.join("shop/.git/worktrees/fix").display());
    let link = world.write("fix/.git", &entry);
    world.write("shop/.git/worktrees/fix/gitdir", link.display());
    world.write("download/.git", &entry);
    assert!(world.settings.is_trusted(&world.root.join("fix")));
    assert_eq!(world.settings.folder_profile(&world.root.join("fix")).unwrap().as_deref(), Some("work"));
    assert!(!world.settings.is_trusted(&world.root.join("download")));
    world.settings.remember_profile(&world.shop(), None).unwrap();
    assert_eq!(world.settings.folder_profile(&world.shop()), Ok(None));
}
