# The window's words. `ui/src/i18n/catalogues.test.ts` checks them against the code and against English.

## Everywhere

cancel = Cancel
close = Close
copy = Copy
copied = Copied
retry = Try again
save = Save

## The window, its commands and its keys

app-back = Back
app-waiting = { $count } waiting
app-type-ahead = Opening… You can type already.
app-nothing-waits = Nothing needs you.
app-command =
    { $name ->
        [palette] Search and commands
        [newSession] New session
        [nextWaiting] Next that needs you
        [find] Find in this session
        [search] Search all sessions
        [previous] Previous session
        [next] Next session
        [composer] Go to the composer
        [status] Status panel
        [changes] Review changes
        [terminal] Terminal
        [sidebar] Session list
        [zoomIn] Zoom in
        [zoomOut] Zoom out
        [zoomReset] Actual size
        [usage] Usage
        [settings] Settings
       *[shortcuts] Keyboard shortcuts
    }
app-this-session = This session
app-palette-hint = A title, a branch, words from a session, or a command
app-palette-empty = Nothing found. Try fewer or shorter words.
# A modifier key: Ctrl, Shift or ⌘.
app-key = { $name }
app-keys-anywhere = Anywhere
app-keys-nth-session = Session 1 to 9 of the list
app-keys-cycle-sessions = Through the sessions
app-keys-in-composer = In the composer
app-keys-in-notice = In the notice
app-keys-send = Send, also into a running turn
app-keys-new-line = New line
app-keys-mode = Next permission mode
app-keys-stop = Stop the turn
app-keys-history = Earlier messages
app-keys-command = Commands
app-keys-file = Mention a file
app-keys-image = Paste an image or a file
app-keys-press = Press the focused button
app-quit-title =
    { $count ->
        [one] One session is at work
       *[other] { $count } sessions are at work
    }
app-quit-about = Work can go on with no window, and you get a notification when a session needs you. Stopping ends running commands and cancels held actions.
app-quit-remember = Don't ask again
app-quit-keep = Keep working
app-quit-stop = Stop
app-keys-queue = Send after the turn
app-keys-shell = Run a command of your own

## The link to the service

link-on = On { $host }
link-connecting = Connecting to { $host }…
link-copying = Copying Holdpoint to { $host }…
link-starting = Starting Holdpoint's service…
link-lost = The connection to { $host } is lost. Work goes on there, and this window reconnects by itself.
link-start-again = Start it again
link-connect = Connect
link-copy = Copy Holdpoint there
link-copy-about = This puts the command line into `~/.local/bin` on that host.
link-install = Install the command line there: unpack Holdpoint's tar.gz for that system into `~/.local/bin`, or run `cargo install --locked --path . --no-default-features` in its source folder.
link-asks = ssh asks, for { $host }
link-yes = Yes, connect
link-leave-title = Close without sending?
link-leave-about = There is no connection, so what you last wrote or chose may not have arrived.
link-leave = Close anyway
link-other-machine = Work on another machine
link-host = Host
link-host-hint = Enter a host from your ssh config, or user@host. It opens in its own window.
link-folder-title = Choose a folder on { $host }
link-folder-up = Up
link-folder-empty = No folders inside.
link-folder-choose = Choose this folder

## Start page

start-title = New session
start-intro = Holdpoint runs your own Claude Code, and asks you before auto mode's safety checks start to cost money.
start-task = Task
start-task-hint = Describe a task, and press Enter
start-folder = Folder
start-in-folder = Work in { $folder }
start-browse = Browse…
start-type-path = Type a path…
start-worktree = New worktree
start-worktree-hint = The session works on a new branch in a separate checkout.
start-open = Open a folder
start-start = Start
start-rehearse = See it in a rehearsal
start-rehearse-hint = A scripted session shows what happens when a gateway loses the free checks. Nothing is billed, and your own files stay untouched.
start-gateway = Choose what the gateway does
start-try-it = Try it without an account
start-fault =
    { $fault ->
        [healthy] Healthy
        [drops_field] Drops the field
        [drops_beta] Drops the beta header
        [drops_results] Drops the results
        [rewrites_ids] Rewrites ids
        [cuts_stream] Cuts the stream
        [classifier_ended] After 16 February 2027
       *[not_rolled_out] Not rolled out
    }
start-fault-effect =
    { $fault ->
        [healthy] The gateway passes everything on. The server checks each action for free.
        [drops_field] The gateway removes the request for checks. The action is held.
        [drops_beta] The API rejects the request for checks. The action is held.
        [drops_results] The gateway removes the checks' results. The action is held.
        [rewrites_ids] The checks' results no longer match their calls. The action is denied.
        [cuts_stream] The reply ends before the check's result. The action is denied.
        [classifier_ended] The gateway removes the checks' results, and Claude Code has no classifier. The action is held.
       *[not_rolled_out] The platform has no server checks yet. The action is held.
    }
start-branch = Branch
start-branch-default = Named after the task
start-base = Base branch
start-base-default = The current one

## Session list

sidebar-sessions = Sessions
sidebar-group =
    { $group ->
        [pinned] Pinned
        [archived] Archived
        [scripts] From scripts
       *[rehearsals] Rehearsals
    }
sidebar-empty = No sessions yet.
sidebar-new-in = New session in { $folder }
sidebar-standing =
    { $standing ->
        [blocked] Blocked
        [notice] Action held
        [approval] Needs approval
        [questions] Has a question
        [elicitation] A server has a question
        [plan] Plan to review
        [trust] Needs trust
        [finished] Finished
        [failed] Failed
        [check_failed] Check failed
        [commented] New comment
        [interrupted] Interrupted
       *[working] Working
    }
sidebar-activity =
    { $activity ->
        [starting] Starting
        [compacting] Compacting
       *[retrying] Retrying the API
    }
sidebar-step =
    { $verb ->
        [run] Running { $subject }
        [edit] Editing { $subject }
        [read] Reading { $subject }
       *[search] Searching for { $subject }
    }
sidebar-changed-lines =
    { $scope ->
        [branch] Lines changed on its branch
       *[turn] Lines changed by its last turn
    }
sidebar-beside = Open beside
sidebar-older = { $count } older

## Session

session-untitled = Untitled session
session-actions-for = Actions for { $title }
session-scripted = Scripted rehearsal
session-archived = Archived
session-rename = Rename
session-name = Name
session-pin = Pin
session-unpin = Unpin
session-archive = Archive
session-unarchive = Unarchive
session-fork = Fork
session-is-fork = Fork
session-export = Export as Markdown
session-terminal = Continue in terminal
session-terminal-copied = Command copied. Paste it into a terminal.
session-terminal-copied-for = Command copied. Paste it into a terminal on { $host }.
session-remove-worktree = Remove worktree
session-delete = Delete
session-delete-and-discard = Discard work and delete
session-also-worktree = Also remove its worktree
session-delete-title = Delete this session?
session-delete-warning = “{ $title }” is erased with its draft and queue, and stops if it is working. Claude Code's own transcript is erased too, so the conversation can no longer be resumed in the terminal. This cannot be undone.
session-rewind-loading = Looking for changes…
session-rewind-warning = These files go back to how they were before this message. Every later change to them is lost, whether Claude, a command or you made it.
session-rewind-stays = You can undo a rewind from the session's menu.
session-rewound = Files rewound
session-rewound-in-part = These files could not be rewound, and stay as they are: { $files }. The others were rewound.
session-undo-rewind = Undo the last rewind
session-rewind-undone = Rewind undone
session-choose-folder = Choose another folder
session-folder-chosen = The session now works in that folder.
session-todos = To-dos: { $done } of { $all } done
session-todo =
    { $status ->
        [pending] Open
        [in_progress] In progress
       *[completed] Done
    }
