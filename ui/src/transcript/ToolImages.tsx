import { useState } from "react";
import type { Image } from "../backend";
import { imageSource } from "../composer/images";
import { useText } from "../i18n";

/** Shows the images of a tool's result. A click switches one between small and full size. */
export function ToolImages({ images }: { images: Image[] }) {
  const t = useText();
  const [enlarged, setEnlarged] = useState<number>();
  return (
    <div className="tool-images row wrap">
      {images.map((image, index) => (
        <button
          key={index}
          aria-expanded={index === enlarged}
          onClick={() => setEnlarged(index === enlarged ? undefined : index)}
        >
          <img src={imageSource(image)} alt={t("composer-image", { number: index + 1 })} />
        </button>
      ))}
    </div>
  );
}
