//! Notes on subagents, and on checks that are billed although server checks work.

use crate::{Text, text};

pub fn workflow_is_reviewed() -> Text {
    text!(
        "In auto mode, Claude Code reviews the work of each of this workflow's agents with one billed check. There is no free check for that.",
        "Im Auto-Modus prüft Claude Code die Arbeit jedes Agenten dieses Workflows mit einer kostenpflichtigen Prüfung. Eine kostenlose gibt es dafür nicht."
    )
}

pub fn review_is_billed() -> Text {
    text!(
        "Claude Code reviews a subagent's work with its own classifier. That check is billed.",
        "Claude Code prüft die Arbeit eines Subagenten mit seinem eigenen Klassifikator. Diese Prüfung ist kostenpflichtig."
    )
}

pub fn rewritten_is_billed() -> Text {
    text!(
        "One of your hooks rewrites actions after their free check, so they are checked again. Those checks are billed.",
        "Einer deiner Hooks ändert Aktionen nach ihrer kostenlosen Prüfung, daher werden sie erneut geprüft. Das ist kostenpflichtig."
    )
}

pub fn billed_unseen(count: u64) -> Text {
    text!(
        "A subagent's replies came without the free checks, so Claude Code billed checks of its own: {count}. Holdpoint cannot see those replies, and could not hold them.",
        "Die Antworten eines Subagenten kamen ohne die kostenlosen Prüfungen, daher hat Claude Code eigene berechnet: {count}. Holdpoint sieht diese Antworten nicht und konnte sie nicht anhalten."
    )
}

pub fn subagent_stopped() -> Text {
    text!(
        "The subagent was stopped, so that the check of its report is not billed. You can read the report on its last card; Claude has not seen it.",
        "Der Subagent wurde gestoppt, damit die Prüfung seines Berichts nicht berechnet wird. Der Bericht steht auf seiner letzten Karte; Claude hat ihn nicht gesehen."
    )
}

pub fn report_undeliverable() -> Text {
    text!(
        "The subagent was stopped: it began in auto mode, and Claude Code delivers its report only in auto mode. You can read the report on its last card; Claude has not seen it.",
        "Der Subagent wurde gestoppt: Er begann im Auto-Modus, und Claude Code stellt seinen Bericht nur im Auto-Modus zu. Der Bericht steht auf seiner letzten Karte; Claude hat ihn nicht gesehen."
    )
}