session-activity =
    { $activity ->
        [starting] Starting Claude Code…
        [working] Working…
       *[compacting] Compacting the conversation…
    }
session-retrying =
    { $status ->
        [none] The API cannot be reached. Retry { $attempt } of { $of } at { $at }.
        [429] Rate limited (429). Retry { $attempt } of { $of } at { $at }.
       *[other] The API answered { $status }. Retry { $attempt } of { $of } at { $at }.
    }
session-limit-reached = The usage limit is reached.
session-limit-near = The usage limit is near.
session-resets = It resets: { $at }.
session-tasks =
    { $tasks ->
        [one] { $tasks } background task
       *[other] { $tasks } background tasks
    }
session-schedules =
    { $schedules ->
        [one] { $schedules } schedule
       *[other] { $schedules } schedules
    }
session-work =
    { $tasks ->
        [0] { session-schedules }
       *[other]
            { $schedules ->
                [0] { session-tasks }
               *[other] { session-tasks } and { session-schedules }
            }
    }
session-end-work-title = End the background work?
session-restarts = This restarts Claude Code.
# $work is session-work.
session-end-work-warning = This restarts Claude Code, which ends { $work }.
session-end-work = End it and go on
session-unfinished =
    { $unfinished ->
        [blocked] The turn ended on a blocked action.
        [failed] The last turn failed.
       *[interrupted] The work was interrupted when Holdpoint ended.
    }
session-go-on = Go on
session-restart-for-settings = Restart with the new settings
session-go-on-with = Go on with “{ $title }”
session-aside = This side question stays out of the conversation.
session-aside-waits = Asking…
session-aside-empty = Type your question after /btw.
session-status-line = Your status line
session-close-side = Close this side

## Transcript

transcript-transcript = Transcript
transcript-latest = Jump to latest
transcript-welcome = What should Claude work on?
transcript-welcome-hint = Type below and press Enter. Use / for commands, @ for files and ! for the shell.
transcript-rehearsal = Rehearsal: { $gateway }
transcript-rehearsal-hint = The replies are scripted, whatever you type, and nothing is billed.
transcript-suggestion = Add a line to a file
transcript-send-suggestion = Send “{ $prompt }”
transcript-you = You:
transcript-remote-image = Image: { $alt }
transcript-remote-image-unnamed = Image
transcript-thinking = Thinking
transcript-compacted = Conversation compacted
transcript-compacted-from = Conversation compacted from { $tokens } tokens
transcript-show-all = Show all
transcript-show-less = Show less
transcript-omitted = { $bytes } more bytes of output are not shown.
transcript-subagent = Subagent
transcript-earlier = Show earlier steps
transcript-later = Show later steps
transcript-tool =
    { $kind ->
        [read] Read
        [edit] Edit
        [write] Write
        [search] Search
        [fetch] Web page
        [web_search] Web search
        [subagent] Subagent
        [report] Report
        [skill] Skill
        [workflow] Workflow
        [question] Question
        [plan] Plan
        [begin_plan] Start planning
        [todos] To-dos
        [load_tools] Load tools
        [schedule] Schedule
        [end_schedule] End a schedule
        [list_schedules] List schedules
        [stop_task] Stop a background task
        [task_output] Read a background task
       *[command] Command
    }
transcript-state =
    { $state ->
        [checking] Checking
        [waiting] Waiting for you
        [running] Running
        [done] Done
        [failed] Failed
        [denied] Denied
        [flagged] Flagged
        [no_verdict] No verdict
        [check_failed] Check failed
        [cancelled] Cancelled
        [interrupted] Interrupted
       *[sent_back] Sent back
    }
transcript-decider =
    { $decider ->
        [server] by the server
        [fallback] by the fallback classifier
        [built_in] by the built-in classifier
        [rule] by a rule
        [hook] by your hook
        [user] by you
        [sandbox] in the sandbox
       *[no_check] no check needed
    }
transcript-sent-back = It did not run. Claude was asked to send it again after the switch to other checks.
transcript-not-run = This did not run, because its safety check gave no answer.
transcript-not-unsafe = It was not found unsafe, and no check was billed.
transcript-not-flagged = It was not found unsafe.
transcript-use-billed = Go on with billed checks
transcript-allow-once = Allow once
transcript-leave-auto = Leave auto mode
transcript-taken-back = Rewound
transcript-in-terminal = Open it in the terminal pane
transcript-billed = Billed
transcript-background =
    { $state ->
        [running] in the background
        [stopped] stopped
       *[ended] ended
    }
transcript-open = Open { $path } in your editor
transcript-no-file = There is no file { $path }.
transcript-steps =
    { $count ->
        [one] { $count } step
       *[other] { $count } steps
    }
transcript-steps-at-least = { $count }+ steps
transcript-turn-files =
    { $count ->
        [one] { $count } file changed
       *[other] { $count } files changed
    }
transcript-turn-free =
    { $count ->
        [0] No checks
        [one] { $count } free check
       *[other] { $count } free checks
    }
transcript-turn-billed =
    { $count ->
        [one] { $count } billed check
       *[other] { $count } billed checks
    }
transcript-found =
    { $count ->
        [0] Not found
       *[other] { $at } of { $count }
    }
transcript-find-earlier = Earlier
transcript-find-later = Later

## Composer

composer-message = Message
composer-placeholder = Message Claude
composer-placeholder-working =
    { $escape ->
        [closes] Enter steers, Alt+Enter queues
       *[stops] Enter steers, Alt+Enter queues, Esc stops
    }
composer-refuses =
    { $kind ->
        [plan] Enter keeps planning, with this as your feedback.
       *[approval] Enter denies the action, with this as your reason.
    }
composer-not-an-answer = Enter sends this as usual. The question above still waits.
composer-placeholder-refusal =
    { $kind ->
        [plan] Tell Claude what to change
       *[approval] Deny and tell Claude what to do instead
    }
composer-send = Send
composer-stop = Stop
composer-suggestions = Suggestions
composer-history = Earlier messages
composer-history-none = No earlier message has these words. Esc ends the search.
composer-history-search = Type to search earlier messages
composer-status-command = Open the status panel
composer-attach = Attach
composer-image = Image { $number }
composer-images =
    { $count ->
        [one] { $count } image
       *[other] { $count } images
    }
composer-remove-image = Remove image { $number }
composer-too-large = { $name } is larger than { $megabytes } MiB. Mention it with @ instead.
composer-default-model = Default model
composer-model = Model: { $name }
composer-model-title = Model
composer-effort = Effort
composer-default-effort = Default effort
composer-queue = Queued messages
composer-queue-waits =
    { $when ->
        [step] Goes to Claude at its next step
        [both] Some go to Claude at its next step, the others after this turn
        [trust] Goes to Claude once you trust the folder
       *[turn] Queued for after this turn
    }
composer-queue-stalled = Queued, not sent
composer-queue-held = Waits until you have finished editing
composer-send-queue = Send now
composer-edit = Edit queued message
composer-withdraw = Withdraw
composer-attach-files = Files or images…
composer-attach-folder = Folder…
composer-attaching = Attaching…
composer-pasted =
    { $lines ->
        [one] Paste { $number }: { $lines } line
       *[other] Paste { $number }: { $lines } lines
    }
