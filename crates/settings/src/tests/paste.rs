use proptest::prelude::*;

use super::*;

fn parsed(text: &str) -> Value {
    let variables = parse_variables(text).unwrap_or_else(|problem| panic!("{text}: {problem}"));
    variables.iter().map(|variable| (variable.name.clone(), json!(variable.value.typed()))).collect()
}

#[test]
fn every_usual_form_gives_the_same_variables() {
    for text in [
        "A_A=x: y\nB_B=1",
        "\u{feff}# gateway\r\n\r\nexport A_A=\"x: y\" # why\r\nexport B_B=1;\r\n",
        "export A_A='x: y' B_B=1",
        "$ export B_B=1 \\\n  A_A=\"x: y\"",
        "B_B=0; export B_B=1 A_A=“x: y”",
        "$env:A_A = \"x: y\"\nset B_B=1",
        "{ \"A_A\": \"x: y\", \"B_B\": 1, }",
        "// settings\n{ \"model\": \"m\", \"env\": { \"A_A\": \"x: y\", \"B_B\": \"1\" } }",
        "  \"env\": {\n \"A_A\": \"x: y\", \"B_B\": 1 },",
        "\"A_A\": \"x: y\",\n\"B_B\": \"1\"",
    ] {
        assert_eq!(parsed(text), json!({ "A_A": "x: y", "B_B": "1" }), "{text}");
    }
}

#[test]
fn settings_that_are_no_variables_are_named() {
    for (text, left_out) in [
        (r#"{ "apiKeyHelper": "cat key", "env": { "A": "1" } }"#, &["apiKeyHelper"][..]),
        (r#""apiKeyHelper": "cat key", "A": "1""#, &["apiKeyHelper"]),
        (r#"{ "$schema": "x", "env": { "A": 1 }, "model": "m", "other": [] }"#, &["model", "other"]),
        (
            r#"{ "awsAuthRefresh": "aws sso login", "permissions": {}, "A": 1 }"#,
            &["awsAuthRefresh", "permissions"],
        ),
        ("A=1", &[]),
    ] {
        assert_eq!(parsed(text), json!({ "A": "1" }), "{text}");
        assert_eq!(crate::pasted_settings(text).unwrap(), left_out, "{text}");
    }
}

#[test]
fn values_stay_as_they_were_meant() {
    let text = "A=\nB=a=b#c;d\nC=C:\\certs\\new.pem\nD='$x'\nE=\"one\ntwo \\\"\\$x\"\nF= # none";
    let expected = json!({ "A": "", "B": "a=b#c;d", "C": "C:\\certs\\new.pem", "D": "$x", "E": "one\ntwo \"$x", "F": "" });
    assert_eq!(parsed(text), expected);
}

#[test]
fn several_on_a_line_are_read_as_a_shell_reads_them() {
    for text in [
        "export A=x && export B=y",
        "export A=x&&export B=y",
        "export A='x'&& export B=\"y\"",
        "export A=x;export B=y",
        "export A=x ; B=y",
        "export A=x B=y",
        "export A=x && \\\n  export B=y",
        "env A=x B=y",
        "A=x B=y",
        "A=x; B=y",
        "A=x && export B=y",
        "set A=x&& set B=y",
        "$env:A=\"x\"; $Env:B=\"y\"",
        "export A = x\rB=y",
    ] {
        assert_eq!(parsed(text), json!({ "A": "x", "B": "y" }), "{text}");
    }
    assert_eq!(
        parsed("export A= b=y\nC=Server=a;Db=b c"),
        json!({ "A": "", "b": "y", "C": "Server=a;Db=b c" })
    );
}

#[test]
fn what_is_unclear_is_named_by_line_and_never_quoted() {
    for (text, words) in [
        ("A=1\nsk-hunter2", "Line 2 does not set"),
        ("A=1\n\nB=\"hunter2", "quotes in line 3"),
        ("export A=x hunter2", "Line 1 does not set"),
        ("export A=x && hunter2", "Line 1 does not set"),
        ("A=hunter2 claude -p", "Line 1 does not set"),
        ("export A=x || hunter2", "Line 1 does not set"),
        ("export A=x?a=1&hunter2", "single quotes"),
        ("export A=x\\ hunter2", "single quotes"),
        ("export A=hunter2$1", "Line 1 uses another"),
        ("A='x'hunter2", "quotes in line 1"),
        ("A=\"$hunter2\"", "Line 1 uses another"),
        ("A=$(cat hunter2)", "Line 1 uses another"),
        ("{\n\"A\" \"hunter2\" }", "line 2"),
        ("{ \"A\": [\"hunter2\"] }", "not an env object"),
        (&"A=1\n".repeat(70_000), "256 KiB"),
    ] {
        let message = parse_variables(text).err().unwrap().message.en;
        assert!(message.contains(words) && !message.contains("hunter2"), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_quoted_value_comes_back(value in "[ -~äß“\n]{0,20}") {
        let escaped: String = value.chars().flat_map(|c| "\"\\$`".contains(c).then_some('\\').into_iter().chain([c])).collect();
        prop_assert_eq!(parsed(&format!("export A=\"{escaped}\"")), json!({ "A": value.trim() }));
    }

    #[test]
    fn any_text_gives_good_names_or_a_problem(text in "[A_=\"'“\\\\$#; \nä{}]{0,24}") {
        for variable in parse_variables(&text).unwrap_or_default() {
            prop_assert!(variable.name.chars().all(|c| c == 'A' || c == '_') && !variable.name.is_empty());
        }
    }
}
