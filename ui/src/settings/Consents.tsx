import { useEffect, useState } from "react";
import type { SettingsView } from "../backend";
import { useFormat } from "../i18n";
import { change } from "./calls";
import { Revocable, Section } from "./Section";
import { useText } from "./text";

const MINUTE = 60_000;

export function Consents({ view }: { view: SettingsView }) {
  const t = useText().consents;
  const format = useFormat();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), MINUTE);
    return () => clearInterval(timer);
  }, []);
  const acknowledged = view.acknowledgements.flatMap(({ gateway, until }) => {
    const minutes = Math.min(Math.ceil((Date.parse(until) - now) / MINUTE), 24 * 60);
    return minutes > 0 ? [{ name: gateway, note: t.left(format.duration(minutes * MINUTE)) }] : [];
  });
  return (
    <>
      <Section title={t.title} about={t.about}>
        <Revocable
          items={acknowledged}
          empty={t.empty}
          action={t.revoke}
          onRevoke={(gateway) => change({ kind: "revoke", gateway })}
        />
      </Section>
      {view.gatewaysNotToAsk.length > 0 && (
        <Section title={t.notAsked} about={t.notAskedAbout}>
          <Revocable
            items={view.gatewaysNotToAsk.map((name) => ({ name }))}
            action={t.askAgain}
            onRevoke={(gateway) => change({ kind: "ask_again", gateway })}
          />
        </Section>
      )}
    </>
  );
}