composer-unfold = Show what this stands for
composer-shell = Runs as your own command, unchecked. Claude sees its output with your next message.
composer-no-reply = There is no reply to copy yet.
composer-context = Context: { $percent } full, { $used } tokens
composer-context-full = { $percent } full
composer-compact = Compact the context ({ $percent } full)
composer-context-details = Show what fills it
composer-command =
    { $name ->
        [add-dir] Let Claude work in another folder too
        [background] Leave this session working, and start another
        [branch] Fork this session
        [btw] Ask a side question that stays out of the conversation
        [cd] Move this session to another folder
        [copy] Copy the last reply
        [diff] Review the changes
        [exit] Leave this session
        [export] Save this session as Markdown
        [feedback] Send feedback on Claude Code
        [fork] Fork this session
        [help] Show the keyboard shortcuts
        [hooks] Show the hooks
        [keybindings] Show the keyboard shortcuts
        [login] Sign in
        [logout] Sign out
        [mcp] Manage MCP servers
        [memory] Edit the memory files
        [model] Choose the model, effort and gateway
        [permissions] Show the permission rules
        [plan] Switch to plan mode
        [plugin] Manage plugins
        [resume] Go to another session
        [rewind] Rewind the conversation or the files
        [sandbox] Set up the sandbox
        [skills] Show the skills
        [status] Open the status panel
        [statusline] Set up the status line
        [stop] Stop the turn
        [tasks] Show background tasks and schedules
        [theme] Open the settings
       *[workflows] Show running workflows
    }
composer-model-without-auto = { $name } (no auto mode)

## Approvals, questions, plans and trust

ask-title =
    { $kind ->
        [approval] Allow this action?
        [questions] Claude has a question
        [plan] Review the plan
       *[trust] Do you trust this folder?
    }
ask-more = { $count } more waiting
ask-length =
    { $lines ->
        [one] { $lines } line, { $characters } characters
       *[other] { $lines } lines, { $characters } characters
    }
ask-allow-once = Allow once
ask-allow-always = Always allow
ask-rule =
    { $reach ->
        [session] in this session, until Claude Code restarts
        [folder] in this folder, until you remove the rule
        [project] for everyone in this project, until the rule is removed
       *[user] in all your folders, until you remove the rule
    }
ask-accepts-edits = Lets Claude edit files without asking, for the rest of this session.
ask-deny = Deny
ask-own-answer = Or your own answer
ask-answer = Answer
ask-skip = Skip
ask-preview = Preview of { $option }
ask-accept-auto = Start in auto mode
ask-accept-edits = Accept edits
ask-accept-ask = Ask each time
ask-keep-planning = Keep planning
ask-trust = Claude Code can read, change and run what is in it. The folder's own settings can run commands and send your credentials to another host. Trust it only if you know where it came from.
ask-trust-it = Trust this folder
ask-trust-changed-title = Accept this folder's settings?
ask-trust-changed = You trust this folder, but have not accepted the settings below. They can send your requests and credentials to another host, run commands, or turn the free checks off. Nothing starts here until you accept them.
ask-trust-setup = This repository sets up each new worktree with the command below. It is new or has changed, and it runs with no check. Claude starts once it has ended.
ask-trust-accept = Accept these settings
ask-trust-settings = The folder's settings
ask-trust-removed = Removed
ask-trust-unreadable = Holdpoint cannot read this file, so check it yourself.
ask-server-title = { $server } has a question
ask-open-page = Open the page
ask-page-done = I am done there
ask-decline = Decline

## The notice
## Words between backticks are set as code. Until something is unfolded, a notice has at most 70 words.

notice-bar = An action is held and waits for your decision. Nothing has run or been billed for it.
notice-review = Review
notice-title-billed = Auto mode's safety checks would now be billed
notice-title-limit = Today's limit on billed safety checks is reached
notice-title-unchecked = Auto mode cannot check this action
notice-title-fixed = Auto mode's safety checks are free again
notice-title-restart = Free safety checks need a restart
notice-title-review = The safety check of a subagent's work would be billed
notice-fallback =
    { $route ->
        [gateway] The free ones don't get through `{ $gateway }`. Auto mode keeps working.
       *[unnamed] The free ones don't reach this session. Auto mode keeps working.
    }
notice-limit-checks =
    { $limit ->
        [one] 1 billed check
       *[other] { $limit } billed checks
    }
notice-daily-limit =
    { $route ->
        [gateway] Your limit for `{ $gateway }` is { notice-limit-checks } a day. You can change it under Usage.
       *[unnamed] Your limit is { notice-limit-checks } a day. You can change it under Usage.
    }
notice-classifier-gone =
    { $route ->
        [gateway] The free checks don't get through `{ $gateway }`, and Claude Code's classifier has ended. Your organisation does not allow Holdpoint's classifier.
       *[unnamed] The free checks don't reach this session, and Claude Code's classifier has ended. Your organisation does not allow Holdpoint's classifier.
    }
notice-built-in = The check is Holdpoint's, not Anthropic's; accuracy unmeasured.
notice-daily-limit-managed = Your organisation allows { notice-limit-checks } a day.
notice-fixed =
    { $route ->
        [gateway] They get through `{ $gateway }` now. Claude will try the action again.
       *[unnamed] They arrive now. Claude will try the action again.
    }
notice-restart = You asked for free checks again. Claude Code has to restart for that.
notice-reviewed = Claude Code checks a subagent's work before Claude reads it. Holdpoint knows of no free check for that.
notice-held = Held, not run
notice-cost =
    { $basis ->
        [measured] About { $amount } a check (measured)
       *[estimated] About { $amount } a check (estimated)
    }
notice-tokens = About { $count } tokens a check
notice-cost-unknown = A check's cost is unknown
notice-scope =
    { $scope ->
        [gateway] No questions. Covers this session, and this gateway for 24 hours.
        [session] No questions. Covers this session only.
        [gateway_at_limit] Today's limit reached. Covers this session; this gateway for 24 hours.
        [session_at_limit] Today's limit is reached, so checks ask. Covers this session only.
        [review] Covers this subagent, or each agent of its workflow.
       *[rehearsal] This is a rehearsal: nothing is really billed.
    }
# $work is session-work.
notice-ends = Continuing ends { $work }.
notice-continue = Continue with billed checks
notice-continue-once = Continue with one billed check
notice-continue-review = Continue with the billed check
notice-continue-free = Continue with free checks
notice-approve-each = Approve each action myself
notice-stay-billed = Stay with billed checks
notice-stays-running = Nothing restarts, so the background work goes on.
notice-get-free = Get free checks back
notice-ask-admin = Send this to the gateway's admin or vendor
notice-message =
    Claude Code's free auto mode checks don't get through { $gateway }. Please:
    - forward request headers and body fields as they are, unknown ones such as `safeguards` included;
    - return replies and stream events with every key, `safeguard_results` included;
    - leave tool-use ids alone.
    New sessions then use server checks again.
notice-why = A proxy may be dropping the checks, or server checks have not reached this platform, region or credential yet. Support or your admin can confirm that. You can report it with Claude Code's `/feedback`.
notice-doctor-hint = This finds the fault, or shows that it is fixed.
notice-built-in-hint = Holdpoint's own checks are billed too, but their requests are far smaller.
notice-stop-asking = Continue and stop asking this gateway
notice-stop-asking-hint = Checks through this gateway are then always billed, with no notice. You can undo this in Settings.
notice-forbidden =
    { $route ->
        [gateway] Free checks don't get through `{ $gateway }`, and your organisation allows no billed ones.
       *[unnamed] Free checks don't reach this session, and your organisation allows no billed ones.
    }
