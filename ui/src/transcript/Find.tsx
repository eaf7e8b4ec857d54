import { ChevronDown, ChevronUp, Search, X } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useRef, useState } from "react";
import { useText } from "../i18n";
import { focusComposer, IconButton, isComposing, moveFocus, ProblemView, useBackendQuery } from "../kit";
import { showPage, useApp, useLayout } from "../state";

interface Props {
  session: string;
  /** This is a new object each time that the user asks for the find bar. */
  request: object;
  area: RefObject<HTMLElement | null>;
}

/** Finds text in one session, also in entries that are collapsed or not loaded. It starts at the newest match. */
export function Find({ session, request, area }: Props) {
  const t = useText();
  const field = useRef<HTMLInputElement>(null);
  const [{ text, at }, setQuery] = useState({ text: "", at: 0 });
  const { data: hits, problem } = useBackendQuery("find_in_session", text ? { session, text } : null);
  const seq = hits?.[at];
  useEffect(() => {
    moveFocus(field.current);
    field.current?.select();
  }, [request]);
  useEffect(() => {
    if (seq !== undefined) useApp.setState({ jump: { seq } });
  }, [seq]);
  useHighlightedMatches(area, text);

  const step = (by: number) => hits?.length && setQuery({ text, at: (at + by + hits.length) % hits.length });
  const close = () => {
    useLayout.setState({ finding: null });
    focusComposer();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isComposing(event.nativeEvent)) return;
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === field.current) step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  };
  return (
    <div className="find" role="search" onKeyDown={onKeyDown}>
      <div className="row">
        <input
          ref={field}
          className="grow"
          aria-label={t("app-command", { name: "find" })}
          placeholder={t("app-command", { name: "find" })}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setQuery({ text: target.value, at: 0 })}
        />
        <span className="muted small" role="status">
          {hits && t("transcript-found", { at: at + 1, count: hits.length })}
        </span>
        <IconButton
          small
          data-repeatable
          icon={ChevronUp}
          label={t("transcript-find-earlier")}
          onClick={() => step(1)}
        />
        <IconButton
          small
          data-repeatable
          icon={ChevronDown}
          label={t("transcript-find-later")}
          onClick={() => step(-1)}
        />
        <IconButton
          small
          icon={Search}
          label={t("app-command", { name: "search" })}
          onClick={() => showPage("search")}
        />
        <IconButton small icon={X} label={t("close")} onClick={close} />
      </div>
      <ProblemView problem={problem} />
    </div>
  );
}

const MAX_HIGHLIGHTS = 500;

/** Highlights the text wherever it is rendered, without changing the elements. */
function useHighlightedMatches(area: RefObject<HTMLElement | null>, text: string) {
  useEffect(() => {
    const root = area.current;
    if (!root || !text || !("highlights" in CSS)) return;
    const pattern = new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "giu");
    const mark = () => {
      const [walker, marks] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), new Highlight()];
      for (let node; marks.size < MAX_HIGHLIGHTS && (node = walker.nextNode());) {
        if (node.parentElement?.closest(".find")) continue;
        for (const { index, 0: found } of node.textContent?.matchAll(pattern) ?? []) {
          if (marks.size >= MAX_HIGHLIGHTS) break;
          marks.add(
            new StaticRange({
              startContainer: node,
              startOffset: index,
              endContainer: node,
              endOffset: index + found.length,
            }),
          );
        }
      }
      CSS.highlights.set("found", marks);
    };
    mark();
    const changes = new MutationObserver(mark);
    changes.observe(root, { childList: true, subtree: true, characterData: true });
    return () => {
      changes.disconnect();
      CSS.highlights.delete("found");
    };
  }, [area, text]);
}
