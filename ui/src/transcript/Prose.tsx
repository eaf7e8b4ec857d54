import { lazy, memo, Suspense, useDeferredValue } from "react";
import { ErrorBoundary } from "../kit";
import { LongText } from "./LongText";
import { splitMarkdown } from "./splitMarkdown";
import "./prose.css";

const Markdown = lazy(() => import("./Markdown"));

/** A longer block is shown as plain text, because parsing it would hold up the window. */
const BLOCK_LIMIT = 50_000;

const Piece = memo(function Piece({ text }: { text: string }) {
  const plain = <LongText text={text} />;
  if (text.length > BLOCK_LIMIT) return plain;
  return (
    <ErrorBoundary fallback={plain}>
      <Suspense fallback={plain}>
        <Markdown text={text} />
      </Suspense>
    </ErrorBoundary>
  );
});

/** Renders the model's Markdown. While that streams, rendering gives way to the user's typing. */
export function Prose({ text }: { text: string }) {
  return (
    <div className="prose">
      {splitMarkdown(useDeferredValue(text)).map((piece, index) => (
        <Piece key={index} text={piece} />
      ))}
    </div>
  );
}
