import { useState } from "react";
import { type SshQuestion, steerLink } from "../backend";
import { useText } from "../i18n";
import { Button, Modal } from "../kit";

export function SshDialog({
  host,
  question: { id, prompt, wants },
}: {
  host: string;
  question: SshQuestion;
}) {
  const t = useText();
  const [secret, setSecret] = useState("");
  const answer = (answer: string | null) => void steerLink({ kind: "answer", question: id, answer });
  // A key that was meant for something else must not accept a host, so the focus starts on no button.
  const footer = (
    <>
      <Button onClick={() => answer(null)}>{t("cancel")}</Button>
      {wants !== "nothing" && (
        <Button variant="primary" onClick={() => answer(wants === "secret" ? secret : "yes")}>
          {wants === "secret" ? t("link-connect") : t("link-yes")}
        </Button>
      )}
    </>
  );
  return (
    <Modal title={t("link-asks", { host })} onClose={() => answer(null)} footer={footer}>
      <p id="ssh-prompt" className="link-prompt">
        {prompt.trim()}
      </p>
      {wants === "secret" && (
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            answer(secret);
          }}
        >
          <input
            type="password"
            autoComplete="off"
            aria-labelledby="ssh-prompt"
            value={secret}
            onChange={({ target }) => setSecret(target.value)}
          />
        </form>
      )}
    </Modal>
  );
}
