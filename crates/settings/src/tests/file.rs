use proptest::prelude::*;

use super::*;

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    let world = World::new(&[]);
    world.configure(json!({
        "version": 1,
        "claudePath": world.root.join("bin/claude"),
        "trustedFolders": [world.shop()],
        "env": { "ANTHROPIC_BASE_URL": "https://llm.example.com", "A": "0", "B": "true", "C": world.root.join("ca.pem") },
        "acknowledgements": { "llm.example.com:443": "2027-01-04T09:30:00Z" },
        "profiles": { "work": { "baseUrl": "https://llm.example.com/anthropic" } },
    }));
    let clean = world.settings.config().unwrap();
    let typed = r#"// mine
        { "version": "1", "claudePath": "~/bin/claude", "trustedFolders": ["~/shop/",], "dailyCheckLimits": null,
          "env": { "ANTHROPIC_BASE_URL": "https://llm.example.com/", "A": 0, /* on */ "B": true, "C": "~/ca.pem", },
          "acknowledgements": { "https://LLM.example.com/": "2027-01-04 10:30:00+01:00" },
          "profiles": { "work": { "baseUrl": " https://llm.example.com/anthropic/", "model": "", "apiKey": "" } },
        }"#;
    world.configure(format!("\u{feff}{}", typed.replace('\n', "\r\n")));
    assert_eq!(world.settings.config().unwrap(), clean);
    assert_eq!(clean.env["A"], "0".into());
}

#[test]
fn numbers_words_and_lists_are_read_however_they_are_typed() {
    let world = World::new(&[]);
    world.configure(
        r#"{ "dailyCheckLimits": { "a": "200", "b": 200.0, "c": 2e2, "d": " 200.0 ", "https://E/": 900, "e": 200, "f": null },
             "theme": "Dark", "trustedFolders": "~/shop", "gatewaysNotToAsk": "a", "builtInClassifier": { "rules": null },
             "profiles": { "a": { "provider": "Bedrock", "baseUrl": "https://a", "docs": "https://wiki", "note": "x" } } }"#,
    );
    let config = world.settings.config().unwrap();
    assert_eq!(config.daily_check_limits, ["a", "b", "c", "d", "e"].map(|host| (host.into(), 200)).into());
    assert_eq!((config.theme, config.profiles["a"].provider), (Theme::Dark, Provider::Bedrock));

    world.settings.trust(&world.root).unwrap();
    world.settings.ask_again("a:443").unwrap();
    let config = world.settings.config().unwrap();
    assert_eq!(config.trusted_folders, [world.shop(), world.root.clone()]);
    assert!(config.gateways_not_to_ask.is_empty());
}

#[test]
fn a_write_keeps_comments_unknown_keys_the_mark_and_line_ends() {
    let world = World::new(&[]);
    let before = "\u{feff}// mine\r\n{\r\n\t\"later\": [1, 2], // keep\r\n\t\"env\": {\r\n\t\t/* why */\r\n\t\t\"A\": 1,\r\n\t},\r\n}\r\n";
    world.configure(before);
    world.settings.set(&["env"], Some(json!({ "A": 1, "B": "x" }))).unwrap();
    assert_eq!(world.text(), before.replace("1,\r\n\t}", "1,\r\n\t\t\"B\": \"x\",\r\n\t}"));
    world.settings.set(&["env", "B"], None).unwrap();
    assert_eq!(world.text(), before);
}

#[test]
fn a_file_that_turns_empty_is_broken_for_every_process_and_is_not_written_to() {
    for text in ["", " \n", "\u{feff}", "// Mine\n", "null"] {
        let world = World::new(&[]);
        world.configure(json!({"dailyCheckLimits": {"a:1": 1}}));
        let before = world.settings.config().unwrap();
        world.configure(text);
        let later = Settings::open(world.settings.home().clone(), Env::default());
        for settings in [&world.settings, &later] {
            assert!(settings.config().unwrap_err().message.en.contains("is empty"), "{text:?}");
            assert_eq!(settings.trust(&world.shop()).unwrap_err().code, "config_broken");
        }
        assert_eq!((world.text(), world.settings.last_readable_config()), (text.to_owned(), before));
        world.configure("{}");
        assert_eq!(*world.settings.config().unwrap(), Config::default());
    }
}

