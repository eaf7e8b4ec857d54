//! Which feature answers each call. The calls are declared in `protocol/src/calls/hub.rs`.

use holdpoint_protocol::SessionView;
use holdpoint_protocol::settings::is_sensitive;
use holdpoint_settings::{parse_variables, pasted_settings};
use jiff::Timestamp;

use super::Hub;
use crate::hosting::last_abilities;

holdpoint_protocol::handle! {
    hub: Hub;

    // Sessions
    GetSnapshot {} => hub.list.snapshot(),
    GetFirstScreen {} => hub.list.first_screen(),
    GetSummary { session } => hub.list.summary(&session),
    NewSession { folder, profile, worktree } => hub.sessions.create(&folder, profile, worktree).await.map(SessionView::from),
    NewWorktreeSession { folder, profile, wish } => hub.sessions.create_in_worktree(&folder, profile, wish).await.map(SessionView::from),
    OpenFolder { folder, profile } => hub.sessions.open_folder(&folder, profile).await.map(SessionView::from),
    OpenFromShell { folder, profile, variables, login, worktree } => hub.sessions.open_from_shell(&folder, profile, variables.into_iter().collect(), login, worktree).await.map(SessionView::from),
    UseShell { session, variables } => hub.sessions.use_shell(&session, variables.into_iter().collect()).await,
    SetDefaultShell { variables } => {
        hub.settings.replace_shell(variables.into_iter().collect());
        Ok(())
    },
    NewRehearsal { fault } => hub.sessions.create_rehearsal(fault).await.map(SessionView::from),
    DeleteSession { session } => hub.deletions.delete(&session).await,
    Fork { session } => hub.forks.fork(&session).await.map(SessionView::from),
    ForkBefore { session, message } => hub.conversation_rewind.fork_before(&session, &message).await.map(SessionView::from),
    RenameSession { session, title } => hub.history.rename(&session, &title),
    PinSession { session, pinned } => hub.history.pin(&session, pinned),
    ArchiveSession { session, archived } => hub.history.archive(&session, archived).await,
    MoveSession { session, folder } => hub.folders.move_session(&session, &folder).await,
    ListFolders { folder } => hub.folders.list_folders(&folder).await,
    GetTerminalCommand { session } => hub.history.terminal_command(&session).await,
    StoreAttachment { session, id, name, offset, data } => hub.attachments.store(&session, &id, name, offset, data).await,

    // What is stored of a session
    GetEntries { session, parent, anchor, limit } => hub.store.entries(&session, parent.as_deref(), anchor, limit),
    GetDraft { session } => hub.store.draft(&session),
    SetDraft { session, text, images } => hub.store.set_draft(&session, &text, images.as_deref()),
    GetUnsentInput { session } => hub.store.unsent_input(&session),
    SetUnsentInput { session, fields } => hub.store.set_unsent_input(&session, &fields),
    GetQueue { session } => hub.store.queue(&session),
    GetQueuePreviews { session } => hub.store.queue_previews(&session),
    GetQueuedMessage { session, id } => hub.store.queued_message(&session, &id),
    GetPromptHistory { session } => hub.history.prompts(session).await,
    ExportMarkdown { session } => hub.history.export_markdown(session).await,
    FindInSession { session, text } => hub.history.find_in_session(session, text).await,
    Search { words, limit } => hub.history.search(words, limit).await,

    // A running session
    SendMessage { session, message, steer } => hub.tasks.send_message(&session, message, steer == Some(true)).await,
    Tell { session, intent } => hub.tasks.tell(&session, intent).await,
    StopSession { session } => {
        hub.commands.stop_all_of(&session).await;
        hub.tasks.stop(&session).await
    },
    GetAbilities { session } => last_abilities(&hub.store, &session),
    SuggestFiles { session, query } => hub.controls.suggest_files(&session, query).await,
    AskAside { session, question } => hub.controls.ask_aside(&session, question).await,
    GetRunningOutput { session, id } => hub.controls.running_output(&session, id).await,
    GetMcpServers { session } => hub.controls.mcp_servers(&session).await,
    ControlMcpServer { session, server, order } => hub.controls.control_mcp_server(&session, server, order).await,
    GetPermissions { session } => hub.permissions.in_force(&session).await,
    RemoveRule { session, rule } => hub.permissions.remove(&session, rule).await,

    // Rewind
    PlanRewind { session, message } => hub.file_rewind.plan(&session, &message).await,
    RewindFiles { session, message, files, conversation } =>
        hub.rewinds.rewind(&session, &message, files, conversation).await,
    UndoRewind { session } => hub.rewinds.undo(&session).await,
    GetSentMessages { session } => hub.conversation_rewind.sent_messages(session).await,
    RewindConversation { session, message } => hub.conversation_rewind.rewind(&session, &message).await,

    // Review
    GetReview { session, scope } => hub.review.review(&session, scope).await,
    GetChangedLines { session } => hub.review.changed_lines(&session).await,
    GetFileReview { session, scope, file, first_lines } => hub.review.review_file(&session, scope, file, first_lines).await,
    GetWholeText { session, scope, file } => hub.review.whole_text(&session, scope, file).await,
    GetReviewNotes { session } => hub.review.notes(&session),
    SetReviewNotes { session, notes } => hub.review.set_notes(&session, notes),
    ActOnFiles { session, action, files, hunk } => hub.review.act_on_files(&session, action, files, hunk).await,
    UndoDiscard { session } => hub.review.undo_discard(&session).await,
    Commit { session, message, version, allow_markers } => hub.review.commit(&session, &message, &version, allow_markers).await,
    FinishOperation { session, operation, version, allow_markers } => hub.review.finish_operation(&session, operation, &version, allow_markers).await,
    AbortOperation { session, operation, version } => hub.review.abort_operation(&session, operation, &version).await,
    Push { session, commit } => hub.review.push(&session, commit).await,
    CommitAndPush { session, message, version, allow_markers } => hub.review.commit_and_push(&session, &message, &version, allow_markers).await,
    GetPullRequestPage { session } => hub.review.pull_request_page(&session).await,
    FindFile { session, path } => hub.review.find_file(&session, path),
    GetTurnSummaries { session, from } => hub.store.summaries(&session, from),

    // Pull requests
    DraftCommitMessage { session } => hub.drafts.commit_message(&session).await,
    DraftPullRequest { session, base } => hub.drafts.pull_request(&session, &base).await,
    PlanPullRequest { session } => hub.pull_requests.plan(&session).await,
    CreatePullRequest { session, commit, target, description } => hub.pull_requests.create(&session, &commit, target, description).await,
    GetPullRequestDetails { session } => hub.pull_requests.details(&session),
    RefreshPullRequest { session, force } => hub.pull_requests.refresh(&session, force).await,
    HandOverPullRequestWork { session, work, language } => hub.pull_requests.hand_over(&session, work, &language).await,
    PlanMerge { session } => hub.merges.plan(&session).await,
    MergeAndArchive { session, choice } => hub.merges.merge_and_archive(&session, choice).await,

    // Worktrees
    GetBranches { folder } => hub.worktrees.branches(&folder).await,
    SetWorktreeOptions { session, options } => hub.worktrees.set_options(&session, options),
    RenameBranch { session, name } => hub.worktrees.rename_branch(&session, name).await,
    MergeIntoBase { session, base, commit } => hub.worktrees.merge_into_base(&session, base, commit).await,
    GetUnsavedWork { session } => hub.folders.unsaved_work(&session).await,
    RemoveWorktree { session, discard } => hub.folders.remove_worktree(&session, discard).await,

    // A repository's own commands
    GetRepositoryCommands { session } => hub.commands.view(&session),
    AcceptCommand { session, version } => hub.commands.accept(&session, &version),
    RetrySetup { session } => hub.commands.setups.retry(&session),
    SkipSetup { session } => hub.commands.setups.skip(&session).await,
    WriteSetupFile { session, command } => hub.commands.setups.write_file(&session, &command),
    SkipTeardown { session, skip } => hub.commands.teardowns.set_skipped(&session, skip),
    StartServer { session, name } => hub.commands.servers.start(&session, name).await,
    StopServer { session, name } => hub.commands.servers.stop(&session, name).await,
    GetServerLog { session, name } => hub.commands.servers.log(&session, name),

    // Settings
    GetAppearance {} => Ok(hub.settings_page.appearance()),
    GetFolderProfile { folder } => hub.settings.folder_profile(&folder),
    GetProfileNames {} => Ok(hub.settings.config()?.profiles.keys().cloned().collect()),
    GetSettingsView {} => hub.settings.view(Timestamp::now()),
    GetInstalledClaude {} => hub.settings_page.installed_claude().await,
    GetEffectiveValues { folder, profile } => hub.settings.effective_values(folder.as_deref(), profile.as_deref()).await,
    GetServerChecks {} => hub.settings.server_checks().await,
    ParseVariables { text } => parse_variables(&text),
    GetPastedSettings { text } => pasted_settings(&text),
    IsSensitive { name, value } => Ok(is_sensitive(name.trim(), value.trim())),
    ChangeSetting { change } => hub.settings_page.change_setting(change).await,
    SaveVariables { profile, set, remove, keep } => hub.settings_page.save_variables(profile, set, remove, keep).await,
    SaveProfile { previous, form, keep } => hub.settings_page.save_profile(previous, form, keep).await,
    EditProfile { shown, form, keep } => hub.settings_page.edit_profile(shown, form, keep).await,
    GetAdminPolicy {} => hub.settings_page.admin_policy(),
    ShareProfile { name, ticked } => hub.settings.share_profile(&name, &ticked.unwrap_or_default()),
    GetShareableValues { name } => hub.settings.shareable_values(&name),
    ReadSharedProfile { name, text } => hub.settings.read_shared_profile(&name, &text),
    ImportProfile { form, env, keep } => hub.settings_page.import_profile(form, env, keep).await,

    // The built-in classifier
    GetClassifierSettings {} => hub.classifier.choice().await,
    ChooseClassifier { classifier } => hub.classifier.choose(classifier).await,
    SetBuiltInOptions { options } => hub.classifier.set_options(options),
    GetBuiltInObstacle { session } => hub.classifier.obstacle(&session).await,
    ChooseBuiltIn { session } => hub.classifier.choose_built_in(&session).await,

    // The doctor
    PlanCheck { target } => hub.doctor.plan_check(target).await,
    CheckGateway { target, run } => hub.doctor.check_gateway(target, run).await,
    RestoreServerChecks { target, remedies } => hub.doctor.restore_server_checks(target, remedies).await,

    // Usage
    GetUsage { days } => hub.usage.report(days),
    GetUsageCsv { days } => hub.usage.spreadsheet(days, true),
    GetSessionUsage { session } => hub.usage.of_session(&session),
    RanInTerminal { session } => hub.store.has_imported_entries(&session),
    GetCheckCost { session, built_in } => hub.check_costs.of(&session, built_in).await,
    GetDailyLimits {} => hub.usage.daily_limits(),
    SetDailyLimit { gateway, limit } => hub.settings_page.set_daily_limit(&gateway, limit),

    // Terminal panes
    OpenTerminal { session, program, size } => hub.terminals.open(&session, program, size).await,
    ReadTerminal { terminal, from } => hub.terminals.read(&terminal, from).await,
    WriteTerminal { terminal, data } => hub.terminals.write(&terminal, data),
    ResizeTerminal { terminal, size } => hub.terminals.resize(&terminal, size),
    CloseTerminal { terminal } => hub.terminals.close(&terminal),
}
