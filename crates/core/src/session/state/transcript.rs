//! Writes a session's transcript. Everything is stored before it is shown.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use holdpoint_agent::{DecidedBy, ToolEnding, ToolResult};
use holdpoint_protocol::changes::Hunk;
use holdpoint_protocol::history::Anchor;
use holdpoint_protocol::{
    Body, Decider, Entry, Event, Result, SessionId, TaskEnd, Text, ToolCall, ToolCard, ToolState, text,
};
use jiff::Timestamp;
use serde_json::Value;

use crate::session::host::Host;
use crate::session::process::now;

/// Streamed text is stored and shown this often.
const FRAME: Duration = Duration::from_millis(33);
/// How many different lines of warnings a session shows.
const WARNINGS: usize = 200;
/// The list of sessions gets this much of each text in a running call's input.
const PREVIEW_BYTES: usize = 300;
const RETRACTABLE: usize = 64;

pub struct Transcript {
    host: Arc<dyn Host>,
    session: SessionId,
    stream: Option<Stream>,
    /// The cards are kept by call id, until the call's result comes.
    cards: HashMap<String, OpenCard>,
    /// The newest call, and when its card is due. A ruling mostly comes first, and one write then stores both.
    unstored_card: Option<(String, Instant)>,
    /// The keys of notes that are made only once.
    noted: BTreeSet<String>,
    warnings: HashSet<String>,
    /// The id of the message of Claude Code's that is being read.
    message: Option<String>,
    /// The places of the newest replies, by the id of their message, which Claude Code may take back.
    retractable: VecDeque<(String, Entry)>,
}

struct Stream {
    entry: Entry,
    /// The length of the entry's text, in UTF-16 units.
    length: usize,
    unsent: String,
    flush_at: Option<Instant>,
}

struct OpenCard {
    entry: Entry,
    passed_gate: bool,
}

pub struct ClosedCard {
    pub call: ToolCall,
    pub passed_gate: bool,
    pub nested: bool,
    /// After the built-in classifier's allow, Claude Code's own still checks a protected path or a subagent's report.
    pub checked_twice: bool,
}

fn words(thinking: bool, text: String) -> Body {
    if thinking { Body::Thinking { text } } else { Body::Assistant { text } }
}

impl Stream {
    fn is(&self, thinking: bool) -> bool {
        matches!(self.entry.body, Body::Thinking { .. }) == thinking
    }
}

impl Transcript {
    pub fn new(host: Arc<dyn Host>, session: SessionId) -> Self {
        let (cards, noted, warnings, retractable) = Default::default();
        Self {
            host,
            session,
            stream: None,
            unstored_card: None,
            cards,
            noted,
            warnings,
            message: None,
            retractable,
        }
    }

    pub fn add(&mut self, parent: Option<&str>, body: Body) -> Result<Entry> {
        self.store_new_card()?;
        let entry = self.host.store().add_entry(&self.session, parent, body)?;
        self.show(entry.clone());
        Ok(entry)
    }

    /// Stores the newest card as it is now, unless that has been done.
    pub fn store_new_card(&mut self) -> Result<()> {
        let Some((call, _)) = self.unstored_card.take() else { return Ok(()) };
        // A card that cannot be stored is forgotten, as its turn fails.
        let Some(open) = self.cards.remove(&call) else { return Ok(()) };
        let entry = self.add(open.entry.parent.as_deref(), open.entry.body)?;
        self.cards.insert(call, OpenCard { entry, passed_gate: open.passed_gate });
        Ok(())
    }

    fn store_card(&mut self, call: &str) -> Result<()> {
        if self.unstored_card.as_ref().is_some_and(|(newest, _)| newest == call) {
            return self.store_new_card();
        }
        self.cards.get(call).map_or(Ok(()), |open| self.replace(open.entry.clone()))
    }

    pub fn note(&mut self, text: Text, warning: bool) -> Result<()> {
        self.add(None, Body::Note { text, warning }).map(drop)
    }

    pub fn note_once(&mut self, key: &str, text: Text, warning: bool) -> Result<()> {
        // The cap keeps a flood of different strange lines out of the transcript.
        if self.noted.len() < 32 && self.noted.insert(key.to_owned()) {
            self.note(text, warning)
        } else {
            Ok(())
        }
    }

