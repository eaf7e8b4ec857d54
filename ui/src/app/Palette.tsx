import { type KeyboardEvent, useState } from "react";
import { useText } from "../i18n";
import { isComposing, Modal, shortcutLabel, SuggestionList } from "../kit";
import { folderName, newestFirst, projectOf, sessionActions, showSession, useApp } from "../state";
import { COMMANDS } from "./commands";

interface Entry {
  label: string;
  hint?: string;
  onSelect: () => void;
}

const SHOWN = 50;

export function Palette({ onClose }: { onClose: () => void }) {
  const t = useText();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  // The list is made once, so that it does not move under the cursor.
  const [entries] = useState((): Entry[] => {
    const { sessions, selected } = useApp.getState();
    const session = sessions.get(selected ?? "");
    return [
      ...COMMANDS.filter(({ name }) => name !== "palette").map(({ name, run }) => ({
        label: t("app-command", { name }),
        hint: shortcutLabel(name),
        onSelect: run,
      })),
      ...(session ? sessionActions(session) : [])
        .filter(({ disabled }) => !disabled)
        .map((action) => ({ ...action, hint: t("app-this-session") })),
      ...[...sessions.values()].sort(newestFirst).map((session) => ({
        label: session.title || t("session-untitled"),
        hint: folderName(sessions, projectOf(session)),
        onSelect: () => showSession(session.id),
      })),
    ];
  });
  const words = query.toLowerCase().split(/\s+/);
  const found = entries
    .filter(({ label, hint = "" }) => words.every((word) => `${label} ${hint}`.toLowerCase().includes(word)))
    .slice(0, SHOWN);

  const pick = (entry: Entry | undefined) => {
    if (!entry) return;
    onClose();
    entry.onSelect();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Enter") pick(found[active]);
    else if (event.key === "ArrowDown") setActive((active + 1) % found.length);
    else if (event.key === "ArrowUp") setActive((active || found.length) - 1);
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
