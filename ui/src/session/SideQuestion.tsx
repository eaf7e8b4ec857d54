import { MessageCircleQuestionMark } from "lucide-react";
import { useEffect } from "react";
import { asProblem, call, type Problem } from "../backend";
import { useText } from "../i18n";
import { Callout, focusComposer, ProblemView } from "../kit";
import { useRetainedState } from "../state";
import { Prose } from "../transcript/Prose";

interface Asked {
  question: string;
  answer?: string;
  problem?: Problem;
}

/** Each question is asked once, however often its session comes into view. */
const answers = new WeakMap<Asked, Promise<Partial<Asked>>>();

/** Shows a question of `/btw` and its answer, which are no part of the conversation. */
export function SideQuestion({ session }: { session: string }) {
  const t = useText();
  const [asked, setAsked] = useRetainedState<Asked>(`aside ${session}`);
  useEffect(() => {
    if (!asked?.question || asked.answer !== undefined || asked.problem) return;
    const answered =
      answers.get(asked) ??
      call("ask_aside", { session, question: asked.question }).then(
        (answer) => ({ answer }),
        (error: unknown) => ({ problem: asProblem(error) }),
      );
    answers.set(asked, answered);
    let wanted = true;
    void answered.then((outcome) => wanted && setAsked({ ...asked, ...outcome }));
    return () => void (wanted = false);
  }, [session, asked, setAsked]);
  if (!asked) return null;
  const dismiss = () => {
    setAsked(undefined);
    focusComposer();
  };
  return (
    <section className="aside" aria-label={t("session-aside")} tabIndex={0}>
      <Callout icon={MessageCircleQuestionMark} role="status" onDismiss={dismiss}>
        <strong>{asked.question || t("session-aside-empty")}</strong>
        {asked.answer && <Prose text={asked.answer} />}
        <ProblemView problem={asked.problem} />
        {asked.question && (
          <p className="muted small">
            {asked.answer === undefined && !asked.problem ? t("session-aside-waits") : t("session-aside")}
          </p>
        )}
      </Callout>
    </section>
  );
}
