import { FileWarning, KeyRound, Timer } from "lucide-react";
import type { SettingValue } from "../backend";
import { useText } from "../i18n";
import { Badge, Visible } from "../kit";

/** Shows a value or, for a secret, where it is stored. */
export function Value({ value }: { value: SettingValue }) {
  const t = useText();
  if (value.kind === "secret" && value.place === "gone")
    return (
      <Badge tone="danger" icon={Timer}>
        {t("settings-secret-gone")}
      </Badge>
    );
  if (value.kind === "secret" && value.place === "this_run")
    return <Badge icon={Timer}>{t("settings-secret-this-run")}</Badge>;
  if (value.kind !== "plain") return <Badge icon={KeyRound}>{t("settings-secret-in-keyring")}</Badge>;
  if (!value.sensitive) return <PlainValue text={value.text} />;
  return (
    <Badge tone="danger" icon={FileWarning}>
      {t("settings-secret-in-file")}
    </Badge>
  );
}

export function PlainValue({ text }: { text: string }) {
  const t = useText();
  if (text === "") return <span className="muted">{t("settings-cleared")}</span>;
  return (
    <code className="settings-value">
      <Visible text={text} />
    </code>
  );
}
