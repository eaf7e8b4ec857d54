import type { About, Answer } from "../backend";
import { useText } from "../i18n";
import { Button, Visible } from "../kit";

type Props = Extract<About, { kind: "trust" }> & { answer: (answer: Answer) => void };

/** Asks for trust in a folder, and shows each of its settings that the user has not accepted yet. */
export function Trust({ folder, known, changes, answer }: Props) {
  const t = useText();
  const isSetup = changes.every(({ file }) => /(\.holdpoint|conductor)\.json$/.test(file));
  return (
    <>
      <div className="ask-body stack" tabIndex={0}>
        <pre className="code-block">
          <Visible text={folder} />
        </pre>
        <p>{known ? (isSetup ? t("ask-trust-setup") : t("ask-trust-changed")) : t("ask-trust")}</p>
        {changes.length > 0 && (
          <div className="stack" role="list" aria-label={t("ask-trust-settings")}>
            {changes.map(({ file, name, value }) => (
              <div role="listitem" key={`${file} ${name}`}>
                <p>
                  <Visible text={name ? `${file}: ${name}` : file} />
                </p>
                {name && value !== null ? (
                  <pre className="code-block">
                    <Visible text={value} />
                  </pre>
                ) : (
                  <strong>{name ? t("ask-trust-removed") : t("ask-trust-unreadable")}</strong>
                )}
              </div>
            ))}
          </div>
        )}
      </div>
      <div className="row wrap">
        <Button data-autofocus variant="primary" onClick={() => answer({ kind: "allow", always: true })}>
          {known ? t("ask-trust-accept") : t("ask-trust-it")}
        </Button>
        <Button onClick={() => answer({ kind: "cancel" })}>{t("cancel")}</Button>
      </div>
    </>
  );
}
