//! Opens a span with one checkpoint and closes it with another, and tells what the last turn changed.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::checkout::Checkout;
use crate::records::{self, Kind, SessionCheckpoints, Span, Status};
use crate::scan::{Moment, ScanResult};
use crate::state::{self, Change, Reason, State};

/// Why a span begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Beginning {
    Turn,
    /// A message has reached the model in the middle of its turn.
    Steer,
    /// The turn is over, but tasks that it started still run.
    Background,
}

impl SessionCheckpoints {
    /// `message` is the position of the user's latest message. The turn waits for this until the `deadline`.
    pub fn begin(
        &self,
        checkout: &Checkout,
        beginning: Beginning,
        message: u32,
        deadline: Instant,
    ) -> io::Result<()> {
        self.store.change(|| {
            // The new span is recorded even if the one before it cannot be closed.
            let _ = self.close_abandoned(checkout);
            self.forget_edits()?;
            let last = self.spans().next();
            let kind = match beginning {
                Beginning::Background => Kind::Background,
                Beginning::Turn if last.as_ref().is_none_or(|last| last.message != message) => Kind::Turn,
                Beginning::Turn | Beginning::Steer => Kind::Continuation,
            };
            let mut span = Span {
                number: last.map_or(0, |last| last.number + 1),
                message,
                is_uncertain: kind == Kind::Background,
                kind,
                status: Status::Lost,
                root: checkout.root.clone(),
                head: checkout.head(),
                changes: Vec::new(),
            };
            self.save_span(&span)?;
            let path = self.checkpoint_path(&checkout.root);
            let previous = || records::read(&path).or_else(|| self.latest_of_any_session(&checkout.root));
            let taken = self.store.take(checkout, Moment::Beginning(deadline), previous)?;
            self.write(&path, &taken.checkpoint)?;
            span.status = if taken.is_late { Status::Lost } else { Status::Open };
            self.save_span(&span)
        })
    }

    /// Closes the turn's span. `is_shared` says that another session worked in the checkout meanwhile.
    pub fn end(&self, checkout: &Checkout, asked_model: bool, is_shared: bool) -> io::Result<()> {
        self.store.change(|| {
            let Some(mut span) = self.open_span() else { return Ok(()) };
            span.is_uncertain |= is_shared;
            self.close(checkout, span, asked_model)
        })
    }

    /// Call this before an edit tool runs. It covers a file that git ignores, or that lies outside the checkout.
    pub fn note_edit(&self, file: &Path) -> io::Result<()> {
        let is_gits_own = |path: &PathBuf| path.iter().any(|name| name.eq_ignore_ascii_case(".git"));
        let Some(path) = state::real_path(file).filter(|path| !is_gits_own(path)) else { return Ok(()) };
        let (_hold, record) = (self.store.hold()?, self.edit_path(&path));
        if record.exists() {
            return Ok(());
        }
        let before = self.read_and_keep(&path)?;
        if before.is_folder() {
            return Ok(());
        }
        self.write(&record, &Change { path, before, after: State::Missing })
    }

    /// Returns the files and links in the checkout that the last turn changed, or none if that is unknown. For a
    /// turn under way it looks at the files as they are now.
    pub fn last_turn(&self, checkout: &Checkout) -> io::Result<Option<Vec<Change>>> {
        let _hold = self.store.hold()?;
        let mut changes = BTreeMap::<PathBuf, Change>::new();
        let spans =
            self.spans().filter(|span| !matches!(span.kind, Kind::Rewind { .. } | Kind::LocalCommand));
        let mut is_known = false;
        for span in spans.skip_while(|span| span.kind == Kind::Background) {
            let span = self.up_to_now(checkout, span)?;
            if span.status == Status::Lost || span.root != checkout.root {
                return Ok(None);
            }
            is_known = true;
            for earlier in span.changes {
                let after = changes.remove(&earlier.path).map_or(earlier.after, |later| later.after);
                changes.insert(earlier.path.clone(), Change { after, ..earlier });
            }
            if span.kind == Kind::Turn {
                break;
            }
        }
        let without_folder = |state: State| if state.is_folder() { State::Missing } else { state };
        let is_hidden =
            |state: &State| matches!(state.why_not_kept(), Some(Reason::Ignored | Reason::Repository));
        let files = changes
            .into_values()
            .map(|it| Change { before: without_folder(it.before), after: without_folder(it.after), ..it })
            .filter(|it| it.before != it.after && !is_hidden(&it.before) && !is_hidden(&it.after))
            .filter(|it| it.path.starts_with(&checkout.root));
        Ok(is_known.then(|| files.collect()))
    }

    pub(crate) fn read_and_keep(&self, path: &Path) -> io::Result<State> {
        State::read(path, self.store.limits.file, |bytes| self.store.put(bytes))
    }

    fn open_span(&self) -> Option<Span> {
        self.spans().next().filter(|span| span.status == Status::Open)
    }

    /// Closes a span that a kill left open, or one of background tasks. The user may have worked in it too.
    pub(crate) fn close_abandoned(&self, checkout: &Checkout) -> io::Result<()> {
        let Some(span) = self.open_span() else { return Ok(()) };
        if matches!(span.kind, Kind::Rewind { .. }) {
            return self.save_span(&self.settle_rewind(span)?);
        }
        self.close(checkout, Span { is_uncertain: true, ..span }, true)
    }

    fn close(&self, checkout: &Checkout, mut span: Span, asked_model: bool) -> io::Result<()> {
        let outcome = self.find_changes(checkout, &mut span);
        if span.kind == Kind::Turn && span.status == Status::Closed && !asked_model && span.changes.is_empty()
        {
            span.kind = Kind::LocalCommand;
        }
        self.save_span(&span)?;
        outcome.and(self.forget_edits())
    }

    /// Gives a span that is still open the changes that it has so far, and stores nothing.
    pub(crate) fn up_to_now(&self, checkout: &Checkout, mut span: Span) -> io::Result<Span> {
        if span.status != Status::Open {
            return Ok(span);
        }
        if matches!(span.kind, Kind::Rewind { .. }) {
            return self.settle_rewind(span);
        }
        span.is_uncertain = true;
        self.find_changes(checkout, &mut span).map(|()| span)
    }

    /// Takes a second checkpoint, of which only the changes are kept. If that fails, or the first one is gone, the
    /// span is lost.
    fn find_changes(&self, checkout: &Checkout, span: &mut Span) -> io::Result<()> {
        span.status = Status::Lost;
        let checkout = Checkout { root: span.root.clone(), ..checkout.clone() };
        let first = || records::read(&self.checkpoint_path(&span.root));
        let ScanResult { checkpoint, previous, .. } = self.store.take(&checkout, Moment::End, first)?;
        let Some(first) = previous else { return Ok(()) };
        let changes =
            first.changes_until(&checkpoint).into_iter().map(|change| (change.path.clone(), change));
        let mut changes = BTreeMap::from_iter(changes);
        for Change { path, before, .. } in self.edit_paths().filter_map(|path| records::read(&path)) {
            let before = first.state_at(&path).cloned().unwrap_or(before);
            let after = self.read_and_keep(&path)?;
            if before != after {
                changes.insert(path.clone(), Change { path, before, after });
            }
        }
        (span.status, span.changes) = (Status::Closed, changes.into_values().collect());
        Ok(())
    }

    fn forget_edits(&self) -> io::Result<()> {
        self.edit_paths().try_for_each(|path| self.remove(&path))
    }
}
