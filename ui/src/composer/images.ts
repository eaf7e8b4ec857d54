import { useEffect } from "react";
import type { Image } from "../backend";
import { textNow } from "../i18n";
import { attempt, toast } from "../kit";
import { editDraft } from "../state";

export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/** The core refuses more too. Checking here saves reading a huge file. */
const MEGABYTES = 30;

export const imageSource = ({ mediaType, data }: Image) => `data:${mediaType};base64,${data}`;

function read(blob: Blob) {
  return new Promise<Image>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const url = reader.result as string;
      resolve({ mediaType: blob.type, data: url.slice(url.indexOf(",") + 1) });
    };
    reader.onerror = () => reject(reader.error ?? new Error("unreadable"));
    reader.readAsDataURL(blob);
  });
}

export async function attach(session: string, blobs: Blob[]) {
  const t = textNow();
  for (const blob of blobs) {
    const name = blob instanceof File ? blob.name : t("composer-pasted-image");
    const refusal = !IMAGE_TYPES.includes(blob.type)
      ? t("composer-not-an-image", { name })
      : blob.size > MEGABYTES * 2 ** 20 && t("composer-too-large", { name, megabytes: MEGABYTES });
    if (refusal) {
      toast({ code: "attachment_refused", message: { en: refusal, de: refusal } });
      continue;
    }
    const image = await attempt(read(blob));
    if (image) editDraft(session, ({ images }) => ({ images: [...images, image] }));
  }
}

/** WebKitGTK leaves an image out of the paste event, but hands it to the asynchronous clipboard. */
export async function pastedImages(data: DataTransfer): Promise<Blob[]> {
  if (data.files.length > 0) return [...data.files];
  if (data.getData("text/plain")) return [];
  const items = await navigator.clipboard.read();
  return Promise.all(
    items.filter(({ types }) => types.includes("image/png")).map((item) => item.getType("image/png")),
  );
}

/** Files may be dropped anywhere in the window. */
export function useDroppedImages(session: string) {
  useEffect(() => {
    const listening = new AbortController();
    const onDrop = (event: DragEvent) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      void attach(session, [...event.dataTransfer.files]);
    };
    addEventListener("dragover", (event) => event.preventDefault(), listening);
    addEventListener("drop", onDrop, listening);
    return () => listening.abort();
  }, [session]);
}
