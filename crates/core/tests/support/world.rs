//! A hub with the real Claude Code and the scripted API, in a scratch home and an empty environment.

use std::path::{Path, PathBuf};
use std::time::Duration;

use holdpoint_core::Hub;
use holdpoint_protocol::Problem;
use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::*;
use holdpoint_rehearsal::{Behaviour, Kind, Reply, Route, ScriptedApi};
use holdpoint_settings::{Env, Home};
use serde_json::{Value, json};
use tokio::sync::watch;

/// This limit only makes a broken test end. No test waits for time.
const PATIENCE: Duration = Duration::from_secs(90);

/// A command that auto mode surely checks. Each run adds a line to the file `name`: see [`World::runs`].
pub fn checked(name: &str) -> Reply {
    Reply::bash(format!("sh -c 'echo ran >> {name}'"))
}

/// A subagent in the foreground, which follows the script with this marker.
pub fn subagent(marker: &str) -> Reply {
    Reply::call("Agent", json!({"description": "Help", "prompt": marker, "run_in_background": false}))
}

/// Where and when a world's Claude Code runs.
#[derive(Clone, Copy, Default)]
pub struct Setup<'a> {
    pub route: Route,
    /// This sets Claude Code's clock. See [`super::pinned_at`].
    pub date: Option<&'a str>,
}

pub struct World {
    pub api: ScriptedApi,
    pub hub: Hub,
    /// Trusted from the start.
    pub folder: PathBuf,
    /// The user's HOME.
    pub home: PathBuf,
    pub env: Env,
    pub events: watch::Receiver<Vec<Event>>,
    root: tempfile::TempDir,
}

impl World {
    pub async fn new(version: &str, behaviour: impl Into<Behaviour>) -> Self {
        Self::with(version, behaviour, json!({}), &[]).await
    }

    /// `config` is added to `config.json`, and `shell` to the environment.
    pub async fn with(
        version: &str,
        behaviour: impl Into<Behaviour>,
        config: Value,
        shell: &[(&str, &str)],
    ) -> Self {
        Self::with_setup(Setup::default(), version, behaviour, config, shell).await
    }

    pub async fn with_setup(
        Setup { route, date }: Setup<'_>,
        version: &str,
        behaviour: impl Into<Behaviour>,
        config: Value,
        shell: &[(&str, &str)],
    ) -> Self {
        let api = ScriptedApi::start(behaviour).await.unwrap();
        let root = tempfile::tempdir().unwrap();
        let real = root.path().canonicalize().unwrap();
        let (folder, home, own) = (real.join("my.shop -ü"), real.join("home"), real.join("holdpoint"));
        for folder in [&folder, &home, &own] {
            std::fs::create_dir(folder).unwrap();
        }
        let mut whole = json!({"claudePath": super::pinned_at(version, date), "trustedFolders": [folder]});
        whole.as_object_mut().unwrap().extend(config.as_object().unwrap().clone());
        std::fs::write(own.join("config.json"), whole.to_string()).unwrap();
        let url = api.url();
        let base = [
            ("HOME", home.to_str().unwrap()),
            ("TMPDIR", real.to_str().unwrap()),
            ("PATH", "/usr/bin:/bin"),
            ("ANTHROPIC_BASE_URL", &url),
            ("ANTHROPIC_API_KEY", "made-up-key"),
            ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
            // A title would add a request and its cost, and rename the session at no fixed moment.
            ("CLAUDE_CODE_DISABLE_TERMINAL_TITLE", "1"),
        ];
        let mut env: Env = base.into_iter().collect();
        env.extend(api.variables(route));
        env.extend(shell.iter().copied());
        let (hub, events) = open(&own, &env);
        Self { api, hub, folder, home, env, events, root }
    }

    /// Quits Holdpoint and opens it again.
    pub async fn restart(&mut self) {
        self.hub.shutdown().await;
        (self.hub, self.events) = open(&self.root.path().join("holdpoint"), &self.env);
        self.hub.list.snapshot().unwrap();
    }

    pub async fn session(&self) -> Chat {
        self.chat(&self.hub.sessions.create(&self.folder, None, false).await.unwrap().id)
    }

