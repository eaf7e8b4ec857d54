import { X } from "lucide-react";
import { call, type Rule } from "../backend";
import { useText } from "../i18n";
import { IconButton, Modal, ProblemView, useBackendQuery, useOperation, Visible } from "../kit";
import { tellWithRestart, useLive, useSession } from "../state";
import "./dialogs.css";
import { useHiddenForTrust } from "./useHiddenForTrust";

export function PermissionsDialog({ session, onClose }: { session: string; onClose: () => void }) {
  const t = useText();
  const hasProcess = useLive(session)?.hasProcess;
  // A change restarts Claude Code, and only the new process knows the resulting rules.
  const load = useBackendQuery(
    "permissions",
    { session },
    (event) =>
      event.kind === "live" && event.live.session === session && event.live.hasProcess && !hasProcess,
  );
  const added = useSession(session)?.addedFolders ?? [];
  const { run, busy, problem } = useOperation(["remove_rule", session]);
  const remove = (rule: Rule) =>
    rule.editability === "session"
      ? tellWithRestart(session, { kind: "restart" })
      : void run(() => call("remove_rule", { session, rule }).then(load.reload));
  if (useHiddenForTrust(session, load, onClose)) return null;
  const { rules = [], folders = [] } = load.latest ?? {};
  return (
    <Modal wide title={t("permissions-title")} onClose={onClose}>
      <ProblemView problem={problem ?? load.problem} />
      {load.loading && <p className="muted">{t("permissions-loading")}</p>}
      {load.data && rules.length === 0 && <p>{t("permissions-empty")}</p>}
      {(["deny", "ask", "allow"] as const).map((behavior) => {
        const listed = rules.filter((rule) => rule.behavior === behavior);
        if (listed.length === 0) return null;
        return (
          <section
            key={behavior}
            className="control-list"
            aria-label={t("permissions-behavior", { behavior })}
          >
            <h3 className="eyebrow">{t("permissions-behavior", { behavior })}</h3>
            {listed.map((rule, index) => (
              <div key={index} className="row">
                <code className="grow">
                  <Visible text={rule.rule} />
                </code>
                <span className="muted small">{t("permissions-source", { source: rule.source })}</span>
                <span className="control-end">
                  {behavior === "allow" && rule.editability !== "readonly" && (
                    <IconButton
                      small
                      icon={X}
                      disabled={busy}
                      label={
                        rule.editability === "session"
                          ? t("permissions-remove-session")
                          : t("permissions-remove", { rule: rule.rule })
                      }
                      onClick={() => remove(rule)}
                    />
                  )}
                </span>
              </div>
            ))}
          </section>
        );
      })}
      {folders.length > 0 && (
        <section className="control-list" aria-label={t("permissions-folders")}>
          <h3 className="eyebrow">{t("permissions-folders")}</h3>
          {folders.map((folder) => (
            <div key={folder} className="row">
              <code className="grow">
                <Visible text={folder} />
              </code>
              {added.includes(folder) && (
                <IconButton
                  small
                  icon={X}
                  label={t("permissions-remove", { rule: folder })}
                  onClick={() => tellWithRestart(session, { kind: "remove_folder", folder })}
                />
              )}
            </div>
          ))}
        </section>
      )}
    </Modal>
  );
}