    pub fn has_noted(&self, key: &str) -> bool {
        self.noted.contains(key)
    }

    pub fn is_new_warning(&mut self, line: &str) -> bool {
        self.warnings.len() < WARNINGS
            && self.warnings.insert(line[..line.floor_char_boundary(256)].to_owned())
    }

    pub fn now_reading(&mut self, message: Option<&str>) {
        self.message = message.map(str::to_owned);
    }

    fn keep_retractable(&mut self, entry: &Entry) {
        let place = Entry { body: Body::Compacted { tokens: None }, parent: entry.parent.clone(), ..*entry };
        self.retractable.extend(self.message.clone().map(|message| (message, place)));
        self.retractable.drain(..self.retractable.len().saturating_sub(RETRACTABLE));
    }

    /// Puts a note in the place of each reply. A card stays, because its call may have run.
    pub fn retract(&mut self, messages: &[String], text: Text) -> Result<()> {
        let (gone, kept) = self.retractable.drain(..).partition(|(message, _)| messages.contains(message));
        self.retractable = kept;
        let note = Body::Note { text, warning: false };
        VecDeque::into_iter(gone)
            .try_for_each(|(_, entry)| self.replace(Entry { body: note.clone(), ..entry }))
    }

    pub fn count_as_noted(&mut self, key: &str) {
        self.noted.insert(key.to_owned());
    }

    /// The card of the last turn's last action that needed a check. Reads that followed it do not count.
    pub fn last_checked_card(&self) -> Result<Option<ToolCard>> {
        let latest = self.host.store().entries(&self.session, None, Anchor::Latest, 200)?.entries;
        let of_last_turn = latest.into_iter().rev().take_while(|entry| !matches!(entry.body, Body::User(_)));
        let mut cards = of_last_turn.filter_map(|entry| match entry.body {
            Body::Tool(card) => Some(card),
            _ => None,
        });
        Ok(cards.find(|card| card.decided_by != Some(Decider::NoCheck) && !card.is_own_command()))
    }

    pub fn show(&self, entry: Entry) {
        self.host.emit(Event::Entry { session: self.session.clone(), entry: Box::new(entry) });
    }

    pub fn replace(&self, entry: Entry) -> Result<()> {
        self.host.store().replace_entry(&self.session, &entry)?;
        self.show(entry);
        Ok(())
    }

    /// Closes the entries that a crash left open, except for one that is still at work.
    pub fn settle_stored(&self, at_work: Option<u32>) -> Result<()> {
        self.host
            .store()
            .settle_except(&self.session, at_work)?
            .into_iter()
            .for_each(|entry| self.show(entry));
        Ok(())
    }

    pub fn stream(&mut self, thinking: bool, text: &str) -> Result<()> {
        match &mut self.stream {
            Some(stream) if stream.is(thinking) => {
                stream.unsent.push_str(text);
                stream.flush_at.get_or_insert_with(|| now() + FRAME);
            }
            _ if text.is_empty() => {}
            _ => {
                self.end_stream()?;
                let entry = self.add(None, words(thinking, text.to_owned()))?;
                self.stream = Some(Stream {
                    entry,
                    length: text.encode_utf16().count(),
                    unsent: String::new(),
                    flush_at: None,
                });
            }
        }
        Ok(())
    }

    pub fn flush_at(&self) -> Option<Instant> {
        let of_stream = self.stream.as_ref().and_then(|stream| stream.flush_at);
        of_stream.into_iter().chain(self.unstored_card.as_ref().map(|(_, due)| *due)).min()
    }

    pub fn flush(&mut self) -> Result<()> {
        self.store_new_card()?;
        let Some(stream) = self.stream.as_mut().filter(|stream| stream.flush_at.is_some()) else {
            return Ok(());
        };
        stream.flush_at = None;
        let (seq, text) = (stream.entry.seq, std::mem::take(&mut stream.unsent));
        self.host.store().append_text(&self.session, seq, &text)?;
        if let Body::Assistant { text: whole } | Body::Thinking { text: whole } = &mut stream.entry.body {
            whole.push_str(&text);
        }
        let offset = stream.length as u32;
        stream.length += text.encode_utf16().count();
        self.host.emit(Event::Delta { session: self.session.clone(), seq, offset, text });
        Ok(())
    }