    pub fn chat(&self, id: &str) -> Chat {
        Chat { id: id.into(), hub: self.hub.clone(), events: self.events.clone() }
    }

    /// A new session that has been sent a prompt with these replies.
    pub async fn start(&self, replies: Vec<Reply>) -> Chat {
        let chat = self.session().await;
        self.say(&chat, replies).await;
        chat
    }

    pub async fn say(&self, chat: &Chat, replies: Vec<Reply>) {
        let marker = uuid::Uuid::new_v4().to_string();
        self.api.script(&marker, replies);
        chat.send(&marker).await;
    }

    /// The messages of each request of a turn, as JSON.
    pub fn asked(&self) -> Vec<String> {
        let of_turns = self.api.requests().into_iter().filter(|request| request.kind == Kind::Model);
        of_turns.map(|request| request.body["messages"].to_string()).collect()
    }

    /// Takes a turn in plan mode to learn the plan file's made-up name, and gives the reply that writes it.
    pub async fn plan_writer(&self, chat: &Chat, plan: &str) -> Reply {
        self.say(chat, vec![Reply::text("Let me plan.")]).await;
        chat.idle().await;
        let request = self.api.requests().last().unwrap().body.to_string();
        let is_plan_file = |word: &&str| word.contains("/.claude/plans/") && word.ends_with(".md");
        let file = request.split_whitespace().find(is_plan_file).unwrap();
        Reply::call("Write", json!({"file_path": file, "content": plan}))
    }

    /// The path is absolute, or starts in the session's folder.
    pub fn write(&self, path: impl AsRef<Path>, content: impl ToString) {
        let file = self.folder.join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, content.to_string()).unwrap();
    }

    pub fn write_user_settings(&self, settings: Value) {
        self.write(self.home.join(".claude/settings.json"), settings);
    }

    /// How often [`checked`] has run with this name.
    pub fn runs(&self, name: &str) -> usize {
        std::fs::read_to_string(self.folder.join(name)).map_or(0, |runs| runs.lines().count())
    }

    pub async fn file_appears(&self, name: &str) {
        let appears = async {
            while !self.folder.join(name).exists() {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(PATIENCE, appears).await.unwrap();
    }

    pub fn config(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.hub.settings.config_path()).unwrap()).unwrap()
    }

    /// Puts a shell script in front of Claude Code, which it finds as `$CLAUDE`.
    pub fn wrap_claude(&self, script: &str) {
        let (wrapper, real) = (self.home.join("wrapper"), self.config()["claudePath"].take());
        let version = r#"[ "$1" = --version ] && exec "$CLAUDE" "$@""#;
        let source = self.home.join("wrapper.source");
        std::fs::write(&source, format!("#!/bin/bash\nCLAUDE={real}\n{version}\n{script}\n")).unwrap();
        // Written by another process, or a child forked meanwhile could keep it busy.
        assert!(std::process::Command::new("install").arg(source).arg(&wrapper).status().unwrap().success());
        self.hub.settings.set(&["claudePath"], Some(json!(wrapper))).unwrap();
    }
}

fn open(home: &Path, env: &Env) -> (Hub, watch::Receiver<Vec<Event>>) {
    let (hub, mut events) = Hub::open(Home::at(home), env.clone()).unwrap();
    let (log, seen) = watch::channel(Vec::new());
    tokio::spawn(async move {
        while let Some(event) = events.recv().await {
            log.send_modify(|log| log.push(event));
        }
    });
    (hub, seen)
}

pub struct Chat {
    pub id: SessionId,
    hub: Hub,
    events: watch::Receiver<Vec<Event>>,
}

impl Chat {
    pub async fn try_tell(&self, intent: Intent) -> Result<(), Problem> {
        self.hub.tasks.tell(&self.id, intent).await
    }

    pub async fn tell(&self, intent: Intent) {
        self.try_tell(intent).await.unwrap();
    }

    pub async fn send(&self, text: &str) {
        self.tell(Intent::Send { text: text.to_owned(), images: Vec::new() }).await;
    }

