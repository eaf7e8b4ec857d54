// An image travels in its message. Any other file or folder is mentioned by its path, and Claude Code reads it.

import { useEffect } from "react";
import { asProblem, call, copiedFiles, type Dropped, onDropped, placeDropped, readDropped } from "../backend";
import { textNow } from "../i18n";
import { toast } from "../kit";
import { baseName, draftOf, draftQueueOf, editDraft, patchDraft, useApp } from "../state";
import { base64Of, IMAGE_TYPES, imageOf, isScaled } from "./images";

const MIB = 2 ** 20;
/** The service has the same limit. Checking it here saves uploading half of a huge file. */
const MAX_FILE_MIB = 512;
const MAX_IMAGE_MIB = 64;

/** The work joins the draft's queue, so that a message that is sent meanwhile waits for the attachment. */
function attach(session: string, work: () => Promise<void>) {
  const count = (step: number) => patchDraft(session, { attaching: draftOf(session).attaching + step });
  count(1);
  draftQueueOf(session).next(() =>
    work()
      .finally(() => count(-1))
      .catch((error: unknown) => toast(asProblem(error))),
  );
}

export function addMention(session: string, path: string) {
  editDraft(session, ({ text, placeholders }) => {
    const name = baseName(path).replace(/[[\]]/g, "").slice(0, 60);
    const placeholder =
      `[${name}]` in placeholders ? `[${name} ${Object.keys(placeholders).length + 1}]` : `[${name}]`;
    return {
      text: `${text}${/\S$/.test(text) ? " " : ""}${placeholder} `,
      placeholders: { ...placeholders, [placeholder]: `@"${path}"` },
    };
  });
}

/** Returns false if the file must also be mentioned by path: it is no image, or the model may need its full size. */
async function addImage(session: string, blob: Blob) {
  const image = await imageOf(blob).catch(() => null);
  if (image) editDraft(session, ({ images }) => ({ images: [...images, image] }));
  return image !== null && !isScaled(blob);
}

async function uploadAttachment(session: string, blob: Blob) {
  const [id, name] = [crypto.randomUUID(), blob instanceof File ? blob.name : "pasted"];
  if (blob.size > MAX_FILE_MIB * MIB)
    throw asProblem(textNow()("composer-too-large", { name, megabytes: MAX_FILE_MIB }));
  for (let offset = 0; ; offset += MIB) {
    const data = await base64Of(blob.slice(offset, offset + MIB));
    const path = await call("store_attachment", { session, id, name, offset, data });
    if (offset + MIB >= blob.size) return path;
  }
}

export function attachBlobs(session: string, blobs: Blob[]) {
  for (const blob of blobs) {
    attach(session, async () => {
      const isImage = IMAGE_TYPES.includes(blob.type) && blob.size <= MAX_IMAGE_MIB * MIB;
      if (!(isImage && (await addImage(session, blob))))
        addMention(session, await uploadAttachment(session, blob));
    });
  }
}

export function attachPaths(session: string, files: Dropped["files"]) {
  for (const { path, mediaType, isScaled } of files) {
    attach(session, async () => {
      const bytes = mediaType && (await readDropped(path).catch(() => null));
      if (bytes && (await addImage(session, new Blob([bytes], { type: mediaType }))) && !isScaled) return;
      addMention(session, await placeDropped(session, path));
    });
  }
}

/**
 * Reads a paste that holds no text, and returns the function that attaches it, or null if it holds nothing else either.
 * WebKitGTK leaves files and images out of its paste event.
 */
export async function readPasted(data: DataTransfer): Promise<((session: string) => void) | null> {
  const blobs: Blob[] = [...data.files];
  if (blobs.length === 0) {
    const files = await copiedFiles();
    if (files.length > 0) return (session) => attachPaths(session, files);
    const images = (await navigator.clipboard.read()).filter(({ types }) => types.includes("image/png"));
    blobs.push(...(await Promise.all(images.map((item) => item.getType("image/png")))));
  }
  return blobs.length > 0 ? (session) => attachBlobs(session, blobs) : null;
}

/** A drop goes to the session that it falls on, or else to the selected one. */
export function useDrops(session: string) {
  useEffect(() => {
    return onDropped(({ at, files }) => {
      const below = document.elementFromPoint(at.x, at.y)?.closest<HTMLElement>("[data-pane]")?.dataset.pane;
      if ((below ?? useApp.getState().selected) === session) attachPaths(session, files);
    });
  }, [session]);
}
