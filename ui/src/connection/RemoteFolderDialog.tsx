import { ArrowUp, Folder } from "lucide-react";
import { useState } from "react";
import { VList } from "virtua";
import { useText } from "../i18n";
import { Button, IconButton, Modal, ProblemView, useBackendQuery } from "../kit";
import { baseName } from "../state";

interface Props {
  host: string;
  from: string;
  onPick: (folder: string | null) => void;
  onClose: () => void;
}

/** Picks a folder on a remote host. The system's own dialog sees only this machine. */
export function RemoteFolderDialog({ host, from, onPick, onClose }: Props) {
  const t = useText();
  const [folder, setFolder] = useState(from);
  const { data, latest, problem } = useBackendQuery("list_folders", { folder });
  const end = (chosen: string | null) => {
    onClose();
    onPick(chosen);
  };
  const footer = (
    <>
      <Button onClick={() => end(null)}>{t("cancel")}</Button>
      <Button variant="primary" disabled={!data} onClick={() => data && end(data.path)}>
        {t("link-folder-choose")}
      </Button>
    </>
  );
  return (
    <Modal title={t("link-folder-title", { host })} onClose={() => end(null)} footer={footer}>
      <div className="row">
        <IconButton
          data-autofocus
          data-repeatable
          icon={ArrowUp}
          label={t("link-folder-up")}
          onClick={() => setFolder(problem ? "~" : (data?.parent ?? folder))}
        />
        <code className="grow">{data?.path ?? folder}</code>
      </div>
      <ProblemView problem={problem} />
      <div className="link-folders">
        {latest?.inside.length === 0 ? (
          <p className="muted">{t("link-folder-empty")}</p>
        ) : (
          <VList key={latest?.path} data={latest?.inside ?? []}>
            {(path) => (
              <Button key={path} variant="quiet" icon={Folder} onClick={() => setFolder(path)}>
                <span className="truncate">{baseName(path)}</span>
              </Button>
            )}
          </VList>
        )}
      </div>
    </Modal>
  );
}
