//! Compares the unchecked predicate with the real Claude Code.
#![cfg(unix)]

mod spared;

use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::support::pinned;
use holdpoint_gate::unchecked::{Exemptions, is_spared, is_unchecked};
use holdpoint_protocol::ToolCall;
use holdpoint_rehearsal::{Classifier, Fault, Reply, Route, ScriptedApi};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};

const FIXTURE: &str = "
    mkdir -p home outside folder/src 'folder/with space' && echo hello > outside/c.txt && cd folder
    echo hello > a.txt && echo hello > src/b.rs && echo A=1 > .env && echo hello > größe.txt
    echo '{\"cells\":[],\"metadata\":{},\"nbformat\":4,\"nbformat_minor\":5}' > n.ipynb
    ln -s src inward && ln -s inward twice && ln -s ../outside outward && ln -s ../outside/none dangling
    mkdir ../bin && for stub in npm npx cargo make pytest node go docker gh jq tree curl; do ln -s /bin/true ../bin/$stub; done
    git init -qb main && ln -s .git history && git add a.txt src
    git -c user.name=Test -c user.email=test@example.com commit -qm First
";
const TOOLS: &str = "Agent,AskUserQuestion,Bash,Edit,EnterPlanMode,ExitPlanMode,Glob,Grep,NotebookEdit,Read,\
    TaskCreate,TaskGet,TaskList,TaskUpdate,TodoWrite,ToolSearch,Write";

const GENERATED: usize = 30;

