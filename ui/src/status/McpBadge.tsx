import { useText } from "../i18n";
import { Badge, type Tone } from "../kit";

const TONES: Record<string, Tone> = { connected: "ok", failed: "danger", "needs-auth": "danger" };

export function McpBadge({ status }: { status: string }) {
  const t = useText();
  return <Badge tone={TONES[status]}>{t("status-mcp-status", { status })}</Badge>;
}
