//! Books one Claude Code process.
//!
//! Claude Code states cost only when a turn ends. Until then each reply and check is booked at an
//! estimate, which the turn's result replaces. A turn that is killed therefore keeps its estimates.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use holdpoint_agent::usage::{Signal, Spending, Spent};
use holdpoint_agent::{Price, Tokens, usage};
use holdpoint_protocol::{GatewayKey, Result, Session};
use holdpoint_store::{Account, Store, Tally};
use jiff::civil::Date;
use semver::Version;
use serde_json::Value;

use super::split::{SeenReply, Share, classifier_share};

pub struct Meter {
    store: Store,
    account: Account,
    version: Version,
    today: fn() -> Date,
    /// The running totals so far. A resumed process starts from its transcript's, which it must be asked for.
    totals: Option<Spending>,
    /// The next totals answer [`Self::request_between_turns`].
    awaits_totals: bool,
    /// Something was booked since the last result, which the next result will count as its turn's.
    has_booked_between_turns: bool,
    session_model: String,
    /// The model that an earlier turn showed to be the classifier and nothing else.
    classifier_model: Option<String>,
    /// The running turn's replies and checks, by their ids.
    replies: HashMap<String, (SeenReply, Booking)>,
    /// Estimates wait for a moment, so that no action waits for them and most share a check's transaction.
    unbooked: Vec<(Date, Tally)>,
    unbooked_since: Option<Instant>,
    /// The prices are kept by model, until a turn's result gives new ones.
    prices: HashMap<String, Option<Price>>,
    /// This is not a map, because a gateway may give several calls one id.
    checks: Vec<(String, Booking)>,
    /// The key in `replies` of the main conversation's newest reply.
    newest_reply: String,
    /// This count is a part of that key, because a gateway may give every reply one id.
    streams_begun: u64,
    /// How many subagents' reports were taken to have a verdict, in this turn and in the one before.
    trusted_reports: [u64; 2],
    /// The last turn counted checks and showed no cost for them, so that may yet come.
    awaits_cost: bool,
    /// Billed checks that only a turn's cost has given away, until they are asked for.
    discovered: u64,
    /// The process's finished turns have spent this much, in billionths of a dollar.
    spent: i64,
    /// The tokens of Claude Code's classifier are kept here until they are asked for.
    check_tokens: Tokens,
}

/// The longest that an estimate stays out of the ledger.
const BOOKING_DELAY: Duration = Duration::from_millis(200);
/// The least that a request of Claude Code's classifier weighs.
const TOKENS_OF_A_CHECK: u64 = 30_000;

#[derive(Clone, Copy)]
struct Booking {
    day: Date,
    tally: Tally,
}

impl Booking {
    fn undone(&self) -> (Date, Tally) {
        (self.day, self.tally.negated())
    }
}

impl Meter {
    pub fn new(store: Store, session: &Session, gateway: Option<GatewayKey>, version: &Version) -> Self {
        Self {
            store,
            account: Account::new(session, gateway),
            version: version.clone(),
            today: holdpoint_store::today,
            totals: (session.conversation.is_none() && session.fork_of.is_none()).then(Spending::new),
            awaits_totals: false,
            has_booked_between_turns: false,
            session_model: String::new(),
            classifier_model: None,
            replies: HashMap::new(),
            unbooked: Vec::new(),
            unbooked_since: None,
            prices: HashMap::new(),
            checks: Vec::new(),
            newest_reply: String::new(),
            streams_begun: 0,
            trusted_reports: [0; 2],
            awaits_cost: false,
            discovered: 0,
            spent: 0,
            check_tokens: Tokens::default(),
        }
    }

    /// Takes the version that the process reports. Gives an opening request that only this version needs.
    pub fn correct_version(&mut self, version: &Version) -> Option<Value> {
        let was_sent = self.opening_request().is_some();
        self.version = version.clone();
        self.opening_request().filter(|_| !was_sent)
    }

    /// A control request to send right after `initialize`. Its answer counts through [`Self::observe`];
    /// without one, the first turn's cost stays an estimate.
    pub fn opening_request(&self) -> Option<Value> {
        usage::totals_request(&self.version).filter(|_| self.totals.is_none())
    }

    /// Returns a control request whose answer books what was spent after the last turn, as on a title.
    pub fn request_between_turns(&mut self) -> Value {
        self.awaits_totals = true;
        usage::usage_request()
    }

