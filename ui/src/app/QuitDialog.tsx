import { useState } from "react";
import { call, quit } from "../backend";
import { useText } from "../i18n";
import { Button, Modal, ProblemView, Switch, useOperation } from "../kit";

export function QuitDialog({ working, onClose }: { working: number; onClose: () => void }) {
  const t = useText();
  const [remember, setRemember] = useState(false);
  const { run, busy, problem } = useOperation(["quit"]);
  const choose = (value: "always" | "never") =>
    void run(async () => {
      if (remember) await call("change_setting", { change: { kind: "keep_running", value } });
      if (value === "always") await call("keep_work", {});
      await quit();
    });
  const footer = (
    <>
      <Button variant="danger" disabled={busy} onClick={() => choose("never")}>
        {t("app-quit-stop")}
      </Button>
      <Button data-autofocus variant="primary" disabled={busy} onClick={() => choose("always")}>
        {t("app-quit-keep")}
      </Button>
    </>
  );
  return (
    <Modal title={t("app-quit-title", { count: working })} onClose={onClose} footer={footer}>
      <p>{t("app-quit-about")}</p>
      <Switch label={t("app-quit-remember")} checked={remember} onChange={setRemember} />
      <ProblemView problem={problem} />
    </Modal>
  );
}
