//! The codes of problems. In JSON and in logs they are in snake case, and never change.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, strum::AsRefStr, strum::EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[rustfmt::skip]
pub enum Code {
    ApiError, ApiUnreachable, AskGone, BadCall, BadFlag, BadHeader, BadInput, BadPaste, BadSetting, BadUrl, BadVariable,
    ClassifierBusy, ClassifierCut, ClassifierEvalDeclined, ClassifierEvalStopped, ClassifierGone,
    ClassifierMalformed, ClassifierPolicy, ClassifierUnanswered, ModelClientFailed,
    ClassifierRefused, ClassifierRulesTooLong, ClassifierTimeout, ClaudeCrashed,
    ClaudeMissing, ClaudeNotExecutable, ClaudeNotStarted, ClaudeRefused, ClaudeTooOld, ClaudeUnresponsive,
    ClaudeUnusable, ConfigBroken, ConfigFull, ConfigNotSaved, ConfigTooLarge, ConfigTooNew,
    ConfigUnreadable, ConfigUnwatched, CsvFailed, DailyLimit, DataReadOnly, DatabaseBusy, DatabaseDamaged,
    DatabaseFailed, DatabaseSetAside, DatabaseTooNew, DiskFull, DropTooLarge, DropUnreadable, EmptyTitle,
    FallbackRefused, FlagRefused, CallTooLarge, ClientRefused, HostLacksHoldpoint, HostName, LinkLost,
    OtherVariables, ServiceFailed, ServiceStopped, ServiceTooOld, ServiceTooNew, SshFailed, SshRefused,
    BadProfileFile, BilledChecksForbidden, BudgetSpent, BudgetUnknown, ManagedConfigBroken, SettingLocked,
    BranchName, ChangedSince, ConflictMarkers, EditorFailed, FileMissing, GitRefused, NoBase, NoRemote, NotDiscarded,
    AttachmentFailed, AttachmentTooLarge, CommandFailed, CommandRunning, MessageGone, TerminalFailed, TerminalGone,
    DataGone,
    DraftFailed, ForgeProgramMissing, ForgeRateLimit, ForgeRefused, ForgeSignedOut, ForgeUnreachable, NoPullRequest,
    CommandNotAccepted, PortTaken,
    FolderMissing, FolderName, FolderUntrusted, GateBypassed, GatewayCertificate, GatewayCredentialCommand,
    GatewayProvider, GatewayProxy, GatewaySignIn, GatewayTimeout, GatewayTls, GatewayUnreachable,
    GatewayUrl, GitFailed, GitMissing, GitSlow, HomeUnwritable, HookRefused, ImageType, ImagesTooLarge,
    KeyringAbsent, KeyringFailed, KeyringLocked, LockFailed, LoginShell, MessageEmpty, MessageTooLong,
    ModelRefused, NeedsVerbose, NoAutoMode, NoBrowser, NoCommit, NoDisplay, NoHome, NoPrompt, NoRepository,
    NoRewind, NoSample, NoSession, NoSuchConversation, NoThreads, NoVerdicts, NoWindow, NoWindowProgram,
    NoWorktree, NotAWebLink, NotQueued, NotSaved, NoticeOpen, PasteTooLarge, ProfileCredentials,
    ProfileExists, ProfileName, ProfileOverruled, ProfileUrl, ProtocolGarbled, ProtocolLineTooLong,
    QueueFull, RehearsalFailed, RehearsalNotForked, RehearsalStaysHere, RewindCopies, RewindFailed,
    RewindMoved, SandboxUnavailable, CheckpointFailed, SearchTooLong, SecretMissing, ServerChecksBlocked, ServerChecksOff, SessionBusy,
    SessionInUse, SessionNotRunning, SessionPanicked, SignedOut, StdinUnreadable, StdoutUnwritable,
    TranscriptDamaged, TranscriptTooLarge, TranscriptUnreadable, TranscriptsUnwatched, TurnFailed,
    Unauthorized, UndoIncomplete, UnknownProfile, UntrustedFolder, WindowNotAnswering, WorktreeInUse,
    WorktreeUnsaved, WorktreeUnusable, WrongAnswer,
    /// This is a code that another version of Holdpoint has stored.
    #[serde(untagged)]
    #[strum(default, transparent)]
    Other(String),
}

impl Code {
    pub fn as_str(&self) -> &str {
        self.as_ref()
    }
}

impl Deref for Code {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_ref()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self)
    }
}

impl PartialEq<&str> for Code {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}
