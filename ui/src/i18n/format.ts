import type { Text } from "../backend";
import { useLanguage } from "./currentLanguage";

type Moment = string | number | Date;

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
] as const;

/** Intl's formatters are slow to make, and most are not needed for the first screen. */
function lazily<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

function formats(language: string) {
  // The system's region decides about clocks and separators, if it speaks this language.
  const locale = navigator.language.startsWith(`${language}-`) ? navigator.language : language;
  const moment = (options: Intl.DateTimeFormatOptions) => {
    const format = lazily(() => new Intl.DateTimeFormat(locale, options));
    return (at: Moment) => format().format(new Date(at));
  };
  const number = (value: number, options?: Intl.NumberFormatOptions) => value.toLocaleString(locale, options);
  const time = moment({ timeStyle: "short" });
  const day = moment({ month: "short", day: "numeric" });
  const date = moment({ dateStyle: "medium" });
  const dateTime = moment({ dateStyle: "medium", timeStyle: "short" });
  return {
    /** Picks this language from a text that the service has sent. */
    text: (text: Text & Partial<Record<string, string>>): string => text[language] ?? text.en,
    date,
    time,
    dateTime,
    /** Formats the time alone if it is today's, and otherwise the date and time. */
    when: (at: Moment) => (new Date(at).toDateString() === new Date().toDateString() ? time : dateTime)(at),
    /** Formats the time if it is today's, and otherwise the day. */
    briefly(at: Moment) {
      const [then, now] = [new Date(at), new Date()];
      return (
        then.toDateString() === now.toDateString()
          ? time
          : then.getFullYear() === now.getFullYear()
            ? day
            : date
      )(at);
    },
    number,
    /** Small amounts keep four decimals, so that they do not read as nothing. */
    dollars: (value: number) =>
      number(value, { style: "currency", currency: "USD", maximumFractionDigits: value < 1 ? 4 : 2 }),
    /** Formats two digits, for a figure that is only an estimate. */
    roughDollars: (value: number) =>
      number(value, {
        style: "currency",
        currency: "USD",
        minimumSignificantDigits: 2,
        maximumSignificantDigits: 2,
      }),
    /** Formats whole minutes or hours as briefly as the language can, such as "2m". */
    briefDuration(milliseconds: number) {
      const minutes = Math.floor(milliseconds / 60_000);
      const [unit, value] = minutes < 100 ? ["minute", minutes] : ["hour", Math.round(minutes / 60)];
      return number(value, { style: "unit", unit, unitDisplay: "narrow" });
    },
    /** Formats the largest unit and the next one, such as "23 hr 5 min". */
    duration(milliseconds: number) {
      const unit = (unit: string, value: number) => number(value, { style: "unit", unit });
      const first = UNITS.findIndex(([, size]) => milliseconds >= size);
      const [large, small] = [UNITS[first], UNITS[first + 1]];
      if (!large) return unit("millisecond", Math.max(0, Math.round(milliseconds)));
      const whole = unit(large[0], Math.floor(milliseconds / large[1]));
      const rest = small ? Math.floor((milliseconds % large[1]) / small[1]) : 0;
      return small && rest ? `${whole} ${unit(small[0], rest)}` : whole;
    },
  };
}

type Formats = ReturnType<typeof formats>;

const FORMATS: Record<string, Formats> = {};

export function useFormat(): Formats {
  const language = useLanguage();
  return (FORMATS[language] ??= formats(language));
}
