//! What users stored with a release opens whole.

use holdpoint_core::Hub;
use holdpoint_protocol::Body;
use holdpoint_protocol::history::Anchor;
use holdpoint_settings::{Env, Home};

const CONFIG: &str = r#"{
  "version": 1,
  "trustedFolders": ["/home/me/shop"],
  "env": { "API_TIMEOUT_MS": "60000" },
  "acknowledgements": { "llm.example.com:443": "2026-12-01T08:00:00Z" },
  "gatewaysNotToAsk": ["old.example.com:443"],
  "dailyCheckLimits": { "llm.example.com:443": 200 },
  "profiles": { "company": { "baseUrl": "https://llm.example.com" } },
  "folderProfiles": { "/home/me/shop": "company" },
  "fallbackClassifier": "built-in",
  "language": "de",
  "theme": "dark"
}"#;

#[tokio::test]
async fn a_home_of_the_first_release_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("config.json"), CONFIG).unwrap();
    std::fs::write(folder.path().join("holdpoint.db"), include_bytes!("../../store/src/tests/version-1.db"))
        .unwrap();
    let (hub, _events) = Hub::open(Home::at(folder.path()), Env::default()).unwrap();

    let config = hub.settings.config().unwrap();
    assert!(config.acknowledges("llm.example.com:443", "2026-12-01T09:00:00Z".parse().unwrap()));
    assert_eq!(config.gateways_not_to_ask, ["old.example.com:443"]);
    assert_eq!(config.daily_check_limits.get("llm.example.com:443"), Some(&200));

    let snapshot = hub.list.snapshot().unwrap();
    assert_eq!((snapshot.sessions.len(), snapshot.problems), (13, Vec::new()));
    let main = hub.store.session("main").unwrap();
    let (consent, elsewhere) = (main.consent.unwrap(), "other.example.com:443".into());
    assert!(consent.covers(main.server.gateway.as_ref(), config.fallback_classifier));
    assert!(!consent.covers(Some(&elsewhere), config.fallback_classifier));
    let (draft, queue) = (hub.store.draft("main").unwrap(), hub.store.queue("main").unwrap());
    assert_eq!((&*draft.text, draft.images.len(), &*queue[0].text), ("A draft", 1, "Queued"));
    assert_eq!(hub.usage.of_session(&"main".into()).unwrap().built_in_input_tokens, 900);
    let entries = hub.store.entries("main", None, Anchor::Latest, 99).unwrap().entries;
    assert!(
        entries
            .iter()
            .any(|entry| matches!(&entry.body, Body::Note { text, .. } if text.de == "Ein Hinweis"))
    );
    assert_eq!(std::fs::read_to_string(hub.settings.config_path()).unwrap(), CONFIG);
}