notice-review-forbidden = Holdpoint knows of no free check for this work, and your organisation allows no billed ones.
notice-contact = Who can fix it: { $contact }
notice-free-unasked = Free, no questions
notice-approve-each-terms = Free, many questions
notice-more-billed = More billed ways

## The sandbox

sandbox-work = Work in a sandbox
sandbox-terms = Free, few questions
sandbox-more = More about the sandbox
sandbox-about = Commands can write only in this folder, and cannot change git's history or read your credentials. You are asked before a command reaches a host or runs outside the sandbox. Rewind can take their changes back, except in files that git ignores.
sandbox-always = Always use the sandbox for this gateway
sandbox-always-hint = You then see no notice. You can undo this in Settings.
sandbox-asks-to-leave = This command asks to run outside the sandbox.
sandbox-stopped = The sandbox stopped this command.
sandbox-run-outside = Run it outside, once
sandbox-back-to-auto = Back to auto mode
sandbox-gateways = Gateways with the sandbox
sandbox-gateways-about = If free checks don't get through one of these gateways, sessions go on in the sandbox with no notice.
sandbox-folders = Allowed from the sandbox
sandbox-folders-about = In these folders, sandboxed sessions reach these hosts and run these commands without asking.

## Status panel

status-panel = Status
status-close = Close the panel
status-server = Auto mode server
status-value =
    { $value ->
        [enabled] Enabled
        [disabled] Disabled
        [no_verdicts] No verdicts
        [not_checked] Not checked yet
       *[not_in_auto_mode] Not in auto mode
    }
status-chip =
    { $checks ->
        [free] Checks: free
        [billed] Checks: billed
        [held] Checks: paused
        [will_hold] Checks: paused
        [no_verdicts] Checks: paused
        [not_yet] Checks: not used yet
        [sandbox] Sandbox: free
       *[not_used] Checks: not used
    }
status-checks-meaning =
    { $checks ->
        [free] Safety checks are free.
        [billed] Auto mode works, and each safety check is billed.
        [held] An action waits for you, and nothing is billed meanwhile.
        [will_hold] You will be asked before the next action that needs a check.
        [no_verdicts] Checks give no usable answer, so actions that need one are denied.
        [not_yet] The first reply will show whether safety checks are free.
        [sandbox] Commands run in a sandbox, so no checks are made or billed. You are asked before a command reaches a host or leaves the sandbox.
       *[not_used] Only auto mode uses safety checks.
    }
status-enabled = The server's free checks arrive.
status-not-checked = No reply has shown yet whether free checks arrive.
status-other-mode = The session is in another permission mode.
status-refused = The model or a policy does not allow auto mode.
status-disabled =
    { $reason ->
        [results_missing] The server's checks are not arriving.
        [holding] The server's checks are not arriving, and an action is held.
       *[cancelled] The server's checks are not arriving, and you cancelled.
    }
status-continued =
    { $consent ->
        [person] The server's checks did not arrive, and you continued.
        [acknowledged] The server's checks do not arrive through this acknowledged gateway.
        [plan] The server's checks do not arrive. Claude Code's own checks count towards your plan.
       *[unattended] The server's checks did not arrive, so this script went on with billed checks.
    }
status-setting = Turned off by { $setting }. Set in: { $source }.
status-no-verdict =
    { $cause ->
        [reply_cut] The reply was cut off before the server's verdict.
        [ids_rewritten] The ids were rewritten on the way, so the server's verdict fits no action.
        [unreadable] The server's verdict could not be read.
        [skipped] The server skipped its check.
       *[unavailable] The server's check was unavailable.
    }
status-try-again = Try server checks again
status-force = Remove that and try again
status-details = Details
status-stale = Settings have changed since this session's process started.
status-restart = Restart
status-this-session = This session
status-other-sessions = Other active sessions
status-mode = Mode
status-mode-name =
    { $mode ->
        [auto] Auto mode
        [default] Ask each time
        [acceptEdits] Accept edits
        [plan] Plan mode
        [dontAsk] Don't ask
        [sandbox] Sandbox
       *[bypassPermissions] Bypass permissions
    }
status-model = Model
status-version = Claude Code
status-untested = Claude Code { $version } is newer than the versions that Holdpoint was tested with.
status-folder = Folder
status-branch = Branch
status-profile = Profile
status-not-started = Not started yet
status-tasks = Background tasks
status-stop = Stop
status-mcp = MCP servers
status-mcp-status =
    { $status ->
        [connected] Connected
        [failed] Failed
        [needs-auth] Needs sign-in
        [pending] Connecting
        [disabled] Off
       *[other] { $status }
    }
status-log = Log
status-log-empty = No output yet.
status-schedule =
    { $repeats ->
        [yes] Repeats: { $schedule }
       *[no] Once: { $schedule }
    }
status-stop-schedule = Asks Claude to cancel it
status-telemetry = Telemetry is on. Counts and costs of checks go to { $address } with your user and host name. Prompts, commands and paths do not.

## Changes and worktrees

changes-refresh = Read the changes again
changes-more = More files have changed than are listed. Add generated ones to .gitignore.
changes-untrusted = This folder is not trusted yet
changes-untrusted-hint = Holdpoint runs git only in folders that you trust. Send a message, and it will ask.
changes-no-repository = Not a git repository
changes-no-repository-hint = Run “git init” in this folder to see its changes here.
changes-clean-hint = Files appear here as you or the session change them.
changes-change =
    { $change ->
        [added] Added
        [untracked] New
        [modified] Modified
        [renamed] Renamed
        [deleted] Deleted
        [type_changed] Type changed
       *[conflicted] Conflict
    }
changes-not-shown =
    { $kind ->
        [text] No lines differ.
        [binary] This is a binary file.
        [too_large] This is too large to show. Open it in your editor.
       *[unreadable] This is a repository of its own, or a file that cannot be read.
    }
changes-diff-of = Changes to { $path }
changes-sign =
    { $sign ->
        [added] added
        [removed] removed
       *[unchanged] unchanged
    }
changes-no-newline = No line break at the end
changes-show-more =
    { $count ->
        [one] Show { $count } more line
       *[other] Show { $count } more lines
    }
changes-place =
    { $sign ->
        [removed] { $path }, removed line { $line }
       *[other] { $path }:{ $line }
    }
changes-worktree-title = Remove this worktree?
changes-worktree-deletes = This deletes the folder and the branch { $branch }.
changes-worktree-deletes-folder = This deletes the folder, and no branch.
changes-worktree-goes-on = The session goes on in the repository's own checkout.
run = Run
run-servers = Servers
run-server = Server { $name }
run-server-state =
    { $state ->
        [starting] Starting…
        [running] Running
        [ended] Ended
        [crashed] Crashed
       *[stopped] Stopped
    }
run-stop = Stop
run-log = Log
run-log-empty = It has printed nothing.
run-output = Output
run-forwarding = Forwarding its port…
run-unaccepted = This command from { $file } is new or has changed. It runs with no check, so read it first.
run-accept = Accept this command
run-accept-and-run = Accept and run
run-retry = Retry
run-ask-claude = Ask Claude
run-server-request = This server crashed. Please find the cause and fix it.
run-setup = Set-up
run-setup-state =
    { $state ->
        [running] Setting up the worktree…
        [done] The worktree is set up
        [failed] The set-up failed
       *[stopped] The set-up was stopped
    }
