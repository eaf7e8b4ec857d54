// Saves a profile for a colleague, with only those values that the user has ticked.

import { useState } from "react";
import { call, saveText, type ShareableValue } from "../backend";
import { useText } from "../i18n";
import { Confirm, ProblemView, useBackendQuery } from "../kit";
import { PlainValue } from "./Value";

export function ShareProfile({ name, onClose }: { name: string; onClose: () => void }) {
  const t = useText();
  const { data: values, problem } = useBackendQuery("shareable_values", { name });
  const [ticked, setTicked] = useState<ShareableValue[]>([]);
  const save = async () =>
    saveText(`${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`, await call("share_profile", { name, ticked }));
  return (
    <Confirm
      title={t("settings-share-title", { name })}
      action={t("settings-share-action")}
      disabled={!values}
      onConfirm={save}
      onClose={onClose}
    >
      <p>{t("settings-share-about")}</p>
      <ProblemView problem={problem} />
      {!!values?.length && <p>{t("settings-share-tick")}</p>}
      {values?.map((value) => (
        <label key={`${value.place} ${value.name}`} className="row">
          <input
            type="checkbox"
            checked={ticked.includes(value)}
            onChange={({ target }) =>
              setTicked(target.checked ? [...ticked, value] : ticked.filter((other) => other !== value))
            }
          />
          <span className="grow">
            {t("settings-share-place", { place: value.place, name: value.name })}{" "}
            <PlainValue text={value.text} />
          </span>
        </label>
      ))}
    </Confirm>
  );
}
