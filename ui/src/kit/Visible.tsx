// This matches control characters other than tab and line feed, format and direction characters, and whatever
// else prints as nothing or passes for a space.
const HIDDEN = /((?![\t\n ])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;
const NAMES: Record<string, string> = { "\u001b": "ESC", "\r": "CR", "\b": "BS", "\0": "NUL" };

function nameOf(character: string) {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Shows text so that it cannot disguise itself: each hidden character becomes a visible mark. */
export function Visible({ text }: { text: string }) {
  return (
    <span className="visible">
      {text.split(HIDDEN).map((part, index) =>
        index % 2 ? (
          <span key={index} className="visible-mark">
            {nameOf(part)}
          </span>
        ) : (
          part
        ),
      )}
    </span>
  );
}
