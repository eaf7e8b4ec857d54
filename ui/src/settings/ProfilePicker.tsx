import { defineText } from "../i18n";
import { Select, useCall } from "../kit";
import { settingsChanged } from "./calls";

// Apart from the page's words, because this is on screen when the page is not loaded.
const useText = defineText({
  en: { label: "Gateway profile", none: "No profile", missing: (name: string) => `${name} (missing)` },
  de: { label: "Gateway-Profil", none: "Kein Profil", missing: (name: string) => `${name} (fehlt)` },
});

interface Props {
  value: string | null;
  onChange: (profile: string | null) => void;
}

/** Draws nothing while there is nothing to choose. */
export function ProfilePicker({ value, onChange }: Props & { folder?: string }) {
  const t = useText();
  const names = useCall("profile_names", {}, settingsChanged).data;
  if (!names || (names.length === 0 && value === null)) return null;
  const options = [{ value: null, label: t.none }, ...names.map((name) => ({ value: name, label: name }))];
  if (value !== null && !names.includes(value)) options.push({ value, label: t.missing(value) });
  return <Select label={t.label} value={value} options={options} onChange={onChange} />;
}
