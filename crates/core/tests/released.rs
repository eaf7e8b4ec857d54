//! What the first release promised to programs, and what it stored for users.

#[expect(unused_imports, reason = "the test is that each path resolves")]
mod exports {
    mod agent {
        use holdpoint_core::agent::Printout;
        use holdpoint_core::agent::locate::{Claude, OLDEST};
        use holdpoint_core::agent::sample::{RECORDED_VERSION, Sample, recorded, sample};
        use holdpoint_core::agent::terminal::Shell;
    }
    mod checks {
        use holdpoint_core::classifier::eval::{Eval, Latency, Miss, Rate, Report};
        use holdpoint_core::classifier::{Checked, Outcome, availability};
        use holdpoint_core::gate::unchecked::is_unchecked;
        use holdpoint_core::gate::{
            Call, CallKind, Checks, Choice, Classification, Denial, Doubt, Effect, Facts, Gate, Halt, Input,
            NO_VERDICTS_IN_A_ROW, Results, Ruling, Ticket,
        };
    }
    mod gateways {
        use holdpoint_core::gateway::{
            Checkup, Client, DoctorProgress, End, Evidence, Finding, Hop, Leftovers, Limits, Offer, Probe,
            Product, Remedy, Report, Response, SessionsSaw,
        };
        use holdpoint_core::ledger::{Basis, Cost, Figures, Forecast, Meter, Tokens, UsageReport};
    }
    mod sessions {
        use holdpoint_core::hub::{DoctorTarget, Hub, Shared, Task, typescript};
        use holdpoint_core::logs::start;
        use holdpoint_core::problem::{Problem, Result, Text};
        use holdpoint_core::session::{
            Lock, PROMPT_LIMIT, Report, check_message, classifier_ends, fallback_warning,
        };
        use holdpoint_core::store::{Anchor, Excerpt, Page, SearchHit, SearchResults, Store};
        use holdpoint_core::workspace::{
            Changes, Unsaved, add_worktree, changes, remove_worktree, unsaved_work,
        };
    }
    use holdpoint_core::protocol::{
        Abilities, About, Activity, Answer, Ask, Body, Choice, Consent, Decider, DisabledReason, Entry,
        Event, Image, Intent, Live, McpServer, Message, Mode, Model, NoVerdict, Notice, NoticeCause,
        OffSwitch, Origin, Question, RateLimit, Rewind, ServerState, ServerStatus, Session, SlashCommand,
        Snapshot, Task, Todo, TodoStatus, ToolCall, ToolCard, ToolState, Worktree, title_from,
    };
    use holdpoint_core::settings::{
        BETAS_SWITCH, BuiltInClassifier, Claude, Config, EffectiveValues, Env, FallbackClassifier, Guard,
        Home, Keep, Language, Notifications, Profile, ProfileCredential, ProfileForm, Provider, Resolved,
        SERVER_SWITCH, ServerChecks, SettingValue, Settings, SettingsView, Stored, Theme, Variable,
        host_and_port,
    };
    use holdpoint_core::{Problem, Result, Text};
}

use holdpoint_core::hub::Hub;
use holdpoint_core::protocol::Body;
use holdpoint_core::settings::{Env, Home};
use holdpoint_core::store::Anchor;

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

    let snapshot = hub.snapshot().await.unwrap();
    assert_eq!((snapshot.sessions.len(), snapshot.problems), (13, Vec::new()));
    assert!(snapshot.sessions.iter().any(|session| session.id == "main" && session.continued));
    let (draft, queue) = (hub.draft("main").await.unwrap(), hub.queue("main").await.unwrap());
    assert_eq!((&*draft.text, draft.images.len(), &*queue[0].text), ("A draft", 1, "Queued"));
    assert_eq!(hub.session_usage("main").await.unwrap().built_in_input_tokens, 900);
    let entries = hub.entries("main", None, Anchor::Latest, 99).await.unwrap().entries;
    assert!(
        entries
            .iter()
            .any(|entry| matches!(&entry.body, Body::Note { text, .. } if text.de == "Ein Hinweis"))
    );
    assert_eq!(std::fs::read_to_string(hub.settings.config_path()).unwrap(), CONFIG);
}
