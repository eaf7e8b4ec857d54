//! Fills a home with made-up sessions, for benchmarks: `seed HOME FOLDER SESSIONS ENTRIES imported|hosted`.
//!
//! Prints the id of the last session, which is the most recently used. Every session has the word
//! `project`, and the first three of each run have `aardvark`. Hosted sessions count in the usage and the audit.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};

use holdpoint_core::Hub;
use holdpoint_settings::{Env, Home};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

const FREQUENT: &str = "the a to and of in is for that it with this file test function error return value build \
    change run check type module request user config parse list update tests testing tested cache query index";
const SYLLABLES: [&str; 16] =
    ["ba", "ce", "di", "fo", "gu", "han", "jel", "kir", "lom", "mun", "pra", "ste", "tri", "vo", "wu", "zan"];
/// Makes each entry Holdpoint's own, and gives each session some costs on one of 90 days.
const AS_HOSTED: &str = "UPDATE entries SET line = NULL;
    INSERT INTO ledger SELECT date('now', -(key % 90) || ' days'), 'gateway.example.com:443', id,
        0, 90000000, 0, 0, 3, 2, 4000000, 2, 0, 0, 0, 0, 0, 0, 0 FROM sessions";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [home, folder, sessions, entries, origin] = &arguments[..] else {
        return Err("usage: seed HOME FOLDER SESSIONS ENTRIES imported|hosted".into());
    };
    let (sessions, entries): (i64, i64) = (sessions.parse()?, entries.parse()?);

    let claude = tempfile::tempdir()?;
    let project = claude.path().join("projects/seed");
    fs::create_dir_all(&project)?;
    let (mut words, mut id, now) = (Words(1), String::new(), Timestamp::now());
    for session in 1..=sessions {
        id = uuid::Uuid::new_v4().to_string();
        let mut file = BufWriter::new(File::create(project.join(format!("{id}.jsonl")))?);
        let at = now - SignedDuration::from_mins(sessions - session);
        for entry in 0..entries {
            let rare = if session <= 3 && entry == 0 { " aardvark" } else { "" };
            for (kind, content) in words.entry(entry, rare) {
                let uuid = uuid::Uuid::new_v4().to_string();
                let message = json!({ "content": content });
                let line =
                    json!({ "type": kind, "uuid": uuid, "timestamp": at, "cwd": folder, "message": message });
                writeln!(file, "{line}")?;
            }
        }
        file.flush()?;
    }

    let (home, mut shell) = (Home::at(home), Env::default());
    shell.insert("CLAUDE_CONFIG_DIR", claude.path().to_string_lossy());
    Hub::open(home.clone(), shell)?.0.transcripts.import_all().await?;
    if origin == "hosted" {
        rusqlite::Connection::open(home.data_dir.join("holdpoint.db"))?.execute_batch(AS_HOSTED)?;
    }
    println!("{id}");
    Ok(())
}

/// A fixed stream of words, a few of them frequent and most of them rare.
struct Words(u64);

impl Words {
    /// The transcript lines of one entry.
    fn entry(&mut self, index: i64, rare: &str) -> Vec<(&'static str, Value)> {
        match index % 4 {
            0 => vec![("user", json!(format!("{} project{rare}", self.text(12))))],
            2 => {
                let (id, input) = (format!("toolu_{index}"), json!({ "command": self.text(4) }));
                vec![
                    ("assistant", json!([{ "type": "tool_use", "id": id, "name": "Bash", "input": input }])),
                    ("user", json!([{ "type": "tool_result", "tool_use_id": id, "content": self.text(40) }])),
                ]
            }
            _ => vec![("assistant", json!(format!("{}\n\n- `{}`", self.text(50), self.text(2))))],
        }
    }

    fn text(&mut self, longest: usize) -> String {
        (0..=self.below(longest)).map(|_| self.word()).collect::<Vec<_>>().join(" ")
    }

    fn word(&mut self) -> String {
        match self.below(8) {
            0..5 => FREQUENT.split(' ').cycle().nth(self.below(1 << 6)).unwrap_or_default().to_owned(),
            length => (3..length).map(|_| SYLLABLES[self.below(SYLLABLES.len())]).collect(),
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}