run-setup-request = The set-up of this worktree failed. Please find the cause and fix it.
run-setup-waits = The set-up waits for you to accept it.
run-setup-skip = Skip set-up
run-offer = A new worktree has no dependencies. Save a set-up command in the repository's .holdpoint.json, and it runs in each new one.
run-offer-command = Set-up command
run-offer-save = Save and run
run-offer-decline = No thanks
run-teardown = Teardown
run-teardown-first = Run the repository's teardown first
changes-worktree-working = The session is at work. Its turn, background tasks and schedules will be stopped.
changes-worktree-ignored = These are deleted too, though git ignores them:
changes-worktree-stop = Stop and remove
changes-worktree-looking = Looking for unsaved work…
changes-worktree-safe = Everything in it is committed, and merged into { $base }.
changes-worktree-unmerged = Everything in it is committed. It may not be merged yet, but other branches keep its commits.
changes-worktree-files =
    { $count ->
        [one] { $count } uncommitted file will be lost:
       *[other] { $count } uncommitted files will be lost:
    }
changes-worktree-commits =
    { $count ->
        [one] { $count } unmerged commit will be lost:
       *[other] { $count } unmerged commits will be lost:
    }
changes-worktree-and-more = and { $count } more
changes-worktree-keep = Keep worktree
changes-worktree-remove = Remove worktree
changes-worktree-discard = Discard work and remove
changes-worktree-options = Choose another branch
changes-worktree-retry = Try again
changes-line-cut = And { $count } more characters

## Gateway doctor

doctor-title = Check this gateway
doctor-cost = Holdpoint will send at most { $requests } small billed requests to { $gateway }, with the settings and the credential that its sessions use.
doctor-nothing-runs = They hold none of your prompts or files, and nothing is run.
doctor-rehearsal = This gateway is scripted, so nothing is really billed.
doctor-start = Start the check
doctor-again = Check again (up to { $requests } requests)
doctor-copy = Copy report for your admin
doctor-copied = The report is on the clipboard. It holds no secret and no prompt.
doctor-step =
    { $step ->
        [sample] Learning how your Claude Code asks for server checks…
        [well_formed] Asking for one tool call…
        [not_streamed] Asking again without streaming…
        [malformed] Sending a request that the API must refuse…
       *[without_field] Asking again without the field…
    }
doctor-sent = Request { $count } of at most { $of }
doctor-path = The path of a request and its reply
doctor-gateway = Gateway
doctor-no-gateway = No known gateway
doctor-direction =
    { $direction ->
        [request] request
       *[reply] reply
    }
doctor-leg =
    { $leg ->
        [to_gateway] From Holdpoint to the gateway
        [to_api] From the gateway to the API
        [api] In the API
        [from_api] From the API to the gateway
       *[back] From the gateway to Holdpoint
    }
doctor-state =
    { $state ->
        [works] works
        [broken] breaks here
       *[unknown] not known
    }
doctor-evidence = Evidence
doctor-fix = Fix
doctor-advice = Advice
doctor-effects = Sessions and cost
doctor-saw = Sessions on this route: { $enabled } with server checks, { $fellBack } fell back, { $noVerdicts } without usable verdicts.
doctor-restore = Go back to server checks
doctor-apply = Apply
doctor-applied = Done.

## Fallback classifier

classifier-title = Fallback classifier
classifier-intro = The server's checks always come first. This classifier checks actions when those checks do not reach a session.
classifier-claude-code = Claude Code's own
classifier-claude-code-hint = This is Anthropic's classifier. Each check is a large, billed request.
classifier-built-in = Holdpoint's built-in
classifier-built-in-hint = Each check is a billed request under a tenth of that size. It needs no restart.
classifier-offer = Use the built-in classifier…
classifier-confirm-title = Use the built-in classifier?
classifier-confirm = Use the built-in classifier
classifier-continue-with = Continue with the built-in classifier
classifier-statement-whose = This is Holdpoint's check, not Anthropic's. It decides what runs on this machine.
classifier-statement-billed = Each check is a request to your gateway or API, and is billed.
classifier-statement-accuracy = It can be wrong. This command measures its accuracy with your model:
classifier-statement-scope = The choice applies to all sessions. You can undo it in the settings.
classifier-model = Model
classifier-model-hint = A model that your gateway offers, such as sonnet or a full id. Left empty, each session uses its own model.
classifier-hosts = Trusted hosts
classifier-hosts-hint = One on each line. The project's data may go to them, and code may come from them.
classifier-rules = Your own rules
classifier-rules-hint = One on each line, in plain words. They can allow or forbid.
classifier-rules-example = Never run terraform apply.
classifier-saved = Saved
classifier-measure = Measure it on your model:

## Search

search-title = Search
search-field = Search all sessions
search-hint = Finds sessions that hold all of your words, those from the terminal too. Put "a phrase" in quotes.
search-found =
    { $count ->
        [one] { $count } session
       *[other] { $count } sessions
    }
search-found-more = The { $count } most recent sessions
search-nothing = No session holds all of these words
search-try-fewer = Try fewer or shorter words.
search-more = Show more
search-terminal = Terminal

## Usage

usage-title = Usage
usage-model-cost = Model cost
usage-server-checks = Free server checks
usage-fallback-checks = Billed checks
usage-fallback-cost = Cost of billed checks
usage-basis =
    { $basis ->
        [measured] measured
        [estimated] estimated
       *[unknown] unknown
    }
usage-counted = counted
usage-at-least = at least
usage-unreported = Claude Code has not reported this cost.
usage-explanation = Checks are counted. A measured cost is Claude Code's own figure, from tokens and its price list; your gateway or plan may charge otherwise. An estimate comes from tokens or from your earlier checks. “At least” leaves out requests whose cost is unknown.
usage-session-cost = Cost of this session
usage-session-total = Cost
usage-built-in-tokens = Built-in classifier: { $checks } of them, with { $input } tokens in and { $output } out (measured).
usage-scripted = These figures are scripted. Nothing is billed, and they count in no total.
usage-today = Today at this gateway: { $count } of { $limit ->
        [one] 1 billed check
       *[other] { $limit } billed checks
    }.
usage-terminal = Holdpoint does not know the cost or the checks of turns taken in the terminal.
usage-period = Period
usage-last-days = Last { $days } days
usage-all-time = All time
usage-export-csv = Save as CSV
usage-empty = No usage in this period
usage-empty-hint = Send a message in any session, and its cost appears here. Rehearsals do not count.
usage-by-day = By day
usage-by-gateway = By gateway
usage-by-session = By session
usage-day = Day
usage-gateway = Gateway
usage-session = Session
usage-no-gateway = No gateway named
usage-deleted = Deleted session
usage-show-more = Show more
usage-chart-label = Cost for each day from { $from } to { $to }. The table “By day” has the figures.
usage-chart-cost =
    { $bound ->
        [lower] { usage-at-least } { $amount } { usage-basis }
       *[exact] { $amount } { usage-basis }
    }
usage-chart-estimated = Estimated
usage-chart-unknown = Has unknown costs
usage-limits-title = Daily limits
usage-limits-hint = When a gateway reaches its limit, Holdpoint asks you before each further billed check, even if you have acknowledged the gateway. A script stops instead.
usage-limits-today = Billed today
usage-limits-limit = Limit
usage-limits-limit-for = Daily limit for { $gateway }
usage-limits-no-limit = No limit
usage-limits-reached = Reached
usage-limits-invalid = Type a whole number of up to nine digits, with no separators, or leave it empty for no limit.

## Settings

settings-title = Settings
settings-part =
    { $name ->
        [gateways] Gateways
        [variables] Variables
        [effective] Effective values
        [classifier] Classifier
       *[general] General
    }