    /// Sets a gateway that only its replies identify. The running turn's figures move to it.
    pub fn set_gateway(&mut self, gateway: Option<GatewayKey>) -> Result<()> {
        if gateway == self.account.gateway {
            return Ok(());
        }
        self.book_estimates()?;
        let open = || {
            self.replies
                .values()
                .map(|(_, booking)| booking)
                .chain(self.checks.iter().map(|(_, check)| check))
        };
        self.store.book(&self.account, &open().map(Booking::undone).collect::<Vec<_>>())?;
        self.account.gateway = gateway;
        self.store
            .book(&self.account, &open().map(|booking| (booking.day, booking.tally)).collect::<Vec<_>>())
    }

    /// Follows a process whose settings have moved it to another route. The checks so far stay where they were billed.
    pub fn change_route(&mut self, gateway: Option<GatewayKey>) -> Result<()> {
        if gateway != self.account.gateway {
            self.checks.clear();
        }
        self.set_gateway(gateway)
    }

    /// Takes every line that Claude Code prints. Returns true if figures changed.
    pub fn observe(&mut self, line: &Value) -> Result<bool> {
        let changes: Vec<_> = match usage::signal(line) {
            None => return Ok(false),
            Some(Signal::Model(model)) => {
                model.clone_into(&mut self.session_model);
                return Ok(false);
            }
            Some(Signal::Totals(totals)) if self.awaits_totals && !totals.is_empty() => {
                self.book_between_turns(totals)
            }
            Some(Signal::Totals(totals)) => {
                self.totals = Some(totals);
                return Ok(false);
            }
            Some(Signal::ReplyStart) => {
                self.streams_begun += 1;
                self.newest_reply.clear();
                return Ok(false);
            }
            Some(Signal::Reply { id, model, subagent, tokens }) => {
                let key = if subagent { id.to_owned() } else { format!("{id} {}", self.streams_begun) };
                if !subagent {
                    self.newest_reply.clone_from(&key);
                }
                let known = self.replies.get(&key).map(|(reply, _)| reply.tokens).unwrap_or_default();
                let tokens = tokens.combine(known, u64::max);
                return self
                    .estimate(key, SeenReply { model: model.to_owned(), subagent, tokens })
                    .map(|()| false);
            }
            Some(Signal::ReplyEnd(tokens)) => match self.replies.get(&self.newest_reply) {
                Some((reply, _)) => {
                    let reply = SeenReply { tokens: reply.tokens.updated(tokens), ..reply.clone() };
                    return self.estimate(self.newest_reply.clone(), reply).map(|()| false);
                }
                None => return Ok(false),
            },
            Some(Signal::Unchecked(calls)) => calls.iter().filter_map(|call| self.take_back(call)).collect(),
            Some(Signal::Result { totals, turn }) => {
                let changes = self.end_turn(totals, turn)?;
                return self.book(changes);
            }
        };
        if changes.is_empty() { Ok(false) } else { self.book(changes) }
    }

    /// When to call [`Self::book_estimates`].
    pub fn book_by(&self) -> Option<Instant> {
        self.unbooked_since.map(|since| since + BOOKING_DELAY)
    }

    /// Returns true if figures changed.
    pub fn book_estimates(&mut self) -> Result<bool> {
        self.book(Vec::new())
    }

    fn book(&mut self, changes: Vec<(Date, Tally)>) -> Result<bool> {
        self.unbooked_since = None;
        let changes = [std::mem::take(&mut self.unbooked), changes].concat();
        if !changes.is_empty() {
            self.store.book(&self.account, &changes)?;
        }
        Ok(!changes.is_empty())
    }

    pub fn server_check(&mut self) -> Result<()> {
        self.book(vec![((self.today)(), Tally { server_checks: 1, ..Tally::default() })]).map(drop)
    }

    /// Counts a check that Claude Code's classifier is about to make. At the limit it counts nothing and returns false.
    pub fn fallback_check(&mut self, call: &str, limit: Option<u32>) -> Result<bool> {
        let typical = if self.account.rehearsal { None } else { self.store.typical_fallback_check()? };
        let tally = Tally {
            fallback_checks: 1,
            fallback_estimated: typical.unwrap_or(0),
            fallback_estimated_checks: typical.is_some().into(),
            ..Tally::default()
        };
        let day = (self.today)();
        let counted = self.store.book_within(limit, &self.account, day, &tally)?;
        if counted {
            self.checks.push((call.to_owned(), Booking { day, tally }));
        }
        Ok(counted)
    }

    /// What the next check will add to the cost that Claude Code reports, if that counts checks.
    pub fn likely_check_dollars(&self) -> Result<Option<f64>> {
        let sent = Tokens { input: usage::CLASSIFIER_TOKENS, ..Tokens::default() };
        let by_list = self.store.price(usage::CLASSIFIER_MODEL)?.map(|price| sent.cost(price));
        let cost = self.store.typical_fallback_check()?.or(by_list);
        Ok(cost.filter(|_| usage::reports_classifier(&self.version)).map(|cost| cost as f64 / 1e9))
    }

