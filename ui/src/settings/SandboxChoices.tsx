import type { SettingsView } from "../backend";
import { useText } from "../i18n";
import { change } from "./calls";
import { Revocable, Section } from "./Section";

/** Lists the user's lasting choices about the sandbox, once there are any. */
export function SandboxChoices({ view: { sandboxGateways, sandboxFolders } }: { view: SettingsView }) {
  const t = useText();
  const folders = Object.entries(sandboxFolders).map(([name, grants]) => ({
    name,
    note: [...grants.hosts, ...(grants.commits ? ["git add, git commit"] : [])].join(", "),
  }));
  return (
    <>
      {sandboxGateways.length > 0 && (
        <Section title={t("sandbox-gateways")} about={t("sandbox-gateways-about")}>
          <Revocable
            list="sandboxGateways"
            items={sandboxGateways.map((name) => ({ name }))}
            action={t("settings-consents-revoke")}
            onRevoke={(gateway) => change({ kind: "revoke_sandbox", gateway })}
          />
        </Section>
      )}
      {folders.length > 0 && (
        <Section title={t("sandbox-folders")} about={t("sandbox-folders-about")}>
          <Revocable
            list="sandboxFolders"
            items={folders}
            action={t("settings-consents-revoke")}
            onRevoke={(folder) => change({ kind: "forget_sandbox_grants", folder })}
          />
        </Section>
      )}
    </>
  );
}