    /// Puts a note in the place of a block that Claude Code has not kept, so that the model does not know it either.
    pub fn drop_stream(&mut self) -> Result<()> {
        let Some(stream) = self.stream.take() else { return Ok(()) };
        self.replace(Entry {
            body: Body::Note { text: text!("session-broke-off"), warning: false },
            ..stream.entry
        })
    }

    /// Ends a streamed block that was stopped. What has arrived of it stays.
    fn end_stream(&mut self) -> Result<()> {
        let flushed = self.flush();
        self.stream.take().map_or(Ok(()), |stream| flushed.and_then(|()| self.replace(stream.entry)))
    }

    pub fn add_text(&mut self, parent: Option<&str>, thinking: bool, text: String) -> Result<()> {
        match self.stream.take_if(|stream| parent.is_none() && stream.is(thinking)) {
            Some(stream) => {
                self.keep_retractable(&stream.entry);
                self.replace(Entry { body: words(thinking, text), ..stream.entry })
            }
            None if text.trim().is_empty() => Ok(()),
            None => self.add(parent, words(thinking, text)).map(|entry| self.keep_retractable(&entry)),
        }
    }

    pub fn open_card(&mut self, parent: Option<&str>, call: &ToolCall) -> Result<()> {
        match self.cards.get_mut(&call.id) {
            None => {
                self.store_new_card()?;
                let (parent, body) = (parent.map(str::to_owned), Body::Tool(ToolCard::new(call.clone())));
                let entry = Entry { seq: 0, at: Timestamp::now(), parent, body };
                self.unstored_card = Some((call.id.clone(), now() + FRAME));
                self.cards.insert(call.id.clone(), OpenCard { entry, passed_gate: false });
            }
            // A subagent's hook can come before the message that says whose call it is.
            Some(OpenCard { entry, .. }) if entry.parent.is_none() && parent.is_some() => {
                entry.parent = parent.map(str::to_owned);
                self.store_card(&call.id)?;
            }
            Some(_) => {}
        }
        Ok(())
    }

    pub fn change_card(&mut self, call: &str, change: impl FnOnce(&mut ToolCard)) -> Result<()> {
        let Some(OpenCard { entry, .. }) = self.cards.get_mut(call) else { return Ok(()) };
        let Body::Tool(card) = &mut entry.body else { return Ok(()) };
        let before = (card.state, card.decided_by, card.reason.clone());
        change(card);
        if before == (card.state, card.decided_by, card.reason.clone()) {
            return Ok(());
        }
        card.since = (card.state == ToolState::Running).then(|| card.since.unwrap_or_else(Timestamp::now));
        self.store_card(call)
    }

    /// Returns the newest running call of the main conversation, with only the start of each text in its input.
    pub fn running_call(&self) -> Option<ToolCall> {
        let running = self.cards.values().filter_map(|OpenCard { entry, .. }| match &entry.body {
            Body::Tool(card) if entry.parent.is_none() && card.state == ToolState::Running => {
                Some((entry.seq, &card.call))
            }
            _ => None,
        });
        let (_, call) = running.max_by_key(|(seq, _)| *seq)?;
        let texts = call.input.as_object().into_iter().flatten().filter_map(|(name, value)| {
            let text = value.as_str()?;
            Some((name.as_str(), &text[..text.floor_char_boundary(PREVIEW_BYTES)]))
        });
        Some(ToolCall { id: call.id.clone(), name: call.name.clone(), input: Value::from_iter(texts) })
    }

    pub fn passed_gate(&mut self, call: &str) {
        if let Some(open) = self.cards.get_mut(call) {
            open.passed_gate = true;
        }
    }

    /// The calls that were released outside auto mode, and have neither asked a person nor ended.
    pub fn left_to_the_mode(&self) -> impl Iterator<Item = &str> {
        self.cards.values().filter_map(|open| match &open.entry.body {
            Body::Tool(card)
                if card.state == ToolState::Running
                    && matches!(card.decided_by, None | Some(Decider::Sandbox)) =>
            {
                Some(&*card.call.id)
            }
            _ => None,
        })
    }

