import type { Image } from "../backend";

export const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];
/** The API takes 5 MB of Base64. */
const MAX_UNSCALED_BYTES = 3.5 * 2 ** 20;
/** Claude Code scales any image down to this, in pixels. */
const LONGEST_SIDE = 2000;

export const imageSource = ({ mediaType, data }: Image) => `data:${mediaType};base64,${data}`;

export function base64Of(blob: Blob) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      const url = reader.result as string;
      resolve(url.slice(url.indexOf(",") + 1));
    };
    reader.onerror = () => reject(reader.error ?? new Error("unreadable"));
    reader.readAsDataURL(blob);
  });
}

export const isScaled = (blob: Blob) => blob.size > MAX_UNSCALED_BYTES;

/** A large image is scaled down first, because each step on its way to the model makes another copy. */
export async function imageOf(blob: Blob): Promise<Image> {
  if (!isScaled(blob)) return { mediaType: blob.type, data: await base64Of(blob) };
  const bitmap = await createImageBitmap(blob);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) pen.fillStyle = "white";
  pen?.fillRect(0, 0, canvas.width, canvas.height);
  pen?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  const url = canvas.toDataURL("image/jpeg", 0.85);
  canvas.width = 0;
  return { mediaType: "image/jpeg", data: url.slice(url.indexOf(",") + 1) };
}