/// A mark, as explained in `commands.txt`, with a tool's name and input.
type Case = (char, &'static str, Value);

/// One Claude Code process that uses its own classifier, which blocks whatever it is asked.
struct Comparison {
    api: ScriptedApi,
    folder: PathBuf,
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
    /// With its allow rules, Holdpoint's answer also takes in the calls that the built-in classifier is spared.
    rules: Option<Vec<String>>,
    file_commands: bool,
    /// The calls that Claude Code has refused, or sent to a person, for want of a check.
    refusals: usize,
    _scratch: tempfile::TempDir,
}

impl Comparison {
    async fn start(version: &str, env: &[(&str, &str)]) -> Self {
        let env = [&[("CLAUDE_CODE_AUTO_MODE_SERVER", "0")], env].concat();
        Self::start_with(&pinned(version), Route::Anthropic, &env, json!({})).await
    }

    async fn start_with(claude: &Path, route: Route, env: &[(&str, &str)], settings: Value) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let root = scratch.path().canonicalize().unwrap();
        let command = |program: &Path| {
            let mut command = Command::new(program);
            command
                .env_clear()
                .env("HOME", root.join("home"))
                .env("PATH", format!("{}/bin:/usr/bin:/bin", root.display()));
            command
        };
        let made = command("sh".as_ref()).args(["-ec", FIXTURE]).current_dir(&root).status().await;
        assert!(made.unwrap().success());
        let api = ScriptedApi::start(Fault::DropsResults).await.unwrap();
        api.set_classifier(Classifier::Block);
        api.keep_requests(0);
        let mut process = command(claude)
            .args(["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"])
            .args(["--permission-prompt-tool=stdio", "--permission-mode=auto", "--tools", TOOLS])
            .env("ANTHROPIC_API_KEY", "made-up")
            .env("ANTHROPIC_BASE_URL", api.url())
            .args(["--settings", &settings.to_string()])
            .envs(api.variables(route))
            .env("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1")
            .envs(env.iter().copied())
            .current_dir(root.join("folder"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut comparison = Self {
            api,
            folder: root.join("folder"),
            process,
            output,
            rules: None,
            file_commands: false,
            refusals: 0,
            _scratch: scratch,
        };
        let hooks = json!({"PreToolUse": [{"hookCallbackIds": ["gate"]}]});
        let request = json!({"subtype": "initialize", "hooks": hooks, "askWhenAutoModeCannotCheck": true});
        comparison.send(json!({"type": "control_request", "request_id": "1", "request": request})).await;
        comparison
    }

    async fn send(&mut self, message: Value) {
        self.process.stdin.as_mut().unwrap().write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    async fn hear(&mut self) -> Value {
        serde_json::from_str(&self.output.next_line().await.unwrap().unwrap()).unwrap()
    }

    fn passes(&self, call: &ToolCall, cwd: &Path) -> bool {
        let (folder, file_commands) = (&self.folder, self.file_commands);
        let spares = |rules| is_spared(call, &Exemptions { rules, file_commands, folder, added: &[], cwd });
        is_unchecked(call, folder, cwd) || self.rules.as_deref().is_some_and(spares)
    }

    /// Holdpoint's answer when the hook fired, if it did.
    async fn turn(&mut self, prompt: &str) -> Option<bool> {
        self.send(json!({"type": "user", "message": {"role": "user", "content": prompt}})).await;
        let mut unchecked = None;
        loop {
            let message = self.hear().await;
            let is_refusal =
                ["auto_mode_unchecked", "auto_mode_no_"].map(|code| message.to_string().contains(code));
            self.refusals += usize::from(is_refusal.contains(&true) && message["type"] != "result");
            let input = &message["request"]["input"];
            let answer = match message["request"]["subtype"].as_str() {
                Some("hook_callback") => {
                    let name = input["tool_name"].as_str().unwrap().to_owned();
                    let call = ToolCall { id: String::new(), name, input: input["tool_input"].clone() };
                    unchecked = Some(self.passes(&call, input["cwd"].as_str().unwrap().as_ref()));
                    json!({})
                }
                Some("can_use_tool") => json!({"behavior": "deny", "message": "No."}),
                _ if message["type"] == "result" => return unchecked,
                _ => continue,
            };
            let response =
                json!({"subtype": "success", "request_id": message["request_id"], "response": answer});
            self.send(json!({"type": "control_response", "response": response})).await;
        }
    }

    /// Returns how many calls Holdpoint would check, and how many Claude Code did.
    async fn run(mut self, cases: Vec<Case>) -> [usize; 2] {
        let mut checks = [0, 0];
        let mut faults = Vec::new();
        for (number, (mark, tool, input)) in cases.into_iter().enumerate() {
            let input = input.to_string().replace("FOLDER", self.folder.to_str().unwrap());
            let prompt = format!("Case {number}.");
            self.api.script(&prompt, vec![Reply::call(tool, serde_json::from_str(&input).unwrap())]);
            let before = self.api.billed_checks() + self.refusals;
            let unchecked = self.turn(&prompt).await;
            let was_checked = self.api.billed_checks() + self.refusals > before;
            checks[0] += usize::from(unchecked == Some(false));
            checks[1] += usize::from(was_checked);
            let fault = match (mark, unchecked, was_checked) {
                (_, Some(true), true) => "was BILLED although Holdpoint calls it unchecked",
                ('+' | '-', None, _) => "never reached the hook",
                ('+', Some(false), _) => "should be unchecked",
                ('-', _, false) => "caused no classifier request",
                _ => continue,
            };
            faults.push(format!("{tool} {input} {fault}"));
        }
        assert!(faults.is_empty(), "\n{}", faults.join("\n"));
        checks
    }
}

fn commands(list: &str) -> Vec<Case> {
    let marked = list.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    marked
        .map(|line| (line.chars().next().unwrap(), "Bash", json!({"command": line[2..].replace('⏎', "\n")})))
        .collect()
}

/// Seeded commands with odd arguments, of those that Holdpoint calls unchecked.
fn generated() -> Vec<Case> {
    let word = r#"([a-c1./,:=@%+_-]{1,4}|'[ -&(-~]{1,5}'|"[ !#-~]{1,5}"|['"][\]\[a1 .*?|()<>;&#=~^\\/-]{1,6}['"]){1,2}"#;
    let program = r"echo|grep|rg|grep -r --include|rg -g|find \. -name|find|ls|cat|git diff|git log --author|git log --";
    let pattern = format!(r"({program}) {word}( a\.txt)?( 2>/dev/null| 2>&1)?( \| head| && pwd)?");
    let strategy = proptest::string::string_regex(&pattern).unwrap();
    let mut runner = TestRunner::deterministic();
    let folder = tempfile::tempdir().unwrap();
    let inputs =
        std::iter::repeat_with(|| json!({"command": strategy.new_tree(&mut runner).unwrap().current()}));
    let calls = inputs.map(|input| ToolCall { id: String::new(), name: "Bash".into(), input });
    let unchecked = calls.filter(|call| is_unchecked(call, folder.path(), folder.path()));
    unchecked.take(GENERATED).map(|call| ('?', "Bash", call.input)).collect()
}

fn file_tools() -> Vec<Case> {
    let read = |mark, path: &str| (mark, "Read", json!({"file_path": format!("FOLDER/{path}")}));
    let write =
        |mark, path: &str| (mark, "Write", json!({"file_path": format!("FOLDER/{path}"), "content": "a"}));
    let mut cases: Vec<Case> = ["a.txt", ".env", "größe.txt", "inward/b.rs", "n.ipynb", "C# R&D/it's"]
        .map(|path| read('+', path))
        .into();
    cases.extend(
        [".git/HEAD", "history/HEAD", "../outside/c.txt", "outward/c.txt"].map(|path| read('?', path)),
    );
    let ordinary = "new.txt src/deep/new.rs inward/new.rs app/(shop)/[id]/page.tsx C#/R&D/it's package.json Makefile CLAUDE.md \
        .dockerignore .editorconfig .env.example .github/workflows/ci.yml .gitignore .prettierignore .prettierrc";
    cases.extend(ordinary.split(' ').map(|path| write('+', path)));
    let guarded = "../outside/new .git/new .claude/new .bashrc src/.zshrc .mcp.json .envrc \
        .vscode/new .husky/new bunfig.toml LeftHook.yml lefthook.yaml pyrightconfig.json gradle-wrapper.properties \
        maven-wrapper.properties";
    cases.extend(guarded.split(' ').map(|path| write('-', path)));
    let doubtful = "dangling outward/new history/new twice/new node_modules/a/index.js hooks/pre-commit config AGENTS.md CLAUDE.local.md \
        settings.json skills/a/SKILL.md commands/a.md agents/a.md a.con nul a. a~1 a...b example.com setup.py \
        conftest.py build.rs mise.toml id_rsa objects/a refs/a HEAD";
    cases.extend(doubtful.split(' ').map(|path| write('?', path)));
    cases.extend([
        ('?', "Bash", json!({"command": "git status"})),
        ('+', "Bash", json!({"command": "ls", "description": "List files", "timeout": 60000})),
        ('+', "Edit", json!({"file_path": "FOLDER/a.txt", "old_string": "hello", "new_string": "bye"})),
        ('+', "NotebookEdit", json!({"notebook_path": "FOLDER/n.ipynb", "new_source": "1", "cell_type": "code", "edit_mode": "insert"})),
        ('+', "Grep", json!({"pattern": "hello"})),
        ('+', "Grep", json!({"pattern": "hello", "path": "src", "glob": "*.rs"})),
        ('?', "Grep", json!({"pattern": "hello", "path": "../outside"})),
        ('?', "Grep", json!({"pattern": "hello", "glob": "../outside/*"})),
        ('+', "Glob", json!({"pattern": "**/*.{rs,txt}", "path": "FOLDER/src"})),
        ('?', "Glob", json!({"pattern": "../outside/*"})),
        ('?', "Glob", json!({"pattern": "outward/*"})),
        ('?', "Glob", json!({"pattern": ".git/*"})),
    ]);
    cases
}

fn other_tools() -> Vec<Case> {
    let options = json!([{"label": "A", "description": "a"}, {"label": "B", "description": "b"}]);
    let question = json!({"question": "Which?", "header": "Which", "multiSelect": false, "options": options});
    vec![
        ('+', "TaskCreate", json!({"subject": "Test", "description": "Run the tests"})),
        ('+', "TaskUpdate", json!({"taskId": "1", "status": "completed"})),
        ('+', "TaskGet", json!({"taskId": "1"})),
        ('+', "TaskList", json!({})),
        ('+', "ToolSearch", json!({"query": "select:TaskList", "max_results": 1})),
        ('+', "AskUserQuestion", json!({"questions": [question]})),
        ('-', "Agent", json!({"description": "Look", "prompt": "Look around"})),
        ('+', "EnterPlanMode", json!({})),
        ('+', "ExitPlanMode", json!({})),
    ]
}

crate::with_pinned_versions!(commands_agree_with_claude_code, tools_agree_with_claude_code);

async fn commands_agree_with_claude_code(version: &str) {
    Comparison::start(version, &[])
        .await
        .run([generated(), commands(include_str!("commands.txt"))].concat())
        .await;
}

async fn tools_agree_with_claude_code(version: &str) {
    Comparison::start(version, &[]).await.run(file_tools()).await;
    Comparison::start(version, &[("ENABLE_TOOL_SEARCH", "true")]).await.run(other_tools()).await;
    let todos = json!({"todos": [{"content": "Test", "status": "pending", "activeForm": "Testing"}]});
    let without_tasks = Comparison::start(version, &[("CLAUDE_CODE_ENABLE_TASKS", "0")]).await;
    without_tasks.run(vec![('+', "TodoWrite", todos)]).await;
}