    pub fn close_card(&mut self, result: &ToolResult, is_stopping: bool) -> Result<Option<ClosedCard>> {
        self.store_new_card()?;
        let Some(OpenCard { mut entry, passed_gate }) = self.cards.remove(&result.call) else {
            return Ok(None);
        };
        let Body::Tool(card) = &mut entry.body else { return Ok(None) };
        let checked_twice =
            card.decided_by == Some(Decider::BuiltIn) && result.decided_by == Some(DecidedBy::Classifier);
        conclude(card, result, is_stopping);
        card.since = None;
        let closed = ClosedCard {
            call: card.call.clone(),
            passed_gate,
            nested: entry.parent.is_some(),
            checked_twice,
        };
        self.replace(entry)?;
        Ok(Some(closed))
    }

    /// Notes on its card how a background command ended. One that dies at once can do so before its call's result.
    pub fn end_task(&mut self, call: &str, end: TaskEnd) -> Result<()> {
        if let Some(OpenCard { entry: Entry { body: Body::Tool(card), .. }, .. }) = self.cards.get_mut(call) {
            card.task_end = Some(Box::new(end));
        } else if let Some(mut entry) = self.host.store().card(&self.session, call)?
            && let Body::Tool(card) = &mut entry.body
            && card.is_in_background()
        {
            card.task_end = Some(Box::new(end));
            self.replace(entry)?;
        }
        Ok(())
    }

    /// Closes the cards that will get no result, chosen by their parent.
    pub fn abandon(&mut self, is_over: impl Fn(Option<&str>) -> bool) -> Result<()> {
        let ended = self.end_stream();
        self.abandon_cards(is_over).and(ended)
    }

    pub fn abandon_cards(&mut self, is_over: impl Fn(Option<&str>) -> bool) -> Result<()> {
        self.store_new_card()?;
        let over: Vec<_> = self.cards.extract_if(|_, open| is_over(open.entry.parent.as_deref())).collect();
        for (_, OpenCard { mut entry, .. }) in over {
            if let Body::Tool(card) = &mut entry.body {
                card.state = card.state.abandoned();
            }
            self.replace(entry)?;
        }
        Ok(())
    }
}

fn conclude(card: &mut ToolCard, result: &ToolResult, is_stopping: bool) {
    let was_open = card.state.abandoned() != card.state;
    card.state = match result.ending {
        ToolEnding::Done => ToolState::Done,
        // The output would only repeat Holdpoint's own denial.
        ToolEnding::Refused | ToolEnding::Invalid if !was_open => return,
        _ if is_stopping => return card.state = card.state.abandoned(),
        ToolEnding::Refused => ToolState::Denied,
        ToolEnding::Failed | ToolEnding::Invalid => ToolState::Failed,
    };
    card.set_output(&result.output);
    card.set_images(&result.images);
    card.task.clone_from(&result.task);
    // A command that only took long was a task too, and its result says how it ended.
    if !card.is_in_background() {
        card.task_end = None;
    }
    let bytes = |hunks: &Vec<Hunk>| hunks.iter().flat_map(|hunk| &hunk.lines).map(String::len).sum::<usize>();
    card.hunks = result.hunks.clone().filter(|hunks| bytes(hunks) <= ToolCard::OUTPUT_LIMIT);
    if card.decided_by == Some(Decider::BuiltIn) && card.state == ToolState::Denied {
        // The built-in classifier's allow was overruled, by a rule or by Claude Code's own classifier.
        (card.decided_by, card.reason) = (Some(Decider::Fallback), None);
    }
    card.decided_by = match (card.decided_by, result.decided_by) {
        (Some(Decider::User), _) => Some(Decider::User),
        (Some(Decider::BuiltIn), _) => Some(Decider::BuiltIn),
        (Some(Decider::Sandbox), _) if card.state != ToolState::Denied => Some(Decider::Sandbox),
        // Outside auto mode, what is not surely harmless and ran unasked was allowed by some rule.
        (None, Some(DecidedBy::Other(Decider::NoCheck))) => Some(Decider::Rule),
        (_, Some(DecidedBy::Other(decider))) => Some(decider),
        (expected, Some(DecidedBy::Classifier) | None) => expected,
    };
    if (card.state, card.decided_by) == (ToolState::Denied, Some(Decider::Hook)) {
        // The output names the hook that denied the call.
        card.reason = Some(std::mem::take(&mut card.output));
    }
}
