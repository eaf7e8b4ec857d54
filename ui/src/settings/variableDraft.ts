// A draft is a variable, header or credential while it is being edited.

import { call, type SettingValue, type Variable } from "../backend";
import { useBackendQuery } from "../kit";

export interface Draft {
  name: string;
  text: string;
  secret: boolean;
  /** The user has said whether it is a secret, so no guess overrules them. */
  decided: boolean;
  /** This stored secret stays unless a new one is typed. */
  kept?: SettingValue;
}

export const EMPTY: Draft = { name: "", text: "", secret: false, decided: false };

export function draftOf({ name, value }: Variable): Draft {
  if (value.kind === "secret") return { name, text: "", secret: true, decided: true, kept: value };
  return { name, text: value.text, secret: value.kind === "new_secret" || value.sensitive, decided: false };
}

function variableOf({ name, text, secret, kept }: Draft): Variable {
  if (kept && text === "") return { name, value: kept };
  return {
    name,
    value: secret && text ? { kind: "new_secret", text } : { kind: "plain", text, sensitive: false },
  };
}

/** Says whether an empty field would keep a secret that is still stored. */
export const keepsSecret = ({ kept }: Draft) => kept?.kind === "secret" && kept.place !== "gone";

/** Returns what the "secret" switch shows: the user's choice, or else the service's guess. */
export function useIsSecret({ name, text, secret, decided }: Draft) {
  const guess = useBackendQuery("is_sensitive", decided ? null : { name, value: text }).latest;
  return decided ? secret : (guess ?? secret);
}

/** Turns a draft into what is saved. It asks the service again, because the guess on screen may be a keystroke behind. */
export async function settle(draft: Draft): Promise<Variable> {
  const { name, text, decided } = draft;
  return variableOf(
    decided ? draft : { ...draft, secret: await call("is_sensitive", { name, value: text }) },
  );
}