settings-name = Name
settings-value = Value
settings-cleared = not set
settings-edit = Edit
settings-remove = Remove
settings-stale-about =
    { $count ->
        [one] This running session still has the old values. A restart keeps the conversation, waits for the turn to end, and ends background tasks.
       *[other] These running sessions still have the old values. A restart keeps the conversation, waits for the turn to end, and ends background tasks.
    }
settings-stale-restart = Restart
settings-stale-restart-all = Restart all
settings-secret-word = Secret
settings-secret-in-keyring = In the keyring
settings-secret-this-run = For this run only
settings-secret-gone = Was for one run only: enter it again
settings-secret-in-file = Secret, readable in config.json
settings-secret-move = Move to the keyring…
settings-secret-keep = Keep in the system keyring
settings-secret-keep-all = Keep the secrets in the system keyring
settings-secret-keep-hint = config.json gets only a reference.
settings-secret-plain-hint = Otherwise it is saved in config.json as readable text.
settings-secret-unchanged = Unchanged
settings-secret-waiting = Saving. The keyring may ask you to unlock it.
settings-secret-this-run-about = Nothing was saved. Holdpoint can keep the secret in memory instead; after quitting, you enter it again.
settings-secret-keep-this-run = Keep for this run only
settings-profiles-title = Gateway profiles
settings-profiles-about = A profile sends a session to one gateway with its own credential. Choose it on the start page or in the model picker. Each folder remembers its last profile.
settings-profiles-empty = No profiles yet. Add one with the address and the key that your admin gave you.
settings-profiles-add = Add profile
settings-profiles-edit = Edit profile
settings-profiles-delete-title = Remove the profile “{ $name }”?
settings-profiles-delete-about = Its secrets are removed from the keyring. Sessions that use it will need another profile.
settings-profiles-variables = Variables of this profile ({ $count })
settings-profiles-provider = Provider
settings-profiles-provider-hint =
    { $provider ->
        [anthropic] Also for most gateways, such as LiteLLM or Portkey.
        [bedrock] Set AWS_REGION in the profile's variables.
        [vertex] Set ANTHROPIC_VERTEX_PROJECT_ID and CLOUD_ML_REGION in the profile's variables.
       *[foundry] Give a base URL, or set ANTHROPIC_FOUNDRY_RESOURCE in the profile's variables.
    }
settings-profiles-base-url = Base URL
settings-profiles-base-url-hint = Leave it empty to reach the provider directly.
settings-profiles-ends-in-v1 = Claude Code adds /v1/messages itself, so this address should probably end before /v1.
settings-profiles-model = Model
settings-profiles-model-hint = Optional. Used unless the session chooses another.
settings-profiles-credential = Credential
settings-profiles-credential-kind =
    { $kind ->
        [key] API key
        [token] Bearer token
        [command] Command
       *[none] Existing sign-in
    }
settings-profiles-credential-hint =
    { $kind ->
        [key] Sent only to this profile's host.
        [token] Sent only to this profile's host.
        [command] A shell command that prints a short-lived key or token.
       *[none] Claude Code's own sign-in, or your cloud's, is sent to this host.
    }
settings-profiles-secret-hint = Kept in the system keyring.
settings-profiles-add-header = Add header
settings-profiles-remove-header = Remove header
settings-profiles-header-name = Header name
settings-profiles-header-value = Header value
settings-consents-title = Acknowledged gateways
settings-consents-about = For 24 hours after you choose Continue, sessions behind that gateway use billed checks without asking.
settings-consents-empty = None. A gateway appears here when you choose Continue in its notice.
settings-consents-left = { $time } left
settings-consents-revoke = Revoke
settings-consents-not-asked = Gateways not asked for server checks
settings-consents-not-asked-about = Their sessions always use billed checks, with no notice.
settings-consents-ask-again = Ask again
settings-checks-title = Server checks
settings-checks-about = In auto mode, a classifier checks each risky action before it runs.
settings-checks-ask = Ask the server
settings-checks-ask-hint = The server's checks are free. If they do not reach a session, billed checks take over, usually after a notice.
settings-checks-never = Never ask the server
settings-checks-never-hint = Every check is billed as token usage, with no notice. This sets CLAUDE_CODE_AUTO_MODE_SERVER=0, which is temporary: Claude Code will drop it. On a direct connection it needs Claude Code 2.1.281 or later.
settings-checks-set-in = { $setting } comes from { $source }.
settings-checks-by-policy = Your organisation's managed policy decides this.
settings-checks-betas = Server checks are off all the same, and every check is billed: { $setting } in { $source } turns them off.
settings-checks-betas-outweighed = CLAUDE_CODE_AUTO_MODE_SERVER=1 overrides { $setting } in { $source }, so Claude Code 2.1.358 asks the server for checks. Claude Code 2.1.303 does not.
settings-checks-ask-anyway = Ask the server anyway
settings-env-title = Variables
settings-env-about = These variables apply to every session that starts from now on. They override your shell and Claude Code's settings files.
settings-env-empty = No variables yet. Add one, or paste the lines that your admin gave you.
settings-env-add = Add variable
settings-env-edit = Edit variable
settings-env-paste = Paste variables
settings-env-paste-label = NAME=value lines, export lines or a JSON env object
settings-env-left-out = These are not variables, so they are left out: { $names }. They belong in Claude Code's own settings.json.
settings-env-left-out-helper = To use apiKeyHelper in a profile, edit the profile under Gateways and choose “Command” as its credential.
settings-env-found = Variables found
settings-env-replaces = Replaces a value
settings-env-replaces-it = This variable is already set. Saving replaces its value.
settings-env-remove-title = Remove { $name }?
settings-env-remove-about = Its value is deleted, from the keyring too if it is there.
settings-effective-title = What a new session gets
settings-effective-about = Each of these overrides the ones before it: the shell, Claude Code's settings files, Holdpoint's variables, the profile, managed policy. Holdpoint never changes Claude Code's files.
settings-effective-folder = Folder
settings-effective-no-folder = No folder
settings-effective-browse = Other folder…
settings-effective-untrusted = You have not accepted this folder's own settings, so they are left out. Holdpoint asks before a session starts there.
settings-effective-through = Requests go through { $gateway }.
settings-effective-direct = Requests go directly to { $provider }.
settings-effective-checks-on = The server is asked for checks.
settings-effective-checks-off = Checks are billed, because of { $setting } from { $source }.
settings-effective-from = from { $source }
settings-effective-overrides = overrides
settings-effective-empty = No variable that matters here is set. Add one under Variables.
settings-general-window = Window
settings-general-language = Language
settings-general-theme = Theme
settings-general-system = As the system
settings-general-light = Light
settings-general-dark = Dark
settings-general-notifications = Desktop notifications
settings-general-notify-all = Whatever needs me
settings-general-notify-held = Only held actions
settings-general-notify-off = None
settings-general-closing = On closing, work in progress
settings-general-closing-ask = Ask me
settings-general-closing-always = Keeps working
settings-general-closing-never = Stops
settings-general-claude-about = Holdpoint runs your own, unmodified copy.
settings-general-claude-path = Path to Claude Code
settings-general-claude-searched = Found by itself
settings-general-version = Version { $version }
settings-general-trusted = Trusted folders
settings-general-trusted-about = A trusted folder's own settings apply, and can run commands. Trust covers the folders inside it and its git worktrees.
settings-general-trusted-empty = None. Holdpoint asks before the first session starts in a folder.
settings-general-revoke = Revoke
settings-general-file = Settings file
settings-general-file-about = You can also edit it by hand. Changes appear at once, and your comments stay.

## Profile picker

