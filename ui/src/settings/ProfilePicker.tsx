import { useText } from "../i18n";
import { Select, useBackendQuery } from "../kit";
import { useAdminPolicy } from "../state";
import { settingsChanged } from "./calls";

interface Props {
  value: string | null;
  onChange: (profile: string | null) => void;
}

/** Shows the choice of profile, or nothing while there is none to choose. */
export function ProfilePicker({ value, onChange }: Props & { folder?: string }) {
  const t = useText();
  const names = useBackendQuery("profile_names", {}, settingsChanged).data;
  const name = useAdminPolicy(({ managed }) => managed?.defaultProfile);
  if (!names || (names.length === 0 && value === null)) return null;
  const options = [
    { value: null, label: name ? t("profile-picker-default", { name }) : t("profile-picker-none") },
    ...names.map((name) => ({ value: name, label: name })),
  ];
  if (value !== null && !names.includes(value))
    options.push({ value, label: t("profile-picker-missing", { name: value }) });
  return <Select label={t("profile-picker-label")} value={value} options={options} onChange={onChange} />;
}
