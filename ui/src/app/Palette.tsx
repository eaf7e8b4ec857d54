import { type KeyboardEvent, useState } from "react";
import type { Session } from "../backend";
import { type Translate, useText } from "../i18n";
import { isComposing, Modal, shortcutLabel, SuggestionList, useBackendQuery } from "../kit";
import { folderName, newestFirst, projectOf, sessionActions, showSession, useApp } from "../state";
import { COMMANDS } from "./commands";

interface Entry {
  label: string;
  hint?: string;
  session?: string;
  onSelect: () => void;
}

const SHOWN = 50;
/** This many sessions come first while nothing is typed. */
const RECENT = 5;
const FOUND_IN_CONTENTS = 10;

const titleOf = (t: Translate, session: Session) => session.title || t("session-untitled");

function listEntries(t: Translate) {
  const { sessions, selected, page } = useApp.getState();
  const session = sessions.get(selected ?? "");
  const commands: Entry[] = [
    ...COMMANDS.filter(({ name }) => name !== "palette").map(({ name, run }) => ({
      label: t("app-command", { name }),
      hint: shortcutLabel(name),
      onSelect: run,
    })),
    ...(session ? sessionActions(session) : [])
      .filter(({ disabled }) => !disabled)
      .map((action) => ({ ...action, hint: t("app-this-session") })),
  ];
  const named: Entry[] = [...sessions.values()].sort(newestFirst).map((session) => ({
    label: titleOf(t, session),
    hint: [folderName(sessions, projectOf(session)), session.branch ?? session.worktree?.branch]
      .filter(Boolean)
      .join(" · "),
    session: session.id,
    onSelect: () => showSession(session.id),
  }));
  // The session in view comes last, so that Enter goes back to the one before it.
  const isInView = (entry: Entry) => Number(!page && entry.session === selected);
  const recent = named.slice(0, RECENT).sort((a, b) => isInView(a) - isInView(b));
  return { opening: [...recent, ...commands], all: [...commands, ...named] };
}

/** Finds commands, sessions by their title, folder or branch, and then sessions by what was said in them. */
function useFound(query: string): Entry[] {
  const t = useText();
  // The lists are made once, and what the search finds comes last, so that nothing moves under the cursor.
  const [{ opening, all }] = useState(() => listEntries(t));
  const search = useBackendQuery(
    "search",
    query.length > 1 ? { words: query, limit: FOUND_IN_CONTENTS } : null,
  );
  if (!query) return opening;
  const words = query.toLowerCase().split(/\s+/);
  const byName = all
    .filter(({ label, hint = "" }) => words.every((word) => `${label} ${hint}`.toLowerCase().includes(word)))
    .slice(0, SHOWN);
  const byContents = (search.data?.hits ?? [])
    .filter((hit) => !byName.some(({ session }) => session === hit.session.id))
    .map(({ session, seq, excerpt }) => {
      // The line is short, so it starts just before the match.
      const [first, ...rest] = excerpt;
      const start = first?.matched ? first.text : first?.text.replace(/^.*\s(?=(\S+\s){2}\S*$)/, "…");
      return {
        label: titleOf(t, session),
        hint: [start, ...rest.map(({ text }) => text)].join(""),
        onSelect: () => showSession(session.id, seq ?? undefined),
      };
    });
  return [...byName, ...byContents];
}

export function Palette({ onClose }: { onClose: () => void }) {
  const t = useText();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const found = useFound(query.trim());

  const pick = (entry: Entry | undefined) => {
    if (!entry) return;
    onClose();
    entry.onSelect();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter") pick(found[active]);
    else if (event.key === "ArrowDown") setActive(active + 1 < found.length ? active + 1 : 0);
    else if (event.key === "ArrowUp") setActive(Math.max(0, (active || found.length) - 1));
    else return;
    event.preventDefault();
  };
  return (
    <Modal title={t("app-command", { name: "palette" })} className="palette" onClose={onClose}>
      <input
        role="combobox"
        aria-label={t("app-palette-hint")}
        aria-expanded={found.length > 0}
        aria-controls="palette"
        aria-activedescendant={found[active] && `palette-${active}`}
        placeholder={t("app-palette-hint")}
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      {found.length ? (
        <SuggestionList
          id="palette"
          label={t("app-command", { name: "palette" })}
          options={found}
          active={active}
          onPick={pick}
        />
      ) : (
        <p className="muted">{t("app-palette-empty")}</p>
      )}
    </Modal>
  );
}