profile-picker-label = Gateway profile
profile-picker-none = No profile
profile-picker-missing = { $name } (missing)
profile-picker-default = Default ({ $name })

## What the variables that matter here do

settings-known-variable =
    { $name ->
        [ANTHROPIC_BASE_URL] The address of a gateway, in place of Anthropic's API.
        [ANTHROPIC_API_KEY] An API key, sent as the header x-api-key.
        [ANTHROPIC_AUTH_TOKEN] A bearer token, sent in the header Authorization.
        [ANTHROPIC_CUSTOM_HEADERS] Extra headers for each request, one a line, as Name: value.
        [ANTHROPIC_MODEL] The model for sessions in which you choose none.
        [ANTHROPIC_DEFAULT_OPUS_MODEL] The model id that “opus” stands for.
        [ANTHROPIC_DEFAULT_SONNET_MODEL] The model id that “sonnet” stands for.
        [ANTHROPIC_DEFAULT_HAIKU_MODEL] The model id that “haiku” stands for.
        [CLAUDE_CODE_AUTO_MODE_SERVER] 0 never asks the server for checks, so every check is billed. Temporary: Claude Code will drop this variable.
        [CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS] 1 leaves out beta headers and fields. That also turns server checks off, so every check is billed.
        [CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC] 1 turns off Claude Code's updates, telemetry and error reports.
        [CLAUDE_CODE_API_KEY_HELPER_TTL_MS] How many milliseconds a credential from a command is used.
        [CLAUDE_CONFIG_DIR] The folder with Claude Code's settings and transcripts, in place of ~/.claude.
        [API_TIMEOUT_MS] How many milliseconds a request may take.
        [HTTPS_PROXY] A proxy for the requests, such as http://proxy.example.com:3128.
        [HTTP_PROXY] The proxy to use if HTTPS_PROXY is not set.
        [NO_PROXY] Hosts that are reached without the proxy, separated by commas.
        [NODE_EXTRA_CA_CERTS] A PEM file with further certificates to trust, such as your company's.
        [CLAUDE_CODE_CLIENT_CERT] A PEM file with your client certificate.
        [CLAUDE_CODE_CLIENT_KEY] A PEM file with the key of your client certificate.
        [CLAUDE_CODE_USE_BEDROCK] 1 uses Amazon Bedrock.
        [CLAUDE_CODE_USE_VERTEX] 1 uses Google Vertex AI.
        [CLAUDE_CODE_USE_FOUNDRY] 1 uses Microsoft Foundry.
        [AWS_REGION] The region for Bedrock.
        [AWS_PROFILE] The AWS profile that signs in to Bedrock.
        [ANTHROPIC_VERTEX_PROJECT_ID] The Google Cloud project for Vertex.
        [CLOUD_ML_REGION] The region for Vertex.
       *[ANTHROPIC_FOUNDRY_RESOURCE] The Azure resource for Foundry, if there is no base URL.
    }
settings-general-steps = Steps in the transcript
settings-general-steps-folded = Fold what is usual
settings-general-steps-all = Show every step
settings-general-titles = Session titles
settings-general-titles-generated = By Claude, one small request
settings-general-titles-first-message = Your first message
settings-general-editor = Editor
settings-general-editor-default = $VISUAL, $EDITOR
settings-locked = Set by your admin in { $path }
settings-consents-forbidden = Your organisation allows no billed checks, so there is nothing to acknowledge.
settings-profiles-share = Share without secrets
settings-profiles-import = Import a profile
settings-share-title = Share “{ $name }”
settings-share-action = Save the file
settings-share-about = The file holds the provider, the host, the model and the names of headers and variables. Your credential and the values in your keyring stay out.
settings-share-tick = Tick each value that holds no secret. Whoever imports the file is asked for the others.
settings-share-place =
    { $place ->
        [base_url] Whole base URL:
        [command] Token command:
        [header] Header { $name }:
       *[variable] Variable { $name }:
    }
settings-profiles-own-credential = Set your credential
settings-import-title = Import this profile?
settings-import-action = Import
settings-import-host =
    { $credential ->
        [none] Its sessions send your prompts, your code and your own Claude sign-in to `{ $host }`.
       *[other] Its sessions send your prompts, your code and the credential to `{ $host }`.
    } Import it only from someone you trust.
settings-import-own-secret = The file leaves this value out. Enter your own.
settings-import-url = Base URL
settings-import-left-out = The file leaves a part out. Put it in place of “…”.
settings-import-command = It runs this command on your machine
settings-import-headers = It adds these headers
settings-import-variables = It sets these variables, which can change what runs

## Rewind

rewind-dialog-title = Rewind
rewind-dialog-edit = Edit and resend
rewind-dialog-empty = There is no message to go back to.
rewind-dialog-can-undo = To bring messages back, choose “Undo the last rewind” in the session's menu.
rewind-dialog-message = To before this message
rewind-dialog-what = What goes back
rewind-dialog-way =
    { $way ->
        [both] Conversation and files
        [conversation] Conversation
        [files] Files
       *[fork] A fork from here
    }
rewind-dialog-effect =
    { $way ->
        [both] The conversation and the files go back to before this message. You get the message back to edit.
        [conversation] You get the message back to edit. Files stay as they are.
        [files] Claude still knows all that was said.
       *[fork] A new session goes on from there. This one stays as it is.
    }
rewind-dialog-action =
    { $way ->
        [both] Rewind both
        [conversation] Rewind and edit
        [files] Rewind files
       *[fork] Fork
    }
rewind-dialog-files =
    { $count ->
        [0] There is no file to rewind.
        [one] { $count } file can go back too.
       *[other] { $count } files can go back too.
    }
rewind-files = These files go back to how they were before this message:
rewind-conflicts = You have changed these files too, or may have. Tick those that should go back all the same:
rewind-all = All { $count } files
rewind-more = and { $count } more
rewind-effect =
    { $effect ->
        [revert] changes back
        [recreate] comes back
        [remove] is deleted
       *[kept] stays as it is
    }
rewind-unrestorable = These have changed and cannot go back:
rewind-reason =
    { $reason ->
        [ignored] git ignores it
        [too_large] larger than 16 MiB
        [no_room] no room for a copy
        [repository] a repository or worktree
       *[unreadable] it could not be read
    }
rewind-gaps = Some of these turns have no checkpoint, so their changes stay.
rewind-head-moved = Another commit is checked out now. Rewind restores the files, but leaves commits and branches as they are.
rewind-scope = Rewind cannot take back what commands did to ignored files or outside the repository.
rewind-by-claude = There is no checkpoint from before this message, so files that only commands changed stay as they are.
rewind-dialog-no-files = Files cannot go back to here.

## Permissions and MCP servers

permissions-title = Permissions
permissions-loading = Asking Claude Code…
permissions-empty = No rule applies. “Always allow” adds one, and so do Claude Code's settings files.
permissions-behavior =
    { $behavior ->
        [deny] Never
        [ask] Always ask
       *[allow] Allowed without asking
    }
permissions-source =
    { $source ->
        [userSettings] your settings
        [projectSettings] the project's settings
        [localSettings] your settings for this project
        [policySettings] your company's policy
        [session] this session
        [command] a command or skill
       *[other] { $source }
    }
permissions-folders = Other folders that Claude may work in
permissions-remove = Remove { $rule }
permissions-remove-session = Remove all rules of this session, by restarting Claude Code
mcp-empty = This session has no MCP server. Add one with “claude mcp add” in the terminal pane.
mcp-reconnect = Reconnect
mcp-address = The address that your browser ended on
mcp-address-hint = Sign in in your browser. If its last page does not load, paste that page's address here and press Enter.
sign-in = Sign in

