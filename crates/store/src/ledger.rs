//! The ledger's rows: adding to them, and their sums.

use holdpoint_agent::usage::Spending;
use holdpoint_agent::{Price, Tokens, plain_name};
use holdpoint_protocol::usage::{DayUsage, Figures, Forecast, GatewayUsage, SessionUsage, UsageReport};
use holdpoint_protocol::{GatewayKey, Result, Session};
use jiff::civil::Date;
use rusqlite::types::{Type, Value};
use rusqlite::{Connection, OptionalExtension, Params, Row, params_from_iter};

use super::Store;
use crate::{Account, Tally, UsageRow, today};

/// Averages are taken over this many of the newest rows that have what they need.
const RECENT: u32 = 100;
const TITLE: &str = "(SELECT sessions.session ->> 'title' FROM sessions WHERE id = ledger.session) AS title";
const BY_RECENCY: &str = "max(day) DESC, (SELECT updated_at FROM sessions WHERE id = ledger.session) DESC";

impl Store {
    pub fn book(&self, account: &Account, changes: &[(Date, Tally)]) -> Result<()> {
        self.write(|db| changes.iter().try_for_each(|(day, tally)| add(db, account, *day, tally)))
    }

    /// Books a billed check unless its gateway has had `limit` of them that day.
    pub fn book_within(
        &self,
        limit: Option<u32>,
        account: &Account,
        day: Date,
        check: &Tally,
    ) -> Result<bool> {
        self.write(|db| {
            if let (Some(limit), false) = (limit, account.rehearsal)
                && billed_checks(db, account.gateway.as_deref().unwrap_or_default(), day)? >= limit
            {
                return Ok(false);
            }
            add(db, account, day, check).map(|()| true)
        })
    }

    /// Adds the tokens of a check that the meter has counted.
    pub fn record_built_in_check(
        &self,
        session: &Session,
        gateway: Option<&str>,
        model: &str,
        tokens: Tokens,
    ) -> Result<()> {
        let price = self.price(model)?.filter(|_| tokens != Tokens::default());
        let tally = Tally {
            built_in_estimated: price.map_or(0, |price| tokens.cost(price)),
            built_in_estimated_checks: price.is_some().into(),
            built_in_input_tokens: tokens.sent() as i64,
            built_in_output_tokens: tokens.output as i64,
            ..Tally::default()
        };
        self.book(&Account::new(session, gateway.map(Into::into)), &[(today(), tally)])
    }

    /// An empty `gateway` stands for the sessions that have none named.
    pub fn billed_checks_today(&self, gateway: &str) -> Result<u32> {
        self.read(|db| billed_checks(db, gateway, today()))
    }

    pub fn price(&self, model: &str) -> Result<Option<Price>> {
        let learned = self.read(|db| {
            let mut query = db.prepare_cached("SELECT price FROM prices WHERE model = ?")?;
            query.query_row([plain_name(model)], |row| row.get(0)).optional()
        })?;
        Ok(Price::of(model, learned))
    }

    pub fn learn_prices(&self, turn: &Spending) -> Result<()> {
        let mut priced =
            turn.iter().filter(|(_, spent)| !spent.guessed && spent.cost > 0 && spent.tokens.sent() > 0);
        self.write(|db| {
            priced.try_for_each(|(model, spent)| {
                let price = spent.cost as f64 / spent.tokens.weight_for(model);
                db.execute("REPLACE INTO prices VALUES (?, ?)", (plain_name(model), price)).map(drop)
            })
        })
    }

    /// What a check by Claude Code's classifier has lately cost, where that was measured.
    pub fn typical_fallback_check(&self) -> Result<Option<i64>> {
        let recent = self.read(|db| recent(db, "fallback_measured_checks"))?;
        Ok(recent.fallback_measured.checked_div(recent.fallback_measured_checks))
    }