    /// A subagent's report was counted as a server check. If it had no verdict, only the turn's cost will tell.
    pub fn trust_report(&mut self) {
        self.trusted_reports[0] += 1;
    }

    /// How many such reports have turned out to be billed since this was last asked.
    pub fn take_discovered(&mut self) -> u64 {
        std::mem::take(&mut self.discovered)
    }

    pub fn take_check_tokens(&mut self) -> Tokens {
        std::mem::take(&mut self.check_tokens)
    }

    pub fn dollars_spent(&self) -> f64 {
        self.spent as f64 / 1e9
    }

    /// A call that was counted as a server check went to Claude Code's classifier.
    pub fn billed_after_all(&mut self, call: &str) -> Result<()> {
        self.store
            .book(&self.account, &[((self.today)(), Tally { server_checks: -1, ..Tally::default() })])?;
        self.fallback_check(call, None).map(drop)
    }

    /// This is like [`Self::fallback_check`], for the built-in classifier, which books its own tokens.
    pub fn built_in_check(&mut self, limit: Option<u32>) -> Result<bool> {
        let tally = Tally { built_in_checks: 1, ..Tally::default() };
        self.store.book_within(limit, &self.account, (self.today)(), &tally)
    }

    fn take_back(&mut self, call: &str) -> Option<(Date, Tally)> {
        let newest = self.checks.iter().rposition(|(id, _)| id == call)?;
        Some(self.checks.remove(newest).1.undone())
    }

    fn estimate(&mut self, id: String, reply: SeenReply) -> Result<()> {
        let earlier = self.replies.get(&id);
        let known = earlier.map(|(reply, _)| reply.tokens).unwrap_or_default();
        if reply.tokens == known {
            return Ok(());
        }
        let price = match self.price(reply.model.clone())? {
            None if !reply.subagent => self.price(self.session_model.clone())?,
            price => price,
        };
        let tally = match price {
            Some(price) => Tally { model_estimated: reply.tokens.cost(price), ..Tally::default() },
            None => Tally { unpriced_replies: 1, ..Tally::default() },
        };
        let day = (self.today)();
        let replaced = self.replies.insert(id, (reply, Booking { day, tally }));
        self.unbooked.extend(replaced.map(|(_, booking)| booking.undone()).into_iter().chain([(day, tally)]));
        self.unbooked_since.get_or_insert_with(Instant::now);
        Ok(())
    }

    fn price(&mut self, model: String) -> Result<Option<Price>> {
        if let Some(price) = self.prices.get(&model) {
            return Ok(*price);
        }
        let price = self.store.price(&model)?;
        self.prices.insert(model, price);
        Ok(price)
    }

    fn book_between_turns(&mut self, totals: Spending) -> Vec<(Date, Tally)> {
        self.awaits_totals = false;
        // Once another turn has begun, or while a check's cost is due, the next result tells it all.
        let is_at_rest = self.replies.is_empty() && self.checks.is_empty() && !self.awaits_cost;
        let grown = self.totals.as_ref().filter(|_| is_at_rest).and_then(|before| growth(before, &totals));
        let Some(grown) = grown else { return Vec::new() };
        (self.totals, self.has_booked_between_turns) = (Some(totals), true);
        let mut tally = Tally::default();
        for spent in grown.values() {
            *if spent.guessed { &mut tally.model_estimated } else { &mut tally.model_measured } += spent.cost;
            self.spent += spent.cost;
        }
        vec![((self.today)(), tally)]
    }

