//! The calls that the hub answers, by feature. `core/src/hub/dispatch.rs` says which feature answers each.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::PathBuf;

use crate::changes::{Folders, Unsaved};
use crate::doctor::{CheckPlan, DoctorResult, DoctorTarget, RemainingBlockers, Remedy};
use crate::history::{Anchor, Page, QueuePreview, SearchResults, SentMessage};
use crate::pull_request::{
    Description, MergeChoice, MergeEnd, MergePlan, PullRequestDetails, PullRequestPlan, PullRequestTarget,
    PullRequestWork,
};
use crate::repository_commands::RepositoryCommands;
use crate::review::{
    ChangedLines, FileAction, FileReview, MergeOutcome, Operation, Review, ReviewFile, ReviewNotes, Scope,
    TurnSummary, WorktreeOptions,
};
use crate::rewind::{RewindChoice, RewindPlan, Rewound};
use crate::settings::{
    AdminPolicy, Appearance, BuiltInClassifier, ClassifierChoice, EffectiveValues, FallbackClassifier,
    InstalledClaude, Keep, ProfileForm, ServerChecks, SettingChange, SettingsView, ShareableValue,
    SharedProfile, Variable,
};
use crate::terminal::{TerminalOutput, TerminalProgram, TerminalSize};
use crate::usage::{CheckCost, DailyLimit, Figures, UsageReport};
use crate::{
    Abilities, Fault, GatewayKey, Image, Intent, McpCommand, McpServer, Message, MessageId, Permissions,
    Problem, Rule, SessionId, SessionView, Snapshot, Summary,
};