## Terminal pane

terminal-title =
    { $kind ->
        [editor] Editor
        [sign_in] Sign in to Claude Code
       *[shell] Terminal
    }
terminal-hide = Hide the terminal
terminal-ended = Ended with code { $code }
terminal-own-screen = This is Claude Code's own screen. It is separate from this session. Close it when you are done.

## Review
## Messages that end in -message go to Claude.

resize =
    { $name ->
        [sidebar] Width of the session list
        [status] Width of the status panel
        [terminal] Height of the terminal
       *[review] Width of the review
    }
review-scopes = What to review
review-scope =
    { $scope ->
        [last_turn] Last turn
        [uncommitted] Uncommitted
       *[branch] Branch
    }
review-against = against { $base }
review-empty =
    { $scope ->
        [last_turn] The last turn changed no file
        [unknown] No turn's changes are known yet
        [uncommitted] No uncommitted changes
       *[branch] This branch has no changes of its own
    }
review-files = Changed files
review-file-count =
    { $count ->
        [one] { $count } file
       *[other] { $count } files
    }
review-diffs = Changes to all files
review-part =
    { $part ->
        [staged] Staged ({ $count })
       *[unstaged] Not staged ({ $count })
    }
review-all =
    { $action ->
        [stage] Stage all
       *[unstage] Unstage all
    }
review-file-action =
    { $action ->
        [stage] Stage
        [unstage] Unstage
       *[discard] Discard
    }
review-hunk-action =
    { $action ->
        [stage] Stage hunk
        [unstage] Unstage hunk
       *[discard] Discard hunk
    }
review-undo = Undo the last discard
review-viewed = Viewed
review-split = Side by side
review-close = Close the review
review-busy = Running git…
review-image =
    { $side ->
        [before] Before
       *[after] After
    }
review-mode-change = Mode: { $before } → { $after }
review-mode =
    { $mode ->
        [executable] executable file
        [link] symbolic link
        [submodule] submodule
       *[file] ordinary file
    }
review-comment-on = Comment on { $place }
review-add-comment = Add comment
review-remove-comment = Remove comment
review-range-hint = Hold Shift and click to select a range.
review-open-line = Open in editor
review-message = Please address these review comments.
review-commit-message = Commit message
review-commit =
    { $count ->
        [0] Commit
        [one] Commit { $count } file
       *[other] Commit { $count } files
    }
review-committed = Committed
review-markers-title = Commit conflict markers?
review-markers-commit = Commit them anyway
review-push =
    { $count ->
        [0] Push
        [one] Push { $count } commit
       *[other] Push { $count } commits
    }
review-pushed = Pushed
review-committed-and-pushed = Committed and pushed
review-commit-and-push = Commit and push
review-draft-message = Draft a message
pull-create = Create pull request
pull-open-form = Create it in your browser
pull-push-first = Push the branch first. Then its pull request can be created in your browser.
pull-create-now = Create
pull-push-and-create = Push and create
pull-title = Title
pull-text = Description
pull-repository = Into the repository
pull-base = Into the branch
pull-draft-again = Draft again
pull-drafting = Claude is drafting…
pull-named = Pull request { $number }
pull-refresh = Read it again (last read: { $time })
pull-not-current = May be out of date
pull-closed = Closed
pull-is-draft = Draft
pull-checks-failed =
    { $count ->
        [one] { $count } check failed
       *[other] { $count } checks failed
    }
pull-checks-pending =
    { $count ->
        [one] { $count } check running
       *[other] { $count } checks running
    }
pull-checks-passed =
    { $count ->
        [one] { $count } check passed
       *[other] { $count } checks passed
    }
pull-check =
    { $state ->
        [failed] Failed
        [pending] Running
        [passed] Passed
       *[skipped] Does not count
    }
pull-all-checks = All checks
pull-unresolved = { $count } unresolved
pull-conflicts = Conflicts with { $base }
pull-behind = Behind { $base }
pull-base-moved = { $base } has commits that this branch lacks
pull-review =
    { $review ->
        [approved] Approved
        [changes_requested] Changes requested
       *[required] Needs a review
    }
pull-comments =
    { $count ->
        [one] { $count } comment
       *[other] { $count } comments
    }
pull-fix-check = Ask Claude to fix it
pull-update = Ask Claude to update it
pull-address =
    { $count ->
        [one] Send { $count } comment to Claude
       *[other] Send { $count } comments to Claude
    }
pull-handed-over = Sent to Claude
pull-merge = Merge and archive
pull-merge-anyway = Merge despite the checks
pull-merge-discard =
    { $state ->
        [merged] Discard work and archive
       *[other] Merge and discard work
    }
pull-merge-title = Merge { $number } into { $base }?
pull-merge-about = This merges { $branch } as of commit { $commit }. Once the merge is confirmed, the session is archived.
pull-archive = Archive the session
pull-archive-title = Archive this session?
pull-looking = Reading the pull request…
pull-moved = The pull request has changed since you saw it. Close this and look at it again.
pull-unseen-commits = It has commits that this checkout lacks, so the review has not shown them.
pull-method-label = How to merge
pull-method =
    { $method ->
        [squash] Squash into one commit
        [rebase] Rebase
       *[merge] Keep the commits
    }
pull-nothing-lost = Nothing is uncommitted, and the pull request has every commit.
pull-keeps-worktree = The worktree stays. { $cause }
pull-merge-end =
    { $end ->
        [queued] The merge is queued. The worktree stays until it is done.
       *[archived] Merged and archived
    }
review-branch-actions = Actions for the branch { $branch }
review-rename = Rename the branch
review-merge = Merge into { $base }
review-merge-about = This merges the commits of { $branch } into { $base }, with your hooks. Uncommitted work stays behind. If the branches conflict, nothing changes.
review-merge-now = Merge
review-merged = Merged into { $base }
review-nothing-to-merge = Nothing was merged: { $base } already has every commit of this branch
review-conflict-title = The branches conflict
review-conflict = Nothing was merged. Claude can merge { $base } into this worktree and resolve these files. Then merge again.
review-conflict-message = Merge the branch { $base } into this branch, resolve the conflicts and commit the merge.
review-hand-over = Hand it to Claude
review-to-message = Add to your message
review-under-way =
    { $operation ->
        [rebase] A rebase is under way.
        [merge] A merge is under way.
        [cherry_pick] A cherry-pick is under way.
        [am] Patches are being applied with git am.
       *[revert] A revert is under way.
    }
review-conflicts-left =
    { $count ->
        [one] Resolve and stage { $count } file to go on.
       *[other] Resolve and stage { $count } files to go on.
    }
review-finish =
    { $operation ->
        [rebase] Continue the rebase
        [merge] Finish the merge
        [cherry_pick] Continue the cherry-pick
        [am] Continue git am
       *[revert] Continue the revert
    }
review-abort =
    { $operation ->
        [rebase] Abort the rebase
        [merge] Abort the merge
        [cherry_pick] Abort the cherry-pick
        [am] Abort git am
       *[revert] Abort the revert
    }
review-abort-about = Git puts the branch and its files back as they were before. The conflicts that you have resolved and what you have staged since are lost, and this cannot be undone.
review-under-way-message = A git { $operation } is under way here. Resolve its conflicts and finish it.
budget-title = Gateway budget
budget-spent = { $spent } of { $whole } spent.
budget-near = Your budget at the gateway is running out.
budget-ended = Your budget at the gateway is used up.
