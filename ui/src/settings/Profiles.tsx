import { Pencil, Plus, Share2, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, type ProfileForm, type ProfileView } from "../backend";
import { CheckGateway } from "../doctor";
import { useText } from "../i18n";
import { Button, Confirm, IconButton, ProblemView } from "../kit";
import { useIsLocked } from "../state";
import { ImportProfile } from "./ImportProfile";
import { Locked } from "./Locked";
import { ProfileDialog } from "./ProfileDialog";
import { PROVIDERS } from "./providers";
import { Section } from "./Section";
import { ShareProfile } from "./ShareProfile";
import { PlainValue, Value } from "./Value";
import { Variables } from "./Variables";

export function Profiles({ profiles }: { profiles: ProfileView[] }) {
  const t = useText();
  const [editing, setEditing] = useState<{ form?: ProfileForm }>();
  const [deleting, setDeleting] = useState<string>();
  return (
    <Section title={t("settings-profiles-title")} about={t("settings-profiles-about")}>
      {profiles.length === 0 && <p className="settings-empty muted">{t("settings-profiles-empty")}</p>}
      {profiles.map((profile) => (
        <Card
          key={profile.form.name}
          profile={profile}
          onEdit={() => setEditing(profile)}
          onDelete={() => setDeleting(profile.form.name)}
        />
      ))}
      <div className="row wrap">
        <Button icon={Plus} onClick={() => setEditing({})}>
          {t("settings-profiles-add")}
        </Button>
        <ImportProfile />
      </div>
      {editing && <ProfileDialog previous={editing.form} onClose={() => setEditing(undefined)} />}
      {deleting !== undefined && (
        <Confirm
          danger
          title={t("settings-profiles-delete-title", { name: deleting })}
          action={t("settings-remove")}
          onConfirm={() => call("change_setting", { change: { kind: "delete_profile", name: deleting } })}
          onClose={() => setDeleting(undefined)}
        >
          <p>{t("settings-profiles-delete-about")}</p>
        </Confirm>
      )}
    </Section>
  );
}

interface CardProps {
  profile: ProfileView;
  onEdit: () => void;
  onDelete: () => void;
}

function Card({ profile: { form, host, env, problem, takesCredential }, onEdit, onDelete }: CardProps) {
  const t = useText();
  const { name, credential } = form;
  const locked = useIsLocked()("profiles", name);
  const [sharing, setSharing] = useState(false);
  const values = [...form.headers, credential].flatMap((part) => ("value" in part ? [part.value] : []));
  return (
    <article className="settings-card stack" aria-label={name}>
      <div className="row wrap">
        <div className="grow">
          <h3>{name}</h3>
          <p className="muted">{[host, PROVIDERS[form.provider], form.model].filter(Boolean).join(" · ")}</p>
          {locked && <Locked />}
        </div>
        <CheckGateway profile={name} />
        {!locked && (
          <>
            <IconButton
              icon={Share2}
              label={`${t("settings-profiles-share")}: ${name}`}
              onClick={() => setSharing(true)}
            />
            <IconButton icon={Pencil} label={`${t("settings-edit")}: ${name}`} onClick={onEdit} />
            <IconButton icon={Trash2} label={`${t("settings-remove")}: ${name}`} onClick={onDelete} />
          </>
        )}
      </div>
      <ProblemView problem={problem} />
      <div className="row wrap">
        <span>{t("settings-profiles-credential-kind", { kind: credential.kind })}</span>
        {"value" in credential && <Value value={credential.value} />}
        {"command" in credential && <PlainValue text={credential.command} />}
        {takesCredential && (
          <Button small onClick={onEdit}>
            {t("settings-profiles-own-credential")}
          </Button>
        )}
        {!locked && values.some((value) => value.kind === "plain" && value.sensitive) && (
          <Button small onClick={onEdit}>
            {t("settings-secret-move")}
          </Button>
        )}
      </div>
      {form.headers.map(({ name, value }) => (
        <div key={name} className="row wrap">
          <code>{name}:</code>
          <Value value={value} />
        </div>
      ))}
      <details>
        <summary>{t("settings-profiles-variables", { count: env.length })}</summary>
        <Variables profile={name} variables={env} />
      </details>
      {sharing && <ShareProfile name={name} onClose={() => setSharing(false)} />}
    </article>
  );
}