    pub fn forecast(&self) -> Result<Forecast> {
        let per_session = format!(
            "SELECT avg(checks) FROM (
                 SELECT sum(server_checks + fallback_checks + built_in_checks) AS checks FROM ledger WHERE NOT rehearsal
                 GROUP BY session HAVING checks > 0 ORDER BY max(day) DESC LIMIT {RECENT})"
        );
        self.read(|db| {
            let checks = db.query_row(&per_session, [], |row| row.get(0))?;
            Ok(crate::tally::forecast(
                recent(db, "fallback_measured_checks")?,
                recent(db, "built_in_estimated_checks")?,
                checks,
            ))
        })
    }

    /// These are the only sums that include a rehearsal.
    pub fn session_figures(&self, session: &str) -> Result<Figures> {
        self.read(|db| sum(db, "ledger WHERE session = ?", [session])).map(Figures::from)
    }

    pub fn gateway_figures(&self, gateway: Option<&str>) -> Result<Figures> {
        let rows = "ledger WHERE NOT rehearsal AND gateway = ?";
        self.read(|db| sum(db, rows, [gateway.unwrap_or_default()])).map(Figures::from)
    }

    pub fn used_gateways(&self) -> Result<Vec<GatewayKey>> {
        let query = "SELECT DISTINCT gateway FROM ledger WHERE NOT rehearsal AND gateway != ''";
        self.read(|db| {
            db.prepare(query)?.query_map([], |row| row.get::<_, String>(0).map(Into::into))?.collect()
        })
    }

    pub fn usage_report(&self, since: Option<Date>) -> Result<UsageReport> {
        let since = since.map(|day| day.to_string()).unwrap_or_default();
        self.read(|db| {
            Ok(UsageReport {
                total: sum(db, "ledger WHERE NOT rehearsal AND day >= ?", [&since])?.into(),
                days: grouped(db, &since, "day", "day", |row| {
                    Ok(DayUsage { day: day(row)?, figures: figures(row)? })
                })?,
                gateways: grouped(db, &since, "gateway", "gateway", |row| {
                    Ok(GatewayUsage { gateway: gateway(row)?, figures: figures(row)? })
                })?,
                sessions: grouped(db, &since, "session", BY_RECENCY, session_usage)?,
            })
        })
    }

    pub fn usage_rows(&self, since: Option<Date>) -> Result<Vec<UsageRow>> {
        let since = since.map(|day| day.to_string()).unwrap_or_default();
        let key = "day, gateway, session";
        self.read(|db| {
            grouped(db, &since, key, key, |row| {
                Ok(UsageRow { day: day(row)?, gateway: gateway(row)?, usage: session_usage(row)? })
            })
        })
    }
}

fn each_column(pattern: impl Fn(&str) -> String) -> String {
    Tally::COLUMNS.iter().map(|column| pattern(column)).collect::<Vec<_>>().join(", ")
}

fn sums() -> String {
    each_column(|column| format!("coalesce(sum({column}), 0) AS {column}"))
}

fn add(db: &Connection, account: &Account, day: Date, tally: &Tally) -> rusqlite::Result<()> {
    let statement = format!(
        "INSERT INTO ledger (day, gateway, session, rehearsal, {}) VALUES (?, ?, ?, ?, {}) ON CONFLICT DO UPDATE SET {}",
        each_column(str::to_owned),
        each_column(|_| "?".to_owned()),
        each_column(|column| format!("{column} = {column} + excluded.{column}")),
    );
    let key =
        [day.to_string(), account.gateway.clone().unwrap_or_default().into(), account.session.to_string()]
            .map(Value::Text);
    let numbers = [account.rehearsal.into()].into_iter().chain(tally.values()).map(Value::Integer);
    db.prepare_cached(&statement)?.execute(params_from_iter(key.into_iter().chain(numbers))).map(drop)
}

fn billed_checks(db: &Connection, gateway: &str, day: Date) -> rusqlite::Result<u32> {
    let rows = "ledger WHERE NOT rehearsal AND day = ? AND gateway = ?";
    let tally = sum(db, rows, (day.to_string(), gateway))?;
    Ok((tally.fallback_checks + tally.built_in_checks).try_into().unwrap_or(u32::MAX))
}

fn recent(db: &Connection, having: &str) -> rusqlite::Result<Tally> {
    sum(
        db,
        &format!(
            "(SELECT * FROM ledger WHERE NOT rehearsal AND {having} > 0 ORDER BY day DESC LIMIT {RECENT})"
        ),
        [],
    )
}

fn sum(db: &Connection, rows: &str, parameters: impl Params) -> rusqlite::Result<Tally> {
    db.prepare_cached(&format!("SELECT {} FROM {rows}", sums()))?.query_row(parameters, tally)
}

fn grouped<T>(
    db: &Connection,
    since: &str,
    key: &str,
    order: &str,
    read: impl Fn(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    // Taking back can leave a row with nothing in it.
    let (sums, columns) = (sums(), each_column(str::to_owned));
    let query = format!(
        "SELECT {key}, {TITLE}, {sums} FROM ledger WHERE NOT rehearsal AND day >= ? GROUP BY {key} HAVING max(max({columns})) > 0 ORDER BY {order}"
    );
    db.prepare(&query)?.query_map([since], read)?.collect()
}

fn tally(row: &Row) -> rusqlite::Result<Tally> {
    Tally::read(|column| row.get(column))
}

fn figures(row: &Row) -> rusqlite::Result<Figures> {
    tally(row).map(Figures::from)
}

fn day(row: &Row) -> rusqlite::Result<Date> {
    let day = row.get::<_, String>("day")?.parse::<Date>();
    day.map_err(|error| rusqlite::Error::FromSqlConversionFailure(0, Type::Text, error.into()))
}

fn gateway(row: &Row) -> rusqlite::Result<Option<GatewayKey>> {
    Ok(Some(row.get::<_, String>("gateway")?).filter(|gateway| !gateway.is_empty()).map(Into::into))
}

fn session_usage(row: &Row) -> rusqlite::Result<SessionUsage> {
    Ok(SessionUsage {
        session: row.get::<_, String>("session")?.into(),
        title: row.get("title")?,
        figures: figures(row)?,
    })
}
