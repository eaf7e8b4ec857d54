//! What a face gets of the crates below. All else in them is the core's own business.

pub use holdpoint_gate as gate;
pub use holdpoint_protocol::{Code, Problem, Result, Text, problem, text};

pub mod problem {
    pub use holdpoint_protocol::{Problem, Result, Text};
}

pub mod protocol {
    pub use holdpoint_protocol::{
        Abilities, About, Activity, Answer, Ask, AskId, Body, Choice, Consent, Decider, DisabledReason,
        Entry, Event, GatewayKey, Image, Intent, Link, LinkState, Live, McpOrder, McpServer, Message,
        MessageId, Mode, Model, NoVerdict, Notice, NoticeCause, OffSwitch, Origin, Question, RateLimit,
        Rewind, Rule, RuleEditability, ServerState, ServerStatus, Session, SessionId, SlashCommand, Snapshot,
        SshQuestion, SshWants, Takes, Task, Todo, TodoStatus, ToolCall, ToolCard, ToolState, Unfinished,
        Worktree, new_id, title_from,
    };
}

pub mod agent {
    pub use holdpoint_agent::{Flags, LINE_LIMIT, Line, Printout, sample, terminal};

    pub mod locate {
        pub use holdpoint_settings::locate::{Claude, OLDEST};
    }
}

pub mod classifier {
    pub use holdpoint_classifier::{Checked, Outcome, availability, eval};
}

pub mod gateway {
    pub use holdpoint_gateway::{Client, End, Limits, Response};
    pub use holdpoint_protocol::doctor::{
        Checkup, DoctorProgress, Evidence, Finding, Hop, Leftovers, Offer, Probe, Product, Remedy, Report,
        SessionsSaw,
    };
}

pub mod ledger {
    pub use holdpoint_agent::Tokens;
    pub use holdpoint_ledger::Meter;
    pub use holdpoint_protocol::usage::{Basis, Cost, Figures, Forecast, UsageReport};
}

pub mod settings {
    pub use holdpoint_protocol::settings::{
        BuiltInClassifier, EffectiveValues, FallbackClassifier, Keep, KeepRunning, Language, Notifications,
        ProfileCredential, ProfileForm, Provider, ServerChecks, SettingValue, SettingsView, Theme, Variable,
    };
    pub use holdpoint_settings::{
        BETAS_SWITCH, Claude, Config, Env, Guard, Home, Profile, Resolved, SERVER_SWITCH, Settings, Stored,
        host_and_port,
    };
}

pub mod store {
    pub use holdpoint_protocol::history::{Anchor, Excerpt, Page, SearchHit, SearchResults};
    pub use holdpoint_store::Store;
}

pub mod workspace {
    pub use holdpoint_protocol::changes::{Changes, Unsaved};
    pub use holdpoint_workspace::{add_worktree, changes, remove_worktree, unsaved_work};
}