super::calls! {
    // Sessions

    GetSnapshot => "snapshot" {} -> Snapshot;
    /// A snapshot that holds only the session that a window opens with.
    GetFirstScreen => "first_screen" {} -> Snapshot;
    /// One session at a glance, for a client that follows no events.
    GetSummary => "summary" { session: SessionId } -> Summary;
    /// With no `profile`, the folder's own applies. One that is named, or "" for none, becomes the folder's.
    NewSession => "new_session" { folder: PathBuf, profile: Option<String>, worktree: bool } -> SessionView;
    NewWorktreeSession => "new_worktree_session" { folder: PathBuf, profile: Option<String>, wish: WorktreeOptions } -> SessionView;
    /// Starts a new session, with the folder's own profile unless one is named.
    OpenFolder => "open_folder" { folder: PathBuf, profile: Option<String> } -> SessionView;
    /// Like `open_folder`, for a session that runs with these variables and not with the service's.
    OpenFromShell => "open_from_shell" { folder: PathBuf, profile: Option<String>, variables: BTreeMap<String, String>, login: bool, #[ts(optional)] worktree: Option<WorktreeOptions> } -> SessionView;
    /// Comes before a message from a shell. It fails if the session runs with other routing variables.
    UseShell => "use_shell" { session: SessionId, variables: BTreeMap<String, String> } -> ();
    /// A local window's variables, for the sessions that have none yet.
    SetDefaultShell => "set_default_shell" { variables: BTreeMap<String, String> } -> ();
    NewRehearsal => "new_rehearsal" { fault: Fault } -> SessionView;
    DeleteSession => "delete_session" { session: SessionId } -> ();
    Fork => "fork" { session: SessionId } -> SessionView;
    /// Forks the conversation as it was before this message, which becomes the fork's draft.
    ForkBefore => "fork_before" { session: SessionId, message: MessageId } -> SessionView;
    RenameSession => "rename_session" { session: SessionId, title: String } -> ();
    PinSession => "pin_session" { session: SessionId, pinned: bool } -> ();
    ArchiveSession => "archive_session" { session: SessionId, archived: bool } -> ();
    MoveSession => "move_session" { session: SessionId, folder: PathBuf } -> ();
    ListFolders => "list_folders" { folder: PathBuf } -> Folders;
    /// The shell command that continues the session in a terminal.
    GetTerminalCommand => "terminal_command" { session: SessionId } -> String;
    /// Stores one piece of a file, given in Base64, and answers with the attachment's path. `id` is a UUID that
    /// the sender chose. For a folder, each `name` starts with the folder's name. It is safe to repeat.
    StoreAttachment => "store_attachment" { session: SessionId, id: String, name: String, offset: u64, data: String } -> PathBuf;

    // What is stored of a session

    GetEntries => "entries" { session: SessionId, parent: Option<String>, anchor: Anchor, limit: u32 } -> Page;
    GetDraft => "draft" { session: SessionId } -> Message;
    /// With no `images`, the draft keeps those that it has.
    SetDraft => "set_draft" { session: SessionId, text: String, images: Option<Vec<Image>> } -> ();
    /// What the user has typed into a session's other fields, such as half an answer. Only the window reads the values.
    GetUnsentInput => "unsent_input" { session: SessionId } -> BTreeMap<String, String>;
    SetUnsentInput => "set_unsent_input" { session: SessionId, fields: BTreeMap<String, String> } -> ();
    GetQueue => "queue" { session: SessionId } -> Vec<Message>;
    /// The queue without its images and long texts.
    GetQueuePreviews => "queue_previews" { session: SessionId } -> Vec<QueuePreview>;
    GetQueuedMessage => "queued_message" { session: SessionId, id: MessageId } -> Message;
    /// The newest prompt comes first.
    GetPromptHistory => "prompt_history" { session: SessionId } -> Vec<String>;
    ExportMarkdown => "export_markdown" { session: SessionId } -> String;
    /// The newest 1,000 entries that hold this text.
    FindInSession => "find_in_session" { session: SessionId, text: String } -> Vec<u32>;
    Search => "search" { words: String, limit: u32 } -> SearchResults;

    // A running session

    /// It is safe to repeat, because a message's id, a UUID, counts once. With `steer`, a running turn gets the
    /// message at its next step.
    SendMessage => "send_message" { session: SessionId, message: Message, steer: Option<bool> } -> ();
    Tell => "tell" { session: SessionId, intent: Intent } -> ();
    /// Stops the turn, the background tasks and the schedules, and answers once none of them runs.
    StopSession => "stop_session" { session: SessionId } -> ();
    /// The commands and models that Claude Code last reported. This starts no process.
    GetAbilities => "abilities" { session: SessionId } -> Abilities;
    SuggestFiles => "suggest_files" { session: SessionId, query: String } -> Vec<String>;
    /// `/btw`: neither the question nor its answer joins the conversation.
    AskAside => "ask_aside" { session: SessionId, question: String } -> String;
    /// The end of what a background task or a running call has printed, by the id of either.
    GetRunningOutput => "running_output" { session: SessionId, id: String } -> String;
    GetMcpServers => "mcp_servers" { session: SessionId } -> Vec<McpServer>;
    /// Answers with the page to sign in on, if one is needed.
    ControlMcpServer => "order_mcp" { session: SessionId, server: String, order: McpCommand } -> Option<String>;
    GetPermissions => "permissions" { session: SessionId } -> Permissions;
    RemoveRule => "remove_rule" { session: SessionId, rule: Rule } -> ();

    // Rewind

    /// What a rewind to before this message would do to the files.
    PlanRewind => "plan_rewind" { session: SessionId, message: MessageId } -> RewindPlan;
    /// Rewinds the files of a plan, unless they have changed since, and with `conversation` that too.
    RewindFiles => "rewind" { session: SessionId, message: MessageId, files: RewindChoice, conversation: bool } -> Rewound;
    /// Takes back the latest rewind. A file that has changed since stays as it is, and is named.
    UndoRewind => "undo_rewind" { session: SessionId } -> ();
    /// The user's messages that are not rewound yet, newest first.
    GetSentMessages => "sent_messages" { session: SessionId } -> Vec<SentMessage>;
    /// Answers with the message, so that the user can edit it and send it again.
    RewindConversation => "rewind_conversation" { session: SessionId, message: MessageId } -> Message;

    // Review

    GetReview => "review" { session: SessionId, scope: Scope } -> Review;
    /// For a session with a worktree these are the lines of its branch, and for any other those of its last turn.
    GetChangedLines => "changed_lines" { session: SessionId } -> ChangedLines;
    GetFileReview => "review_file" { session: SessionId, scope: Scope, file: ReviewFile, #[ts(optional)] first_lines: Option<usize> } -> FileReview;
    GetWholeText => "whole_text" { session: SessionId, scope: Scope, file: ReviewFile } -> String;
    GetReviewNotes => "review_notes" { session: SessionId } -> ReviewNotes;
    SetReviewNotes => "set_review_notes" { session: SessionId, notes: ReviewNotes } -> ();
    /// Acts on whole files, or on the hunk with this index in the only file.
    ActOnFiles => "act_on_files" { session: SessionId, action: FileAction, files: Vec<ReviewFile>, hunk: Option<usize> } -> ();
    UndoDiscard => "undo_discard" { session: SessionId } -> ();
    /// Commits what is staged, unless that has changed since `version`, which is the listing's `stagedVersion`.
    /// It fails with `conflict_markers` if a staged file has some, unless the user has allowed them.
    Commit => "commit" { session: SessionId, message: String, version: String, #[serde(default)] allow_markers: bool } -> ();
    /// Like `commit`, with the message that git has prepared. The operation then goes on.
    FinishOperation => "finish_operation" { session: SessionId, operation: Operation, version: String, allow_markers: bool } -> ();
    AbortOperation => "abort_operation" { session: SessionId, operation: Operation, version: String } -> ();
    Push => "push" { session: SessionId, commit: String } -> ();
    /// Like `commit`, and then pushes that commit. If only the push fails, it answers with the reason.
    CommitAndPush => "commit_and_push" { session: SessionId, message: String, version: String, allow_markers: bool } -> Option<Problem>;
    /// The forge's own form for a new pull request.
    GetPullRequestPage => "pull_request_page" { session: SessionId } -> String;
    /// The whole path of a file that a card, a reply or a diff names, if there is such a file.
    FindFile => "find_file" { session: SessionId, path: PathBuf } -> Option<PathBuf>;
    /// The summaries of the turns that end at or after the entry `from`.
    GetTurnSummaries => "turn_summaries" { session: SessionId, from: u32 } -> Vec<TurnSummary>;

    // Pull requests

    /// Like `draft_pull_request`, it sends one model request, which counts toward the session's cost.
    DraftCommitMessage => "draft_commit_message" { session: SessionId } -> String;
    DraftPullRequest => "draft_pull_request" { session: SessionId, base: String } -> Description;
    PlanPullRequest => "plan_pull_request" { session: SessionId } -> PullRequestPlan;
    /// `commit` is the branch's last one as the user saw it. It is pushed first.
    CreatePullRequest => "create_pull_request" { session: SessionId, commit: String, target: PullRequestTarget, description: Description } -> ();
    /// Returns the details as they were last read. This asks no forge.
    GetPullRequestDetails => "pull_request_details" { session: SessionId } -> PullRequestDetails;
    /// Reads the session's pull request, or looks for one. Without `force`, one that was just read is left alone.
    RefreshPullRequest => "refresh_pull_request" { session: SessionId, force: bool } -> ();
    /// Sends the session a message, in `language`, that quotes what the forge has about this work.
    HandOverPullRequestWork => "hand_over_pull_request_work" { session: SessionId, work: PullRequestWork, language: String } -> ();
    PlanMerge => "plan_merge" { session: SessionId } -> MergePlan;
    /// A pull request that is merged already is only archived.
    MergeAndArchive => "merge_and_archive" { session: SessionId, choice: MergeChoice } -> MergeEnd;

    // Worktrees

    /// There are none in a folder that is not trusted or is no repository.
    GetBranches => "branches" { folder: PathBuf } -> Vec<String>;
    /// Changes the choices for a worktree that is still to be made. With none, the session does without one.
    SetWorktreeOptions => "set_worktree_options" { session: SessionId, options: Option<WorktreeOptions> } -> ();
    /// Renames the branch that the session's worktree is on.
    RenameBranch => "rename_branch" { session: SessionId, name: String } -> ();
    /// `commit` is the branch's last one as the user saw it.
    MergeIntoBase => "merge_home" { session: SessionId, base: String, commit: String } -> MergeOutcome;
    GetUnsavedWork => "unsaved_work" { session: SessionId } -> Unsaved;
    /// `discard` is what the user saw and agreed to lose. The session moves to the repository's own checkout.
    RemoveWorktree => "remove_worktree" { session: SessionId, discard: Unsaved } -> ();

    // A repository's own commands

    GetRepositoryCommands => "repository_commands" { session: SessionId } -> RepositoryCommands;
    /// Stores the user's yes to the command with this version, unless its file has changed since.
    AcceptCommand => "accept_command" { session: SessionId, version: String } -> ();
    RetrySetup => "retry_setup" { session: SessionId } -> ();
    /// Stops the set-up, or declines it or the offer to write one.
    SkipSetup => "skip_setup" { session: SessionId } -> ();
    /// Writes `.holdpoint.json` into the main checkout, and runs its set-up.
    WriteSetupFile => "write_setup_file" { session: SessionId, command: String } -> ();
    /// Says whether the worktree is removed without its teardown.
    SkipTeardown => "skip_teardown" { session: SessionId, skip: bool } -> ();
    StartServer => "start_server" { session: SessionId, name: String } -> ();
    /// Answers once all of its processes are gone.
    StopServer => "stop_server" { session: SessionId, name: String } -> ();
    GetServerLog => "server_log" { session: SessionId, name: String } -> String;

    // Settings

    /// Answers with the defaults if the config is broken, because the window has to open to say so.
    GetAppearance => "appearance" {} -> Appearance;
    GetFolderProfile => "folder_profile" { folder: PathBuf } -> Option<String>;
    GetProfileNames => "profile_names" {} -> Vec<String>;
    GetSettingsView => "settings_view" {} -> SettingsView;
    GetInstalledClaude => "installed_claude" {} -> InstalledClaude;
    GetEffectiveValues => "effective_values" { folder: Option<PathBuf>, profile: Option<String> } -> EffectiveValues;
    GetServerChecks => "server_checks" {} -> ServerChecks;
    ParseVariables => "parse_variables" { text: String } -> Vec<Variable>;
    /// Names the keys of pasted settings that are no variables, and so are not taken.
    GetPastedSettings => "pasted_settings" { text: String } -> Vec<String>;
    IsSensitive => "is_sensitive" { name: String, value: String } -> bool;
    ChangeSetting => "change_setting" { change: SettingChange } -> ();
    SaveVariables => "save_variables" { profile: Option<String>, set: Vec<Variable>, remove: Vec<String>, keep: Keep } -> ();
    SaveProfile => "save_profile" { previous: Option<String>, form: ProfileForm, keep: Keep } -> ();
    /// Saves what differs from `shown`, and keeps what was changed in the file since that was read.
    EditProfile => "edit_profile" { shown: ProfileForm, form: ProfileForm, keep: Keep } -> ();
    /// What the admin's managed config sets, and where telemetry goes.
    GetAdminPolicy => "oversight" {} -> AdminPolicy;
    ShareProfile => "share_profile" { name: String, ticked: Option<Vec<ShareableValue>> } -> String;
    /// The values of a profile that are shared only if they are ticked.
    GetShareableValues => "shareable_values" { name: String } -> Vec<ShareableValue>;
    /// `name` is the name of the file that holds `text`.
    ReadSharedProfile => "read_shared_profile" { name: String, text: String } -> SharedProfile;
    ImportProfile => "import_profile" { form: ProfileForm, env: Vec<Variable>, keep: Keep } -> ();

    // The built-in classifier

    GetClassifierSettings => "classifier_settings" {} -> ClassifierChoice;
    ChooseClassifier => "choose_classifier" { classifier: FallbackClassifier } -> ();
    SetBuiltInOptions => "set_built_in_options" { options: BuiltInClassifier } -> ();
    /// Why this session cannot use the built-in classifier, if it cannot.
    GetBuiltInObstacle => "built_in_obstacle" { session: SessionId } -> Option<Problem>;
    /// Chooses it from a session's notice. In a rehearsal this changes only the rehearsal's own config.
    ChooseBuiltIn => "choose_built_in" { session: SessionId } -> ();

    // The doctor

    PlanCheck => "plan_check" { target: DoctorTarget } -> CheckPlan;
    /// Sends billed requests. `run` comes back in each `doctor` event.
    CheckGateway => "check_gateway" { target: DoctorTarget, run: String } -> DoctorResult;
    RestoreServerChecks => "restore_server_checks" { target: DoctorTarget, remedies: Vec<Remedy> } -> RemainingBlockers;

    // Usage

    /// Covers the last `days` days, today included, or all days.
    GetUsage => "usage" { days: Option<NonZeroU16> } -> UsageReport;
    GetUsageCsv => "usage_csv" { days: Option<NonZeroU16> } -> String;
    GetSessionUsage => "session_usage" { session: SessionId } -> Figures;
    /// Whether the session has turns that the ledger knows nothing of.
    RanInTerminal => "ran_in_terminal" { session: SessionId } -> bool;
    /// What one billed check would cost, for the notice.
    GetCheckCost => "check_cost" { session: SessionId, built_in: bool } -> CheckCost;
    /// Lists every gateway that has a limit or a profile, or has been used.
    GetDailyLimits => "daily_limits" {} -> Vec<DailyLimit>;
    SetDailyLimit => "set_daily_limit" { gateway: GatewayKey, limit: Option<u32> } -> ();

    // Terminal panes

    /// Answers with the terminal's id. A shell or an editor that still runs is taken up again.
    OpenTerminal => "open_terminal" { session: SessionId, program: TerminalProgram, size: TerminalSize } -> String;
    /// Waits until there is output past `from`, or the program has ended.
    ReadTerminal => "read_terminal" { terminal: String, from: u64 } -> TerminalOutput;
    /// `data` is in Base64.
    WriteTerminal => "write_terminal" { terminal: String, data: String } -> ();
    ResizeTerminal => "resize_terminal" { terminal: String, size: TerminalSize } -> ();
    CloseTerminal => "close_terminal" { terminal: String } -> ();
}

/// The largest file that [`StoreAttachment`] takes.
pub const ATTACHMENT_LIMIT_MIB: u64 = 512;