#[test]
fn only_the_limits_outlast_a_file_that_is_moved_away() {
    let world = World::new(&[]);
    world.configure(json!({"dailyCheckLimits": {"a:1": 1}, "trustedFolders": [world.shop()]}));
    let daily_check_limits = world.settings.config().unwrap().daily_check_limits.clone();
    fs::remove_file(world.settings.config_path()).unwrap();
    assert_eq!(*world.settings.config().unwrap(), Config { daily_check_limits, ..Config::default() });
    world.settings.trust(&world.shop()).unwrap();
    assert!(world.settings.config().unwrap().daily_check_limits.is_empty());
}

#[test]
fn a_new_file_that_is_empty_or_of_comments_holds_the_defaults() {
    for text in ["", " \n", "// nothing yet"] {
        let world = World::new(&[]);
        world.configure(text);
        assert_eq!(*world.settings.config().unwrap(), Config::default());
        world.settings.set(&["theme"], Some(json!("dark"))).unwrap();
        assert_eq!(world.settings.config().unwrap().theme, Theme::Dark);
        assert!(world.text().contains(text.trim()));
    }
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_left_alone() {
    let world = World::new(&[]);
    let deep = format!("{{\"later\": {}}}", "[".repeat(100_000));
    let large = format!("{{}}{}", " ".repeat(1 << 20));
    for (text, code, words) in [
        ("{\n  \"env\": {\n    \"A\" \"1\"\n}}", "config_broken", "line 3, column 9"),
        ("{\n  \"theme\": \"pink\"\n}", "config_broken", "line 2"),
        ("{\n\n  \"env\": { \"A\": [] }\n}", "config_broken", "line 3"),
        ("{ \"env\": { \"A=B\": \"1\" } }", "config_broken", "line 1"),
        ("[]", "config_broken", "line 1"),
        (r#"{ "profiles": { "a": { "baseURL": "http://a" } } }"#, "config_broken", "spelt “baseUrl”"),
        (r#"{ "daily_check_limits": {} }"#, "config_broken", "spelt “dailyCheckLimits”"),
        (r#"{ "dailyLimits": {} }"#, "config_broken", "spelt “dailyCheckLimits”"),
        (r#"{ "dailyCheckLimit": {} }"#, "config_broken", "spelt “dailyCheckLimits”"),
        (r#"{ "profiles": { "a": { "url": "llm.example.com" } } }"#, "config_broken", "spelt “baseUrl”"),
        (r#"{ "profiles": { "a": { "server": "https://a" } } }"#, "config_broken", "spelt “baseUrl”"),
        (r#"{ "profiles": { "a": { "token": "x" } } }"#, "config_broken", "spelt “authToken”"),
        (r#"{ "profiles": { "a": { "haeders": {} } } }"#, "config_broken", "spelt “headers”"),
        ("{ \"dailyCheckLimits\": {\n\"h\": \"1.000\" } }", "config_broken", "line 2"),
        (r#"{ "dailyCheckLimits": { "h": 2.5 } }"#, "config_broken", "2.5 is not a whole number"),
        (r#"{ "dailyCheckLimits": { "h": -1 } }"#, "config_broken", "-1 is not a whole number"),
        ("{ \"version\": 2, \"env\": [] }", "config_too_new", "version 2"),
        (&deep, "config_broken", "nesting"),
        (&large, "config_too_large", "1 MiB"),
    ] {
        world.configure(text);
        let problem = world.settings.config().unwrap_err();
        assert_eq!(problem.code, code, "{problem}");
        assert!(
            problem.message.en.contains(words) && problem.message.en.contains("config.json"),
            "{problem}"
        );
        assert_eq!(world.settings.trust(&world.shop()), Err(problem));
        assert_eq!(world.text(), text);
    }
}

#[test]
fn a_change_that_would_break_the_file_is_refused() {
    let world = World::new(&[]);
    world.configure("{}");
    assert_eq!(world.settings.set(&["theme"], Some(json!(3))).unwrap_err().code, "bad_setting");
    assert_eq!(world.settings.set(&["x"], Some(json!("x".repeat(1 << 20)))).unwrap_err().code, "config_full");
    assert_eq!(world.text(), "{}");
}

#[test]
fn a_name_written_twice_is_changed_and_removed_for_good() {
    let world = World::new(&[]);
    world.configure(r#"{ "env": { "A": "1", "A": "2" } }"#);
    world.settings.set(&["env", "A"], Some(json!("3"))).unwrap();
    assert_eq!(world.settings.config().unwrap().env["A"], "3".into());
    world.settings.set(&["env", "A"], None).unwrap();
    assert!(world.settings.config().unwrap().env.is_empty());
}

#[test]
fn instances_that_write_at_once_lose_nothing() {
    let world = World::new(&[]);
    std::thread::scope(|scope| {
        for writer in 0..6 {
            let own = Settings::open(world.settings.home().clone(), Env::default());
            scope.spawn(move || {
                (0..10).for_each(|n| own.set(&["env", &format!("V{writer}_{n}")], Some(json!(n))).unwrap())
            });
        }
    });
    assert_eq!(world.settings.config().unwrap().env.len(), 60);
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_linked_is_watched_and_becomes_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let world = World::new(&[]);
    let real = world.write("dotfiles/holdpoint.json", "{}");
    fs::create_dir(world.root.join("holdpoint")).unwrap();
    symlink("../dotfiles/holdpoint.json", world.settings.config_path()).unwrap();
    world.settings.set(&["theme"], Some(json!("dark"))).unwrap();
    assert!(world.settings.config_path().is_symlink());
    assert!(fs::read_to_string(&real).unwrap().contains("dark"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let (changed, changes) = std::sync::mpsc::channel();
    let _guard = world.settings.watch(move || changed.send(()).unwrap_or_default()).unwrap();
    for (theme, expected) in [("light", Theme::Light), ("system", Theme::System)] {
        fs::rename(world.write("dotfiles/draft", json!({ "theme": theme })), &real).unwrap();
        changes.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        assert_eq!(world.settings.config().unwrap().theme, expected);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_home_follows_the_variables() {
    let locate = |variables: &[(&str, &str)]| Home::locate(&variables.iter().copied().collect());
    assert_eq!(locate(&[("HOME", "/h"), ("HOLDPOINT_HOME", "~/p")]).unwrap(), Home::at("/h/p"));
    let home = locate(&[("HOME", "/h"), ("XDG_DATA_HOME", "/d"), ("XDG_CONFIG_HOME", "")]).unwrap();
    assert_eq!(home, Home { config_dir: "/h/.config/holdpoint".into(), data_dir: "/d/holdpoint".into() });
    assert_eq!(locate(&[]).unwrap_err().code, "no_home");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_series_of_writes_reads_back_and_keeps_the_comments(
        writes in prop::collection::vec(("[A-C]", prop::option::of("[^\\x00~]{0,12}")), 1..6),
    ) {
        let world = World::new(&[]);
        world.configure("// top\n{ \"env\": { \"Z\": \"z\" // kept\n}, /* end */ }");
        let mut expected = value::Variables::from([("Z".to_owned(), "z".into())]);
        for (name, value) in writes {
            world.settings.set(&["env", &name], value.as_ref().map(|value| json!(value))).unwrap();
            match value {
                Some(value) => expected.insert(name, Stored::Plain(value)),
                None => expected.remove(&name),
            };
        }
        prop_assert_eq!(&world.settings.config().unwrap().env, &expected);
        prop_assert!(["// top", "// kept", "/* end */"].iter().all(|comment| world.text().contains(comment)));
    }
}
