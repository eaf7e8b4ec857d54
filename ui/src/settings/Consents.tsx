import { useEffect, useState } from "react";
import type { SettingsView } from "../backend";
import { useFormat, useText } from "../i18n";
import { useBillingForbidden } from "../state";
import { change } from "./calls";
import { Locked } from "./Locked";
import { Revocable, Section } from "./Section";

const MINUTE = 60_000;

export function Consents({ view }: { view: SettingsView }) {
  const t = useText();
  const format = useFormat();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE);
    return () => clearInterval(timer);
  }, []);
  if (useBillingForbidden()) {
    return (
      <Section title={t("settings-consents-title")} about={t("settings-consents-forbidden")}>
        <Locked />
      </Section>
    );
  }
  const acknowledged = view.acknowledgements.flatMap(({ gateway, until }) => {
    const minutes = Math.min(Math.ceil((Date.parse(until) - now) / MINUTE), 24 * 60);
    return minutes > 0
      ? [{ name: gateway, note: t("settings-consents-left", { time: format.duration(minutes * MINUTE) }) }]
      : [];
  });
  return (
    <>
      <Section title={t("settings-consents-title")} about={t("settings-consents-about")}>
        <Revocable
          list="acknowledgements"
          items={acknowledged}
          empty={t("settings-consents-empty")}
          action={t("settings-consents-revoke")}
          onRevoke={(gateway) => change({ kind: "revoke", gateway })}
        />
      </Section>
      {view.gatewaysNotToAsk.length > 0 && (
        <Section title={t("settings-consents-not-asked")} about={t("settings-consents-not-asked-about")}>
          <Revocable
            list="gatewaysNotToAsk"
            items={view.gatewaysNotToAsk.map((name) => ({ name }))}
            action={t("settings-consents-ask-again")}
            onRevoke={(gateway) => change({ kind: "ask_again", gateway })}
          />
        </Section>
      )}
    </>
  );
}