    fn end_turn(&mut self, totals: Spending, turn: Option<Spending>) -> Result<Vec<(Date, Tally)>> {
        let (replies, mut checks) = (std::mem::take(&mut self.replies), std::mem::take(&mut self.checks));
        self.prices.clear();
        // The result of a crash has no totals.
        if totals.is_empty() {
            return Ok(Vec::new());
        }
        let overlaps_booked = std::mem::take(&mut self.has_booked_between_turns);
        let turn = turn
            .filter(|_| !overlaps_booked)
            .or_else(|| self.totals.as_ref().and_then(|before| growth(before, &totals)));
        self.totals = Some(totals);
        let Some(turn) = turn.filter(|turn| !turn.is_empty()) else { return Ok(Vec::new()) };
        self.spent += turn.values().map(|spent| spent.cost).sum::<i64>();
        if !self.account.rehearsal {
            self.store.learn_prices(&turn)?;
        }

        let seen = || replies.values().map(|(reply, _)| reply);
        if checks.is_empty() && !self.awaits_cost {
            self.discover(&turn, seen())?;
            checks = std::mem::take(&mut self.checks);
        }
        let classifier = self.classifier(&turn, seen(), !checks.is_empty());
        self.trusted_reports = [0, if classifier.is_some() { 0 } else { self.trusted_reports[0] }];
        self.awaits_cost = classifier.is_none() && !checks.is_empty();
        let (mut measured, mut estimated) = (0, 0);
        for (name, spent) in &turn {
            let share = classifier.filter(|(model, _)| model == name).map(|(_, share)| share);
            let exact = !spent.guessed && share.is_none_or(|share| share.measured);
            *if exact { &mut measured } else { &mut estimated } +=
                spent.cost - share.map_or(0, |share| share.cost);
        }

        let mut changes: Vec<_> = replies.values().map(|(_, booking)| booking.undone()).collect();
        let weights = replies.values().map(|(reply, booking)| (booking.day, reply.tokens.weight()));
        for (day, part) in self.by_day(weights) {
            let (model_measured, model_estimated) = (part.of(measured), part.of(estimated));
            changes.push((day, Tally { model_measured, model_estimated, ..Tally::default() }));
        }
        if let Some((_, share)) = classifier {
            self.check_tokens = self.check_tokens.combine(share.tokens, u64::saturating_add);
            changes.extend(checks.iter().map(|(_, check)| check.undone()));
            for (day, part) in self.by_day(checks.iter().map(|(_, check)| (check.day, 1.0))) {
                changes.push((
                    day,
                    priced_checks(part.of(checks.len() as i64), Share { cost: part.of(share.cost), ..share }),
                ));
            }
        }
        Ok(changes)
    }

    /// Counts the checks that explain a classifier's tokens in a turn that let none through.
    fn discover<'r>(&mut self, turn: &Spending, replies: impl Iterator<Item = &'r SeenReply>) -> Result<()> {
        let share = classifier_share(turn, replies, &self.session_model);
        let Some((model, _)) = share.filter(|(_, share)| share.measured) else { return Ok(()) };
        if usage::reports_classifier(&self.version) {
            let count =
                (turn[model].tokens.sent() / TOKENS_OF_A_CHECK).min(self.trusted_reports.iter().sum());
            (0..count).try_for_each(|_| self.billed_after_all(""))?;
            self.discovered += count;
        }
        Ok(())
    }

    fn classifier<'a, 'r>(
        &mut self,
        turn: &'a Spending,
        replies: impl Iterator<Item = &'r SeenReply>,
        checked: bool,
    ) -> Option<(&'a str, Share)> {
        let (model, share) = classifier_share(turn, replies, &self.session_model)?;
        // A background subagent's check can be billed to the turn after the one that counted it.
        let known = share.measured && self.classifier_model.as_deref() == Some(model);
        if !usage::reports_classifier(&self.version) || !(checked || known) {
            return None;
        }
        self.classifier_model = share.measured.then(|| model.to_owned());
        Some((model, share))
    }

    /// Shares a turn out over the days that it ran on.
    fn by_day(&self, weights: impl Iterator<Item = (Date, f64)>) -> BTreeMap<Date, Part> {
        let mut days = BTreeMap::<Date, f64>::new();
        for (day, weight) in weights {
            *days.entry(day).or_default() += weight;
        }
        if days.is_empty() {
            days.insert((self.today)(), 1.0);
        }
        let whole: f64 = days.values().sum();
        days.into_iter().map(|(day, weight)| (day, Part(weight / whole))).collect()
    }
}

#[derive(Clone, Copy)]
struct Part(f64);

impl Part {
    fn of(self, whole: i64) -> i64 {
        (whole as f64 * self.0).round() as i64
    }
}

fn priced_checks(count: i64, Share { cost, measured, .. }: Share) -> Tally {
    let counted = Tally { fallback_checks: count, ..Tally::default() };
    if measured {
        Tally { fallback_measured: cost, fallback_measured_checks: count, ..counted }
    } else {
        Tally { fallback_estimated: cost, fallback_estimated_checks: count, ..counted }
    }
}

/// What was spent between two running totals, or none if the later does not build on the earlier.
fn growth(before: &Spending, after: &Spending) -> Option<Spending> {
    if before.iter().any(|(name, spent)| after.get(name).is_none_or(|now| now.cost < spent.cost)) {
        return None;
    }
    let grown = after.iter().map(|(name, now)| {
        let then = before.get(name).copied().unwrap_or_default();
        let tokens = now.tokens.combine(then.tokens, u64::saturating_sub);
        (name.clone(), Spent { tokens, cost: now.cost - then.cost, guessed: now.guessed })
    });
    Some(grown.filter(|(_, spent)| spent.tokens != Tokens::default()).collect())
}
