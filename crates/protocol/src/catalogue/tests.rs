use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

use super::*;
use crate::{Phrase, Text, text};

type Messages = BTreeMap<String, BTreeSet<String>>;

fn all_of(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// Each message's id, and its variables.
fn defined(source: &str) -> Messages {
    FluentResource::try_new(source.to_owned()).unwrap_or_else(|(_, errors)| panic!("{errors:?}"));
    let message = Regex::new(r"(?m)^([a-z0-9-]+) =(.*(?:\n .*)*)").unwrap();
    message
        .captures_iter(source)
        .map(|found| (found[1].to_owned(), all_of(r"\$([a-z_]+)", &found[2])))
        .collect()
}

/// Each message that the code below this path names, and the arguments that it gives.
fn used(path: &Path, messages: &mut Vec<(String, BTreeSet<String>)>) {
    if let Ok(folder) = std::fs::read_dir(path) {
        return folder.for_each(|entry| used(&entry.unwrap().path(), messages));
    }
    let source = std::fs::read_to_string(path).unwrap_or_default();
    if path.ends_with("products.json") {
        messages.extend(all_of(r#""message": "(.+?)""#, &source).into_iter().map(|id| (id, BTreeSet::new())));
    }
    let call = Regex::new(r#"(?m)^[^/\n]*?(?:text!\(|problem!\(\s*\w+,)\s*"([a-z0-9-]+)""#).unwrap();
    let mut rest = source.as_str();
    while let Some(found) = call.captures(rest) {
        rest = &rest[found.get(0).unwrap().end()..];
        let mut depth = 0;
        let outermost = rest.chars().map_while(|letter| {
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            (depth >= 0).then_some(if depth == 0 { letter } else { ' ' })
        });
        messages.push((found[1].to_owned(), all_of(r",\s*([a-z_]+)", &outermost.collect::<String>())));
    }
}

#[test]
fn every_language_has_just_the_messages_that_the_code_uses() {
    let (root, mut uses) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), Vec::new());
    ["crates", "src-tauri"].into_iter().for_each(|folder| used(&root.join(folder), &mut uses));
    for (language, source) in SOURCES {
        let defined = defined(source);
        for (id, arguments) in &uses {
            assert_eq!(defined.get(id), Some(arguments), "{id} in {language}");
        }
        let unused = Vec::from_iter(defined.keys().filter(|id| uses.iter().all(|(used, _)| used != *id)));
        assert!(unused.is_empty(), "unused in {language}: {unused:?}");
    }
}

#[test]
fn arguments_stay_text_and_numbers_choose_a_form() {
    assert_eq!(
        text!("session-unknown-request", kind = "{ $kind } 007").en.matches("{ $kind } 007").count(),
        1
    );
    assert!(text!("session-unknown-request", kind = "007").en.contains("007"));
    assert!(text!("doctor-move-sessions", sessions = 1).de.starts_with("1 Sitzung "));
    assert!(text!("doctor-move-sessions", sessions = 1200).de.starts_with("1200 Sitzungen "));
}

#[test]
fn a_stored_phrase_gives_the_same_words_and_the_wire_has_only_words() {
    let text = text!(
        "doctor-cost",
        checks = 2,
        cost = text!("cost", usd = "$1", basis = "measured", complete = false)
    );
    let stored: Phrase = serde_json::from_value(serde_json::json!(text.phrase())).unwrap();
    assert_eq!(stored.text().as_ref(), Some(&text));
    assert!(text.de.ends_with("mindestens $1 (gemessen)."), "{text:?}");
    assert_eq!(serde_json::json!(text).as_object().unwrap().len(), languages().count());
    assert_eq!(Text::verbatim("as it came").in_language("tlh"), "as it came");
}