    /// Sends a message as Enter does in the window.
    pub async fn steer(&self, text: &str) -> MessageId {
        let message = Message { id: new_id(), text: text.to_owned(), images: Vec::new() };
        self.hub.tasks.send_message(&self.id, message.clone(), true).await.unwrap();
        message.id
    }

    /// The user's, oldest first.
    pub fn messages(&self) -> Vec<Message> {
        let message = |body| if let Body::User(message) = body { Some(message) } else { None };
        self.bodies(None).into_iter().filter_map(message).collect()
    }

    pub async fn answer(&self, ask: &Ask, answer: Answer) {
        self.tell(Intent::Answer { ask: ask.id.clone(), answer }).await;
    }

    /// Looks again after each event.
    pub async fn until<T>(&self, look: impl Fn(&Self) -> Option<T>) -> T {
        let mut events = self.events.clone();
        loop {
            events.mark_unchanged();
            if let Some(found) = look(self) {
                return found;
            }
            let changed = tokio::time::timeout(PATIENCE, events.changed()).await;
            assert!(changed.is_ok(), "waited in vain: {}", self.describe());
        }
    }

    pub async fn reaches(&self, mode: Mode) {
        self.until(|chat| (chat.stored().mode == mode).then_some(())).await;
    }

    /// Waits for the next ask. A turn that ends first fails the test.
    pub async fn ask(&self) -> Ask {
        let live = self.settled().await;
        live.asks.first().cloned().unwrap_or_else(|| panic!("nothing was asked: {}", self.describe()))
    }

    pub async fn notice(&self) -> (Ask, Notice) {
        let ask = self.ask().await;
        let About::Notice(notice) = ask.about.clone() else { panic!("not a notice: {}", self.describe()) };
        (ask, notice)
    }

    /// Waits for the end of the turn. An ask that comes first fails the test.
    pub async fn idle(&self) {
        assert!(self.settled().await.asks.is_empty(), "something was asked: {}", self.describe());
    }

    async fn settled(&self) -> Live {
        self.until(|chat| {
            Some(chat.live()).filter(|live| live.activity == Activity::Idle || !live.asks.is_empty())
        })
        .await
    }

    pub fn live(&self) -> Live {
        self.hub.running.live().into_iter().find(|live| live.session == self.id).unwrap_or_default()
    }

    pub fn stored(&self) -> Session {
        self.hub.store.session(&self.id).unwrap()
    }

    pub fn state(&self) -> ServerState {
        self.stored().server.state
    }

    /// The top level of the transcript, or what is nested under a call.
    pub fn bodies(&self, parent: Option<&str>) -> Vec<Body> {
        let page = self.hub.store.entries(&self.id, parent, Anchor::Latest, 500).unwrap();
        page.entries.into_iter().map(|entry| entry.body).collect()
    }

    /// Each followed by those of its subagent.
    pub fn cards(&self) -> Vec<ToolCard> {
        self.cards_under(None)
    }

    fn cards_under(&self, parent: Option<&str>) -> Vec<ToolCard> {
        let cards = self
            .bodies(parent)
            .into_iter()
            .filter_map(|body| if let Body::Tool(card) = body { Some(card) } else { None });
        cards.flat_map(|card| [vec![card.clone()], self.cards_under(Some(&card.call.id))].concat()).collect()
    }

    pub fn outcomes(&self) -> Vec<(ToolState, Option<Decider>)> {
        self.cards().iter().map(|card| (card.state, card.decided_by)).collect()
    }

    pub fn problems(&self) -> Vec<String> {
        let code =
            |body| if let Body::Problem(problem) = body { Some(problem.code.to_string()) } else { None };
        self.bodies(None).into_iter().filter_map(code).collect()
    }

    pub fn notes(&self) -> String {
        let words = |body| if let Body::Note { text, .. } = body { Some(text.en + "\n") } else { None };
        self.bodies(None).into_iter().filter_map(words).collect()
    }

    pub fn describe(&self) -> String {
        format!("{:?}\n{:?}\n{:#?}", self.live(), self.state(), self.bodies(None))
    }
}
