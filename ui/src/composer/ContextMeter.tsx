import { ChartPie, FoldVertical } from "lucide-react";
import type { Session } from "../backend";
import { useFormat, useText } from "../i18n";
import { Menu } from "../kit";
import { tell } from "../state";

/** Below this share the meter stays out of sight. */
const NEARLY_FULL = 0.6;

/** Shows how full the context is, once that begins to matter. */
export function ContextMeter({ session: { id, context } }: { session: Session }) {
  const t = useText();
  const format = useFormat();
  if (!context.used || !context.window) return null;
  const share = Math.min(1, context.used / context.window);
  if (share < NEARLY_FULL) return null;
  const percent = format.number(share, { style: "percent" });
  const send = (text: string) => void tell(id, { kind: "send", text, images: [] });
  return (
    <Menu
      label={t("composer-context", { percent, used: format.number(context.used) })}
      items={[
        { label: t("composer-compact", { percent }), icon: FoldVertical, onSelect: () => send("/compact") },
        { label: t("composer-context-details"), icon: ChartPie, onSelect: () => send("/context") },
      ]}
    >
      <svg className="context-meter" viewBox="0 0 16 16" aria-hidden>
        <circle cx="8" cy="8" r="6" />
        <circle cx="8" cy="8" r="6" pathLength="1" strokeDasharray={`${share} 1`} />
      </svg>
      <span className="small">{t("composer-context-full", { percent })}</span>
    </Menu>
  );
}
