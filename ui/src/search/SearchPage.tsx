import { SearchX } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { create } from "zustand";
import { useText } from "../i18n";
import { Button, Empty, isComposing, moveFocus, ProblemView, useBackendQuery } from "../kit";
import { Hit } from "./Hit";
import "./search.css";

const PAGE = 50;

/** The query outlasts the page, so that the user can come back for the next hit. */
const useQuery = create(() => ({ words: "", limit: PAGE }));

export function SearchPage() {
  const t = useText();
  const { words, limit } = useQuery();
  const field = useRef<HTMLInputElement>(null);
  const asked = words.trim() !== "";
  const search = useBackendQuery(
    "search",
    asked ? { words, limit } : null,
    ({ kind }) => kind === "sessions_changed" || kind === "removed",
  );
  const results = asked ? search.latest : undefined;

  useEffect(() => {
    moveFocus(field.current);
    field.current?.select();
  }, []);

  function moveOrOpen(event: KeyboardEvent<HTMLElement>) {
    if (isComposing(event.nativeEvent)) return;
    const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, .search-hit")];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      moveFocus(stops[at + (event.key === "ArrowDown" ? 1 : -1)]);
    } else if (event.key === "Enter" && at === 0 && !search.loading) {
      // The composer gets the focus next, and must not take this key.
      event.preventDefault();
      stops[1]?.click();
    }
  }

  return (
    <div className="page stack" onKeyDown={moveOrOpen}>
      <h1>{t("search-title")}</h1>
      <input
        ref={field}
        type="search"
        className="search-field"
        aria-label={t("search-field")}
        placeholder={t("search-field")}
        spellCheck={false}
        value={words}
        onChange={(event) => useQuery.setState({ words: event.target.value, limit: PAGE })}
      />
      <p className="muted small" role="status">
        {results
          ? t(results.more ? "search-found-more" : "search-found", { count: results.hits.length })
          : t("search-hint")}
      </p>
      <ProblemView problem={search.problem} />
      {results?.hits.length === 0 && (
        <Empty icon={SearchX} title={t("search-nothing")}>
          {t("search-try-fewer")}
        </Empty>
      )}
      <ul className="plain-list search-hits" aria-busy={search.loading}>
        {results?.hits.map((hit) => (
          <Hit key={hit.session.id} hit={hit} />
        ))}
      </ul>
      {results?.more && (
        <div>
          <Button onClick={() => useQuery.setState({ limit: limit * 2 })}>{t("search-more")}</Button>
        </div>
      )}
    </div>
  );
}
